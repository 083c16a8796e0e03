// INSERT, REPLACE, UPDATE, DELETE and TRUNCATE.
import type {
  Assignment,
  Change,
  Conflict,
  Expression,
  Identifier,
  Path,
  Query,
  Relation,
  StatementBody,
  Target,
  Values,
} from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isQueryInParentheses } from '../boundaries';
import { filledBy, returning } from '../common/inserts';
import { afterItem } from '../common/select';
import { expressionAfter, operation } from '../expressions';
import { insertedQuery } from '../inserts';
import { commaList, listOf, possiblyEmptyList } from '../lists';
import { anyWord, identifier, identifierList, objectName, path } from '../names';
import { values } from '../queries';
import { fromClause, relationPrimary } from '../relations';
import { selectList } from '../select';
import { sortKeys } from '../windows';
import { emptying } from '../writes';
import { INCOMING } from './expressions';
import { partitions } from './relations';
import { limits, writtenValue } from './select';

/** Consumes the statement's first word, and those that say how it is to run. */
function verb(p: Parser): void {
  p.advance();
  while (p.peek(1).tag !== '.' && p.acceptAny('LOW_PRIORITY', 'HIGH_PRIORITY', 'DELAYED', 'QUICK', 'IGNORE'));
}

/** INSERT and REPLACE. */
export function insert(p: Parser): StatementBody | undefined {
  const { start } = p;
  verb(p);
  p.accept('INTO');
  const table = objectName(p);
  if (table === undefined) return undefined;
  partitions(p);
  let columns = p.at('(') && !isQueryInParentheses(p, 0) ? possiblyEmptyList(p, listedColumn) : NONE;
  let rows: Query | undefined;
  if (p.at('SET')) ({ columns, rows } = assignedRow(p));
  else rows = p.at('VALUES') || p.at('VALUE') ? values(p) : insertedQuery(p);
  const conflict = onDuplicateKey(p, rows?.kind !== 'values');
  const target = { ...filledBy(table, rows), columns, conflict, start, end: p.previousEnd };
  return withReturning(p, { kind: 'insert', targets: [target] }, start);
}

/** It may be qualified by its table. */
export function listedColumn(p: Parser): Identifier | undefined {
  return p.peek(1).tag === '.' ? path(p)?.at(-1) : anyWord(p);
}

/** `SET a = 1, b = 2`, as a column list and a row. */
export function assignedRow(p: Parser): { columns: readonly Identifier[]; rows: Values } {
  const { start } = p;
  p.advance();
  const assignments = commaList(p, assignment);
  const span = { start, end: p.previousEnd };
  return {
    columns: assignments.flatMap(({ targets }) => listOf(targets[0]?.at(-1))),
    rows: { kind: 'values', rows: [{ items: assignments.map(({ value }) => value), ...span }], ...span },
  };
}

function onDuplicateKey(p: Parser, seesSource: boolean): Conflict | undefined {
  const alias = p.accept('AS') ? identifier(p) : undefined;
  const incomingColumns = alias && p.at('(') ? identifierList(p) : undefined;
  if (!p.accept('ON') || !p.expectAll('DUPLICATE', 'KEY', 'UPDATE')) return undefined;
  const incoming = alias ? [INCOMING, alias.key] : [INCOMING];
  return { conditions: NONE, assignments: commaList(p, assignment), incoming, incomingColumns, seesSource };
}

export function assignment(p: Parser): Assignment | undefined {
  const { start } = p;
  const column = path(p);
  if (column === undefined || !(p.accept(':=') || p.expect('='))) return undefined;
  return { targets: [column], value: writtenValue(p), start, end: p.previousEnd };
}

export function update(p: Parser): StatementBody | undefined {
  verb(p);
  const from = fromClause(p);
  const target = soleTarget(p, from);
  const assignments = p.expect('SET') ? commaList(p, assignment) : NONE;
  const where = rowChoice(p);
  if (target) return { kind: 'update', target, assignments, from: undefined, where };
  return from && { kind: 'joined-change', from, assignments, deleted: NONE, conditions: listOf(where) };
}

export function deleteRows(p: Parser): StatementBody | undefined {
  const { start } = p;
  verb(p);
  const hasFrom = p.accept('FROM');
  if (hasFrom && !atDeletedList(p)) {
    const target = soleTarget(p, relationPrimary(p));
    if (target === undefined) p.fail('a table');
    return target && withReturning(p, { kind: 'delete', target, using: undefined, where: rowChoice(p) }, start);
  }
  const deleted = commaList(p, deletedTable);
  const from = p.expect(hasFrom ? 'USING' : 'FROM') ? fromClause(p) : undefined;
  return from && { kind: 'joined-change', from, assignments: NONE, deleted, conditions: listOf(rowChoice(p)) };
}

function atDeletedList(p: Parser): boolean {
  return [',', '.', 'USING'].includes(p.peek(afterDottedName(p, 0)).tag);
}

/** `t` or `t.*`. */
function deletedTable(p: Parser): Path | undefined {
  const parts: Identifier[] = [];
  do parts.push(...listOf(identifier(p)));
  while (p.accept('.') && !p.accept('*'));
  return parts.length > 0 ? parts : undefined;
}

/** A table that stands alone is the target, and no longer one that the statement reads. */
function soleTarget(p: Parser, from: Relation | undefined): Target | undefined {
  if (from?.kind !== 'table') return undefined;
  p.notes.tables.splice(p.notes.tables.lastIndexOf(from.name), 1);
  return { table: from.name, alias: from.alias?.name };
}

/** WHERE, ORDER BY and LIMIT together choose the rows. */
function rowChoice(p: Parser): Expression | undefined {
  const { start } = p;
  const where = expressionAfter(p, 'WHERE');
  const keys = p.accept('ORDER') && p.expect('BY') ? sortKeys(p) : NONE;
  const choice = keys.length > 0 ? operation(p, 'order by', [...listOf(where), ...keys], start) : where;
  limits(p);
  return choice;
}

function withReturning(p: Parser, change: Change, start: number): StatementBody {
  if (!p.accept('RETURNING')) return change;
  return { kind: 'query', query: returning(p, change, selectList(p, { afterItem: afterItem('') }), start) };
}

export function truncate(p: Parser): StatementBody | undefined {
  p.advance();
  p.accept('TABLE');
  const table = objectName(p);
  lockWait(p);
  return table && emptying(table);
}

export function lockWait(p: Parser): void {
  if (!p.accept('NOWAIT')) p.acceptAll('WAIT', Tag.number);
}
