// SELECT AS STRUCT and AS VALUE. Each row is one value, whose fields are the columns wherever it stands as a table.
import type { StructField } from '../../../model/data-type';
import type { Expression, Select, SelectItem, Subquery } from '../../ast';
import { NONE } from '../../parser';
import { firstBranch } from '../common/nodes';
import { itemOf } from '../select';

const structs = new WeakSet<Select>();

export function noteStruct(select: Select): Select {
  structs.add(select);
  return select;
}

/** A subquery that stands as a value. That of a SELECT AS STRUCT has all of its columns as fields. */
export function asOneValue(subquery: Subquery): Expression {
  const select = firstBranch(subquery.query);
  if (select.kind !== 'select' || !structs.has(select)) return subquery;
  const fields = select.items.map(fieldOf);
  const type = fields.every((field) => field !== undefined)
    ? { text: `STRUCT<${fields.map(({ name }) => name).join(', ')}>`, name: 'struct', fields }
    : { text: 'STRUCT', name: 'struct' };
  return { kind: 'cast', operand: subquery, type, start: subquery.start, end: subquery.end };
}

function fieldOf({ expression, aliases }: SelectItem): StructField | undefined {
  const name = aliases[0] ?? (expression.kind === 'name' ? expression.parts.at(-1) : undefined);
  return name && { name: name.text, key: name.key, type: undefined };
}

/** A SELECT AS VALUE, with the fields of its value as its items. */
export function spreadValue(select: Select): Select {
  const [item] = select.items;
  if (item === undefined || item.expression.kind === 'star') return select;
  const value = item.expression;
  if (value.kind === 'call' && value.name === 'struct') return { ...select, items: value.args.map(fieldItem) };

  const { start, end } = value;
  const star = { kind: 'star', qualifier: NONE, except: NONE, start, end } as const;
  const { row, chosenBy } = chosenRow(value);
  if (row?.kind !== 'name') return { ...select, items: [itemOf({ ...star, of: value })] };
  const postFilters = select.postFilters.concat(chosenBy);
  return { ...select, items: [itemOf({ ...star, qualifier: row.parts })], postFilters };
}

function fieldItem(field: Expression): SelectItem {
  return field.kind === 'labelled'
    ? { ...itemOf(field), expression: field.value, aliases: [field.label] }
    : itemOf(field);
}

/** `ARRAY_AGG(t ORDER BY a LIMIT 1)[OFFSET(0)]` and `ANY_VALUE(t)` keep one whole row of each group. */
function chosenRow(value: Expression): { row: Expression | undefined; chosenBy: readonly Expression[] } {
  const isElement = value.kind === 'access' && value.selectors.length === 1 && value.selectors[0]?.kind === 'index';
  const call = isElement ? value.base : value;
  return call.kind === 'call' && call.name === (isElement ? 'array_agg' : 'any_value') && !call.window
    ? { row: call.args[0], chosenBy: call.modifiers ?? NONE }
    : { row: value, chosenBy: NONE };
}
