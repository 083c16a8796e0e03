import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../harness/suite';

export const FACT = 'gold/fct_order_line.sql';
export const DIMENSION = 'gold/dim_customer.sql';
export const ORDER_LINE = 'silver/sales_order_line.sql';
export const LITERAL_SQL = "CREATE TABLE gold.region AS SELECT city, 'EMEA' AS region FROM silver.customer;\n";

/** A file of the example, or of the workspace folder with that index. */
export function file(path: string, folder = 0): vscode.Uri {
  const root = vscode.workspace.workspaceFolders?.[folder];
  assert.ok(root, `The workspace has no folder ${folder}.`);
  return vscode.Uri.joinPath(root.uri, path);
}

export function run<Result>(command: string, ...args: unknown[]): Thenable<Result> {
  return vscode.commands.executeCommand<Result>(command, ...args);
}

/** Opens a file with the first `text` in it selected. */
export async function select(uri: vscode.Uri, text: string): Promise<vscode.TextEditor> {
  const editor = await vscode.window.showTextDocument(uri, { preview: false });
  const offset = editor.document.getText().indexOf(text);
  assert.ok(offset >= 0, `${uri.path} has no "${text}".`);
  const [start, end] = [editor.document.positionAt(offset), editor.document.positionAt(offset + text.length)];
  editor.selection = new vscode.Selection(end, start);
  return editor;
}

export async function replace(uri: vscode.Uri, text: string, replacement: string): Promise<void> {
  const { selection } = await select(uri, text);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(uri, selection, replacement);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

/** Asks one of VS Code's `execute…Provider` commands about the first `text` in a file. */
export async function ask<Result>(provider: string, uri: vscode.Uri, text: string): Promise<Result[]> {
  const { selection } = await select(uri, text);
  return run<Result[]>(`vscode.execute${provider}Provider`, uri, selection.start);
}

export async function hoverAt(uri: vscode.Uri, text: string): Promise<vscode.MarkdownString> {
  const [hover] = await ask<vscode.Hover>('Hover', uri, text);
  assert.ok(hover, `No hover on "${text}".`);
  return hover.contents[0] as vscode.MarkdownString;
}

export async function lensesOf(uri: vscode.Uri): Promise<vscode.Command[]> {
  await vscode.workspace.openTextDocument(uri);
  const lenses = await run<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
  return lenses.flatMap(({ command }) => command ?? []);
}

export async function filesDefining(name: string): Promise<string[]> {
  const symbols = await run<vscode.SymbolInformation[]>('vscode.executeWorkspaceSymbolProvider', name);
  return symbols.filter((symbol) => symbol.name.endsWith(name)).map(({ location }) => location.uri.path);
}

/** Waits until a file's diagnostics come from exactly these rules. */
export function expectRules(uri: vscode.Uri, ...rules: string[]): Promise<vscode.Diagnostic[]> {
  return eventually(() => {
    const diagnostics = vscode.languages.getDiagnostics(uri);
    assert.deepEqual([...new Set(diagnostics.map(({ code }) => code))], rules);
    return diagnostics;
  });
}

export function openTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

export async function closeEverything(): Promise<void> {
  await run('workbench.action.closeQuickOpen');
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run('workbench.action.revertAndCloseActiveEditor');
  }
  await run('workbench.action.closeAllEditors');
}
