// PL/pgSQL's variables, records and cursors.
import type { Expression, Identifier, Query, SetVariables, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isQuery, isQueryInParentheses, isWord } from '../boundaries';
import { argument, makeCall } from '../calls';
import { assigning, subqueryOf } from '../common/variables';
import { expression, expressionAfter, operation } from '../expressions';
import { commaList, listOf, parenthesizedList } from '../lists';
import { numberConstant } from '../literals';
import { anyWord, identifier, nameOf, objectName, path } from '../names';
import { ordered } from '../queries';
import { fromClause, tableRead } from '../relations';
import { dynamicSql } from './dynamic-sql';
import { index } from './expressions';
import { allOf, fieldsOf, selectOf } from './implied';
import { intoTargets, isRow, variableTarget } from './into';
import { routineOf } from './routine-context';
import { isScalar } from './signature';
import { dataType } from './types';
import { queryOrWrite, writeRule } from './writes';

/** One entry between DECLARE and BEGIN. */
export function declaration(p: Parser): StatementBody | undefined {
  p.accept('DECLARE');
  const name = anyWord(p);
  if (name === undefined) return undefined;
  const routine = routineOf(p);
  routine?.given.delete(name.key);
  scrolling(p);
  if (p.accept('CURSOR')) return cursor(p, name);
  const isAlias = p.acceptAll('ALIAS', 'FOR');
  p.accept('CONSTANT');
  const layout = rowType(p);
  const type = isAlias || layout ? undefined : dataType(p);
  if (p.accept('COLLATE')) path(p);
  p.acceptAll('NOT', 'NULL');
  const value = isAlias || p.acceptAny(':=', '=', 'DEFAULT') ? scalar(p) : undefined;

  const hasFields = routine?.dotted.has(name.key) === true && !isScalar(type?.name ?? '', type?.text ?? '');
  if (!layout && !hasFields && type?.name !== 'record' && type?.name !== 'refcursor') {
    routine?.rows.delete(name.key);
    return assigning(p, [name], value, 'declare');
  }
  routine?.rows.add(name.key);
  const declared = assigning(p, [name], value && asRow(value), 'declare row');
  return { ...declared, assignments: declared.assignments.map((one) => ({ ...one, layout })) };
}

/** Reads `t%ROWTYPE`, if that comes next. */
function rowType(p: Parser): Query | undefined {
  const after = afterDottedName(p, 0);
  const isRowType = p.peek(after).tag === '%' && p.peek(after + 1).tag === 'ROWTYPE' && p.peek(after + 2).tag !== '[';
  const table = isRowType ? objectName(p) : undefined;
  return table && p.acceptAll('%', 'ROWTYPE') ? allOf(tableRead(p, table)) : undefined;
}

function scrolling(p: Parser): void {
  if (!p.acceptAll('NO', 'SCROLL')) p.accept('SCROLL');
}

function asRow(value: Expression): Expression | undefined {
  return value.kind === 'literal' ? undefined : subqueryOf(fieldsOf(value));
}

/** From after CURSOR. Its parameters are names only inside its query. */
function cursor(p: Parser, name: Identifier): StatementBody | undefined {
  const given = routineOf(p)?.given;
  const parameters = p.at('(') ? parenthesizedList(p, () => [anyWord(p), dataType(p)] as const) : NONE;
  const keys = parameters.flatMap(([word]) => (word && !given?.has(word.key) ? [word.key] : []));
  for (const key of keys) given?.add(key);
  const rows = p.expectAny('FOR', 'IS') ? queryOrWrite(p) : undefined;
  for (const key of keys) given?.delete(key);
  return assigning(p, [name], rows && subqueryOf(rows), 'declare row');
}

/** A value is run as a SELECT, so it may have a FROM clause. */
export function scalar(p: Parser): Expression {
  const { start } = p;
  const value = expression(p);
  if (!p.accept('FROM')) return value;
  const from = fromClause(p);
  const where = expressionAfter(p, 'WHERE');
  return subqueryOf(ordered(p, { ...selectOf([value], { start, end: p.previousEnd }), from, where }, start));
}

export function atAssignment(p: Parser): boolean {
  return isWord(p, 0) && [':=', '=', '['].includes(p.peek(afterDottedName(p, 0)).tag);
}

export function assignment(p: Parser): StatementBody | undefined {
  const { start } = p;
  const names = listOf(variableTarget(p));
  const subscripts: Expression[] = [];
  while (p.accept('[')) {
    subscripts.push(index(p));
    if (p.expect(']') && p.accept('.')) path(p);
  }
  if (!p.expectAny(':=', '=') || names.length === 0) return undefined;
  const value = scalar(p);
  if (subscripts.length > 0)
    return adding(assigning(p, names, operation(p, 'element', [...subscripts, value], start), 'set'));
  return isRow(p, names) ? assigning(p, names, asRow(value), 'set row') : assigning(p, names, value, 'set');
}

/** The other elements keep their values. */
function adding(body: SetVariables): SetVariables {
  return { ...body, assignments: body.assignments.map((one) => ({ ...one, adds: true })) };
}

function setFrom(p: Parser, names: readonly Identifier[], rows: Expression | undefined): StatementBody {
  return assigning(p, names, rows, isRow(p, names) ? 'set row' : 'set');
}

/** From after FOR: over a query, a string of SQL, a cursor or a range of numbers. */
export function loopVariable(p: Parser): StatementBody {
  const names = commaList(p, variableTarget);
  p.expect('IN');
  if (p.accept('EXECUTE')) return dynamicSql(p, names);
  const isBracketed = p.at('(') && isQueryInParentheses(p, 0) && p.tagAfterParentheses(0) === 'LOOP';
  if (isBracketed || isQuery(p, 0) || writeRule(p)) {
    const rows = queryOrWrite(p);
    return setFrom(p, names, rows && subqueryOf(rows));
  }
  p.accept('REVERSE');
  const next = p.peek(1).tag;
  if (next === 'LOOP' || (next === '(' && p.tagAfterParentheses(1) === 'LOOP')) {
    const source = identifier(p);
    if (p.at('(')) parenthesizedList(p, argument);
    return assigning(p, names, source && nameOf(source), 'declare row');
  }
  const { start } = p;
  const bounds = [expression(p)];
  if (p.expect('..')) bounds.push(expression(p), ...listOf(expressionAfter(p, 'BY')));
  return assigning(p, names, makeCall(p, 'generate_series', bounds, start), 'declare');
}

/** From after FOREACH. */
export function eachElement(p: Parser): StatementBody {
  const names = commaList(p, variableTarget);
  if (p.accept('SLICE')) numberConstant(p);
  const array = p.expectAll('IN', 'ARRAY') ? expression(p) : undefined;
  const element = array && makeCall(p, 'unnest', [array], array.start);
  return setFrom(p, names, element && isRow(p, names) ? asRow(element) : element);
}

export function openCursor(p: Parser): StatementBody {
  p.advance();
  const names = listOf(identifier(p));
  scrolling(p);
  if (!p.accept('FOR')) return { kind: 'evaluate', expressions: p.at('(') ? parenthesizedList(p, argument) : NONE };
  if (p.accept('EXECUTE')) return dynamicSql(p, names);
  const rows = queryOrWrite(p);
  return assigning(p, names, rows && subqueryOf(rows), 'set row');
}

/** `FETCH [direction FROM] cursor INTO a, b`. */
export function fetch(p: Parser): StatementBody | undefined {
  do p.advance();
  while (!p.atTerminator() && p.peek(1).tag !== 'INTO');
  const source = identifier(p);
  return source && p.expect('INTO') ? setFrom(p, intoTargets(p), nameOf(source)) : undefined;
}
