// A SELECT of the standard's clauses, with places for a dialect's own.
import type { Expression, Identifier, Labelled, Select } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { both, expression, expressionAfter } from '../expressions';
import { listOf } from '../lists';
import { explicitAlias } from '../names';
import { emptySelect } from '../queries';
import { fromClause } from '../relations';
import { groupingKeys, type ListRules, selectList, setQuantifier } from '../select';
import { windowClause } from '../windows';

export type SelectDraft = { -readonly [Key in keyof Select]: Select[Key] };

export interface SelectRules extends ListRules {
  /** What stands between SELECT and the list, in place of DISTINCT and ALL. */
  readonly modifiers?: (p: Parser, select: SelectDraft) => void;
  /** The list may be empty. */
  readonly optionalList?: boolean;
  /** Reads one clause of the dialect's own, if one comes next. It is tried between all of the standard ones. */
  readonly clause?: (p: Parser, select: SelectDraft) => boolean;
  /** From after GROUP BY. */
  readonly groupingKeys?: (p: Parser) => readonly Expression[];
}

/** What can follow an item in standard SQL, and the words in `more`. */
export function afterItem(more: string): ReadonlySet<string> {
  return new Set(
    words(`, ) INTO FROM WHERE GROUP HAVING WINDOW ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT ${more}`),
  );
}

export function selectBy(p: Parser, rules: SelectRules): Select {
  const select: SelectDraft = emptySelect(p);
  const ownClauses = (): void => {
    while (rules.clause?.(p, select));
  };
  p.advance();
  if (rules.modifiers) rules.modifiers(p, select);
  else select.distinct = setQuantifier(p);
  const isEmpty = rules.optionalList && (p.at('FROM') || p.at(')'));
  if (!isEmpty) select.items = selectList(p, rules);
  ownClauses();
  if (p.accept('FROM')) select.from = fromClause(p);
  ownClauses();
  select.where = both(select.where, expressionAfter(p, 'WHERE'));
  ownClauses();
  if (p.accept('GROUP') && p.expect('BY')) select.groupBy = (rules.groupingKeys ?? groupingKeys)(p);
  ownClauses();
  postFilter(p, select, 'HAVING');
  ownClauses();
  select.windows = windowClause(p);
  ownClauses();
  select.end = p.previousEnd;
  return select;
}

/** Reads HAVING or QUALIFY, if that comes next. */
export function postFilter(p: Parser, select: SelectDraft, keyword: string): boolean {
  const condition = expressionAfter(p, keyword);
  if (condition) select.postFilters = select.postFilters.concat(listOf(condition));
  return condition !== undefined;
}

/** Reads `INTO a, b` for `queryOrAssignment`, if that comes next. */
export function intoVariables(p: Parser, names: (p: Parser) => readonly Identifier[]): boolean {
  if (!p.accept('INTO')) return false;
  p.notes.into = names(p);
  return true;
}

/** LIMIT, OFFSET and FETCH, in any order. */
export function limitClauses(p: Parser): readonly Expression[] {
  const seen = new Set<string>();
  while (['LIMIT', 'OFFSET', 'FETCH'].includes(p.token.tag) && !seen.has(p.token.tag)) {
    seen.add(p.token.tag);
    if (p.accept('FETCH')) fetchCount(p);
    else if (p.accept('OFFSET')) rowCount(p);
    else if (p.accept('LIMIT') && !p.accept('ALL')) expression(p);
  }
  return NONE;
}

function fetchCount(p: Parser): void {
  p.acceptAny('FIRST', 'NEXT');
  if (!p.acceptAny('ROW', 'ROWS')) rowCount(p);
  if (!p.acceptAll('WITH', 'TIES')) p.accept('ONLY');
}

function rowCount(p: Parser): void {
  expression(p);
  p.accept('PERCENT');
  p.acceptAny('ROW', 'ROWS');
}

/** One entry of a star's REPLACE. */
export function replacement(p: Parser): Labelled | undefined {
  const { start } = p;
  const value = expression(p);
  const label = p.expect('AS') ? explicitAlias(p) : undefined;
  return label && { kind: 'labelled', label, value, start, end: label.end };
}
