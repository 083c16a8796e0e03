import type { Cte, Expression, Identifier, Query, Select } from '../../ast';
import { phrases, Precedence, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { widened } from '../common/nodes';
import { afterItem, limitClauses, selectBy, type SelectRules } from '../common/select';
import { expression } from '../expressions';
import { acceptPhrase, commaList, parenthesized, parenthesizedList } from '../lists';
import { anyWord, objectName } from '../names';
import { emptySelect, ordered, plainCte, plainQuery } from '../queries';
import { groupingKeys, setQuantifier } from '../select';
import { sortDirection as plainSortDirection } from '../windows';
import { intoClause } from './into';
import { variantOf } from './variant';
import { queryOrWrite } from './writes';

const LOCKS = phrases('FOR UPDATE, FOR NO KEY UPDATE, FOR SHARE, FOR KEY SHARE, FOR READ ONLY').map(words);

let rules: SelectRules | undefined;

export function selectRules(): SelectRules {
  return (rules ??= {
    afterItem: afterItem('ON RETURNING WITH FOR LOOP ] \\gset \\gexec'),
    optionalList: true,
    modifiers(p, draft) {
      intoClause(p);
      draft.distinct = setQuantifier(p);
      if (draft.distinct && p.accept('ON')) draft.distinctOn = parenthesizedList(p, expression);
    },
    clause: (p) => intoClause(p) || (variantOf(p).selectClause?.(p) ?? false),
    groupingKeys(p) {
      p.acceptAny('ALL', 'DISTINCT');
      return groupingKeys(p);
    },
  });
}

export function select(p: Parser): Select {
  return selectBy(p, selectRules());
}

export function query(p: Parser): Query {
  return withLocks(p, plainQuery(p));
}

/** FOR UPDATE and its kin, which may stand before LIMIT. */
export function withLocks(p: Parser, rows: Query): Query {
  if (!p.at('FOR')) return rows;
  while (acceptPhrase(p, LOCKS)) {
    if (p.accept('OF')) commaList(p, objectName);
    if (!p.accept('NOWAIT')) p.acceptAll('SKIP', 'LOCKED');
  }
  return ordered(p, rows, rows.start);
}

export function limits(p: Parser): readonly Expression[] {
  intoClause(p);
  return limitClauses(p);
}

/** A query never begins with FROM or DESCRIBE here. */
export function isQuery(p: Parser, ahead: number): boolean | undefined {
  return ['FROM', 'DESCRIBE'].includes(p.peek(ahead).tag) ? false : undefined;
}

export function queryPrimary(p: Parser): Query | undefined {
  if (isQuery(p, 0) !== false) return undefined;
  p.fail('a query');
  return emptySelect({ start: p.previousEnd, end: p.previousEnd });
}

export function sortDirection(p: Parser): void {
  if (p.at('USING') && p.peek(1).infix !== Precedence.none) p.skip(2);
  plainSortDirection(p);
}

export function cte(p: Parser, recursive: boolean): Cte | undefined {
  const defined = plainCte(p, recursive, () => {
    if (!p.acceptAll('NOT', 'MATERIALIZED')) p.accept('MATERIALIZED');
    return parenthesized(p, queryOrWrite);
  });
  const added = [...searchColumns(p), ...cycleColumns(p)];
  return defined && added.length > 0 ? { ...defined, query: widened(defined.query, added) } : defined;
}

function searchColumns(p: Parser): readonly Identifier[] {
  if (!p.accept('SEARCH') || !p.expectAny('DEPTH', 'BREADTH') || !p.expectAll('FIRST', 'BY')) return NONE;
  commaList(p, anyWord);
  const order = p.expect('SET') ? anyWord(p) : undefined;
  return order ? [order] : NONE;
}

function cycleColumns(p: Parser): readonly Identifier[] {
  if (!p.accept('CYCLE')) return NONE;
  commaList(p, anyWord);
  const mark = p.expect('SET') ? anyWord(p) : undefined;
  while (p.acceptAny('TO', 'DEFAULT')) expression(p);
  const trail = p.expect('USING') ? anyWord(p) : undefined;
  return mark && trail ? [mark, trail] : NONE;
}
