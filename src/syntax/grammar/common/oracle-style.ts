// What began in Oracle and others have taken up: `(+)`, sequences, CONNECT BY, and INSERT into several tables.
import type { Expression, Insert, InsertTarget, Query } from '../../ast';
import { Flag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { afterDottedName } from '../boundaries';
import { makeCall } from '../calls';
import { expression, operation } from '../expressions';
import { append, commaList, type Rule } from '../lists';
import { columnName, takeWord } from '../names';
import { operand } from '../operands';
import { query, row } from '../queries';
import { into } from './inserts';

/** `t.a(+)`, which marks the optional side of an outer join, if that comes next. */
export function outerJoinedColumn(p: Parser): Expression | undefined {
  const after = afterDottedName(p, 0);
  if (p.peek(after).tag !== '(' || p.peek(after + 1).tag !== '+' || p.peek(after + 2).tag !== ')') return undefined;
  const column = columnName(p);
  p.skip(3);
  return column;
}

/** `seq.NEXTVAL` or its like, if that comes next. */
export function sequenceValue(p: Parser, members: readonly string[]): Expression | undefined {
  const { start } = p;
  const after = afterDottedName(p, 0);
  if (after === 1 || !members.includes(p.peek(after - 1).tag)) return undefined;
  p.skip(after);
  return makeCall(p, 'nextval', NONE, start);
}

/** A column may be called `prior`. */
export function atHierarchyOperator(p: Parser): boolean {
  if (!p.at('PRIOR') && !p.at('CONNECT_BY_ROOT')) return false;
  const { flags, infix } = p.peek(1);
  return (flags & (Flag.word | Flag.notAlias)) === Flag.word && infix === 0;
}

export function hierarchyOperator(p: Parser): Expression {
  const { key, start } = takeWord(p);
  p.enter();
  const operands = [operand(p)];
  p.leave();
  return operation(p, key, operands, start);
}

/** The conditions of START WITH and CONNECT BY, if they come next. */
export function hierarchyClauses(p: Parser): readonly Expression[] | undefined {
  const conditions: Expression[] = [];
  while (p.acceptAll('START', 'WITH') || p.acceptAll('CONNECT', 'BY')) {
    p.accept('NOCYCLE');
    append(conditions, commaList(p, expression));
  }
  return conditions.length > 0 ? conditions : undefined;
}

/** From after INSERT ALL or FIRST. */
export function insertAll(p: Parser, oneTarget: Rule<InsertTarget> = () => into(p, oneRow)): Insert {
  const targets: InsertTarget[] = [];
  const conditions: Expression[] = [];
  do {
    if (p.accept('WHEN')) {
      conditions.push(expression(p));
      p.expect('THEN');
    } else if (conditions.length > 0) {
      p.accept('ELSE');
    }
    const target = oneTarget(p);
    if (target !== undefined) targets.push(target);
  } while (!p.hasFailed() && (p.at('INTO') || p.at('WHEN') || p.at('ELSE')));
  return { kind: 'insert', targets, shared: { query: query(p), conditions } };
}

export function oneRow(p: Parser): Query | undefined {
  const { start } = p;
  return p.accept('VALUES') ? { kind: 'values', rows: [row(p)], start, end: p.previousEnd } : undefined;
}
