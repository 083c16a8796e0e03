import * as vscode from 'vscode';
import type { Location, Range } from '../model/location';
import type { DocumentRange, PlaceList } from '../protocol/commands';
import { isClosedCell, loadCell } from './closed-cells';
import { showsGraph } from './graph/view-type';
import type { LineageClient } from './lineage-client';
import { withoutIcons } from './literal-text';

export function editorRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export async function openPlace({ uri, range }: DocumentRange): Promise<void> {
  const { start } = editorRange(range);
  const target = vscode.Uri.parse(uri);
  await vscode.window.showTextDocument(isClosedCell(target) ? (await loadCell(target)).document.uri : target, {
    selection: new vscode.Range(start, start),
    viewColumn: columnForCode(),
  });
}

/** From the graph panel no text editor is active, and the SQL should not cover the graph. */
function columnForCode(): vscode.ViewColumn {
  const { activeNotebookEditor, activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
  const editors = [activeTextEditor, activeNotebookEditor, ...visibleTextEditors];
  const places = [...editors, ...tabGroups.all.filter((group) => !showsGraph(group))];
  return places.find((place) => place?.viewColumn !== undefined)?.viewColumn ?? vscode.ViewColumn.Beside;
}

export async function openLocation(server: LineageClient, root: string, location: Location): Promise<void> {
  const target = await server.request('lineageLens/locate', { root, location });
  if (target) await openPlace(target);
}

export async function showPlaces({ heading, places }: PlaceList): Promise<void> {
  const items = places.map(({ label, detail, target }) => ({
    label: withoutIcons(label),
    detail: withoutIcons(detail),
    target,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: heading,
    placeHolder: items.length > 0 ? 'Choose a place to go to' : 'None appear in the files that were analysed',
    matchOnDetail: true,
  });
  if (picked) await openPlace(picked.target);
}
