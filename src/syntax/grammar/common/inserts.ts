// The plain parts of an INSERT, and the writes that stand as queries.
import type { Span } from '../../../model/span';
import type { Change, InsertTarget, ObjectName, Query, Returning, SelectItem, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { identifierList, objectName, sourceName } from '../names';
import { selectStar } from '../queries';

/** `INTO t [(a, b)]`, and what fills it. */
export function into(p: Parser, rows: (p: Parser, table: ObjectName) => Query | undefined): InsertTarget | undefined {
  const { start } = p;
  const table = p.expect('INTO') ? objectName(p) : undefined;
  if (table === undefined) return undefined;
  const columns = p.at('(') && !isQueryInParentheses(p, 0) ? identifierList(p) : NONE;
  return { ...filledBy(table, rows(p, table)), columns, start, end: p.previousEnd };
}

export function filledBy(table: ObjectName, rows: Query | undefined): InsertTarget {
  return {
    table,
    alias: undefined,
    columns: NONE,
    byName: false,
    partition: NONE,
    conditions: NONE,
    queryAlias: undefined,
    evolves: false,
    query: rows,
    start: table.start,
    end: table.end,
  };
}

/** Rows of which the text shows no value, as those of DEFAULT VALUES. */
export function noValues({ start, end }: Span): Query {
  return { kind: 'values', rows: [{ items: NONE, start, end }], start, end };
}

/** All of a file. With `byFieldNumber` on the target, its fields fill the columns in order. */
export function rowsOfFile(path: string, { start, end }: Span): Query {
  const file = { kind: 'file', path, alias: undefined, start, end } as const;
  return selectStar(file, file, file);
}

export function returning(p: Parser, change: Change, items: readonly SelectItem[], start: number): Returning {
  p.notes.changes = [...p.notes.changes, change];
  return { kind: 'returning', change, items, start, end: p.previousEnd };
}

/** Each table ends up with the columns and rows of the other. */
export function swap(p: Parser, table: ObjectName): StatementBody | undefined {
  const other = sourceName(p);
  if (other === undefined) return undefined;
  p.notes.tables.push(table);
  const fill = (target: ObjectName, name: ObjectName): InsertTarget => {
    const rows = selectStar({ kind: 'table', name, alias: undefined, start: name.start, end: name.end }, name, name);
    return { ...filledBy(target, rows), byName: true, evolves: true };
  };
  return { kind: 'insert', targets: [fill(table, other), fill(other, table)] };
}
