// INSERT, UPDATE, DELETE and MERGE, alone or with RETURNING.
import type {
  Assignment,
  Change,
  Conflict,
  Cte,
  Expression,
  Identifier,
  Insert,
  MergeClause,
  Path,
  Query,
  SelectItem,
  StatementBody,
  Target,
} from '../../ast';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses } from '../boundaries';
import { filledBy, noValues, returning } from '../common/inserts';
import { both, expressionAfter, operation } from '../expressions';
import { insertedQuery } from '../inserts';
import { commaList, listOf, oneOrList, parenthesizedList, type Rule } from '../lists';
import { anyWord, identifier, member, objectName, optionalAlias } from '../names';
import { assignedValue, queryBody, row, withClause } from '../queries';
import { selectList } from '../select';
import { deleteFrom, mergeInto, plainMergeAction, update } from '../writes';
import { indexKey } from './columns';
import { index } from './expressions';
import { selectOf } from './implied';
import { queryStatement } from './into';
import { tableName } from './names';
import { psqlEnding } from './psql';
import { selectRules, withLocks } from './select';
import { searchPathCall } from './session';
import { variantOf } from './variant';

/** A query or a write, either of which may follow a WITH clause. */
export function dataStatement(p: Parser): StatementBody | undefined {
  const { start } = p;
  const ctes = p.at('WITH') ? withClause(p) : NONE;
  const rule = writeRule(p);
  const change = rule?.(p);
  if (rule && (!change || p.acceptAll('RETURNING', 'NOTHING') || !p.at('RETURNING'))) {
    p.notes.ctes = ctes;
    return change;
  }
  const rows = under(p, ctes, change ? withReturning(p, change, start) : withLocks(p, queryBody(p)), start);
  return psqlEnding(p, rows) ?? searchPathCall(p, rows) ?? queryStatement(p, rows);
}

/** What may stand as a CTE, or be copied or looped over. */
export function queryOrWrite(p: Parser): Query | undefined {
  const { start } = p;
  const ctes = p.at('WITH') ? withClause(p) : NONE;
  const rule = writeRule(p);
  if (rule === undefined) return under(p, ctes, withLocks(p, queryBody(p)), start);
  const change = rule(p);
  return change && under(p, ctes, withReturning(p, change, start), start);
}

function under(p: Parser, ctes: readonly Cte[], body: Query, start: number): Query {
  return ctes.length === 0 ? body : { kind: 'with', ctes, body, start, end: p.previousEnd };
}

export function writeRule(p: Parser): Rule<Change> | undefined {
  switch (p.token.tag) {
    case 'INSERT':
      return insert;
    case 'UPDATE':
    case 'DELETE':
      return updateOrDelete;
    case 'MERGE':
      return () => (p.expectAll('MERGE', 'INTO') ? mergeInto(p, false) : undefined);
    default:
      return variantOf(p).writeRule?.(p);
  }
}

function withReturning(p: Parser, change: Change, start: number): Query {
  const items: readonly SelectItem[] = p.accept('RETURNING') ? selectList(p, selectRules()) : NONE;
  return returning(p, change, items, start);
}

function updateOrDelete(p: Parser): Change | undefined {
  const change = p.at('UPDATE') ? update(p) : deleteFrom(p);
  const reads = variantOf(p).afterChange?.(p) ?? NONE;
  const [first] = reads;
  if (!change || !first) return change;
  return { ...change, where: both(change.where, operation(p, 'order by', reads, first.start)) };
}

/** From its first word on. */
export function insert(p: Parser): Insert | undefined {
  const { start } = p;
  p.advance();
  const table = p.expect('INTO') ? objectName(p) : undefined;
  if (table === undefined) return undefined;
  const alias = p.accept('AS') ? identifier(p) : undefined;
  const columns = p.at('(') && !isQueryInParentheses(p, 0) ? insertedColumns(p) : NONE;
  overriding(p);
  const rows = p.acceptAll('DEFAULT', 'VALUES') ? noValues(p.previousSpan()) : withStarsExpanded(insertedQuery(p));
  const conflict = p.acceptAll('ON', 'CONFLICT') ? conflictClause(p) : undefined;
  return {
    kind: 'insert',
    targets: [{ ...filledBy(table, rows), alias, columns, conflict, start, end: p.previousEnd }],
  };
}

function insertedColumns(p: Parser): readonly Identifier[] {
  return parenthesizedList(p, () => targetColumn(p, [])?.[0]);
}

function overriding(p: Parser): void {
  if (p.accept('OVERRIDING') && p.expectAny('SYSTEM', 'USER')) p.expect('VALUE');
}

/** `VALUES (NEW.*)` is a select list, since a row does not expand stars. */
function withStarsExpanded(rows: Query | undefined): Query | undefined {
  const only = rows?.kind === 'values' && rows.rows.length === 1 ? rows.rows[0] : undefined;
  return only?.items.some(({ kind }) => kind === 'star') ? selectOf(only.items, only) : rows;
}

function conflictClause(p: Parser): Conflict {
  const conditions: Expression[] = [];
  if (p.acceptAll('ON', 'CONSTRAINT')) anyWord(p);
  else if (p.at('(')) conditions.push(...parenthesizedList(p, indexKey), ...listOf(expressionAfter(p, 'WHERE')));
  const updates = p.expect('DO') && !p.accept('NOTHING') && p.expectAll('UPDATE', 'SET');
  const assignments = updates ? commaList(p, assignment) : NONE;
  if (updates) conditions.push(...listOf(expressionAfter(p, 'WHERE')));
  return { conditions, assignments, incoming: ['excluded'] };
}

/** A column, with any field or element of it. The subscripts are added to `reads`. */
function targetColumn(p: Parser, reads: Expression[]): Path | undefined {
  const column = identifier(p);
  const parts = [...listOf(column)];
  while (column && (p.at('.') || p.at('['))) {
    if (p.accept('.')) {
      parts.push(...listOf(member(p)));
    } else {
      p.advance();
      reads.push(index(p));
      p.expect(']');
    }
  }
  return column && parts;
}

export function assignment(p: Parser): Assignment | undefined {
  const { start } = p;
  const subscripts: Expression[] = [];
  const isList = p.at('(');
  const elements: Path[] = [];
  const targets = oneOrList(p, () => {
    const { length } = subscripts;
    const column = targetColumn(p, subscripts);
    if (column && subscripts.length > length) elements.push(column);
    return column;
  });
  if (targets.length === 0 || !p.expect('=')) return undefined;
  const assigned = isList && p.at('(') && !isQueryInParentheses(p, 0) ? rowValue(p) : assignedValue(p);
  const reads = subscripts.filter(({ kind }) => kind !== 'literal');
  const value = reads.length > 0 && !isList ? operation(p, 'element', [...reads, assigned], start) : assigned;
  return { targets, elements, value, start, end: p.previousEnd };
}

/** Its items may be DEFAULT. */
function rowValue(p: Parser): Expression {
  const { items, start, end } = row(p);
  return items.length === 1 && items[0] ? items[0] : { kind: 'tuple', items, start, end };
}

export function target(p: Parser): Target | undefined {
  const table = tableName(p);
  return table && { table, alias: optionalAlias(p, 'USING') };
}

export function mergeAction(p: Parser, when: MergeClause['when']): Pick<MergeClause, 'action'> | undefined {
  if (p.acceptAll('DO', 'NOTHING')) return { action: { kind: 'delete' } };
  if (when !== 'not matched') return plainMergeAction(p, when);
  if (!p.expect('INSERT')) return undefined;
  const columns = p.at('(') ? insertedColumns(p).map((column) => [column]) : NONE;
  overriding(p);
  if (p.acceptAll('DEFAULT', 'VALUES'))
    return { action: { kind: 'insert', columns, row: { ...p.previousSpan(), items: NONE } } };
  return p.expect('VALUES') ? { action: { kind: 'insert', columns, row: row(p) } } : undefined;
}
