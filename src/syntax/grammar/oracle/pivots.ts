import type { NamePart } from '../../../model/table-name';
import type { Expression, Name, Pivot, SelectItem, Unpivot } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { isQuery } from '../boundaries';
import { expression } from '../expressions';
import { bareOrList, commaList, oneOrList, parenthesized, parenthesizedList } from '../lists';
import { columnName, identifier } from '../names';
import { subquery } from '../operands';
import { aggregate } from '../pivots';
import { tableAlias } from '../relations';
import { selectItem } from '../select';

type Body<T> = Omit<T, 'alias' | 'start' | 'end'>;

export function pivot(p: Parser): Pivot | undefined {
  const { start } = p;
  p.advance();
  p.accept('XML');
  const body = parenthesized(p, pivotBody);
  return body && { ...body, alias: tableAlias(p), start, end: p.previousEnd };
}

function pivotBody(p: Parser): Body<Pivot> {
  const totals = commaList(p, aggregate);
  const keys = p.expect('FOR') ? oneOrList(p, columnName) : NONE;
  p.expect('IN');
  const chosenBy = valuesFromData(p);
  const values = chosenBy ? NONE : parenthesizedList(p, selectItem);
  const names = values.flatMap((value) => totals.map((total) => columnFor(p, value, total)));
  return { kind: 'pivot', aggregates: totals, keys, values, names, chosenBy };
}

function valuesFromData(p: Parser): readonly Expression[] | undefined {
  if (p.at('(') && isQuery(p, 1)) return [subquery(p, 'set', p.start)];
  if (!p.atPair('(', 'ANY')) return undefined;
  parenthesizedList(p, () => p.expect('ANY'));
  return NONE;
}

function columnFor(p: Parser, value: SelectItem, total: SelectItem): NamePart {
  const [alias] = value.aliases;
  if (alias && total.aliases.length === 0) return alias;
  const text = label(p, value) + (total.aliases.length === 0 ? '' : `_${label(p, total)}`);
  return { text, key: p.dialect.fold(text, true) };
}

/** A string's quotes are part of the name. */
function label(p: Parser, { aliases: [alias], expression: value }: SelectItem): string {
  if (alias) return alias.key === alias.text.toLowerCase() ? alias.text.toUpperCase() : alias.text;
  return (value.kind === 'tuple' ? value.items : [value]).map(({ start, end }) => p.text.slice(start, end)).join('_');
}

export function unpivot(p: Parser): Unpivot | undefined {
  const { start } = p;
  p.advance();
  if (p.acceptAny('INCLUDE', 'EXCLUDE')) p.expect('NULLS');
  const body = parenthesized(p, unpivotBody);
  return body && { ...body, alias: tableAlias(p), start, end: p.previousEnd };
}

function unpivotBody(p: Parser): Body<Unpivot> | undefined {
  const valueColumns = bareOrList(p, identifier);
  const [nameColumn] = p.expect('FOR') ? oneOrList(p, identifier) : NONE;
  const unlabelled: (readonly Name[])[] = [];
  const group = (): readonly Name[] => {
    const columns = [...oneOrList(p, columnName)];
    while (columns.length < valueColumns.length && p.accept(',')) columns.push(...oneOrList(p, columnName));
    if (p.accept('AS')) expression(p);
    else unlabelled.push(columns);
    return columns;
  };
  const groups = p.expect('IN') ? parenthesizedList(p, group) : NONE;
  return nameColumn && { kind: 'unpivot', valueColumns, nameColumn, groups, unlabelled };
}
