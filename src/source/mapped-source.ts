import type { FilePosition, Location, SqlSource } from '../model/location';
import type { Span } from '../model/span';
import type { Notebook } from './cells';
import { LineIndex } from './line-index';
import type { MappedText } from './mapped-text';

/** SQL that was lifted out of a file, or written for it. */
export class MappedSource implements SqlSource {
  readonly isPlain = false;
  readonly isNotebook: boolean;
  readonly sql: string;
  private readonly cells: readonly MappedText[];
  private readonly indexes = new Map<MappedText | undefined, LineIndex>();

  constructor(
    readonly path: string,
    private readonly file: string,
    private readonly mapped: MappedText,
    readonly runner: string | undefined,
    notebook?: Notebook,
  ) {
    this.isNotebook = notebook !== undefined;
    this.cells = notebook?.shown ?? [];
    this.sql = mapped.text;
  }

  locate(span: Span): Location {
    const origin = this.mapped.origin(span);
    const lines = this.linesOf(undefined);
    const range = { start: lines.positionAt(origin.start), end: lines.positionAt(origin.end) };
    const index = this.cells.findLastIndex(
      (cell) => cell.text !== '' && cell.origin({ start: 0, end: 0 }).start <= origin.start,
    );
    const cell = this.cells[index];
    if (!cell) return { file: this.path, range };

    const [start = 0, end = cell.text.length] = [cell.offsetOf(origin.start), cell.offsetOfEnd(origin.end)];
    const inCell = this.linesOf(cell);
    return {
      file: this.path,
      range,
      cell: { index, range: { start: inCell.positionAt(start), end: inCell.positionAt(Math.max(start, end)) } },
    };
  }

  isVerbatim(span: Span): boolean {
    return this.mapped.isCopied(span);
  }

  offsetAt(position: FilePosition): number | undefined {
    if (position.cell === undefined) return this.mapped.offsetOf(this.linesOf(undefined).offsetAt(position));
    const cell = this.cells[position.cell];
    if (!cell?.text) return undefined;
    const offset = this.linesOf(cell).offsetAt(position);
    const isAtEnd = offset === cell.text.length;
    const origin = cell.origin(isAtEnd ? { start: offset - 1, end: offset } : { start: offset, end: offset });
    return this.mapped.offsetOf(isAtEnd ? origin.end : origin.start);
  }

  private linesOf(cell: MappedText | undefined): LineIndex {
    let index = this.indexes.get(cell);
    if (!index) this.indexes.set(cell, (index = new LineIndex(cell?.text ?? this.file)));
    return index;
  }
}
