// Operators, by Pratt's method. The operands between them are in operands.ts.
import { trimmed } from '../../model/collections';
import type { Expression, Operation } from '../ast';
import { Precedence, words } from '../dialects/dialect';
import type { Parser } from '../parser';
import { isQuery } from './boundaries';
import { append, parenthesizedList, possiblyEmptyList } from './lists';
import { stringConstant } from './literals';
import { operand, starOrExpression, subquery } from './operands';

const QUANTIFIERS = new Set(words('ANY SOME ALL'));

export function expression(p: Parser): Expression {
  const { start } = p;
  const value = tighterThan(p, Precedence.none);
  return p.dialect.grammar.afterExpression?.(p, value, start) ?? value;
}

/** An expression with no comparison or logic at its top, for places where IN or AND comes next. */
export function valueExpression(p: Parser): Expression {
  return tighterThan(p, Precedence.comparison);
}

/** The condition after a keyword such as WHERE, if that keyword comes next. */
export function expressionAfter(p: Parser, keyword: string): Expression | undefined {
  return p.accept(keyword) ? expression(p) : undefined;
}

export function tighterThan(p: Parser, floor: number): Expression {
  const { start } = p;
  let left = p.token.prefix === Precedence.none ? operand(p) : prefixed(p);
  if (p.token.infix <= floor || p.start === start) return left;

  // Each run is looser than the last, so the depth of the tree cannot grow with the length of the text.
  let ceiling: number = Precedence.sign;
  for (let level = precedence(p); level > floor && level < ceiling; level = precedence(p)) {
    left = run(p, left, start, level);
    ceiling = level;
  }
  return left;
}

function precedence(p: Parser): number {
  const { infix, prefix } = p.token;
  const own = infix === Precedence.none ? undefined : p.dialect.grammar.precedence?.(p);
  if (own !== undefined || prefix !== Precedence.not) return own ?? infix;
  // NOT is an operator in `a NOT IN …`, but not in `DEFAULT 1 NOT NULL`.
  const next = p.peek(1).tag;
  return next === 'IN' || next === 'BETWEEN' || p.dialect.operators.patterns.has(next) ? infix : Precedence.none;
}

function prefixed(p: Parser): Operation {
  const { start } = p;
  const { tag, prefix } = p.token;
  p.enter();
  p.advance();
  const operands = [tighterThan(p, prefix)];
  p.leave();
  return { kind: 'operation', operator: prefix === Precedence.not ? 'not' : tag, operands, start, end: p.previousEnd };
}

/** All the operators of one precedence that come next, as one node. */
function run(p: Parser, first: Expression, start: number, level: number): Operation {
  const operands = [first];
  let operator: string | undefined;
  do {
    const next = level === Precedence.comparison ? predicate(p, operands) : binary(p, operands, level);
    operator = operator === undefined || operator === next ? next : 'mixed';
  } while (precedence(p) === level);
  return { kind: 'operation', operator, operands: trimmed(operands), start, end: p.previousEnd };
}

// The rules below add the operands on an operator's right, and return its name.

function binary(p: Parser, operands: Expression[], level: number): string {
  const operator = takeOperator(p);
  operands.push(tighterThan(p, level));
  return operator;
}

export function predicate(p: Parser, operands: Expression[]): string {
  const own = p.dialect.grammar.predicate?.(p, operands);
  if (own !== undefined) return own;
  if (p.accept('IS')) return isPredicate(p, operands);
  if (acceptNot(p)) return `not ${predicate(p, operands)}`;

  const isPattern = p.atAny(p.dialect.operators.patterns);
  const operator = takeOperator(p);
  if (operator === 'in') {
    members(p, operands);
  } else if (operator === 'between') {
    operands.push(valueExpression(p));
    if (p.expect('AND')) operands.push(valueExpression(p));
  } else if (p.peek(1).tag === '(' && p.atAny(QUANTIFIERS) && (isPattern || isQuery(p, 2))) {
    p.advance();
    members(p, operands);
    if (isPattern && p.dialect.features.escapedPatternLists && p.accept('ESCAPE')) stringConstant(p);
  } else {
    operands.push(valueExpression(p));
    if (isPattern && p.accept('ESCAPE')) stringConstant(p);
  }
  return operator;
}

function isPredicate(p: Parser, operands: Expression[]): string {
  const operator = acceptNot(p) ? 'is not' : 'is';
  if (p.accept('DISTINCT')) {
    if (p.expect('FROM')) operands.push(valueExpression(p));
    return `${operator} distinct from`;
  }
  const value = p.token.tag.toLowerCase();
  return p.expectAny('NULL', 'TRUE', 'FALSE', 'UNKNOWN') ? `${operator} ${value}` : operator;
}

function members(p: Parser, operands: Expression[]): void {
  if (p.at('(') && isQuery(p, 1)) operands.push(subquery(p, 'set', p.start));
  else if (p.peek(-1).tag === 'IN') append(operands, parenthesizedList(p, starOrExpression));
  else append(operands, possiblyEmptyList(p, expression));
}

function acceptNot(p: Parser): boolean {
  if (p.token.prefix !== Precedence.not) return false;
  p.advance();
  return true;
}

function takeOperator(p: Parser): string {
  const operator = p.token.key;
  p.advance();
  return operator;
}

/** Two conditions as one, where there are two. */
export function both(first: Expression | undefined, second: Expression | undefined): Expression | undefined {
  if (first === undefined || second === undefined) return first ?? second;
  return { kind: 'operation', operator: 'and', operands: [first, second], start: first.start, end: second.end };
}

/** An operation that ends with the last token that was consumed. */
export function operation(p: Parser, operator: string, operands: readonly Expression[], start: number): Operation {
  return { kind: 'operation', operator, operands, start, end: p.previousEnd };
}
