import * as vscode from 'vscode';

/** The folder of the active file, else the only one, else one that the user picks. */
export async function chooseFolder(): Promise<vscode.Uri | undefined> {
  const { workspaceFolders: folders = [] } = vscode.workspace;
  if (folders.length === 0) void vscode.window.showInformationMessage('Open a folder first.');
  if (folders.length < 2) return folders[0]?.uri;
  // A cell's URI is in no folder.
  const active = (vscode.window.activeNotebookEditor?.notebook ?? vscode.window.activeTextEditor?.document)?.uri;
  return ((active && vscode.workspace.getWorkspaceFolder(active)) ?? (await vscode.window.showWorkspaceFolderPick()))
    ?.uri;
}

/** For whatever signs in, or runs the command line, which may run git. */
export async function chooseTrustedFolder(): Promise<vscode.Uri | undefined> {
  if (vscode.workspace.isTrusted) return chooseFolder();
  const message = 'Lineage Lens does this only in a workspace that you trust.';
  if (await vscode.window.showWarningMessage(message, 'Manage Workspace Trust'))
    await vscode.commands.executeCommand('workbench.trust.manage');
  return undefined;
}

/** The command line reads only what is on the disk. */
export function hasUnsavedEdits(folder: vscode.Uri): boolean {
  return [...vscode.workspace.textDocuments, ...vscode.workspace.notebookDocuments].some(
    ({ isDirty, uri }) => isDirty && vscode.workspace.getWorkspaceFolder(uri)?.uri.toString() === folder.toString(),
  );
}
