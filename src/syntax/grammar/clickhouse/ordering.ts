// ORDER BY and LIMIT.
import type { Expression } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { limitClauses } from '../common/select';
import { expression, expressionAfter } from '../expressions';
import { append, commaList, listOf, possiblyEmptyList } from '../lists';
import { columnName } from '../names';
import { aliasable } from './aliases';

/** Gives the keys of ORDER BY and all that INTERPOLATE reads, if that clause comes next. */
export function orderBy(p: Parser): readonly Expression[] {
  if (!p.accept('ORDER') || !p.expect('BY')) return NONE;
  const keys = commaList(p, sortKey);
  if (p.accept('INTERPOLATE') && p.at('(')) append(keys, possiblyEmptyList(p, interpolation).flat());
  return keys;
}

function sortKey(p: Parser): Expression | undefined {
  const key = acceptAll(p) ? undefined : aliasable(p);
  sortDirection(p);
  return key;
}

/** The ALL of `ORDER BY ALL` and its kin. */
export function acceptAll(p: Parser): boolean {
  return ![',', '.', '('].includes(p.peek(1).tag) && p.accept('ALL');
}

export function sortDirection(p: Parser): void {
  p.acceptAny('ASC', 'DESC', 'ASCENDING', 'DESCENDING');
  if (p.accept('NULLS')) p.expectAny('FIRST', 'LAST');
  p.acceptAll('COLLATE', Tag.string);
  if (p.acceptAll('WITH', 'FILL')) for (const bound of ['FROM', 'TO', 'STEP', 'STALENESS']) expressionAfter(p, bound);
}

function interpolation(p: Parser): Expression[] {
  return [...listOf(columnName(p)), ...listOf(expressionAfter(p, 'AS'))];
}

/** Gives the keys of LIMIT BY, which a plain LIMIT may follow. */
export function limits(p: Parser): readonly Expression[] {
  limit(p);
  if (!p.accept('BY')) return NONE;
  const keys = acceptAll(p) ? NONE : commaList(p, aliasable);
  limit(p);
  return keys;
}

function limit(p: Parser): void {
  const hasCount = p.at('LIMIT');
  limitClauses(p);
  if (hasCount && p.accept(',')) expression(p);
  p.acceptAll('WITH', 'TIES');
}
