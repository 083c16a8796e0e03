import * as vscode from 'vscode';
import type { CommandLine } from './command-line';
import type { Access, AccessChoice } from './databricks-access';
import { chooseTrustedFolder } from './folder';

export interface SyncSource extends vscode.QuickPickItem {
  /** As `sync` takes it. */
  readonly name: string;
  /** The ways to reach the live service. */
  choices(): Promise<AccessChoice[]>;
  /** What `--from` takes, if anything. */
  readonly files?: 'folder' | 'file';
}

export async function sync(commandLine: CommandLine, sources: readonly SyncSource[]): Promise<void> {
  const folder = await chooseTrustedFolder();
  const source = folder && (await vscode.window.showQuickPick(sources, { title: 'Sync lineage from' }));
  if (!source) return;
  const isFile = source.files === 'file';
  const label = isFile ? '$(file) A file of events…' : '$(folder) A folder of exports…';
  const exports = source.files ? [{ label, complete: () => chooseExports(folder, isFile) }] : [];
  const way = await vscode.window.showQuickPick([...(await source.choices()), ...exports], {
    title: `Read ${source.label} with`,
  });
  const access = await way?.complete();
  if (!access) return;

  const title = `Syncing ${source.label}`;
  const outcome = await commandLine.run({ title, folder, command: 'sync', operands: [source.name], ...access });
  if (outcome) void commandLine.report(outcome);
  else void vscode.window.showInformationMessage('The sync was cancelled. The stored evidence is as it was.');
}

async function chooseExports(folder: vscode.Uri, isFile: boolean): Promise<Access | undefined> {
  const chosen = await vscode.window.showOpenDialog({
    title: isFile ? 'The file of events' : 'The folder of exports',
    defaultUri: folder,
    canSelectFiles: isFile,
    canSelectFolders: !isFile,
  });
  return chosen?.[0] && { flags: [`--from=${chosen[0].fsPath}`] };
}
