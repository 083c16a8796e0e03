// WITH and SELECT. ORDER BY, LIMIT and SETTINGS belong to one SELECT, and never to a whole UNION.
import type { Cte, Expression, Query, Select, SelectItem, With } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isQueryInParentheses, isWord } from '../boundaries';
import { afterItem, postFilter, selectBy, type SelectDraft, type SelectRules } from '../common/select';
import { both, expression } from '../expressions';
import { append, parenthesized, parenthesizedList } from '../lists';
import { isNameList, optionalAlias } from '../names';
import { plainCte, queryBody } from '../queries';
import { fromClause } from '../relations';
import { itemOf, setQuantifier } from '../select';
import { aliasable, gatheringAliases, noteAlias, valueOrStar } from './aliases';
import { arrayJoin } from './joins';
import { looseList } from './lists';
import { acceptAll, limits, orderBy } from './ordering';
import { settings } from './settings';
import { LISTED_COLUMNS } from './stars';

export type WithClause = Pick<With, 'ctes' | 'expressions'>;

/** The words that begin a query elsewhere are names here. */
export function isQuery(p: Parser, ahead: number): boolean | undefined {
  return ['TABLE', 'VALUES', 'DESCRIBE'].includes(p.peek(ahead).tag) ? false : undefined;
}

export function query(p: Parser): Query {
  const { start } = p;
  return queryAfter(p, withClause(p), start);
}

export function queryAfter(p: Parser, clause: WithClause | undefined, start: number): Query {
  const body = queryBody(p);
  settings(p);
  return clause ? { kind: 'with', ...clause, body, start, end: p.previousEnd } : body;
}

/** Named queries and named values, in any order. */
export function withClause(p: Parser): WithClause | undefined {
  if (!p.accept('WITH')) return undefined;
  const recursive = isWord(p, 1) && p.peek(1).tag !== 'AS' && p.accept('RECURSIVE');
  const ctes: Cte[] = [];
  const values: SelectItem[] = [];
  const [, inline] = gatheringAliases(p, () => {
    do {
      const cte = atCte(p) ? plainCte(p, recursive, cteQuery) : void values.push(item(p));
      if (cte) ctes.push(cte);
    } while (p.accept(',') && !p.at('SELECT'));
  });
  return { ctes, expressions: inline.concat(values.filter(({ aliases }) => aliases.length > 0)) };
}

function atCte(p: Parser): boolean {
  const after = isNameList(p, 1) ? (p.closingOf(1) ?? 0) + 1 : 1;
  if (!isWord(p, 0) || p.peek(after).tag !== 'AS') return false;
  return p.peek(after + (p.peek(after + 1).tag === 'MATERIALIZED' ? 2 : 1)).tag === '(';
}

function cteQuery(p: Parser): Query | undefined {
  p.accept('MATERIALIZED');
  return parenthesized(p, query);
}

export function queryPrimary(p: Parser): Query | undefined {
  if (p.at('WITH')) {
    p.enter();
    const branches = query(p);
    p.leave();
    return branches;
  }
  if (!p.at('SELECT') && !p.at('FROM')) return undefined;
  const { start } = p;
  const [{ plain, keys }, inlineAliases] = gatheringAliases(p, () => ({
    plain: select(p),
    keys: orderBy(p).concat(limits(p)),
  }));
  const whole = { ...plain, inlineAliases, start };
  const end = p.previousEnd;
  settings(p);
  return end > plain.end ? { kind: 'ordered', query: whole, keys, start, end } : whole;
}

let rules: SelectRules | undefined;

function select(p: Parser): Select {
  rules ??= {
    afterItem: afterItem('PREWHERE QUALIFY SETTINGS FORMAT COMMENT WITH ARRAY LEFT'),
    trailingComma: true,
    item,
    modifiers,
    clause,
    groupingKeys,
  };
  const from = p.accept('FROM') ? fromClause(p) : undefined;
  if (!p.at('SELECT')) p.fail('SELECT');
  const parsed = selectBy(p, rules);
  return { ...parsed, items: parsed.items.flatMap(listedItems), from: parsed.from ?? from };
}

function modifiers(p: Parser, draft: SelectDraft): void {
  draft.distinct = setQuantifier(p);
  if (draft.distinct && p.accept('ON')) draft.distinctOn = parenthesizedList(p, expression);
  if (p.acceptAll('TOP', Tag.number) || p.acceptAll('TOP', '(', Tag.number, ')')) p.acceptAll('WITH', 'TIES');
}

export function item(p: Parser): SelectItem {
  const { start } = p;
  const value = valueOrStar(p);
  if (p.start === start) return itemOf(value);
  const alias = optionalAlias(p, 'FROM');
  if (alias) noteAlias(p, alias);
  return { expression: value, aliases: alias && value.kind !== 'star' ? [alias] : NONE, start, end: p.previousEnd };
}

function listedItems(listed: SelectItem): readonly SelectItem[] {
  const { expression: list } = listed;
  if (list.kind !== 'operation' || list.operator !== LISTED_COLUMNS) return [listed];
  return list.operands.map((value) =>
    value.kind === 'labelled' ? { ...itemOf(value), expression: value.value, aliases: [value.label] } : itemOf(value),
  );
}

function clause(p: Parser, draft: SelectDraft): boolean {
  if (p.acceptAny('PREWHERE', 'WHERE')) {
    draft.where = both(draft.where, aliasable(p));
  } else if (!draft.from && (p.acceptAll('ARRAY', 'JOIN') || p.acceptAll('LEFT', 'ARRAY', 'JOIN'))) {
    draft.from = arrayJoin(p, p.start).relation;
  } else {
    return ['TOTALS', 'ROLLUP', 'CUBE'].some((word) => p.acceptAll('WITH', word)) || postFilter(p, draft, 'QUALIFY');
  }
  return true;
}

function groupingKeys(p: Parser): readonly Expression[] {
  if (acceptAll(p)) return NONE;
  const keys: Expression[] = [];
  const element = (): undefined => {
    if (p.acceptAll('GROUPING', 'SETS') || (p.peek(1).tag === '(' && p.acceptAny('ROLLUP', 'CUBE'))) {
      looseList(p, element);
    } else {
      const key = aliasable(p);
      append(keys, key.kind === 'tuple' ? key.items : [key]);
    }
  };
  do element();
  while (p.accept(','));
  return keys;
}

export function atQuery(p: Parser): boolean {
  return isQueryInParentheses(p, 0);
}
