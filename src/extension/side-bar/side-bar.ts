import * as vscode from 'vscode';
import type { GraphTarget } from '../../protocol/commands';
import { reasonFor } from '../failure';
import type { GraphPanel } from '../graph-panel';
import type { LineageClient } from '../lineage-client';
import { withoutLinks } from '../literal-text';
import { oneAtATime } from '../one-at-a-time';
import { openLocation } from '../places';
import { register } from '../register';
import { OPEN_TABLE, type Row, treeItemOf } from './row';
import { topRows } from './rows';
import { ShownAnswers } from './shown-answers';

/** The tree of tables, literals and gaps. VS Code asks for rows only while they can be seen. */
export class SideBar implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  private readonly view: vscode.TreeView<Row>;
  private readonly commands: vscode.Disposable;
  private readonly answers: ShownAnswers;

  constructor(
    private readonly server: LineageClient,
    private readonly panel: GraphPanel,
  ) {
    this.answers = new ShownAnswers(server);
    this.view = vscode.window.createTreeView<Row>('lineageLens.tables', {
      showCollapseAll: true,
      treeDataProvider: {
        onDidChangeTreeData: this.changed.event,
        getTreeItem: treeItemOf,
        getChildren: (row) => this.rowsBelow(row),
      },
    });
    this.commands = register({
      [OPEN_TABLE]: (target: GraphTarget) => this.openTable(target),
      'lineageLens.showRowInGraph': (row?: Row) => row?.graph && panel.show(row.graph),
    });
  }

  /** VS Code loses a click that comes while it replaces the rows, and most edits change none of them. */
  readonly refresh = oneAtATime(async () => {
    if (this.view.visible && (await this.answers.stillHold())) return;
    this.answers.forget();
    this.changed.fire(undefined);
  });

  dispose(): void {
    for (const part of [this.commands, this.view, this.changed]) part.dispose();
  }

  private async rowsBelow(row: Row | undefined): Promise<Row[]> {
    await this.server.firstIndex;
    try {
      const rows = await (row ? row.children?.() : topRows(this.answers));
      this.view.message = undefined;
      // The welcome text also shows before we have looked, and must not say then that there is no table.
      if (!row) await vscode.commands.executeCommand('setContext', 'lineageLens.noTables', rows?.length === 0);
      return rows ?? [];
    } catch (error) {
      this.view.message = withoutLinks(`The tables could not be listed: ${reasonFor(error)}`);
      return [];
    }
  }

  /** A table with no code to go to is shown in the graph. */
  private async openTable({ root, focus }: GraphTarget): Promise<void> {
    const view = await this.server.request('lineageLens/graphView', { root, focus, scope: { depth: 0 } });
    const location = view?.nodes.find(({ id }) => id === focus.node)?.location;
    await (location ? openLocation(this.server, root, location) : this.panel.show({ root, focus }));
  }
}
