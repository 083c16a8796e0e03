import * as vscode from 'vscode';
import { EXPORT_FORMATS, type ExportFormat } from '../../model/graph-export';
import { cursor } from '../cursor';
import type { LineageClient } from '../lineage-client';
import { withoutIcons } from '../literal-text';
import type { CommandLine } from './command-line';
import { chooseTrustedFolder, hasUnsavedEdits } from './folder';

const FORMATS: Readonly<Record<ExportFormat, readonly [label: string, description: string, ending: string]>> = {
  atlas: ['Atlas', 'Compact JSON, for a coding agent', 'json'],
  openlineage: ['OpenLineage', 'Events for Marquez or DataHub', 'json'],
  mermaid: ['Mermaid', 'A diagram for Markdown', 'mmd'],
  dot: ['DOT', 'A diagram for Graphviz', 'dot'],
  csv: ['CSV', 'One edge a row, for a spreadsheet', 'csv'],
  sql: ['SQL', 'Tables and recursive views, for PostgreSQL or Databricks', 'sql'],
  pgq: ['SQL/PGQ', 'The same, with CREATE PROPERTY GRAPH', 'sql'],
};

export async function exportGraph(server: LineageClient, commandLine: CommandLine): Promise<void> {
  const folder = await chooseTrustedFolder();
  const operands = folder && (await chooseScope(server));
  const format = operands && (await chooseFormat());
  const flags = format && (await flagsFor(format));
  if (!folder || !operands || !format || !flags) return;
  const [label, , ending] = FORMATS[format];
  const target = await vscode.window.showSaveDialog({
    title: 'Save the export',
    // In the workspace, a script would be analysed with the code.
    defaultUri: vscode.Uri.joinPath(folder, ending === 'sql' ? '..' : '.', `lineage-${format}.${ending}`),
    filters: { [label]: [ending] },
  });
  if (!target) return;

  const outcome = await commandLine.run({ title: 'Exporting the graph', folder, command: 'graph', flags, operands });
  if (!outcome) return;
  await vscode.workspace.fs.writeFile(target, outcome.output);
  const unsaved = hasUnsavedEdits(folder) ? ['The export leaves out your unsaved edits.'] : [];
  void commandLine.report({ output: 'Saved the export.', warnings: [...unsaved, ...outcome.warnings] });
  await vscode.commands.executeCommand('vscode.open', target, { preview: false });
}

/** The command's operands. With nothing under the cursor there is nothing to ask. */
async function chooseScope(server: LineageClient): Promise<string[] | undefined> {
  const at = cursor();
  const name = at && (await server.request('lineageLens/dropTargetAt', at))?.drop;
  if (!name) return [];
  const items = [
    { label: withoutIcons(name), description: 'with what is upstream and downstream', operands: [name] },
    { label: 'The whole graph', operands: [] },
  ];
  return (await vscode.window.showQuickPick(items, { title: 'What to export' }))?.operands;
}

async function chooseFormat(): Promise<ExportFormat | undefined> {
  const items = EXPORT_FORMATS.map((format) => ({
    label: FORMATS[format][0],
    description: FORMATS[format][1],
    format,
  }));
  return (await vscode.window.showQuickPick(items, { title: 'Export as' }))?.format;
}

async function flagsFor(format: ExportFormat): Promise<string[] | undefined> {
  if (format !== 'openlineage') return [`--format=${format}`];
  const namespace = await vscode.window.showInputBox({
    title: "The tables' namespace",
    prompt: 'As your catalog has it. It may be left empty.',
    placeHolder: 'unitycatalog://host, postgres://host:5432',
  });
  if (namespace === undefined) return undefined;
  return [`--format=${format}`, ...(namespace.trim() ? [`--namespace=${namespace.trim()}`] : [])];
}
