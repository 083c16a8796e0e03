import { DidChangeConfigurationNotification } from 'vscode-languageserver';
import { RULE_NAMES, SEVERITIES, type RuleName, type Severity } from '../model/finding';
import type { ServerContext } from './context';
import { field } from './field';
import { logFailure } from './log';
import type { Project, Settings } from './project';

const SECTION = 'lineageLens';
const RULE_LEVELS = [...SEVERITIES, 'off'] as const;

/** Asks for each project's settings where the client allows that, and otherwise takes those that it sends. */
export function followSettings({ connection, client, projects }: ServerContext): void {
  let sent: unknown;
  const update = (project: Project): void => {
    const section: Promise<unknown> = client.settingsOnRequest
      ? connection.workspace.getConfiguration({ scopeUri: project.root, section: SECTION })
      : Promise.resolve(sent);
    section
      .then((value) => projects.applySettings(project, parseSettings(value)))
      .catch((error: unknown) => logFailure(connection, 'read the settings', error));
  };

  projects.onAdd(update);
  connection.onDidChangeConfiguration(({ settings }) => {
    sent = field(settings, SECTION);
    projects.all().forEach(update);
  });
  if (client.settingsRegistration) {
    connection.client
      .register(DidChangeConfigurationNotification.type, { section: SECTION })
      .catch((error: unknown) => logFailure(connection, 'follow the settings', error));
  }
}

/** Users write settings by hand, so a value that means nothing falls back to its default. */
function parseSettings(section: unknown): Settings {
  const rules: Partial<Record<RuleName, Severity | 'off'>> = {};
  for (const rule of RULE_NAMES) {
    const level = RULE_LEVELS.find((candidate) => candidate === field(section, 'rules', rule));
    if (level) rules[rule] = level;
  }
  return { codeLens: field(section, 'codeLens') !== false, rules };
}
