// The values, suffixes and predicates that BigQuery adds.
import type { Expression, Identifier } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isQuery, isWord } from '../boundaries';
import { cast, functionCall, makeCall } from '../calls';
import { expression, operation, valueExpression } from '../expressions';
import { close, open, parenthesized, possiblyEmptyList } from '../lists';
import { stringConstant, timeUnitRange } from '../literals';
import { anyWord, impliedWord, takeWord } from '../names';
import { collection, missing, plainOperand, star, subquery } from '../operands';
import { partsOf } from './paths';
import { spelledInterval } from './ported';
import { dataType } from './types';
import { asOneValue } from './value-tables';

const POSITIONS = new Set(words('OFFSET SAFE_OFFSET ORDINAL SAFE_ORDINAL'));

/** After one of these, INTERVAL can only be meant as a name. */
const AFTER_NAME = new Set(words(', . ) = AS FROM'));

export function operand(p: Parser): Expression | undefined {
  const { start } = p;
  const next = p.peek(1).tag;
  switch (p.token.tag) {
    case '[':
      return collection(p, 'array', ']', expression);
    case '(':
      return isQuery(p, 1) ? asOneValue(subquery(p, 'scalar', start)) : undefined;
    case '@':
    case '@@':
      return parameter(p);
    case Tag.quotedName:
      return pseudoColumn(p) ?? (p.token.text.includes('.') ? dottedName(p) : undefined);
    case 'ARRAY':
      return array(p);
    case 'STRUCT':
      return next === '<' || next === '<>' ? typedStruct(p) : undefined;
    case 'RANGE':
      return next === '<' ? rangeLiteral(p) : undefined;
    case 'INTERVAL':
      return AFTER_NAME.has(next) ? undefined : (spelledInterval(p) ?? interval(p));
    case 'SAFE_CAST':
      return next === '(' ? cast(p, takeWord(p).start) : undefined;
    case 'SAFE':
      return next === '.' && isWord(p, 2) && p.peek(3).tag === '(' ? safeCall(p) : undefined;
    case 'WITH':
      return next === '(' ? withVariables(p) : undefined;
    case 'CURRENT_DATE':
      return next === '(' ? today(p) : undefined;
    default:
      return pseudoColumn(p);
  }
}

/** `@day`, or a system variable such as `@@error.message`. */
function parameter(p: Parser): Expression {
  const { start } = p;
  p.advance();
  const name = anyWord(p);
  return name ? { kind: 'parameter', name: name.text, start, end: name.end } : missing(p, 'a name', start);
}

/** `_TABLE_SUFFIX` and its like tell where a row is stored, and are no columns of any table. */
function pseudoColumn(p: Parser): Expression | undefined {
  const { start } = p;
  const ahead = p.peek(1).tag === '.' && isWord(p, 0) ? 2 : 0;
  const { key } = p.peek(ahead);
  if (!p.dialect.builtins.pseudoColumns.has(key) || p.peek(ahead + 1).tag === '.') return undefined;
  p.skip(ahead + 1);
  return makeCall(p, key, NONE, start);
}

/** The time zone is read, but a constant one does not make the date a constant. */
function today(p: Parser): Expression {
  const name = takeWord(p);
  const call = functionCall(p, [name], name.start);
  return { ...call, args: NONE, modifiers: call.args };
}

/** A column may be qualified by its table's whole path, in one pair of backticks. */
function dottedName(p: Parser): Expression {
  const value = plainOperand(p);
  if (value.kind === 'name') return { ...value, parts: value.parts.flatMap(partsOf) };
  return value.kind === 'star' ? { ...value, qualifier: value.qualifier.flatMap(partsOf) } : value;
}

function array(p: Parser): Expression | undefined {
  const { start } = p;
  const next = p.peek(1).tag;
  if (next === '(' && isQuery(p, 2)) {
    p.advance();
    const element = asOneValue(subquery(p, 'scalar', p.start));
    return makeCall(p, 'array', [element], start);
  }
  if (next === '[') return collection(p, 'array', ']', expression, takeWord(p).start);
  const type = next === '<' ? dataType(p) : undefined;
  if (type === undefined) return undefined;
  if (!p.at('[')) return missing(p, '"["', start);
  return { kind: 'cast', operand: collection(p, 'array', ']', expression, start), type, start, end: p.previousEnd };
}

/** The type names the fields, so the values do not. */
function typedStruct(p: Parser): Expression {
  const { start } = p;
  const type = dataType(p);
  const fields = possiblyEmptyList(p, expression).map((value, index): Expression => {
    const label = impliedWord(type?.fields?.[index]?.name ?? '', value.start);
    return { kind: 'labelled', label, value, start: value.start, end: value.end };
  });
  const value = makeCall(p, 'struct', fields, start);
  return type ? { kind: 'cast', operand: value, type, start, end: value.end } : value;
}

function rangeLiteral(p: Parser): Expression {
  const { start } = p;
  dataType(p);
  stringConstant(p);
  return { kind: 'literal', type: 'typed', value: p.textFrom(start), start, end: p.previousEnd };
}

/** The amount may be any expression. */
function interval(p: Parser): Expression {
  const { start } = takeWord(p);
  p.enter();
  const amount = valueExpression(p);
  p.leave();
  timeUnitRange(p);
  return operation(p, 'interval', [amount], start);
}

/** `SAFE.f(x)` is `f(x)`, with NULL for an error. */
function safeCall(p: Parser): Expression {
  const { start } = p;
  p.skip(2);
  return functionCall(p, [takeWord(p)], start);
}

/** `WITH(a AS x + 1, a * 2)`. Each part sees the names before it, as a lambda's body sees its parameters. */
function withVariables(p: Parser): Expression {
  const { start } = takeWord(p);
  const opening = open(p);
  const names: Identifier[] = [];
  const operands: Expression[] = [];
  do {
    const name = isWord(p, 0) && p.peek(1).tag === 'AS' ? takeWord(p) : undefined;
    if (name) p.advance();
    const body = expression(p);
    operands.push({ kind: 'lambda', parameters: [...names], body, start: body.start, end: body.end });
    if (!name) break;
    names.push(name);
  } while (p.expect(','));
  close(p, opening);
  return operation(p, 'with', operands, start);
}

export function suffix(p: Parser, base: Expression, start: number): Expression | undefined {
  if (p.atPair('.', '*')) {
    p.advance();
    return { ...star(p, NONE, start), of: base };
  }
  return p.at('(') ? chainedCall(p, base, start) : undefined;
}

/** `(x).UPPER()` is `UPPER(x)`. The function's name has been read as a field. */
function chainedCall(p: Parser, base: Expression, start: number): Expression | undefined {
  const last = base.kind === 'access' ? base.selectors.at(-1) : undefined;
  if (base.kind !== 'access' || last?.kind !== 'field' || last.name.end !== p.previousEnd) return undefined;
  const selectors = base.selectors.slice(0, -1);
  const first = selectors.length === 0 ? base.base : { ...base, selectors, end: last.name.start - 1 };
  const call = functionCall(p, [last.name], start);
  return { ...call, args: [first, ...call.args] };
}

export function index(p: Parser): Expression | undefined {
  if (!p.atAny(POSITIONS) || p.peek(1).tag !== '(') return expression(p);
  p.advance();
  return parenthesized(p, expression);
}

/** `IN UNNEST(list)` and `LIKE ANY UNNEST(list)`. */
export function predicate(p: Parser, operands: Expression[]): string | undefined {
  const ahead = p.at('IN') ? 1 : p.at('LIKE') && ['ANY', 'SOME', 'ALL'].includes(p.peek(1).tag) ? 2 : 0;
  if (ahead === 0 || p.peek(ahead).tag !== 'UNNEST') return undefined;
  const operator = p.token.key;
  p.skip(ahead + 1);
  operands.push(parenthesized(p, expression) ?? missing(p, '"("'));
  return operator;
}
