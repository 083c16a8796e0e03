import * as vscode from 'vscode';
import { count, shorten } from '../../model/text';
import type { GraphTarget } from '../../protocol/commands';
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

export function nameOf({ name }: Pick<TableMatch, 'name'>): string {
  return name;
}

/** Every open row is sent to the window again after each edit, so thousands must not be open at once. */
const MAX_SIBLINGS = 200;

/** The items' rows, or if there are too many, runs of them that are named like the volumes of a dictionary. */
export function inRuns<Item>(
  parentId: string,
  items: readonly Item[],
  nameOf: (item: Item) => string,
  rowOf: (item: Item) => Row,
): Row[] {
  if (items.length <= MAX_SIBLINGS) return items.map(rowOf);
  return Array.from({ length: Math.ceil(items.length / MAX_SIBLINGS) }, (_, index) => {
    const run = items.slice(index * MAX_SIBLINGS, (index + 1) * MAX_SIBLINGS);
    const names = run.map(nameOf);
    const ends = [names[0] ?? '', names.at(-1) ?? ''];
    return {
      id: `${parentId} run ${index}`,
      label: ends.map((name) => shorten(name, 40)).join(' – '),
      tooltip: `${count(run.length, 'entry', 'entries')}, from ${ends.join(' to ')}`,
      iconPath: new vscode.ThemeIcon('list-flat'),
      collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      children: () => run.map(rowOf),
    };
  });
}
