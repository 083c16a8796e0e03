import * as vscode from 'vscode';
import { safeFileName } from '../../model/file-name';
import { cursor } from '../cursor';
import type { LineageClient } from '../lineage-client';
import { withoutIcons, withoutLinks } from '../literal-text';
import type { CommandLine } from './command-line';
import { chooseTrustedFolder, hasUnsavedEdits } from './folder';

/** For what is under the cursor, else for a table that the user picks. */
export async function writeExhibit(server: LineageClient, commandLine: CommandLine): Promise<void> {
  const folder = await chooseTrustedFolder();
  const name = folder && (await chooseSubject(server, folder));
  if (!folder || name === undefined) return;
  const target = await vscode.window.showSaveDialog({
    title: 'Save the evidence exhibit',
    defaultUri: vscode.Uri.joinPath(folder, safeFileName(`${name}-evidence.md`)),
    filters: { 'Markdown or HTML': ['md', 'html'] },
  });
  if (!target) return;

  const format = /\.html?$/i.test(target.path) ? 'html' : 'markdown';
  const outcome = await commandLine.run({
    title: `Writing the exhibit for ${name}`,
    folder,
    command: 'evidence',
    flags: [`--format=${format}`],
    operands: [name],
  });
  if (!outcome) return;
  await vscode.workspace.fs.writeFile(target, outcome.output);
  const unsaved = hasUnsavedEdits(folder) ? ['The exhibit leaves out your unsaved edits.'] : [];
  for (const warning of [...unsaved, ...outcome.warnings]) void vscode.window.showWarningMessage(withoutLinks(warning));
  await vscode.window.showTextDocument(target, { preview: false });
}

async function chooseSubject(server: LineageClient, folder: vscode.Uri): Promise<string | undefined> {
  const at = cursor();
  const named = at && (await server.request('lineageLens/dropTargetAt', at));
  if (named) return named.drop;
  const ends = await server.request('lineageLens/edgeEnds', { root: folder.toString() });
  const items = ends.flatMap((name) => (typeof name === 'string' ? { label: withoutIcons(name), name } : []));
  return (await vscode.window.showQuickPick(items, { title: 'Write the exhibit for' }))?.name;
}
