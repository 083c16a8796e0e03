import type { Location, Position, SqlSource } from '../model/location';
import type { Span } from '../model/span';
import { LineIndex } from './line-index';

/** A file whose SQL stands at the same offsets as in the file itself. */
export class PlainSource implements SqlSource {
  readonly isPlain = true;
  private index: LineIndex | undefined;

  constructor(
    readonly path: string,
    readonly sql: string,
    readonly runner?: string,
  ) {}

  locate({ start, end }: Span): Location {
    return { file: this.path, range: { start: this.lines.positionAt(start), end: this.lines.positionAt(end) } };
  }

  isVerbatim(): boolean {
    return true;
  }

  offsetAt(position: Position): number {
    return this.lines.offsetAt(position);
  }

  private get lines(): LineIndex {
    return (this.index ??= new LineIndex(this.sql));
  }
}
