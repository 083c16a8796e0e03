import * as vscode from 'vscode';
import { listOf } from '../model/text';
import type { RuleDraft } from '../protocol/commands';
import { editConfig } from './edit-config';
import type { LineageClient } from './lineage-client';
import { withoutLinks } from './literal-text';

export async function recordRule(server: LineageClient, draft: RuleDraft): Promise<void> {
  const rule = draft.existing ? '' : await askForWording(draft);
  if (rule === undefined) return;

  await editConfig(draft.configUri, (text) =>
    server.request('lineageLens/configWithRule', { ...draft, rule: rule.trim(), text }),
  );
}

function askForWording(draft: RuleDraft): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: `Business rule for ${draft.column}`,
    prompt: withoutLinks(`It must keep coming from ${listOf(draft.sources, 4)}. State the rule in words.`),
    validateInput: (text) => (text.trim() === '' ? 'State the rule, for whoever breaks it.' : undefined),
  });
}
