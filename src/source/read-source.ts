import type { SqlSource } from '../model/location';
import type { Span } from '../model/span';
import { PlainSource } from './plain-source';
import { sqlCells } from './sql-notebook';

export interface ExtractedSql {
  readonly source: SqlSource;
  /** The ranges that hold SQL. No statement crosses the end of one. */
  readonly blocks: readonly Span[];
}

export function isAnalysable(path: string): boolean {
  return /\.sql$/i.test(path);
}

export function readSource(path: string, text: string): ExtractedSql {
  return { source: new PlainSource(path, text), blocks: sqlCells(text) ?? [{ start: 0, end: text.length }] };
}
