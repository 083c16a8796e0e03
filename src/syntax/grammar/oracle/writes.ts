// INSERT, UPDATE, DELETE and MERGE, with what they return.
import type {
  Assignment,
  Change,
  Expression,
  InsertTarget,
  MergeClause,
  Query,
  SelectItem,
  StatementBody,
  Target,
} from '../../ast';
import { Flag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses, isWord } from '../boundaries';
import { filledBy, returning } from '../common/inserts';
import { insertAll, oneRow } from '../common/oracle-style';
import { rowsOfVariable, subqueryOf } from '../common/variables';
import { expression, expressionAfter } from '../expressions';
import { insertedQuery } from '../inserts';
import { commaList, listOf, parenthesized, parenthesizedList } from '../lists';
import { optionalAlias, path } from '../names';
import { starOrExpression } from '../operands';
import { values } from '../queries';
import { fromClause, relationSource } from '../relations';
import { itemOf } from '../select';
import { assignment, mergeInto, plainMergeAction } from '../writes';
import { destination, fill, intoClause } from './assignments';
import { notesOf } from './context';
import { throughView } from './inline-views';
import { nameWithoutLink, objectName } from './names';
import { partitionChoice } from './relations';

export function insert(p: Parser): StatementBody | undefined {
  const { start } = p;
  p.advance();
  if (p.acceptAny('ALL', 'FIRST') || p.at('WHEN')) return insertAll(p, () => into(p, oneRow));
  const filled = into(p, insertedRows);
  return filled && withReturning(p, { kind: 'insert', targets: [filled] }, start);
}

function into(p: Parser, rows: (p: Parser) => Query | undefined): InsertTarget | undefined {
  const { start } = p;
  const changed = p.expect('INTO') ? target(p) : undefined;
  if (changed === undefined) return undefined;
  const listed = p.at('(') && !isQueryInParentheses(p, 0) ? parenthesizedList(p, path) : NONE;
  const columns = listed.flatMap((parts) => parts.slice(-1));
  const filled = { ...filledBy(changed.table, rows(p)), alias: changed.alias, columns, start, end: p.previousEnd };
  errorLogging(p);
  return filled;
}

function insertedRows(p: Parser): Query | undefined {
  if (!p.at('VALUES')) return insertedQuery(p);
  if (p.peek(1).tag === '(') return values(p);
  p.advance();
  return record(p);
}

/** `rec` or `recs(i)`, as a query of one row. */
function record(p: Parser): Query | undefined {
  const variable = destination(p);
  return variable && rowsOfVariable(variable.name);
}

export function target(p: Parser): Target | undefined {
  const { start } = p;
  if (p.at('(') || p.atPair('TABLE', '(')) {
    notesOf(p).unfollowed = 'This statement writes through a subquery, so what it writes is not known.';
    const isNested = p.accept('TABLE');
    const source = relationSource(p);
    if (!isNested && source?.kind === 'derived' && source.query.kind === 'select') notesOf(p).view = source.query;
    return { table: { parts: NONE, start, end: p.previousEnd }, alias: optionalAlias(p, 'SET') };
  }
  const table = p.atPair('ONLY', '(') && p.accept('ONLY') ? parenthesized(p, objectName) : objectName(p);
  partitionChoice(p);
  return table && { table, alias: optionalAlias(p, 'USING') ?? nameWithoutLink(table) };
}

export function update(p: Parser): StatementBody | undefined {
  const { start } = p;
  p.advance();
  const changed = target(p);
  if (changed === undefined) return undefined;
  if (p.acceptAll('SET', 'ROW', '=')) {
    // It fills every column by position, as an INSERT does.
    const filled = filledBy(changed.table, record(p));
    const conditions = listOf(expressionAfter(p, 'WHERE'));
    return withReturning(p, { kind: 'insert', targets: [{ ...filled, alias: changed.alias, conditions }] }, start);
  }
  const assignments: readonly Assignment[] = p.expect('SET') ? commaList(p, assignment) : NONE;
  const from = p.accept('FROM') ? fromClause(p) : undefined;
  const where = expressionAfter(p, 'WHERE');
  return withReturning(p, { kind: 'update', target: changed, assignments, from, where }, start);
}

export function deleteFrom(p: Parser): StatementBody | undefined {
  const { start } = p;
  p.advance();
  p.accept('FROM');
  const changed = target(p);
  if (changed === undefined) return undefined;
  const using = p.acceptAny('FROM', 'USING') ? fromClause(p) : undefined;
  return withReturning(p, { kind: 'delete', target: changed, using, where: expressionAfter(p, 'WHERE') }, start);
}

export function merge(p: Parser): StatementBody | undefined {
  const { start } = p;
  const change = p.expectAll('MERGE', 'INTO') ? mergeInto(p, false) : undefined;
  return change && withReturning(p, change, start);
}

export function mergeAction(p: Parser, when: MergeClause['when']): Pick<MergeClause, 'action' | 'filters'> | undefined {
  const effect = plainMergeAction(p, when);
  const filters: Expression[] = [...listOf(expressionAfter(p, 'WHERE'))];
  if (p.acceptAll('DELETE', 'WHERE')) filters.push(expression(p));
  return effect && { ...effect, filters };
}

function withReturning(p: Parser, change: Change, start: number): StatementBody {
  errorLogging(p);
  if (!p.acceptAny('RETURNING', 'RETURN')) return unwrapped(p, change);
  const rows = returning(p, change, commaList(p, returnedItem), start);
  const body = fill(p, intoClause(p), subqueryOf(rows));
  errorLogging(p);
  return body;
}

function unwrapped(p: Parser, change: Change): StatementBody {
  const notes = notesOf(p);
  const inner = notes.view && throughView(change, notes.view);
  if (inner) notes.unfollowed = undefined;
  return inner ?? change;
}

function returnedItem(p: Parser): SelectItem {
  if (isWord(p, 1) && (p.peek(1).flags & (Flag.reserved | Flag.clause)) === 0) p.acceptAny('OLD', 'NEW');
  return itemOf(starOrExpression(p));
}

/** `LOG ERRORS [INTO t] [(tag)] [REJECT LIMIT n]`. The rejected rows are not followed into that table. */
function errorLogging(p: Parser): void {
  if (!p.acceptAll('LOG', 'ERRORS')) return;
  if (p.accept('INTO')) objectName(p);
  if (p.at('(')) parenthesized(p, expression);
  if (p.acceptAll('REJECT', 'LIMIT')) expression(p);
}
