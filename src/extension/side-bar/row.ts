import * as vscode from 'vscode';
import { count, shorten } from '../../model/text';
import type { GraphTarget } from '../../protocol/commands';
import type { Listing } from '../../protocol/outline';
import type { TableMatch } from '../../protocol/panel';

export const OPEN_TABLE = 'lineageLens.openTable';

/** One line of the side bar. Its texts are plain strings, which VS Code draws with no Markdown, icons or links. */
export interface Row {
  readonly label: string;
  readonly id?: string;
  readonly description?: string;
  readonly tooltip?: string;
  readonly iconPath?: vscode.ThemeIcon;
  readonly collapsibleState?: vscode.TreeItemCollapsibleState;
  readonly command?: vscode.Command;
  /** Called only while the row is open. */
  readonly children?: () => Row[] | Promise<Row[]>;
  /** What its inline action opens. */
  readonly graph?: GraphTarget;
}

export function treeItemOf(row: Row): vscode.TreeItem {
  const { id, description, tooltip, iconPath, command } = row;
  const contextValue = row.graph && 'table';
  const item = new vscode.TreeItem(row.label, row.collapsibleState);
  return Object.assign(item, { id, description, tooltip, iconPath, command, contextValue });
}

export function nodeRow(root: string, { name, focus }: Pick<TableMatch, 'name' | 'focus'>, icon: string): Row {
  return {
    id: `${root} table ${focus.node}`,
    label: name,
    iconPath: new vscode.ThemeIcon(icon),
    graph: { root, focus },
    command: { title: 'Go to the SQL', command: OPEN_TABLE, arguments: [{ root, focus }] },
  };
}

/** The items' rows, or if there are too many, runs of them that are named like the volumes of a dictionary. */
export async function branchRows<Item>(
  parentId: string,
  list: (run?: number) => Promise<Listing<Item>>,
  rowOf: (item: Item) => Row,
): Promise<Row[]> {
  const listing = await list();
  if ('items' in listing) return listing.items.map(rowOf);
  return listing.runs.map(({ first, last, length }, index) => {
    const id = `${parentId} run ${index}`;
    return {
      id,
      label: `${shorten(first, 40)} – ${shorten(last, 40)}`,
      tooltip: `${count(length, 'entry', 'entries')}, from ${first} to ${last}`,
      iconPath: new vscode.ThemeIcon('list-flat'),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      children: () => branchRows(id, () => list(index), rowOf),
    };
  });
}
