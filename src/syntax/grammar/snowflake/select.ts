import type { Expression, Identifier, Labelled, Renaming, Select, SelectItem, Star } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { atStatementEnd } from '../boundaries';
import { expression, expressionAfter } from '../expressions';
import { append, commaList, listOf, oneOrList, parenthesizedList } from '../lists';
import { stringConstant } from '../literals';
import { explicitAlias, identifier, path } from '../names';
import { skipUntil } from '../recovery';
import { fromClause } from '../relations';
import { groupingKeys, selectItem, setQuantifier } from '../select';
import { windowClause } from '../windows';

const AFTER_ITEM = new Set(
  words(', ) INTO FROM WHERE GROUP HAVING QUALIFY ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT MINUS'),
);

export function select(p: Parser): Select {
  const { start } = p;
  p.advance();
  const distinct = setQuantifier(p);
  p.acceptAll('TOP', Tag.number);
  const items = selectList(p);
  if (p.accept('INTO')) p.notes.into = commaList(p, variableName);
  const from = p.accept('FROM') ? fromClause(p) : undefined;
  const early = hierarchyClauses(p);
  const where = expressionAfter(p, 'WHERE');
  const hierarchy = early ?? hierarchyClauses(p);
  const groupBy = p.accept('GROUP') && p.expect('BY') ? groupingKeys(p) : undefined;
  const having = listOf(expressionAfter(p, 'HAVING'));
  const windows = windowClause(p);
  const postFilters = having.concat(listOf(expressionAfter(p, 'QUALIFY')));
  const end = p.previousEnd;
  return { kind: 'select', distinct, items, from, where, hierarchy, groupBy, postFilters, windows, start, end };
}

/** The last item may have a comma after it. */
function selectList(p: Parser): SelectItem[] {
  const items: SelectItem[] = [];
  do {
    items.push(selectItem(p));
    if (!p.atAny(AFTER_ITEM) && !atStatementEnd(p)) {
      p.fail('"," or FROM');
      skipUntil(p, () => p.atAny(AFTER_ITEM));
    }
  } while (p.accept(',') && !p.at('FROM'));
  return items;
}

export function variableName(p: Parser): Identifier | undefined {
  p.accept(':');
  return identifier(p);
}

function hierarchyClauses(p: Parser): readonly Expression[] | undefined {
  const conditions: Expression[] = [];
  while (p.acceptAll('START', 'WITH') || p.acceptAll('CONNECT', 'BY')) append(conditions, commaList(p, expression));
  return conditions.length > 0 ? conditions : undefined;
}

export function limits(p: Parser): void {
  if (p.accept('LIMIT')) expression(p);
  if (p.accept('OFFSET')) rowCount(p);
  if (p.accept('FETCH')) {
    p.acceptAny('FIRST', 'NEXT');
    rowCount(p);
    p.accept('ONLY');
  }
}

function rowCount(p: Parser): void {
  expression(p);
  p.acceptAny('ROW', 'ROWS');
}

export function starModifiers(p: Parser): Pick<Star, 'except' | 'changes'> {
  const pattern = p.accept('ILIKE') ? stringConstant(p) : undefined;
  const except = p.accept('EXCLUDE') ? oneOrList(p, path) : NONE;
  const replaced = p.accept('REPLACE') ? parenthesizedList(p, replacement) : NONE;
  const renamed = p.accept('RENAME') ? oneOrList(p, renaming) : NONE;
  const isChanged = pattern !== undefined || replaced.length > 0 || renamed.length > 0;
  return { except, changes: isChanged ? { pattern, replaced, renamed } : undefined };
}

function replacement(p: Parser): Labelled | undefined {
  const { start } = p;
  const value = expression(p);
  const label = p.expect('AS') ? explicitAlias(p) : undefined;
  return label && { kind: 'labelled', label, value, start, end: label.end };
}

function renaming(p: Parser): Renaming | undefined {
  const from = identifier(p);
  p.accept('AS');
  const to = from && explicitAlias(p);
  return from && to && { from, to, start: from.start, end: to.end };
}
