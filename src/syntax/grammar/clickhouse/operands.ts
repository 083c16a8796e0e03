// The values that only ClickHouse writes, and what may follow a value.
import type { Expression } from '../../ast';
import { words } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isQuery, isWord } from '../boundaries';
import { functionCall, makeCall } from '../calls';
import { expression, operation, valueExpression } from '../expressions';
import { close, open } from '../lists';
import { plainLiteral, timeUnit } from '../literals';
import { identifierList, isNameList, takeWord } from '../names';
import { plainOperand, star } from '../operands';
import { aliasable, lambda, withAlias } from './aliases';
import { knownCall } from './calls';
import { itemsBefore, looseList } from './lists';
import { withPlaceholders } from './names';
import { atMatcher, matcher } from './stars';
import { dataType } from './types';

const OPERATOR_FUNCTIONS = new Set(words('AND OR IN'));

/** How far the unit of `INTERVAL a + b DAY` is looked for. */
const MAX_INTERVAL_TOKENS = 40;

export function operand(p: Parser): Expression {
  const { start } = p;
  const next = p.peek(1).tag;
  if (p.at('(') && !isQuery(p, 1)) return bracketed(p);
  if (p.at('*')) return star(p, NONE, start);
  if (p.at('[')) return collection(p, 'array', ']', aliasable);
  if (p.at('{')) return isWord(p, 1) && p.peek(2).tag === ':' ? parameter(p) : collection(p, 'map', '}', mapEntry);
  if (isWord(p, 0) && next === '->') return lambda(p, [takeWord(p)], start);
  if (p.atPair('CAST', '(')) return cast(p);
  if (p.at('INTERVAL') && atInterval(p)) return interval(p);
  if (atMatcher(p)) return matcher(p);
  if (next === '(' && p.atAny(OPERATOR_FUNCTIONS)) return functionCall(p, [takeWord(p)], start);
  if ((p.at('INF') || p.at('NAN')) && next !== '.') return plainLiteral(p, 'number');

  const value = plainOperand(p);
  if (value.kind === 'call') return knownCall(p, value);
  if (value.kind !== 'name') return value;
  const parts = withPlaceholders(value.parts);
  if (parts === value.parts) return value;
  const isChosen = parts.at(-1)?.text.startsWith('${');
  return isChosen ? makeCall(p, 'identifier', NONE, start) : { ...value, parts };
}

function bracketed(p: Parser): Expression {
  const { start } = p;
  if (p.tagAfterParentheses(0) === '->') {
    if (p.acceptAll('(', ')')) return lambda(p, NONE, start);
    if (isNameList(p, 0)) return lambda(p, identifierList(p), start);
  }
  const items = looseList(p, aliasable);
  const [first] = items;
  if (first && items.length === 1 && p.peek(-2).tag !== ',') return first;
  return { kind: 'tuple', items, start, end: p.previousEnd };
}

function collection(p: Parser, name: string, closing: string, item: (p: Parser) => Expression): Expression {
  const { start } = p;
  p.enter();
  p.advance();
  const items = itemsBefore(p, closing, item);
  p.expect(closing);
  p.leave();
  return makeCall(p, name, items, start);
}

function mapEntry(p: Parser): Expression {
  const key = expression(p);
  return p.expect(':') ? operation(p, ':', [key, expression(p)], key.start) : key;
}

/** `{day:Date}`. */
function parameter(p: Parser): Expression {
  const { start } = p;
  const name = p.peek(1).text;
  p.skip(3);
  dataType(p);
  p.expect('}');
  return { kind: 'parameter', name, start, end: p.previousEnd };
}

/** `CAST(x AS T)` or `CAST(x, 'T')`. In both, `x` may have an alias. */
function cast(p: Parser): Expression {
  const { start } = takeWord(p);
  const opening = open(p);
  const first = p.start;
  let value = expression(p);
  if (p.at('AS') && [',', 'AS'].includes(p.peek(2).tag)) value = withAlias(p, value, first);
  const args = p.accept(',') ? [value, aliasable(p)] : undefined;
  const type = !args && p.expect('AS') ? dataType(p) : undefined;
  close(p, opening);
  if (args) return makeCall(p, 'cast', args, start);
  return type ? { kind: 'cast', operand: value, type, start, end: p.previousEnd } : value;
}

/** A column may be called `interval`, so a string or a unit of time must follow. */
function atInterval(p: Parser): boolean {
  const first = p.peek(1);
  if (first.tag === Tag.string || first.tag === Tag.number || first.tag === '{') return true;
  if (first.infix !== 0 && first.tag !== '-' && first.tag !== '+') return false;
  for (let ahead = 1; ahead < MAX_INTERVAL_TOKENS; ahead++) {
    if (p.peek(ahead).tag === '(') ahead = p.closingOf(ahead) ?? MAX_INTERVAL_TOKENS;
    else if ([',', ')', Tag.end].includes(p.peek(ahead).tag) || p.peek(ahead).flags & Flag.notAlias) return false;
    const { tag, infix } = p.peek(ahead);
    if (infix === 0 && tag !== '.' && p.dialect.builtins.timeUnits.has(p.peek(ahead + 1).tag)) return true;
  }
  return false;
}

function interval(p: Parser): Expression {
  const { start } = takeWord(p);
  // The string of `INTERVAL '1 day'` holds its unit.
  const holdsUnit = p.at(Tag.string) && /[a-z]/i.test(p.text.slice(p.start, p.end));
  p.enter();
  const amount = holdsUnit ? plainOperand(p) : valueExpression(p);
  p.leave();
  if (!holdsUnit) timeUnit(p);
  return operation(p, 'interval', [amount], start);
}

/** `.1` is an element of a tuple, and `.*` is all of them. */
export function suffix(p: Parser, base: Expression, start: number): Expression | undefined {
  if (p.atPair('.', '*') && p.accept('.')) return { ...star(p, NONE, start), of: base };
  if (!p.acceptAll('.', Tag.number)) return undefined;
  return operation(p, '.', [base], start);
}

/** The `[]` of a JSON path holds nothing. */
export function index(p: Parser): Expression | undefined {
  return p.at(']') ? undefined : aliasable(p);
}
