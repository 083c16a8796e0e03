import * as vscode from 'vscode';
import type { GraphTarget } from '../protocol/commands';
import { cursor } from './cursor';
import type { LineageClient } from './lineage-client';
import { withoutIcons } from './literal-text';

/** What the cursor is on, else a table that the user picks. */
export async function chooseGraphTarget(server: LineageClient): Promise<GraphTarget | undefined> {
  return (await targetAtCursor(server)) ?? pickTable(server);
}

async function targetAtCursor(server: LineageClient): Promise<GraphTarget | null> {
  const at = cursor();
  return at ? server.request('lineageLens/focusAt', at) : null;
}

export async function pickTable(server: LineageClient): Promise<GraphTarget | undefined> {
  const tables = await server.request('lineageLens/tables', {});
  if (tables.length === 0) {
    void vscode.window.showInformationMessage('Lineage Lens has found no tables. Open a folder or a file with SQL.');
    return undefined;
  }
  const severalRoots = new Set(tables.map(({ root }) => root)).size > 1;
  const items = tables.map(({ name, layer, rootName, root, focus }) => ({
    label: withoutIcons(name),
    description: withoutIcons([layer, severalRoots && rootName].filter(Boolean).join(' · ')),
    root,
    focus,
  }));
  return vscode.window.showQuickPick(items, { placeHolder: 'Show the lineage of a table', matchOnDescription: true });
}
