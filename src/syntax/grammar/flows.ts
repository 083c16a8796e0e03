// What feeds a pipeline's tables: flows, and change data capture.
import type { ApplyChanges, CreateTable, Expression, ObjectName, Relation, StatementBody } from '../ast';
import { NONE, type Parser } from '../parser';
import { isQueryInParentheses } from './boundaries';
import { bareSubquery } from './calls';
import { atComment } from './columns';
import { expression } from './expressions';
import { insert, replaceConditions } from './inserts';
import { append, bareOrList, commaList, parenthesized, parenthesizedList } from './lists';
import { numberConstant, stringConstant } from './literals';
import { columnName, objectName, path } from './names';
import { query } from './queries';
import { fromClause } from './relations';
import { block } from './scripts';
import { itemOf } from './select';
import { part } from './statements';

/** From after FLOW. */
export function createFlow(p: Parser): StatementBody | undefined {
  objectName(p);
  if (atComment(p) && p.accept('COMMENT')) stringConstant(p);
  if (p.acceptAll('DEPENDS', 'ON')) bareOrList(p, path);
  if (!p.expect('AS')) return undefined;
  if (p.at('INSERT')) return insert(p);
  if (p.at('AUTO') || p.at('APPLY')) return applyChanges(p);
  p.fail('INSERT or AUTO CDC');
  return undefined;
}

/** A FLOW clause in the definition of a table. With AUTO CDC, it is short for two statements. */
export function inlineFlow(p: Parser, table: CreateTable): StatementBody {
  const { start } = p.notes;
  const end = p.previousEnd;
  p.advance();
  if (p.at('INSERT') || p.at('REPLACE')) return queryFlow(p, table);
  if (!p.expectAll('AUTO', 'CDC')) return table;
  p.accept('ONCE');
  const definition = { body: table, ctes: NONE, tables: NONE, functions: NONE, broken: false, start, end };
  return block([definition, part(p, () => changeFeed(p, table.name, p.previousEnd))], 'once');
}

/** `INSERT [ONCE] BY NAME query` or `REPLACE … BY NAME query`. */
function queryFlow(p: Parser, table: CreateTable): CreateTable {
  const conditions = p.accept('REPLACE') ? replaceConditions(p) : NONE;
  if (p.accept('INSERT')) p.accept('ONCE');
  p.expectAll('BY', 'NAME');
  return { ...table, constraints: [...table.constraints, ...conditions], source: { kind: 'query', query: query(p) } };
}

/** `APPLY CHANGES INTO t …` or `AUTO CDC INTO t …`. */
export function applyChanges(p: Parser): ApplyChanges | undefined {
  const isOpened = p.at('AUTO') ? p.expectAll('AUTO', 'CDC') : p.expectAll('APPLY', 'CHANGES');
  p.accept('ONCE');
  const table = isOpened && p.expect('INTO') ? objectName(p) : undefined;
  return table && changeFeed(p, table, p.notes.start);
}

function changeFeed(p: Parser, table: ObjectName, statementStart: number): ApplyChanges {
  const hasSource = p.expect('FROM');
  const isSnapshot = hasSource && p.atPair('SNAPSHOT', '(') && isQueryInParentheses(p, 1);
  const source = isSnapshot ? snapshot(p) : hasSource ? fromClause(p) : undefined;
  const reads: Expression[] = [];
  let items = [itemOf({ kind: 'star', qualifier: NONE, except: NONE, start: statementStart, end: statementStart })];
  let sequenceBy = isSnapshot ? snapshotVersion(p) : undefined;
  let keepsHistory = false;

  if (p.expect('KEYS')) append(reads, parenthesizedList(p, columnName));
  for (;;) {
    if (p.accept('WHERE')) {
      reads.push(expression(p));
    } else if (p.acceptAll('APPLY', 'AS')) {
      if (p.expectAny('DELETE', 'TRUNCATE') && p.expect('WHEN')) reads.push(expression(p));
    } else if (p.acceptAll('IGNORE', 'NULL', 'UPDATES')) {
      if (p.accept('ON')) append(reads, namedColumns(p));
    } else if (p.acceptAll('SEQUENCE', 'BY')) {
      sequenceBy = sequenceKey(p);
    } else if (p.acceptAll('SYSTEM', 'SEQUENCE', 'BY') || p.acceptAll('COLUMNS', 'TO', 'UPDATE')) {
      reads.push(expression(p));
    } else if (p.accept('COLUMNS')) {
      items = columnChoice(p).map(itemOf);
    } else if (p.acceptAll('STORED', 'AS')) {
      keepsHistory = storesHistory(p);
    } else if (p.acceptAll('TRACK', 'HISTORY')) {
      if (p.expect('ON')) append(reads, namedColumns(p));
    } else {
      return { kind: 'apply-changes', table, source, items, sequenceBy, reads, keepsHistory };
    }
  }
}

/** `SNAPSHOT (query)`. */
function snapshot(p: Parser): Relation | undefined {
  const { start } = p;
  p.advance();
  const rows = parenthesized(p, query);
  return rows && { kind: 'derived', query: rows, lateral: false, alias: undefined, start, end: p.previousEnd };
}

/** Snapshots are sequenced by their version, which the pipeline supplies unless a query does. */
function snapshotVersion(p: Parser): Expression | undefined {
  if (p.acceptAll('WITH', 'VERSION')) return parenthesized(p, bareSubquery);
  return { kind: 'parameter', name: '', start: p.previousEnd, end: p.previousEnd };
}

function sequenceKey(p: Parser): Expression | undefined {
  const { start } = p;
  const items = commaList(p, expression);
  return items.length === 1 ? items[0] : { kind: 'tuple', items, start, end: p.previousEnd };
}

function storesHistory(p: Parser): boolean {
  if (p.accept('BITEMPORAL')) return true;
  if (!p.expectAll('SCD', 'TYPE')) return false;
  const { start } = p;
  numberConstant(p);
  return p.textFrom(start) === '2';
}

/** `a, b`, `(a, b)` or `* [EXCEPT (a, b)]`. */
function columnChoice(p: Parser): readonly Expression[] {
  const { start } = p;
  if (!p.accept('*')) return bareOrList(p, columnName);
  const except = !p.accept('EXCEPT') ? NONE : bareOrList(p, path);
  return [{ kind: 'star', qualifier: NONE, except, start, end: p.previousEnd }];
}

/** The columns that a choice names, whether to take them or to leave them out. */
function namedColumns(p: Parser): readonly Expression[] {
  if (p.accept('*') && !p.accept('EXCEPT')) return NONE;
  return bareOrList(p, columnName);
}
