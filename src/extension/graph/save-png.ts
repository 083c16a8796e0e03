import { homedir } from 'node:os';
import * as vscode from 'vscode';

export async function savePng(root: string | undefined, fileName: string, base64: string): Promise<void> {
  const folder = root === undefined ? undefined : vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(root));
  // The name comes from a table's, which may hold anything.
  const name = fileName.replace(/[^\p{L}\p{N}._ -]+/gu, '_');
  const target = await vscode.window.showSaveDialog({
    title: 'Save the lineage graph',
    defaultUri: vscode.Uri.joinPath(folder?.uri ?? vscode.Uri.file(homedir()), name),
    filters: { 'PNG image': ['png'] },
  });
  if (target) await vscode.workspace.fs.writeFile(target, Buffer.from(base64, 'base64'));
}
