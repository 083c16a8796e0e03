import type { Call, Expression, Identifier, Path, Subquery, Window } from '../ast';
import { words } from '../dialects/dialect';
import { Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { isQuery, isWord } from './boundaries';
import { expression, operation, valueExpression } from './expressions';
import { append, close, commaList, listOf, open, parenthesized, skipBrokenItem } from './lists';
import { explicitAlias, optionalAlias, takeWord } from './names';
import { starOrExpression, subquery } from './operands';
import { query, tableQuery } from './queries';
import { dataType } from './types';
import { sortKeys, windowReference } from './windows';

const AFTER_ARGUMENTS = new Set(words('WITHIN FILTER IGNORE RESPECT OVER'));

/** From the opening parenthesis on. */
export function functionCall(p: Parser, parts: Path, start: number): Call {
  if (parts.length === 1) return wordCall(p, start);
  return finishCall(p, parts.map((part) => part.key).join('.'), Tag.quotedName, start);
}

/** The same, for a name that is only the word before. */
export function callOrCast(p: Parser, start: number): Expression {
  const { tag } = p.peek(-1);
  return tag === 'CAST' || tag === 'TRY_CAST' ? cast(p, start) : wordCall(p, start);
}

function wordCall(p: Parser, start: number): Call {
  const { tag, key } = p.peek(-1);
  return tag === 'IDENTIFIER' && p.tagAfterParentheses(0) === '('
    ? finishCall(p, computedName(p), Tag.quotedName, start)
    : finishCall(p, key, tag, start);
}

/** `current_date` and its like, without parentheses. */
export function bareCall(p: Parser): Call {
  const { key, start } = takeWord(p);
  return makeCall(p, key, NONE, start);
}

export function makeCall(
  p: Parser,
  name: string,
  args: readonly Expression[],
  start: number,
  modifiers?: readonly Expression[],
  window?: Window,
): Call {
  p.notes.functions.add(name);
  return { kind: 'call', name, args, modifiers, window, start, end: p.previousEnd };
}

/** `IDENTIFIER('f')(…)` calls `f`. A name that is only known at run time is kept as it is written. */
function computedName(p: Parser): string {
  const { start } = p;
  const name = parenthesized(p, expression);
  return name?.kind === 'literal' ? p.dialect.fold(name.value, false) : `identifier${p.textFrom(start)}`;
}

function finishCall(p: Parser, name: string, word: string, start: number): Call {
  if (!p.at('(')) return makeCall(p, name, NONE, start);
  const opening = open(p);
  let args = p.at(')') ? NONE : (p.dialect.grammar.callArguments?.(p, word) ?? plainCallArguments(p, word));
  if (!p.at(')')) nullTreatment(p);
  let modifiers = p.at(')') ? undefined : innerModifiers(p, word);
  if (!p.at(')')) args = args.concat(argumentsAfterError(p, opening));
  close(p, opening);
  const own = p.dialect.grammar.afterCall?.(p, word);
  if (own?.length) modifiers = own.concat(modifiers ?? NONE);

  if (word === 'NTH_VALUE' && p.dialect.features.countsFromEnd && !p.acceptAll('FROM', 'FIRST'))
    p.acceptAll('FROM', 'LAST');
  if (!p.atAny(AFTER_ARGUMENTS)) return makeCall(p, name, args, start, modifiers);
  if (p.atPair('WITHIN', 'GROUP')) {
    p.skip(2);
    modifiers = (modifiers ?? NONE).concat(parenthesized(p, orderBy) ?? NONE);
  }
  nullTreatment(p);
  if (p.atPair('FILTER', '(')) {
    p.advance();
    modifiers = (modifiers ?? NONE).concat(listOf(parenthesized(p, filterCondition)));
  }
  nullTreatment(p);
  const window = p.accept('OVER') ? windowReference(p) : undefined;
  return makeCall(p, name, args, start, modifiers, window);
}

function innerModifiers(p: Parser, word: string): readonly Expression[] | undefined {
  const { afterArguments } = p.dialect.grammar;
  const before = afterArguments?.(p, word);
  const keys = p.at('ORDER') ? orderBy(p) : undefined;
  return before ? before.concat(keys ?? NONE, afterArguments?.(p, word) ?? NONE) : keys;
}

function argumentsAfterError(p: Parser, opening: number): Expression[] {
  const args: Expression[] = [];
  skipBrokenItem(p, opening);
  while (p.accept(',')) {
    args.push(argument(p));
    skipBrokenItem(p, opening);
  }
  return args;
}

function plainCallArguments(p: Parser, word: string): readonly Expression[] {
  switch (word) {
    case 'EXTRACT':
      if (p.peek(1).tag === 'FROM') p.skip(2);
      break;
    case 'STRUCT':
      return commaList(p, aliasedValue);
    case 'POSITION':
      return keywordArguments(p, ['IN']);
    case 'SUBSTR':
    case 'SUBSTRING':
      return keywordArguments(p, ['FROM', 'FOR']);
    case 'OVERLAY':
      return keywordArguments(p, ['PLACING', 'FROM', 'FOR']);
    case 'TRIM':
      if (p.peek(1).tag !== ')') p.acceptAny('BOTH', 'LEADING', 'TRAILING');
      p.accept('FROM');
      return keywordArguments(p, ['FROM']);
  }
  if (p.at('DISTINCT') || (p.at('ALL') && p.peek(1).tag !== ')' && p.peek(1).tag !== ',')) p.advance();
  if (isQuery(p, 0) && !p.at('TABLE')) return [bareSubquery(p)];

  const { unitFunctions, timeUnits } = p.dialect.builtins;
  const mayHaveUnit = unitFunctions.has(word) && p.atAny(timeUnits) && p.peek(1).tag === ',';
  const args = commaList(p, argument);
  // With only two arguments, as in `datediff(day, opened)`, the first is a column.
  return mayHaveUnit && args.length === 3 ? args.slice(1) : args;
}

/** Arguments that either commas or these keywords, in this order, separate. */
export function keywordArguments(p: Parser, keywords: readonly string[]): Expression[] {
  const args = [keywords.includes('IN') ? valueExpression(p) : expression(p)];
  for (const keyword of keywords) {
    if (p.accept(keyword)) args.push(expression(p));
  }
  if (p.accept(',')) append(args, commaList(p, expression));
  return args;
}

/** An argument of a call, or an item of a tuple. */
export function argument(p: Parser): Expression {
  const { start } = p;
  const value = argumentValue(p);
  if (p.at(',') || p.at(')')) return value;
  if (p.at('=>') && value.kind === 'name') {
    p.advance();
    const label = joinedLabel(value.parts, value.start, value.end);
    return { kind: 'labelled', label, value: argumentValue(p), start, end: p.previousEnd };
  }
  const label = p.accept('AS') ? explicitAlias(p) : undefined;
  return label === undefined ? value : { kind: 'labelled', label, value, start, end: p.previousEnd };
}

/** A value that may be named, with or without AS. */
export function aliasedValue(p: Parser): Expression {
  const { start } = p;
  const value = starOrExpression(p);
  const label = p.start === start ? undefined : optionalAlias(p, ')');
  return label === undefined ? value : { kind: 'labelled', label, value, start, end: label.end };
}

/** The options of `read_files` have dots in their names. */
function joinedLabel(parts: Path, start: number, end: number): Identifier {
  return { text: parts.map(({ text }) => text).join('.'), key: parts.map(({ key }) => key).join('.'), start, end };
}

function argumentValue(p: Parser): Expression {
  return p.at('TABLE') && isQuery(p, 0) ? tableArgument(p) : starOrExpression(p);
}

/** `TABLE t`, `TABLE (t)` or `TABLE (query)`, and how its rows are dealt out to the function. */
function tableArgument(p: Parser): Subquery {
  const { start } = p;
  let inner: Subquery['query'];
  if (isWord(p, 1) || !isQuery(p, 2)) {
    inner = tableQuery(p);
  } else {
    p.advance();
    inner = subquery(p, 'table', start).query;
  }
  const keys: Expression[] = [];
  p.acceptAll('WITH', 'SINGLE', 'PARTITION');
  if (p.acceptAll('PARTITION', 'BY') || p.acceptAll('DISTRIBUTE', 'BY')) append(keys, tableArgumentKeys(p));
  if (p.acceptAll('ORDER', 'BY') || p.acceptAll('SORT', 'BY')) append(keys, tableArgumentKeys(p));
  const end = p.previousEnd;
  if (keys.length > 0) inner = { kind: 'ordered', query: inner, keys, start, end };
  return { kind: 'subquery', use: 'table', query: inner, start, end };
}

/** Several keys need parentheses here, because a comma begins the next argument. */
function tableArgumentKeys(p: Parser): readonly Expression[] {
  if (p.at('(')) return parenthesized(p, sortKeys) ?? NONE;
  const key = expression(p);
  p.acceptAny('ASC', 'DESC');
  return [key];
}

/** A query that has no parentheses of its own. */
export function bareSubquery(p: Parser): Subquery {
  const inner = query(p);
  return { kind: 'subquery', use: 'scalar', query: inner, start: inner.start, end: inner.end };
}

/** From the opening parenthesis on. */
export function cast(p: Parser, start: number): Expression {
  const opening = open(p);
  const operand = expression(p);
  const type = p.expect('AS') ? dataType(p) : undefined;
  const options = p.dialect.grammar.afterArguments?.(p, 'CAST') ?? NONE;
  const value = options.length > 0 ? operation(p, 'cast', [operand, ...options], operand.start) : operand;
  close(p, opening);
  return type === undefined ? value : { kind: 'cast', operand: value, type, start, end: p.previousEnd };
}

function nullTreatment(p: Parser): void {
  if (p.atPair('IGNORE', 'NULLS') || p.atPair('RESPECT', 'NULLS')) p.skip(2);
}

function orderBy(p: Parser): readonly Expression[] | undefined {
  return p.expectAll('ORDER', 'BY') ? sortKeys(p) : undefined;
}

function filterCondition(p: Parser): Expression | undefined {
  return p.expect('WHERE') ? expression(p) : undefined;
}
