import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { safeFileName } from '../../model/file-name';

export async function savePng(root: string, fileName: string, base64: string): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(root));
  const target = await vscode.window.showSaveDialog({
    title: 'Save the lineage graph',
    defaultUri: vscode.Uri.joinPath(folder?.uri ?? vscode.Uri.file(homedir()), safeFileName(fileName)),
    filters: { 'PNG image': ['png'] },
  });
  if (target) await vscode.workspace.fs.writeFile(target, Buffer.from(base64, 'base64'));
}
