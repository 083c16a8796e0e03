import * as vscode from 'vscode';
import type { PublishPlan } from '../../model/publish-plan';
import { count } from '../../model/text';
import type { CommandLine } from './command-line';
import type { DatabricksAccess } from './databricks-access';
import { chooseTrustedFolder } from './folder';

const MAX_LINES = 20;

/** Nothing is sent until the user has seen what a dry run would do. */
export async function publish(commandLine: CommandLine, databricks: DatabricksAccess): Promise<void> {
  const folder = await chooseTrustedFolder();
  const way = folder && (await vscode.window.showQuickPick(databricks.choices(false), { title: 'Publish with' }));
  const access = await way?.complete();
  if (!folder || !access) return;

  const invocation = { folder, command: 'publish', operands: ['databricks'], ...access };
  const dryRun = await commandLine.run({ ...invocation, title: 'Comparing the declared edges with Unity Catalog' });
  if (!dryRun) return;
  commandLine.log.show(true);
  const plan = dryRun.message as PublishPlan | undefined;
  if (!plan) {
    void commandLine.report(dryRun, 1);
    return;
  }
  const lines = [
    ...plan.steps,
    `Publishing makes ${plan.changes}.`,
    ...plan.privileges.map((privilege) => `  It takes ${privilege}.`),
  ];
  // The last lines name the host and the privileges.
  const earlier = lines.length > MAX_LINES ? [`The log has ${count(lines.length - MAX_LINES, 'earlier line')}.`] : [];
  const detail = [...dryRun.warnings, ...earlier, ...lines.slice(-MAX_LINES)].join('\n');
  if (
    !(await vscode.window.showWarningMessage(
      'Make these changes in Unity Catalog?',
      { modal: true, detail },
      'Publish',
    ))
  )
    return;

  const flags = [...(access.flags ?? []), '--apply'];
  const outcome = await commandLine.run({ ...invocation, flags, title: 'Publishing to Unity Catalog' });
  if (outcome) void commandLine.report(outcome, 1);
  else
    void vscode.window.showWarningMessage('Publishing was cancelled, perhaps part way. It is safe to publish again.');
}
