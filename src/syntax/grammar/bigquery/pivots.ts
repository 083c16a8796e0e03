import type { NamePart } from '../../../model/table-name';
import type { Expression, Name, Pivot, SelectItem, Unpivot } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { valueExpression } from '../expressions';
import { commaList, oneOrList, parenthesized, parenthesizedList } from '../lists';
import { numberConstant } from '../literals';
import { columnName, identifier } from '../names';
import { aggregate } from '../pivots';
import { tableAlias } from '../relations';
import { selectItem } from '../select';

export function pivot(p: Parser): Pivot | undefined {
  const { start } = p;
  p.advance();
  const body = parenthesized(p, () => {
    const aggregates = commaList(p, aggregate);
    const keys = p.expect('FOR') ? [valueExpression(p)] : NONE;
    const values = p.expect('IN') ? parenthesizedList(p, selectItem) : NONE;
    const names = values.flatMap((value) => aggregates.map((total) => columnFor(p, value, total)));
    return { aggregates, keys, values, names };
  });
  return body && { kind: 'pivot', ...body, alias: tableAlias(p), start, end: p.previousEnd };
}

/** The aggregate's alias comes first. */
function columnFor(p: Parser, value: SelectItem, { aliases: [prefix] }: SelectItem): NamePart {
  const label = value.aliases[0]?.text ?? labelOf(p, value.expression);
  const text = prefix ? `${prefix.text}${label.startsWith('_') ? '' : '_'}${label}` : label;
  return { text, key: text.toLowerCase() };
}

/** 1 gives `_1`, -1.5 gives `minus_1_point_5`, and a date `_2024_01_31`. */
function labelOf(p: Parser, value: Expression): string {
  if (value.kind === 'literal' && value.type === 'string') return value.value;
  const written = p.text.slice(value.start, value.end);
  if (value.kind === 'literal' && value.type === 'typed') return `_${written.match(/\d+/g)?.join('_') ?? ''}`;
  if (!/^-?\d/.test(written)) return written;
  return (written.startsWith('-') ? `minus_${written.slice(1)}` : `_${written}`).replace('.', '_point_');
}

export function unpivot(p: Parser): Unpivot | undefined {
  const { start } = p;
  p.advance();
  if (p.acceptAny('INCLUDE', 'EXCLUDE')) p.expect('NULLS');
  const unlabelled: (readonly Name[])[] = [];
  const group = (): readonly Name[] => {
    const columns = oneOrList(p, columnName);
    if (!acceptLabel(p)) unlabelled.push(columns);
    return columns;
  };
  const body = parenthesized(p, () => {
    const valueColumns = oneOrList(p, identifier);
    const nameColumn = p.expect('FOR') ? identifier(p) : undefined;
    return nameColumn && { valueColumns, nameColumn, groups: p.expect('IN') ? parenthesizedList(p, group) : NONE };
  });
  return (
    body && { kind: 'unpivot', ...body, unlabelled, nameLast: true, alias: tableAlias(p), start, end: p.previousEnd }
  );
}

function acceptLabel(p: Parser): boolean {
  if (p.at(',') || p.at(')')) return false;
  p.accept('AS');
  if (!p.accept(Tag.string)) numberConstant(p);
  return true;
}
