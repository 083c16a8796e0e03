import * as vscode from 'vscode';
import { CONFIG_FILE, type ManualEdge } from '../../model/config';
import type { EdgeEnd } from '../../model/evidence-outline';
import { editConfig } from '../edit-config';
import type { LineageClient } from '../lineage-client';
import { withoutIcons } from '../literal-text';
import { chooseFolder } from './folder';

export async function declareEdge(server: LineageClient): Promise<void> {
  const folder = await chooseFolder();
  if (!folder) return;
  const known = await server.request('lineageLens/edgeEnds', { root: folder.toString() });
  const from = await chooseEnd('Where does the data come from?', known);
  if (from === undefined) return;
  const others = known.filter((end) => end !== from);
  const to = await chooseEnd(`Where does the data of ${labelOf(from)} go?`, others);
  if (to === undefined) return;

  const title = `${labelOf(from)} → ${labelOf(to)}`;
  const pairs = await vscode.window.showInputBox({
    title,
    prompt: 'Which column feeds which? One name stands for both. Leave it empty for the whole table.',
    placeHolder: 'NETWR -> net_value, currency',
    ignoreFocusOut: true,
    validateInput: (text) => (columnsIn(text) ? undefined : 'Write each as from -> to, with commas between.'),
  });
  if (pairs === undefined) return;
  const note = await vscode.window.showInputBox({
    title,
    prompt: 'How does it get there? Optional.',
    ignoreFocusOut: true,
  });
  if (note === undefined) return;

  const edge = { from, to, columns: columnsIn(pairs), note: note.trim() };
  await editConfig(vscode.Uri.joinPath(folder, CONFIG_FILE).toString(), (text) =>
    server.request('lineageLens/configWithEdge', { edge, text }),
  );
}

async function chooseEnd(title: string, known: readonly EdgeEnd[]): Promise<EdgeEnd | undefined> {
  const items: (vscode.QuickPickItem & { end(): EdgeEnd | Thenable<EdgeEnd | undefined> })[] = [
    { label: '$(globe) An outside system…', description: 'such as SAP or Power BI', end: askForOutsideObject },
    { label: '$(edit) Another table…', end: () => ask("The table's name, as in SQL") },
    ...known.map((end) => ({ label: withoutIcons(labelOf(end)), end: () => end })),
  ];
  return (await vscode.window.showQuickPick(items, { title, ignoreFocusOut: true }))?.end();
}

async function askForOutsideObject(): Promise<EdgeEnd | undefined> {
  const system = await ask('The system, such as SAP or Power BI');
  const name = system && (await ask(`The object's name in ${system}`));
  return system && name ? { system, name } : undefined;
}

async function ask(title: string): Promise<string | undefined> {
  const validateInput = (text: string): string | undefined => (text.trim() === '' ? 'Give a name.' : undefined);
  return (await vscode.window.showInputBox({ title, validateInput, ignoreFocusOut: true }))?.trim();
}

function labelOf(end: EdgeEnd): string {
  return typeof end === 'string' ? end : `${end.system}:${end.name}`;
}

/** Undefined if the text is not a list of columns. */
function columnsIn(text: string): ManualEdge['columns'] {
  const entries = text.split(',').filter((entry) => entry.trim() !== '');
  const pairs = entries.flatMap((entry) => {
    const [from = '', to = from, ...extra] = entry.split(/->|→/).map((name) => name.trim());
    return from && to && extra.length === 0 ? { from, to } : [];
  });
  return pairs.length === entries.length ? pairs : undefined;
}
