import * as vscode from 'vscode';

/** Opens the configuration, creating it if need be, and saves what `rewrite` makes of its text, which is undefined if empty. */
export async function editConfig(
  configUri: string,
  rewrite: (text: string | undefined) => Promise<string>,
): Promise<void> {
  const uri = vscode.Uri.parse(configUri);
  const creation = new vscode.WorkspaceEdit();
  creation.createFile(uri, { ignoreIfExists: true });
  await vscode.workspace.applyEdit(creation);
  const editor = await vscode.window.showTextDocument(uri, { preview: false });
  const { document } = editor;
  const { isDirty, version } = document;
  const text = document.getText();
  const newText = await rewrite(text === '' ? undefined : text);

  const whole = new vscode.Range(document.positionAt(0), document.positionAt(text.length));
  if (document.version !== version || !(await editor.edit((edit) => edit.replace(whole, newText)))) {
    void vscode.window.showWarningMessage('The configuration could not be edited, so nothing was recorded. Try again.');
  } else if (isDirty) {
    // Saving would also save the user's own unfinished edits.
    void vscode.window.showInformationMessage('The change takes effect when you save the configuration.');
  } else {
    await document.save();
  }
}
