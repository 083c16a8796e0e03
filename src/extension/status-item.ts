import * as vscode from 'vscode';
import { count } from '../model/text';
import type { IndexedStatus, RootStatus, Status } from '../protocol/messages';
import { SHOW_GAPS_COMMAND } from './commands';

/** A Python project with no SQL in it should see nothing of us. */
export function foundSql({ gaps, roots }: IndexedStatus): boolean {
  return gaps > 0 || roots.some(({ statements }) => statements > 0);
}

/** Tells how much was analysed. A click lists the gaps. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);

  constructor() {
    this.item.name = 'Lineage Lens';
    this.show({ indexing: true });
  }

  show(status: Status): void {
    if (status.indexing) {
      this.display('$(sync~spin) Lineage: indexing', 'Answers may be incomplete until every file has been read.');
    } else if (!foundSql(status)) {
      this.item.hide();
    } else {
      const summary = `${count(status.files, 'file')}, ${count(status.gaps, 'gap')}`;
      const tooltip = [...status.roots.map(describeRoot), 'Click to list what could not be analysed.'].join('\n');
      this.display(`$(type-hierarchy) Lineage: ${summary}`, tooltip, SHOW_GAPS_COMMAND);
    }
  }

  showStopped(): void {
    this.display('$(error) Lineage: stopped', 'The language server is not running. See Output: Lineage Lens.');
  }

  dispose(): void {
    this.item.dispose();
  }

  private display(text: string, tooltip: string, command?: string): void {
    Object.assign(this.item, { text, tooltip, command });
    this.item.show();
  }
}

function describeRoot({ name, files, statements, tables, gaps }: RootStatus): string {
  const counts = [count(files, 'file'), count(statements, 'statement'), count(tables, 'table'), count(gaps, 'gap')];
  return `${name}: ${counts.join(', ')}`;
}
