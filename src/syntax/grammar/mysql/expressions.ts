import type { Expression, Identifier } from '../../ast';
import { Precedence } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { makeCall } from '../calls';
import { expression, operation, valueExpression } from '../expressions';
import { listOf, parenthesized } from '../lists';
import { plainLiteral, stringConstant, stringLiteral, takeString, timeUnit } from '../literals';
import { impliedWord, objectName, path } from '../names';
import { missing } from '../operands';
import { convert, match } from './calls';
import { loadedField } from './load';
import { atVariable, variableValue } from './variables';

/** The qualifier that `VALUES(column)` stands for. No table can have it as an alias without quotes. */
export const INCOMING = 'values';

const INTRODUCER =
  /^_(?:binary|ascii|utf\d+(?:mb\d|le)?|ucs2|latin\d|cp\d+|koi8[ru]|big5|gb\w+|euc\w+|[su]jis|greek|hebrew|tis620)$/;

export function operand(p: Parser): Expression | undefined {
  if (!p.is(Flag.word)) return undefined;
  const own = loadedField(p) ?? (atVariable(p) ? variableValue(p) : undefined);
  if (own !== undefined) return own;
  const next = p.peek(1).tag;
  if (next === Tag.string || next === Tag.binary) {
    const isNational = p.at('N') && p.text[p.end] === "'";
    if (isNational || INTRODUCER.test(p.token.key)) return introduced(p);
  }
  switch (p.token.tag) {
    case 'INTERVAL':
      return interval(p);
    case 'VALUES':
    case 'VALUE':
      return next === '(' ? incomingValue(p) : undefined;
    case 'CONVERT':
      return next === '(' ? convert(p) : undefined;
    case 'MATCH':
      return next === '(' || isWord(p, 1) ? match(p) : undefined;
    case 'NEXT':
    case 'PREVIOUS':
      return next === 'VALUE' && p.peek(2).tag === 'FOR' ? sequenceValue(p) : undefined;
    default:
      return undefined;
  }
}

/** `_utf8mb4'text'` or `N'text'`. */
function introduced(p: Parser): Expression {
  const { start } = p;
  p.advance();
  return { ...(p.at(Tag.string) ? stringLiteral(p) : plainLiteral(p, 'typed')), start };
}

/** `INTERVAL n + 1 DAY`, or the function `INTERVAL(n, 10, 100)`. */
function interval(p: Parser): Expression {
  const { start } = p;
  p.enter();
  p.advance();
  const isCall = p.at('(') && !p.dialect.builtins.timeUnits.has(p.tagAfterParentheses(0));
  const amount = expression(p);
  p.leave();
  if (!isCall || p.atAny(p.dialect.builtins.timeUnits)) timeUnit(p);
  return operation(p, 'interval', [amount], start);
}

function incomingValue(p: Parser): Expression {
  const { start } = p;
  p.advance();
  const column = parenthesized(p, path)?.at(-1);
  if (column === undefined) return missing(p, 'a column', start);
  return { kind: 'name', parts: [impliedWord(INCOMING, start), column], start, end: p.previousEnd };
}

function sequenceValue(p: Parser): Expression {
  const { start } = p;
  p.skip(3);
  objectName(p);
  return makeCall(p, 'nextval', NONE, start);
}

/** `doc->'$.a'`, `doc->>'$.a'`, and the time zone in a cast. */
export function suffix(p: Parser, base: Expression, start: number): Expression | undefined {
  const operator = p.token.key;
  if (p.acceptAll('AT', 'TIME', 'ZONE')) p.accept('INTERVAL');
  else if (!p.acceptAny('->', '->>')) return undefined;
  stringConstant(p);
  return operation(p, operator, [base], start);
}

/** MEMBER and SOUNDS are good aliases. */
export function precedence(p: Parser): number | undefined {
  if (p.at('MEMBER')) return ['OF', '('].includes(p.peek(1).tag) ? Precedence.comparison : Precedence.none;
  if (p.at('SOUNDS')) return p.peek(1).tag === 'LIKE' ? Precedence.comparison : Precedence.none;
  return undefined;
}

export function predicate(p: Parser, operands: Expression[]): string | undefined {
  if (p.acceptAll('SOUNDS', 'LIKE')) {
    operands.push(valueExpression(p));
    return 'sounds like';
  }
  if (!p.accept('MEMBER')) return undefined;
  p.accept('OF');
  operands.push(...listOf(parenthesized(p, expression)));
  return 'member of';
}

/** An alias in the quotes of a string. */
export function alias(p: Parser): Identifier | undefined {
  if (!p.at(Tag.string)) return undefined;
  const { start, end } = p;
  const text = takeString(p);
  return { text, key: p.dialect.fold(text, true), start, end };
}
