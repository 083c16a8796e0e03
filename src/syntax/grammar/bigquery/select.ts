import type { Expression, Query, Select, SelectItem, SetBranch, Star } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses, isWord } from '../boundaries';
import { afterItem, postFilter, replacement, selectBy, type SelectRules } from '../common/select';
import { parenthesizedList } from '../lists';
import { identifier, identifierList, impliedWord, path } from '../names';
import { selectStar } from '../queries';
import { fromClause, relationPrimary } from '../relations';
import { selectItem, setQuantifier } from '../select';
import { options } from './options';
import { distinctKeys } from './ported';
import { noteStruct, spreadValue } from './value-tables';

/** What a trailing comma may stand before, besides what the shared list allows. */
const AFTER_LIST = new Set(words('|> UNION INTERSECT EXCEPT WHERE ORDER LIMIT'));

/** A parenthesis after one of these opens a table, and not a value. */
const BEFORE_TABLE = new Set([...words('( ) FROM JOIN USING AS ALL DISTINCT'), Tag.end]);

const SET_OPERATORS = new Set(words('UNION INTERSECT EXCEPT'));

let rules: SelectRules | undefined;

export function listRules(): SelectRules {
  rules ??= {
    afterItem: afterItem('QUALIFY |> INNER LEFT FULL OUTER'),
    trailingComma: true,
    item,
    clause: (p, draft) => postFilter(p, draft, 'QUALIFY'),
  };
  return rules;
}

function item(p: Parser): SelectItem {
  const parsed = selectItem(p);
  if (p.at(',') && AFTER_LIST.has(p.peek(1).tag)) p.advance();
  return parsed;
}

export function select(p: Parser): Select {
  const isTable = p.peek(-1).tag !== '(' || BEFORE_TABLE.has(p.peek(-2).tag);
  let shape: string | undefined;
  const written = selectBy(p, {
    ...listRules(),
    modifiers(_, draft) {
      // DIFFERENTIAL_PRIVACY or AGGREGATION_THRESHOLD.
      if (p.at('WITH') && isWord(p, 1) && p.accept('WITH') && identifier(p)) options(p);
      draft.distinct = setQuantifier(p);
      if (draft.distinct) draft.distinctOn = distinctKeys(p);
      if (p.accept('AS') && p.expectAny('STRUCT', 'VALUE')) shape = p.peek(-1).tag;
    },
  });
  const parsed = { ...written, groupBy: written.groupBy?.map((key) => asSelected(key, written.items)) };
  if (shape === 'STRUCT') return noteStruct(parsed);
  return shape === 'VALUE' && isTable ? spreadValue(parsed) : parsed;
}

/** After `SELECT t.id`, `GROUP BY id` means that item, even if another table has an `id` too. */
function asSelected(key: Expression, items: readonly SelectItem[]): Expression {
  const [name, field] = key.kind === 'name' ? key.parts : NONE;
  if (key.kind !== 'name' || name === undefined || field !== undefined) return key;
  for (const { expression, aliases } of items) {
    if (aliases.length > 0 || expression.kind !== 'name' || expression.parts.at(-1)?.key !== name.key) continue;
    return { ...key, parts: [...expression.parts.slice(0, -1).map(({ text }) => impliedWord(text, key.start)), name] };
  }
  return key;
}

export function starModifiers(p: Parser): Pick<Star, 'except' | 'changes'> {
  const hasExceptions = p.atPair('EXCEPT', '(') && !isQueryInParentheses(p, 1) && p.accept('EXCEPT');
  const except = hasExceptions ? parenthesizedList(p, path) : NONE;
  if (!p.accept('REPLACE')) return { except };
  return { except, changes: { pattern: undefined, replaced: parenthesizedList(p, replacement), renamed: NONE } };
}

/** `WITH(…)` is an expression. */
export function isQuery(p: Parser, ahead: number): boolean | undefined {
  return p.peek(ahead).tag === 'WITH' && p.peek(ahead + 1).tag === '(' ? false : undefined;
}

/** `FROM t`, and the `(query) AS t` that may begin a pipe. */
export function queryPrimary(p: Parser): Query | undefined {
  const { start, end } = p;
  const closing = p.at('(') ? p.closingOf(0) : undefined;
  const isAliased = closing !== undefined && p.peek(closing + 1).tag === 'AS' && p.peek(closing + 3).tag === '|>';
  if (!isAliased && !p.accept('FROM')) return undefined;
  const from = isAliased ? relationPrimary(p) : fromClause(p);
  return selectStar(from, { start, end }, { start, end: p.previousEnd });
}

export function setPrefixLength(p: Parser): number {
  const side = p.at('INNER') || p.at('LEFT') || p.at('FULL') ? 1 : 0;
  const length = p.peek(side).tag === 'OUTER' ? side + 1 : side;
  return SET_OPERATORS.has(p.peek(length).tag) ? length : 0;
}

/** With no word before the operator, a bare CORRESPONDING keeps the columns that both sides have. */
export function setMatching(p: Parser, firstWord: string): Pick<SetBranch, 'byName' | 'kept'> {
  const isByName = p.acceptAll('BY', 'NAME');
  const isBare = !isByName && p.accept('CORRESPONDING');
  if (!isByName && !isBare && !p.acceptAll('STRICT', 'CORRESPONDING')) return { byName: false };
  if (p.accept(isByName ? 'ON' : 'BY')) return { byName: true, kept: identifierList(p) };
  if (firstWord === 'LEFT') return { byName: true, kept: 'left' };
  const isInner = firstWord === 'INNER' || (isBare && SET_OPERATORS.has(firstWord));
  return { byName: true, kept: isInner ? 'common' : undefined };
}
