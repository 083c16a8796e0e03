// The values that operators join, with the selectors and casts that follow them.
import { trimmed } from '../../model/collections';
import type { Call, Expression, Identifier, Missing, Selector, Star, Subquery } from '../ast';
import { Flag, Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { isQuery, isQueryInParentheses, isWord } from './boundaries';
import { argument, bareCall, callOrCast, functionCall, makeCall } from './calls';
import { expression } from './expressions';
import { close, commaList, open, parenthesizedList, type Rule } from './lists';
import { atInterval, interval, parameter, parameterLength, plainLiteral, stringLiteral, takeString } from './literals';
import { atName, identifierList, isNameList, member, path, shortName, takeWord } from './names';
import { query } from './queries';
import { dataType } from './types';

export function operand(p: Parser): Expression {
  const { start } = p;
  const value = p.dialect.grammar.operand?.(p) ?? plainOperand(p);
  return (p.token.flags & Flag.suffix) === 0 || p.start === start ? value : withSuffixes(p, value, start);
}

/** With no suffix. */
export function plainOperand(p: Parser): Expression {
  return p.token.flags === Flag.word ? (shortName(p) ?? named(p)) : primary(p);
}

function withSuffixes(p: Parser, base: Expression, start: number): Expression {
  const { depth } = p;
  let value = base;
  for (let outer = suffixed(p, value, start); outer !== undefined; outer = suffixed(p, value, start)) {
    // Each suffix wraps all that came before it.
    p.enter();
    value = outer;
  }
  p.depth = depth;
  return value;
}

export function starOrExpression(p: Parser): Expression {
  return p.at('*') ? star(p, NONE, p.start) : expression(p);
}

/** Reports what was expected, and stands in for it from `start` on. */
export function missing(p: Parser, expected: string, start = p.previousEnd): Missing {
  p.fail(expected);
  return { kind: 'missing', start, end: p.previousEnd };
}

function primary(p: Parser): Expression {
  if (p.is(Flag.word)) return keywordValue(p) ?? (atName(p) ? named(p) : missing(p, 'an expression'));
  switch (p.token.tag) {
    case Tag.number:
      return plainLiteral(p, 'number');
    case Tag.string:
      return stringLiteral(p);
    case Tag.binary:
      return plainLiteral(p, 'typed');
    case '(':
      return bracketed(p);
    default:
      return parameterLength(p, 0) > 0 ? parameter(p) : missing(p, 'an expression');
  }
}

/** A value that begins with a keyword. Nothing if the word is a name here after all. */
function keywordValue(p: Parser): Expression | undefined {
  const next = p.peek(1).tag;
  if (next === '.') return undefined;
  switch (p.token.tag) {
    case 'CASE':
      return atName(p) ? undefined : caseExpression(p);
    case 'NULL':
      return plainLiteral(p, 'null');
    case 'TRUE':
    case 'FALSE':
      return plainLiteral(p, 'boolean');
    case 'INTERVAL':
      return atInterval(p) ? interval(p) : undefined;
    case 'EXISTS':
      return next === '(' && isQueryInParentheses(p, 1) ? subquery(p, 'exists', takeWord(p).start) : undefined;
  }
  if (next === '(') return undefined;
  const { literalTypes, bareFunctions } = p.dialect.builtins;
  if (next === Tag.string && p.atAny(literalTypes)) return plainLiteral(p, 'typed', 2);
  if (p.is(Flag.placeholder)) return parameter(p);
  return p.atAny(bareFunctions) ? bareCall(p) : undefined;
}

/** A column, a qualified star, a call, or a lambda of one parameter. */
function named(p: Parser): Expression {
  const { start } = p;
  if (p.peek(1).tag === '(' && !atSeparateQuery(p, 1)) {
    p.advance();
    return callOrCast(p, start);
  }
  const parts = [takeWord(p)];
  while (p.at('.') && !(p.dialect.grammar.suffix && p.peek(1).tag === Tag.number)) {
    p.advance();
    if (p.at('*')) return star(p, parts, start);
    const part = member(p);
    if (part === undefined) return missing(p, 'a name', start);
    parts.push(part);
  }
  const { tag } = p.token;
  if (tag === '(' && !atSeparateQuery(p, 0)) return functionCall(p, parts, start);
  if (tag === '->' && parts.length === 1 && p.dialect.features.lambdas) return lambda(p, parts, start);
  return { kind: 'name', parts: trimmed(parts), start, end: p.previousEnd };
}

/** In `REPLACE WHERE a = b (SELECT …)`, `b` is not a function. */
function atSeparateQuery(p: Parser, ahead: number): boolean {
  return (
    p.notes.firstWord === 'INSERT' && p.peek(ahead + 1).tag === 'SELECT' && p.endOf(ahead) - 1 > p.endOf(ahead - 1)
  );
}

/** From the `*` on. */
export function star(p: Parser, qualifier: readonly Identifier[], start: number): Star {
  p.advance();
  const modifiers = p.dialect.grammar.starModifiers?.(p);
  if (modifiers) return { kind: 'star', qualifier, ...modifiers, start, end: p.previousEnd };
  const hasExceptions = p.atPair('EXCEPT', '(') && !isQueryInParentheses(p, 1) && p.accept('EXCEPT');
  const except = hasExceptions ? parenthesizedList(p, path) : NONE;
  return { kind: 'star', qualifier, except, start, end: p.previousEnd };
}

function bracketed(p: Parser): Expression {
  const { start } = p;
  if (isQuery(p, 1)) return subquery(p, 'scalar', start);
  if (p.tagAfterParentheses(0) === '->' && p.dialect.features.lambdas && isNameList(p, 0)) {
    return lambda(p, identifierList(p), start);
  }
  const items = parenthesizedList(p, argument);
  const [first] = items;
  if (first !== undefined && items.length === 1 && first.kind !== 'labelled') return first;
  return { kind: 'tuple', items, start, end: p.previousEnd };
}

/** From the opening parenthesis on. */
export function subquery(p: Parser, use: Subquery['use'], start: number): Subquery {
  const opening = open(p);
  const inner = query(p);
  close(p, opening);
  const parsed = { kind: 'subquery', use, query: inner, start, end: p.previousEnd } as const;
  (p.notes.subqueries ??= []).push(parsed);
  return parsed;
}

/** From the arrow on. */
export function lambda(p: Parser, parameters: readonly Identifier[], start: number): Expression {
  p.enter();
  p.expect('->');
  const body = expression(p);
  p.leave();
  return { kind: 'lambda', parameters, body, start, end: p.previousEnd };
}

function caseExpression(p: Parser): Expression {
  const { start } = p;
  const conditions: Expression[] = [];
  const results: Expression[] = [];
  p.enter();
  p.advance();
  if (!p.at('WHEN')) conditions.push(expression(p));
  if (!p.at('WHEN')) p.fail('WHEN');
  while (p.accept('WHEN')) {
    conditions.push(expression(p));
    if (p.expect('THEN')) results.push(expression(p));
  }
  if (p.accept('ELSE')) results.push(expression(p));
  p.expect('END');
  p.leave();
  return { kind: 'case', conditions: trimmed(conditions), results: trimmed(results), start, end: p.previousEnd };
}

/** The value with its next suffix, if one follows. */
function suffixed(p: Parser, base: Expression, start: number): Expression | undefined {
  const own = p.dialect.grammar.suffix?.(p, base, start);
  if (own !== undefined) return own;
  switch (p.token.tag) {
    case '::':
    case '?::': {
      p.advance();
      const type = dataType(p);
      return type && { kind: 'cast', operand: base, type, start, end: p.previousEnd };
    }
    case 'COLLATE':
      p.advance();
      if (!p.dialect.features.quotedCollations || !p.accept(Tag.string)) path(p);
      return { kind: 'operation', operator: 'collate', operands: [base], start, end: p.previousEnd };
    case ':':
      return p.dialect.features.colonPaths ? access(p, base, start) : undefined;
    case '.':
    case '[':
      return access(p, base, start);
    default:
      return undefined;
  }
}

function access(p: Parser, base: Expression, start: number): Expression {
  const selectors: Selector[] = [];
  let kind: 'field' | 'json' = 'field';
  for (;;) {
    if (p.at('[')) {
      selectors.push(subscript(p, kind));
      continue;
    }
    if (p.dialect.features.colonPaths && p.accept(':')) kind = 'json';
    // What else follows a dot is a suffix of the dialect's own.
    else if ((selectors.length > 0 && p.dialect.grammar.suffix && !isWord(p, 1)) || !p.accept('.')) break;
    if (kind === 'json' && p.at('[')) continue;
    const name = kind === 'json' && isWord(p, 0) && !p.is(Flag.reserved) ? takeWord(p) : member(p);
    if (name === undefined) break;
    selectors.push({ kind, name });
  }
  return { kind: 'access', base, selectors, start, end: p.previousEnd };
}

/** `[index]`, and in a JSON path `[*]` or `['key']`. */
function subscript(p: Parser, within: 'field' | 'json'): Selector {
  let selector: Selector;
  p.enter();
  p.advance();
  if (within === 'json' && p.at(Tag.string)) {
    const { start, end } = p;
    const text = takeString(p);
    selector = { kind: 'json', name: { text, key: p.dialect.fold(text, true), start, end } };
  } else {
    const index = within === 'json' && p.accept('*') ? undefined : (p.dialect.grammar.index ?? expression)(p);
    selector = { kind: 'index', index };
  }
  p.expect(']');
  p.leave();
  return selector;
}

/** `[1, 2]` or `{'a': 1}`, from the opening bracket on, as the call that it is short for. */
export function collection(p: Parser, name: string, closing: string, item: Rule<Expression>, start = p.start): Call {
  p.enter();
  p.advance();
  const items = p.at(closing) ? NONE : commaList(p, item);
  p.expect(closing);
  p.leave();
  return makeCall(p, name, items, start);
}
