import type { Expression, GeneratedColumn, Identifier, Relation, Row } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { listOf } from '../lists';
import { atBareAlias, impliedWord, optionalAlias } from '../names';
import { derived } from '../relations';
import { elementsOf } from './options';

/** From the alias on. The alias names the element, and not the relation. */
export function unnest(
  p: Parser,
  array: Expression | undefined,
  implied: Identifier | undefined,
  start: number,
): Relation {
  const name = optionalAlias(p, 'ON') ?? implied;
  const from = listOf(array);
  const columns: GeneratedColumn[] = [{ name, from, is: 'spread', start, end: p.previousEnd }];
  const keyword = p.start;
  if (p.acceptAll('WITH', 'OFFSET')) {
    const offset = optionalAlias(p, 'ON') ?? impliedWord('offset', p.previousEnd);
    columns.push({ name: offset, from, is: 'computed', start: keyword, end: p.previousEnd });
  }
  if (p.at('AS') || atBareAlias(p, 'ON')) p.fail('a join or a clause');
  const table = array && columns.length === 1 ? writtenOut(array, name) : undefined;
  return table ?? { kind: 'generated', columns, alias: undefined, start, end: p.previousEnd };
}

/** An array of structs that is written out is BigQuery's VALUES: each field has sources of its own. */
function writtenOut(array: Expression, name: Identifier | undefined): Relation | undefined {
  const structs = elementsOf(uncast(array));
  const declared = array.kind === 'cast' ? array.type.elements?.[0]?.fields : undefined;
  const columns = declared?.map((field) => impliedWord(field.name, array.start)) ?? fieldsOf(structs[0]).map(labelOf);
  if (structs.length === 0 || columns.length === 0) return undefined;
  if (!columns.every((column): column is Identifier => Boolean(column?.text))) return undefined;

  const rows = structs.map((struct): Row => {
    const items = fieldsOf(struct).map((field) => (field.kind === 'labelled' ? field.value : field));
    return { items, start: struct.start, end: struct.end };
  });
  const isRegular = ({ items }: Row): boolean =>
    items.length === columns.length && items.every(({ kind }) => kind !== 'star');
  if (!rows.every(isRegular)) return undefined;
  const { start, end } = array;
  return { ...derived({ kind: 'values', rows, start, end }, start, end), lateral: true, alias: { name, columns } };
}

function uncast(value: Expression): Expression {
  return value.kind === 'cast' ? value.operand : value;
}

/** The values of a struct that is written out, in order. */
export function fieldsOf(value: Expression | undefined): readonly Expression[] {
  const struct = value && uncast(value);
  if (struct?.kind === 'tuple') return struct.items;
  return struct?.kind === 'call' && struct.name === 'struct' ? struct.args : NONE;
}

function labelOf(field: Expression): Identifier | undefined {
  if (field.kind === 'labelled') return field.label;
  const last = field.kind === 'name' ? field.parts.at(-1) : undefined;
  return last && impliedWord(last.text, last.end);
}
