import { URI } from 'vscode-uri';
import { CLOSED_CELL_SCHEME } from '../../protocol/cells';
import { canonicalUri } from '../uris';

/** Which document stands for each cell of a notebook. A notebook's URI is canonical, and a cell's is the client's own. */
export class CellUris {
  private readonly cellsByNotebook = new Map<string, readonly string[]>();
  private readonly openAsJson = new Set<string>();

  constructor(private readonly clientOpensClosedCells: boolean) {}

  /** With no cells, the notebook is closed. */
  setCells(notebook: string, cells: readonly string[] | undefined): void {
    if (cells) this.cellsByNotebook.set(notebook, cells);
    else this.cellsByNotebook.delete(notebook);
  }

  setOpenAsJson(notebook: string, isOpen: boolean): void {
    if (isOpen) this.openAsJson.add(notebook);
    else this.openAsJson.delete(notebook);
  }

  isOpen(notebook: string): boolean {
    return this.cellsByNotebook.has(notebook);
  }

  cellAt(uri: string): { readonly notebook: string; readonly index: number } | undefined {
    for (const [notebook, cells] of this.cellsByNotebook) {
      const index = cells.indexOf(uri);
      if (index >= 0) return { notebook, index };
    }
    return undefined;
  }

  /** Undefined where the client can only be pointed at the notebook's JSON. */
  uriOf(notebookUri: string, index: number): string | undefined {
    const notebook = canonicalUri(notebookUri);
    const cells = this.cellsByNotebook.get(notebook);
    // A place in the base revision may lie in a cell that has been deleted since.
    if (cells) return cells[index] ?? cells.at(-1);
    if (!this.clientOpensClosedCells || this.openAsJson.has(notebook)) return undefined;
    return URI.parse(notebook)
      .with({ scheme: CLOSED_CELL_SCHEME, fragment: String(index) })
      .toString();
  }
}
