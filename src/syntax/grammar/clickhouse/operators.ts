import type { Expression } from '../../ast';
import { Precedence } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { isQuery } from '../boundaries';
import { subqueryOf } from '../common/variables';
import { expression, predicate as sharedPredicate, tighterThan, valueExpression } from '../expressions';
import { subquery } from '../operands';
import { selectStar } from '../queries';
import { tableRead } from '../relations';
import { isAlias } from './aliases';

export function precedence(p: Parser): number | undefined {
  const next = p.peek(1).tag;
  const isClause = p.at('GLOBAL') ? next !== 'IN' && next !== 'NOT' : p.atPair('IN', 'PARTITION');
  return isClause ? Precedence.none : undefined;
}

/** IN takes any value. A name there that is neither an alias nor a column is a table's. */
export function predicate(p: Parser, operands: Expression[]): string | undefined {
  if (p.accept('GLOBAL')) return sharedPredicate(p, operands);
  if (!p.accept('IN')) return undefined;
  const isBare = !p.at('(');
  const set = !isBare && isQuery(p, 1) ? subquery(p, 'set', p.start) : valueExpression(p);
  if (isBare && set.kind === 'name' && !isAlias(p, set)) {
    const { parts, start, end } = set;
    const rows = selectStar(tableRead(p, { parts, start, end }), { start, end: start }, set);
    operands.push({ ...subqueryOf(rows), use: 'set', orColumn: set });
  } else {
    operands.push(set);
  }
  return 'in';
}

/** `a ? b : c ? d : e`, as one CASE. */
export function ternary(p: Parser, value: Expression, start: number): Expression {
  if (!p.at('?')) return value;
  const conditions: Expression[] = [];
  const results: Expression[] = [];
  let last = value;
  p.enter();
  while (p.accept('?')) {
    conditions.push(last);
    results.push(expression(p));
    p.expect(':');
    last = tighterThan(p, Precedence.none);
  }
  p.leave();
  return { kind: 'case', conditions, results: [...results, last], start, end: p.previousEnd };
}
