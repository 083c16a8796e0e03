import type { Span } from '../../model/span';
import type { Expression, Literal, Parameter } from '../ast';
import { Flag, Tag } from '../lexer/lexeme';
import { stringValue } from '../lexer/strings';
import type { Parser } from '../parser';
import { isWord } from './boundaries';

/** A literal of `length` tokens whose value is its text. */
export function plainLiteral(p: Parser, type: Literal['type'], length = 1): Literal {
  const { start } = p;
  p.skip(length);
  return { kind: 'literal', type, value: p.textFrom(start), start, end: p.previousEnd };
}

export function stringLiteral(p: Parser): Literal {
  const { start } = p;
  let value = '';
  do value += takeString(p);
  while (p.at(Tag.string) && p.dialect.features.adjacentStrings);
  return { kind: 'literal', type: 'string', value, start, end: p.previousEnd };
}

/** Consumes one string token, and gives its content. */
export function takeString(p: Parser): string {
  const value = stringValue(p.text.slice(p.start, p.end), p.dialect.lexical);
  p.advance();
  return value;
}

/** Where the content of the current token is, if that is a string with no escapes. */
export function verbatimContent(p: Parser): Span | undefined {
  if (!p.at(Tag.string)) return undefined;
  const token = p.text.slice(p.start, p.end);
  const value = stringValue(token, p.dialect.lexical);
  const offset = token.indexOf(value, 1);
  return offset < 0 ? undefined : { start: p.start + offset, end: p.start + offset + value.length };
}

/** How many tokens the parameter there takes: `:day`, `?` or `${day}`. Zero if there is none. */
export function parameterLength(p: Parser, ahead: number): number {
  const { tag, flags } = p.peek(ahead);
  if (tag === ':') return isWord(p, ahead + 1) ? 2 : 0;
  return tag === '?' || (flags & Flag.placeholder) !== 0 ? 1 : 0;
}

export function parameter(p: Parser): Parameter {
  const { start } = p;
  let name = '';
  if (p.accept(':')) name = p.token.text;
  else if (p.is(Flag.placeholder)) name = p.token.text.replace(/^\$\{?|\}$/g, '');
  p.advance();
  return { kind: 'parameter', name, start, end: p.previousEnd };
}

/** A string where the grammar takes no other expression. A parameter may stand for it, and gives its own text. */
export function stringConstant(p: Parser): string | undefined {
  if (p.at(Tag.string)) return stringLiteral(p).value;
  if (parameterLength(p, 0) > 0) return p.textFrom(parameter(p).start);
  p.fail('a string');
  return undefined;
}

export function numberConstant(p: Parser): void {
  p.acceptAny('-', '+');
  if (parameterLength(p, 0) > 0) parameter(p);
  else if (!p.accept(Tag.number)) p.fail('a number');
}

/** `interval` is a good name for a column, so `interval - 1` is a subtraction unless a unit follows. */
export function atInterval(p: Parser): boolean {
  return p.peek(1).tag === Tag.string || quantityLength(p, 1) > 0;
}

/** `INTERVAL '1 day'`, `INTERVAL 1 DAY 2 HOURS` or `INTERVAL '1-6' YEAR TO MONTH`. */
export function interval(p: Parser): Expression {
  const { start } = p;
  const operands: Expression[] = [];
  p.advance();
  if (quantityLength(p, 0) === 0) p.advance();
  while (quantityLength(p, 0) > 0) {
    p.acceptAny('-', '+');
    if (parameterLength(p, 0) > 0) operands.push(parameter(p));
    else p.advance();
    timeUnitRange(p);
  }
  const end = p.previousEnd;
  return operands.length > 0
    ? { kind: 'operation', operator: 'interval', operands, start, end }
    : { kind: 'literal', type: 'typed', value: p.textFrom(start), start, end };
}

/** The length of a signed amount that a unit of time follows, or zero. */
function quantityLength(p: Parser, ahead: number): number {
  const sign = p.peek(ahead).tag === '-' || p.peek(ahead).tag === '+' ? 1 : 0;
  const { tag } = p.peek(ahead + sign);
  const amount = tag === Tag.number || tag === Tag.string ? 1 : parameterLength(p, ahead + sign);
  return amount > 0 && p.dialect.builtins.timeUnits.has(p.peek(ahead + sign + amount).tag) ? sign + amount : 0;
}

export function timeUnitRange(p: Parser): void {
  timeUnit(p);
  if (p.accept('TO')) timeUnit(p);
}

export function timeUnit(p: Parser): void {
  if (p.atAny(p.dialect.builtins.timeUnits)) p.advance();
  else p.fail('a unit of time');
}
