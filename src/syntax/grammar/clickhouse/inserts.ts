import type { Span } from '../../../model/span';
import type { Identifier, InsertTarget, Query, Row, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { addressConstant } from '../common/addresses';
import { filledBy, rowsOfFile } from '../common/inserts';
import { unseenValue } from '../common/nodes';
import { expression } from '../expressions';
import { anyWord } from '../names';
import { starOrExpression } from '../operands';
import { assignedValue } from '../queries';
import { looseList } from './lists';
import { dottedWord, objectName } from './names';
import { isOutside, placeOf } from './outside';
import { atQuery, query, type WithClause } from './queries';
import { selectOf, tableFunction, tableOfCall } from './relations';
import { outputClauses, settings } from './settings';
import { atMatcher } from './stars';

/** The formats, and the endings of files, whose fields have no names. */
const UNNAMED_FIELDS = /(?:^|\.)(?:csv|tsv|tabseparated(?:raw)?|jsoncompacteachrow|rowbinary)(?:\.\w+)?$/i;

type Filling = Pick<InsertTarget, 'query'> & Partial<Pick<InsertTarget, 'byName' | 'byFieldNumber'>>;

/** `clause` is the WITH clause that came before. */
export function insert(p: Parser, clause?: WithClause): StatementBody | undefined {
  const { start } = p;
  if (!p.expectAll('INSERT', 'INTO')) return undefined;
  if (isWord(p, 1) && p.peek(1).tag !== 'VALUES' && p.peek(1).tag !== 'SELECT') p.accept('TABLE');
  const call = isWord(p, 1) && p.accept('FUNCTION') ? tableFunction(p) : undefined;
  const table = call ? tableOfCall(p, call) : objectName(p);
  if (p.hasFailed()) return undefined;
  if (p.acceptAll('PARTITION', 'BY')) expression(p);
  const columns = p.at('(') && !atQuery(p) ? columnList(p) : NONE;
  const filling = rows(p, columns ?? NONE);
  const { query: body } = filling;
  const whole: Query | undefined =
    body && clause ? { kind: 'with', ...clause, body, start: p.notes.start, end: body.end } : body;

  if (columns === undefined)
    return {
      kind: 'unfollowed',
      message: 'The columns that this INSERT fills are chosen by a matcher, so they are not linked to their sources.',
    };
  if (table) {
    const target = { ...filledBy(table, whole), ...filling, query: whole, columns, start, end: p.previousEnd };
    return { kind: 'insert', targets: [target] };
  }
  if (!call || !whole) return undefined;
  const place = isOutside(call.name) ? placeOf(call.name, call.args) : undefined;
  return { kind: 'query', query: whole, directory: call.name === 'null' ? undefined : (place ?? `${call.name}(…)`) };
}

/** Nothing if a matcher chooses among the columns. */
function columnList(p: Parser): readonly Identifier[] | undefined {
  if (p.acceptAll('(', '*', ')')) return NONE;
  const entries = looseList(p, () => (p.at('*') || atMatcher(p) ? starOrExpression(p) : dottedWord(p)));
  const names = entries.filter((entry) => 'key' in entry);
  return names.length === entries.length ? names : undefined;
}

function rows(p: Parser, columns: readonly Identifier[]): Filling {
  const { start } = p;
  const path = p.acceptAll('FROM', 'INFILE') ? addressConstant(p) : undefined;
  p.acceptAll('COMPRESSION', Tag.string);
  const span = { start, end: Math.max(start, p.previousEnd) };
  settings(p);
  if (p.at('VALUES') || p.atPair('FORMAT', 'VALUES')) return { query: values(p, columns) };
  if (atQuery(p)) {
    const selected = query(p);
    outputClauses(p);
    if (p.peek(-1).tag === 'VALUES') valueRows(p);
    else p.accept(Tag.binary);
    return { query: selected };
  }
  if (path === undefined && !p.at('FORMAT')) {
    p.fail('VALUES, FORMAT or a query');
    return { query: undefined };
  }
  const format = p.accept('FORMAT') ? anyWord(p)?.text : undefined;
  settings(p);
  p.accept(Tag.binary);
  if (path === undefined) return { query: unseenRow(columns, { start, end: p.previousEnd }) };
  if (UNNAMED_FIELDS.test(format ?? path)) return { query: rowsOfFile(path, span), byFieldNumber: true };
  if (columns.length === 0) return { query: rowsOfFile(path, span), byName: true };
  return { query: selectOf(columns, { kind: 'file', path, alias: undefined, ...span }) };
}

/** A client library sends the rows apart, so there may be none. */
function values(p: Parser, columns: readonly Identifier[]): Query {
  const { start } = p;
  p.accept('FORMAT');
  p.advance();
  const listed = valueRows(p);
  const span = { start, end: p.previousEnd };
  return listed.length > 0 ? { kind: 'values', rows: listed, ...span } : unseenRow(columns, span);
}

/** A value from outside for each column that is listed. */
function unseenRow(columns: readonly Identifier[], span: Span): Query {
  const items = columns.map(() => unseenValue(span));
  return { kind: 'values', rows: [{ items, ...span }], ...span };
}

/** The commas between rows are optional. */
function valueRows(p: Parser): Row[] {
  const listed: Row[] = [];
  while (p.at('(')) {
    const { start } = p;
    listed.push({ items: looseList(p, assignedValue), start, end: p.previousEnd });
    p.accept(',');
  }
  return listed;
}
