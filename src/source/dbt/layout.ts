import { asList, asText } from '../yaml';
import type { Settings } from './context';

const DEFAULT_FOLDERS = {
  macro: ['macros'],
  model: ['models'],
  seed: ['seeds'],
  snapshot: ['snapshots'],
  analysis: ['analyses'],
  test: ['tests'],
} as const;

export type Role = keyof typeof DEFAULT_FOLDERS | 'generated';

export interface Position {
  readonly role: Role;
  /** The folders between the role's own and the file. */
  readonly folders: readonly string[];
  /** The file's name without its extension. */
  readonly stem: string;
  readonly extension: string;
}

/** Which of a project's folders holds what. */
export class Layout {
  readonly target: string;
  private readonly folders: readonly (readonly [string, Role])[];

  constructor(root: string, settings: Settings) {
    const folder = (path: string): string => {
      const parts: string[] = [];
      for (const part of (root + path).split(/[/\\]/)) {
        if (part === '..') parts.pop();
        else if (part !== '' && part !== '.') parts.push(part);
      }
      return parts.map((part) => `${part}/`).join('');
    };
    this.target = folder(asText(settings['target-path']) ?? 'target');
    const packages = folder(asText(settings['packages-install-path']) ?? 'dbt_packages');
    const folders = [this.target, packages, folder('dbt_modules')].map((path): [string, Role] => [path, 'generated']);
    for (const [role, defaults] of Object.entries(DEFAULT_FOLDERS)) {
      const given =
        settings[`${role}-paths`] ?? settings[role === 'model' ? 'source-paths' : role === 'seed' ? 'data-paths' : ''];
      for (const path of given ? asList(given) : defaults) folders.push([folder(asText(path) ?? role), role as Role]);
    }
    this.folders = folders.sort(([a], [b]) => b.length - a.length);
  }

  positionOf(path: string): Position | undefined {
    const found = this.folders.find(([folder]) => path.startsWith(folder));
    if (!found) return undefined;
    const folders = path.slice(found[0].length).split('/');
    const [, stem = '', extension = ''] = /^(.*)\.([^.]*)$/.exec(folders.pop() ?? '') ?? [];
    return { role: found[1], folders, stem, extension: extension.toLowerCase().replace('yaml', 'yml') };
  }
}
