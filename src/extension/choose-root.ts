import * as vscode from 'vscode';
import { cursor } from './cursor';
import type { LineageClient } from './lineage-client';
import { withoutIcons } from './literal-text';

/** The root of the active file, else the only one, else one that the user picks. */
export async function chooseRoot(server: LineageClient): Promise<string | undefined> {
  const roots = await server.request('lineageLens/roots', { uri: cursor()?.uri });
  if (roots.length === 0) void vscode.window.showInformationMessage('Open a folder or a file with SQL first.');
  if (roots.length < 2) return roots[0]?.root;
  const items = roots.map(({ root, name }) => ({ label: withoutIcons(name), root }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'Choose a folder' }))?.root;
}
