import type { Expression } from '../../ast';
import { Precedence, words } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isQuery, isQueryInParentheses, isWord } from '../boundaries';
import { makeCall } from '../calls';
import { unseenValue } from '../common/nodes';
import { expression, operation, valueExpression } from '../expressions';
import { listOf, parenthesized, parenthesizedList, possiblyEmptyList } from '../lists';
import { interval, parameter, plainLiteral, stringConstant, takeString } from '../literals';
import { takeWord } from '../names';
import { collection, operand as anyOperand, subquery } from '../operands';
import { assignedValue } from '../queries';
import { routineOf } from './routine-context';
import { withKnownFields } from './table-functions';
import { atLongType, dataType } from './types';

const NORMAL_FORMS = words('NFC NFD NFKC NFKD');
const OWN_TESTS = ['JSON', 'DOCUMENT', 'NORMALIZED', 'OF', ...NORMAL_FORMS];

export function operand(p: Parser): Expression | undefined {
  if (p.at(':')) return psqlVariable(p);
  if (p.at(Tag.binary)) return bitString(p);
  if (!p.is(Flag.word) || p.is(Flag.reserved)) return undefined;
  if (p.is(Flag.placeholder) && /^\$\d+$/.test(p.token.spelling)) return parameter(p);
  if (routineOf(p)?.given.has(p.token.key) && p.peek(1).tag !== '.' && p.peek(1).tag !== '(')
    return unseenValue(takeWord(p));
  return p.peek(1).tag === ':=' ? namedArgument(p) : (keywordValue(p) ?? typedLiteral(p));
}

/** `:name`, `:'name'` or `:"name"`. Only `\gset` makes a variable that has sources. */
function psqlVariable(p: Parser): Expression | undefined {
  const { start } = p;
  if (!isWord(p, 1) && p.peek(1).tag !== Tag.string) return undefined;
  p.advance();
  const { start: nameStart, end } = p;
  const name = p.at(Tag.string) ? takeString(p) : takeWord(p).text;
  return { kind: 'parameter', name, variable: { text: name, key: `:${name}`, start: nameStart, end }, start, end };
}

function bitString(p: Parser): Expression {
  let length = 1;
  while (p.peek(length).tag === Tag.string) length++;
  return plainLiteral(p, 'typed', length);
}

function namedArgument(p: Parser): Expression {
  const label = takeWord(p);
  const value = afterToken(p, expression);
  return { kind: 'labelled', label, value, start: label.start, end: p.previousEnd };
}

function afterToken(p: Parser, rule: (p: Parser) => Expression): Expression {
  p.enter();
  p.advance();
  const value = rule(p);
  p.leave();
  return value;
}

function keywordValue(p: Parser): Expression | undefined {
  const { start } = p;
  const next = p.peek(1).tag;
  switch (p.token.tag) {
    case 'ARRAY':
      if (next !== '[' && next !== '(') return undefined;
      p.advance();
      return next === '[' ? array(p, start) : makeCall(p, 'array', [subquery(p, 'set', p.start)], start);
    case 'ROW':
      if (next !== '(') return undefined;
      p.advance();
      return { kind: 'tuple', items: possiblyEmptyList(p, assignedValue), start, end: p.previousEnd };
    case 'ANY':
    case 'SOME':
    case 'ALL':
      return next === '(' ? quantified(p) : undefined;
    case 'VARIADIC':
      return afterToken(p, anyOperand);
    case 'COLLATION':
      if (!p.acceptAll('COLLATION', 'FOR')) return undefined;
      return makeCall(p, 'pg_collation_for', listOf(parenthesized(p, expression)), start);
    case 'CURRENT':
      // WHERE CURRENT OF a cursor.
      if (next !== 'OF' || !isWord(p, 2)) return undefined;
      p.skip(3);
      return unseenValue({ start, end: p.previousEnd });
    default:
      return undefined;
  }
}

/** The inner arrays need no keyword. */
function array(p: Parser, start: number): Expression {
  return collection(p, 'array', ']', () => (p.at('[') ? array(p, p.start) : expression(p)), start);
}

function quantified(p: Parser): Expression {
  const { key, start } = takeWord(p);
  if (isQuery(p, 1) && isQueryInParentheses(p, 0)) return subquery(p, 'set', start);
  return operation(p, key, parenthesizedList(p, expression), start);
}

/** Any type's name makes a constant of the string after it. */
function typedLiteral(p: Parser): Expression | undefined {
  const { start } = p;
  const next = p.peek(1).tag;
  if (p.at('INTERVAL') && next === Tag.string) {
    const value = interval(p);
    if (p.peek(-1).tag === 'SECOND') p.acceptAll('(', Tag.number, ')');
    return value;
  }
  const isSized = next === '(' && p.peek(2).tag === Tag.number && p.tagAfterParentheses(1) === Tag.string;
  const isZoned = next === '(' && (p.at('TIME') || p.at('TIMESTAMP')) && p.peek(2).tag === Tag.number;
  const ofVariable = next === ':' && p.peek(2).tag === Tag.string && (p.at('INTERVAL') || p.is(Flag.value));
  if (!isSized && !isZoned && !ofVariable && next !== Tag.string && !atLongType(p)) return undefined;
  const type = dataType(p);
  const value = p.at(':') ? psqlVariable(p) : undefined;
  if (value) return type ? { kind: 'cast', operand: value, type, start, end: value.end } : value;
  stringConstant(p);
  return { kind: 'literal', type: 'typed', value: p.textFrom(start), start, end: p.previousEnd };
}

export function suffix(p: Parser, base: Expression, start: number): Expression | undefined {
  if (p.acceptAll('.', '*'))
    return { kind: 'star', qualifier: NONE, of: withKnownFields(base), except: NONE, start, end: p.previousEnd };
  if (p.acceptAll('UESCAPE', Tag.string)) return base;
  if (p.acceptAll('AT', 'LOCAL')) return makeCall(p, 'timezone', [base], start);
  if (!p.atPair('AT', 'TIME') || p.peek(2).tag !== 'ZONE') return undefined;
  p.skip(2);
  return makeCall(p, 'timezone', [base, afterToken(p, zone)], start);
}

function zone(p: Parser): Expression {
  return p.token.prefix === Precedence.none ? anyOperand(p) : valueExpression(p);
}

/** A subscript, or a slice, either of whose bounds may be left out. */
export function index(p: Parser): Expression {
  const { start } = p;
  const lower = p.at(':') ? undefined : expression(p);
  if (lower && !p.at(':')) return lower;
  p.advance();
  return operation(p, 'slice', [...listOf(lower), ...listOf(p.at(']') ? undefined : expression(p))], start);
}

export function precedence(p: Parser): number | undefined {
  if (p.at('SIMILAR')) return p.peek(1).tag === 'TO' ? undefined : Precedence.none;
  return p.atPair('NOT', 'SIMILAR') ? Precedence.comparison : undefined;
}

export function predicate(p: Parser, operands: Expression[]): string | undefined {
  const { key } = p.token;
  if (p.acceptAny('ISNULL', 'NOTNULL')) return key === 'isnull' ? 'is null' : 'is not null';
  if (p.at('IS')) return ownTest(p);
  if (p.acceptAll('BETWEEN', 'SYMMETRIC') || p.acceptAll('BETWEEN', 'ASYMMETRIC')) {
    operands.push(valueExpression(p));
    if (p.expect('AND')) operands.push(valueExpression(p));
    return key;
  }
  if (!p.acceptAll('SIMILAR', 'TO') && !p.acceptAny('LIKE', 'ILIKE')) return undefined;
  operands.push(valueExpression(p));
  if (p.accept('ESCAPE')) operands.push(valueExpression(p));
  return key;
}

function ownTest(p: Parser): string | undefined {
  const ahead = p.peek(1).tag === 'NOT' ? 2 : 1;
  if (!OWN_TESTS.includes(p.peek(ahead).tag)) return undefined;
  p.skip(ahead);
  p.acceptAny(...NORMAL_FORMS);
  const { key } = p.token;
  if (p.accept('OF')) {
    parenthesizedList(p, dataType);
  } else if (p.accept('JSON')) {
    p.acceptAny('VALUE', 'SCALAR', 'ARRAY', 'OBJECT');
    if (p.acceptAll('WITH', 'UNIQUE') || p.acceptAll('WITHOUT', 'UNIQUE')) p.accept('KEYS');
  } else {
    p.expectAny('DOCUMENT', 'NORMALIZED');
  }
  return `${ahead === 2 ? 'is not' : 'is'} ${key}`;
}
