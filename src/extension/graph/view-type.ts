import * as vscode from 'vscode';

export const GRAPH_VIEW_TYPE = 'lineageLens.graph';

export function showsGraph({ activeTab }: vscode.TabGroup): boolean {
  // A tab reports the type with a prefix of VS Code's own.
  return activeTab?.input instanceof vscode.TabInputWebview && activeTab.input.viewType.endsWith(GRAPH_VIEW_TYPE);
}
