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

/** A position in a file, or with `cell` in the text of that cell of a Jupyter notebook. */
export interface FilePosition extends Position {
  readonly cell?: number;
}

/** A range in a file as the user sees it. `file` is relative to the root, with `/`. */
export interface Location {
  readonly file: string;
  readonly range: Range;
  /** In a Jupyter notebook `range` lies in its JSON, and this is the same place in a cell, counted from 0 over all cells. */
  readonly cell?: { readonly index: number; readonly range: Range };
}

/** In a notebook, `newText` is as the cell shows it, without JSON's escapes. */
export interface TextEdit extends Location {
  readonly newText: string;
}

/** The SQL that was read out of one file. Every span in the analysis is an offset into `sql`. */
export interface SqlSource {
  readonly path: string;
  readonly sql: string;
  /** Who runs it, if that is known: `job nightly_load`, `dashboard Sales`. */
  readonly runner?: string;
  /** Whether `sql` is the file's own text, line for line. */
  readonly isPlain: boolean;
  readonly isNotebook?: boolean;
  locate(span: Span): Location;
  /** Whether the span stands in the file letter for letter. Text that was generated is never edited. */
  isVerbatim(span: Span): boolean;
  /** The offset in `sql` of a position in the file, if SQL stands there. */
  offsetAt(position: FilePosition): number | undefined;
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

export function inFile({ range, cell }: Location): Pick<Location, 'range' | 'cell'> {
  return cell ? { range, cell } : { range };
}

/** `file:line`, as a person writes it. */
export function fileAndLine({ file, range }: Location): string {
  return `${file}:${range.start.line + 1}`;
}

export function compareLocations(a: Location, b: Location): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.range.start.line - b.range.start.line || a.range.start.character - b.range.start.character;
}

/** The notebook editor shows no JSON, so there a line counts within its cell. */
export function placeLabel(location: Location): string {
  const { file, cell } = location;
  return cell ? `${file}, cell ${cell.index + 1}, line ${cell.range.start.line + 1}` : fileAndLine(location);
}
