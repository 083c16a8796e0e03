import type { Name, Pivot, SelectItem, Unpivot } from '../ast';
import { Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { expression } from './expressions';
import { bareOrList, close, commaList, listOf, oneOrList, open, parenthesizedList } from './lists';
import { columnName, identifier, optionalAlias } from './names';
import { tableAlias } from './relations';
import { selectItem } from './select';

export function atPivot(p: Parser): boolean {
  return p.at('PIVOT') || p.at('UNPIVOT');
}

/** PIVOT or UNPIVOT. */
export function pivot(p: Parser): Pivot | Unpivot | undefined {
  const { start } = p;
  const isPivot = p.at('PIVOT');
  p.advance();
  if (!isPivot && p.acceptAny('INCLUDE', 'EXCLUDE')) p.expect('NULLS');
  if (!p.at('(')) {
    p.fail('"("');
    return undefined;
  }
  const opening = open(p);
  const body = isPivot ? pivotBody(p) : unpivotBody(p);
  close(p, opening);
  return body && { ...body, alias: tableAlias(p), start, end: p.previousEnd };
}

type Body<T> = Omit<T, 'alias' | 'start' | 'end'>;

function pivotBody(p: Parser): Body<Pivot> {
  const aggregates = commaList(p, aggregate);
  const keys = p.expect('FOR') ? bareOrList(p, columnName) : NONE;
  const values = p.expect('IN') ? parenthesizedList(p, selectItem) : NONE;
  return { kind: 'pivot', aggregates, keys, values };
}

export function aggregate(p: Parser): SelectItem {
  const { start } = p;
  const value = expression(p);
  const aliases = listOf(optionalAlias(p, 'FOR'));
  return { expression: value, aliases, start: Math.min(start, value.start), end: p.previousEnd };
}

function unpivotBody(p: Parser): Body<Unpivot> | undefined {
  const valueColumns = oneOrList(p, identifier);
  const nameColumn = p.expect('FOR') ? identifier(p) : undefined;
  const entries = p.expect('IN') ? parenthesizedList(p, unpivotEntry) : NONE;
  const groups = entries.map(({ columns }) => columns);
  const unlabelled = entries.filter(({ hasLabel }) => !hasLabel).map(({ columns }) => columns);
  return nameColumn && { kind: 'unpivot', valueColumns, nameColumn, groups, unlabelled };
}

function unpivotEntry(p: Parser): { readonly columns: readonly Name[]; readonly hasLabel: boolean } {
  const columns = oneOrList(p, columnName);
  const hasLabel = p.acceptAll('AS', Tag.string) || p.accept(Tag.string) || optionalAlias(p, ')') !== undefined;
  return { columns, hasLabel };
}
