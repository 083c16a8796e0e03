import type { Span } from './span';

/** Counted from 0, in UTF-16 units, as the language server protocol does. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** A range in a file as the user sees it. `file` is relative to the root, with `/`. */
export interface Location {
  readonly file: string;
  readonly range: Range;
}

export interface TextEdit extends Location {
  readonly newText: string;
}

/** The SQL that was read out of one file. Every span in the analysis is an offset into `sql`. */
export interface SqlSource {
  readonly path: string;
  readonly sql: string;
  locate(span: Span): Location;
  /** The offset in `sql` of a position in the file, if SQL stands there. */
  offsetAt(position: Position): number | undefined;
}

/** A span, with the source that it lies in. Lines are computed only for output. */
export interface Place extends Span {
  readonly source: SqlSource;
}

export function placeIn(source: SqlSource, { start, end }: Span): Place {
  return { source, start, end };
}

export function locate(place: Place): Location {
  return place.source.locate(place);
}

/** `file:line`, as a person writes it. */
export function fileAndLine({ file, range }: Location): string {
  return `${file}:${range.start.line + 1}`;
}

export function compareLocations(a: Location, b: Location): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.range.start.line - b.range.start.line || a.range.start.character - b.range.start.character;
}
