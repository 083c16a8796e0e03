// INSERT into one table or several, and COPY INTO.
import type {
  Expression,
  FileRelation,
  Insert,
  InsertTarget,
  ObjectName,
  Query,
  Relation,
  StatementBody,
} from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { expression } from '../expressions';
import { insertedQuery } from '../inserts';
import { parenthesized } from '../lists';
import { identifierList, objectName, sourceName } from '../names';
import { query, row, selectStar } from '../queries';
import { settings } from './options';
import { stagedFiles } from './relations';

export function insert(p: Parser): Insert | undefined {
  p.expect('INSERT');
  p.accept('OVERWRITE');
  if (p.acceptAny('ALL', 'FIRST')) return multiInsert(p);
  const target = into(p, insertedQuery);
  return target && { kind: 'insert', targets: [target] };
}

/** `INTO t [(a, b)]`, and what fills it. */
function into(p: Parser, rows: (p: Parser, table: ObjectName) => Query | undefined): InsertTarget | undefined {
  const { start } = p;
  const table = p.expect('INTO') ? objectName(p) : undefined;
  if (table === undefined) return undefined;
  const columns = p.at('(') && !isQueryInParentheses(p, 0) ? identifierList(p) : NONE;
  return { ...plainTarget(table, rows(p, table)), columns, start, end: p.previousEnd };
}

export function plainTarget(table: ObjectName, rows: Query | undefined): InsertTarget {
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

function multiInsert(p: Parser): Insert {
  const targets: InsertTarget[] = [];
  const conditions: Expression[] = [];
  do {
    if (p.accept('WHEN')) {
      conditions.push(expression(p));
      p.expect('THEN');
    } else if (conditions.length > 0) {
      p.accept('ELSE');
    }
    const target = into(p, oneRow);
    if (target !== undefined) targets.push(target);
  } while (!p.hasFailed() && (p.at('INTO') || p.at('WHEN') || p.at('ELSE')));
  return { kind: 'insert', targets, shared: { query: query(p), conditions } };
}

function oneRow(p: Parser): Query | undefined {
  const { start } = p;
  return p.accept('VALUES') ? { kind: 'values', rows: [row(p)], start, end: p.previousEnd } : undefined;
}

export function copyInto(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.acceptAll('FILES', 'INTO')) {
    if (!stagedFiles(p) || !p.expect('FROM')) return undefined;
    if (p.at('(')) parenthesized(p, query);
    else stagedFiles(p);
    settings(p);
    return undefined;
  }
  if (p.peek(1).tag === Tag.location || p.peek(1).tag === Tag.string) return unload(p);

  const target = into(p, loadedRows);
  const matching = settings(p).get('MATCH_BY_COLUMN_NAME')?.toUpperCase() ?? 'NONE';
  if (target === undefined) return undefined;
  const byName = matching !== 'NONE';
  const byFieldNumber = !byName && target.query?.kind === 'select' && target.query.items[0]?.expression.kind === 'star';
  return { kind: 'insert', targets: [{ ...target, byName, byFieldNumber }] };
}

/** With no FROM, the files are in the table's own stage. */
function loadedRows(p: Parser, { start, end }: ObjectName): Query | undefined {
  const own: FileRelation = { kind: 'file', path: `@%${p.text.slice(start, end)}`, alias: undefined, start: end, end };
  if (!p.accept('FROM')) return selectStar(own, own, own);
  if (p.at('(')) return parenthesized(p, query);
  const files = stagedFiles(p);
  return files && selectStar(files, files, files);
}

function unload(p: Parser): StatementBody | undefined {
  const directory = p.expect('INTO') ? stagedFiles(p)?.path : undefined;
  const { start, end } = p;
  if (!p.expect('FROM')) return undefined;
  const from = p.at('(') ? undefined : unloadedTable(p);
  const rows = from ? selectStar(from, { start, end }, from) : parenthesized(p, query);
  settings(p);
  if (p.acceptAll('PARTITION', 'BY')) expression(p);
  settings(p);
  p.accept('HEADER');
  return rows && { kind: 'query', query: rows, directory };
}

function unloadedTable(p: Parser): Relation | undefined {
  const name = sourceName(p);
  return name && { kind: 'table', name, alias: undefined, start: name.start, end: name.end };
}
