import type { NamePart } from '../../../model/table-name';
import type { Expression, Pivot, SelectItem } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { isQuery } from '../boundaries';
import { expression } from '../expressions';
import { listOf, parenthesized, parenthesizedList } from '../lists';
import { columnName } from '../names';
import { subquery } from '../operands';
import { aggregate } from '../pivots';
import { tableAlias } from '../relations';
import { selectItem } from '../select';
import { sortKeys } from '../windows';

export function pivot(p: Parser): Pivot | undefined {
  const { start } = p;
  p.advance();
  const body = parenthesized(p, pivotBody);
  return body && { ...body, alias: tableAlias(p), start, end: p.previousEnd };
}

function pivotBody(p: Parser): Omit<Pivot, 'alias' | 'start' | 'end'> {
  const total = aggregate(p);
  const keys = p.expect('FOR') ? listOf(columnName(p)) : NONE;
  p.expect('IN');
  const chosenBy = valuesFromData(p);
  const values = chosenBy ? NONE : parenthesizedList(p, selectItem);
  if (p.acceptAll('DEFAULT', 'ON', 'NULL')) parenthesized(p, expression);
  const names = values.map((value) => nameFor(p, value, total));
  return { kind: 'pivot', aggregates: [total], keys, values, names, chosenBy };
}

/** `(ANY [ORDER BY …])` or a subquery. */
function valuesFromData(p: Parser): readonly Expression[] | undefined {
  if (p.at('(') && isQuery(p, 1)) return [subquery(p, 'set', p.start)];
  if (!p.atPair('(', 'ANY')) return undefined;
  return parenthesized(p, () => (p.accept('ANY') && p.acceptAll('ORDER', 'BY') ? sortKeys(p) : NONE));
}

/** A string's quotes are part of the name. */
function nameFor(p: Parser, { aliases: [alias], start, end }: SelectItem, { aliases: [suffix] }: SelectItem): NamePart {
  const stored = ({ text, key }: NamePart): string => (key === text.toLowerCase() ? text.toUpperCase() : text);
  if (alias && !suffix) return alias;
  const text = (alias ? stored(alias) : p.text.slice(start, end)) + (suffix ? `_${stored(suffix)}` : '');
  return { text, key: p.dialect.fold(text, true) };
}
