import * as vscode from 'vscode';
import type { FindingTarget } from '../protocol/commands';
import type { LineageClient } from './lineage-client';
import { editorRange } from './places';

export async function acknowledge(server: LineageClient, finding: FindingTarget): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(finding.uri));
  const { version } = document;
  const reason = await vscode.window.showInputBox({
    title: `Acknowledge ${finding.rule}`,
    prompt: 'Why is this intended? The reason goes into a comment in the SQL.',
    validateInput: (text) => (text.trim() === '' ? 'Give a reason, for whoever reads this next.' : undefined),
  });
  if (reason === undefined) return;

  const comment = await server.request('lineageLens/acknowledgement', { ...finding, reason: reason.trim() });
  // After an edit, the finding's range may point at another statement.
  if (!comment || document.version !== version) {
    void vscode.window.showWarningMessage('The file changed meanwhile, so nothing was acknowledged. Try again.');
    return;
  }
  const edit = new vscode.WorkspaceEdit();
  edit.replace(vscode.Uri.parse(comment.uri), editorRange(comment.range), comment.newText);
  await vscode.workspace.applyEdit(edit);
}
