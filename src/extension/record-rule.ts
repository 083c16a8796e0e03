import * as vscode from 'vscode';
import { listOf } from '../model/text';
import type { RuleDraft } from '../protocol/commands';
import type { LineageClient } from './lineage-client';
import { withoutLinks } from './literal-text';

export async function recordRule(server: LineageClient, draft: RuleDraft): Promise<void> {
  const rule = draft.existing ? '' : await askForWording(draft);
  if (rule === undefined) return;

  const uri = vscode.Uri.parse(draft.configUri);
  const creation = new vscode.WorkspaceEdit();
  creation.createFile(uri, { ignoreIfExists: true });
  await vscode.workspace.applyEdit(creation);
  const editor = await vscode.window.showTextDocument(uri, { preview: false });
  const { document } = editor;
  const { isDirty, version } = document;
  const text = document.getText();
  const newText = await server.request('lineageLens/configWithRule', {
    ...draft,
    rule: rule.trim(),
    text: text === '' ? undefined : text,
  });

  const whole = new vscode.Range(document.positionAt(0), document.positionAt(text.length));
  if (document.version !== version || !(await editor.edit((edit) => edit.replace(whole, newText)))) {
    void vscode.window.showWarningMessage('The configuration could not be edited, so nothing was recorded. Try again.');
  } else if (isDirty) {
    // Saving would also save the user's own unfinished edits.
    void vscode.window.showInformationMessage('The rule takes effect when you save the configuration.');
  } else {
    await document.save();
  }
}

function askForWording(draft: RuleDraft): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: `Business rule for ${draft.column}`,
    prompt: withoutLinks(`It must keep coming from ${listOf(draft.sources, 4)}. State the rule in words.`),
    validateInput: (text) => (text.trim() === '' ? 'State the rule, for whoever breaks it.' : undefined),
  });
}
