// The arguments of calls, and the functions that are more than a value of their arguments.
import type { Call, Expression, Identifier, SelectItem } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isQuery, isWord } from '../boundaries';
import { bareSubquery, makeCall } from '../calls';
import { stringOf } from '../common/nodes';
import { subqueryOf } from '../common/variables';
import { valueExpression } from '../expressions';
import { append, commaList, parenthesized } from '../lists';
import { anyWord, impliedWord } from '../names';
import { emptySelect } from '../queries';
import { tableRead } from '../relations';
import { itemOf } from '../select';
import { aliasable, lambda } from './aliases';
import { itemsBefore } from './lists';
import { tableNamedBy } from './names';
import { settings } from './settings';

/** The keywords that may stand between arguments, and the functions that take them. */
const SEPARATORS = words('FROM FOR PLACING');
const KEYWORD_FUNCTIONS = new Set(words('SUBSTRING SUBSTR TRIM OVERLAY'));

const MAX_BARE_PARAMETERS = 16;

/** Their second argument names what they take from a dictionary or a Join table. */
const LOOKUP = /^(?:dictget(?!hierarchy|children|descendants|keys)|joinget)/;
const MEMBERSHIP = /^dict(?:has|isin|get)/;

export function callArguments(p: Parser, word: string): readonly Expression[] {
  if (p.at('DISTINCT') || (p.at('ALL') && isWord(p, 1))) p.advance();
  if (isQuery(p, 0) && !(word === 'TRIM' && p.at('FROM'))) return [bareSubquery(p)];
  if (word === 'EXTRACT' && p.peek(1).tag === 'FROM') p.skip(2);
  if (word === 'TRIM' && p.peek(1).tag !== ')' && p.acceptAny('BOTH', 'LEADING', 'TRAILING')) p.accept('FROM');
  const { unitFunctions, timeUnits } = p.dialect.builtins;
  const mayHaveUnit = unitFunctions.has(word) && p.atAny(timeUnits) && p.peek(1).tag === ',';

  const args: Expression[] = [];
  if (word === 'POSITION') {
    args.push(valueExpression(p));
    if (!p.acceptAny('IN', ',')) return args;
  }
  do append(args, itemsBefore(p, ')', argument));
  while (KEYWORD_FUNCTIONS.has(word) && p.acceptAny(...SEPARATORS));
  return mayHaveUnit && args.length > 2 ? args.slice(1) : args;
}

/** The last argument of a table function may be its settings, which give nothing. */
export function argument(p: Parser): Expression | undefined {
  const { start } = p;
  if (p.peek(2).tag === '=' && isWord(p, 1) && settings(p)) return undefined;
  return p.peek(-1).tag === '(' && atBareParameters(p) ? lambda(p, commaList(p, anyWord), start) : aliasable(p);
}

/** `x, y -> x + y`. */
function atBareParameters(p: Parser): boolean {
  let ahead = 0;
  while (ahead < 2 * MAX_BARE_PARAMETERS && isWord(p, ahead) && p.peek(ahead + 1).tag === ',') ahead += 2;
  return isWord(p, ahead) && p.peek(ahead + 1).tag === '->';
}

/** The second list of `quantile(0.9)(x)`. */
export function parametricArguments(p: Parser): readonly Expression[] {
  if (!p.at('(') || isQuery(p, 1)) return NONE;
  return parenthesized(p, () => callArguments(p, '')) ?? NONE;
}

/** A call, as the node that the other dialects have for what it does. */
export function knownCall(p: Parser, call: Call): Expression {
  const { name, args, start, end } = call;
  const [first] = args;
  if (name === 'tuple') return makeCall(p, 'struct', args, start);
  if (name === 'untuple' && first) return { kind: 'star', qualifier: NONE, of: first, except: NONE, start, end };
  if (name === 'multiif') {
    const isCondition = (at: number): boolean => at % 2 === 0 && at < args.length - 1;
    const conditions = args.filter((_, at) => isCondition(at));
    return { kind: 'case', conditions, results: args.filter((_, at) => !isCondition(at)), start, end };
  }
  return first && (LOOKUP.test(name) || MEMBERSHIP.test(name)) ? lookup(p, call, first) : call;
}

/** `dictGet('d', 'a', key)` is a value of `(SELECT a FROM d)` and the key. */
function lookup(p: Parser, call: Call, dictionary: Expression): Call {
  const alias = impliedWord('the dictionary', dictionary.start);
  const from = { ...tableRead(p, tableNamedBy(p, dictionary)), alias: { name: alias, columns: NONE } };
  const attributes = LOOKUP.test(call.name) ? call.args[1] : undefined;
  const items = attributes ? attributeItems(p, attributes, alias) : NONE;
  const rows = subqueryOf({ ...emptySelect(call), items, from });
  return { ...call, args: [{ ...rows, use: attributes ? 'set' : 'exists' }, ...call.args.slice(attributes ? 2 : 1)] };
}

function attributeItems(p: Parser, attributes: Expression, table: Identifier): SelectItem[] {
  const isStruct = attributes.kind === 'call' && attributes.name === 'struct';
  const list = attributes.kind === 'tuple' ? attributes.items : isStruct ? attributes.args : [attributes];
  return list.map((attribute) => {
    const text = stringOf(attribute);
    const { start, end } = attribute;
    if (text === undefined) return itemOf(makeCall(p, 'identifier', NONE, start));
    const column = { text, key: text.toLowerCase(), start: start + 1, end: end - 1 };
    return itemOf({ kind: 'name', parts: [table, column], start, end: column.end });
  });
}
