import { uniqueBy } from '../model/collections';
import type { GraphElement, GraphName, GraphProperty } from '../model/property-graph';
import { UserError } from '../model/user-error';
import { safeExpression } from './expression';
import { allOf, anyOf, identifier } from './sql-text';
import type { Condition } from './types';

/** A condition with this value also matches a missing one. */
const NULL = 'NULL';

/** Its table's name, with the alias if that is another word. */
export function nameOf({ alias, table }: GraphElement): string {
  return alias.exact === table.parts.at(-1) ? table.name : `${table.name} as ${alias.text}`;
}

export function propertiesOf({ labels }: GraphElement): GraphProperty[] {
  return uniqueBy(
    labels.flatMap(({ properties }) => properties),
    ({ name }) => name.exact,
  );
}

export function isOpen({ labels }: GraphElement): boolean {
  return labels.some((label) => label.isOpen);
}

export function columnsOf(row: string, names: readonly GraphName[]): string[] {
  return names.map(({ exact }) => `${row}.${identifier(exact)}`);
}

/** The select list that shows a row: the `leading` columns, and then its properties. */
export function selectList(element: GraphElement, leading: readonly GraphName[], row: string): string[] {
  const open = isOpen(element);
  const first = open ? [] : uniqueBy(leading, ({ exact }) => exact);
  const rest = propertiesOf(element).flatMap((property) => {
    const { name, column } = property;
    const isPlain = column?.exact === name.exact;
    if (isPlain && (open || first.some(({ exact }) => exact === name.exact))) return [];
    const sql = safeExpression(property, row);
    return sql === undefined ? [] : [isPlain ? sql : `${sql} AS ${identifier(name.exact)}`];
  });
  const list = [...(open ? [`${row}.*`] : columnsOf(row, first)), ...rest];
  return list.length > 0 ? list : [`${row}.*`];
}

/** What a condition's name stands for in a row of the element's table. */
export function subjectOf(element: GraphElement, name: string, row: string): string {
  const property = propertiesOf(element).find((one) => one.name.exact === name);
  const sql = property ? safeExpression(property, row) : `${row}.${identifier(name)}`;
  if (sql !== undefined) return sql;
  throw new UserError(
    `The expression of the property ${name} is not one that trace runs. Choose the rows by a column.`,
  );
}

export function matching(
  conditions: readonly Condition[],
  subject: (name: string) => string,
  value: (text: string) => string,
): string {
  return allOf(
    conditions.map(({ name, values }) => {
      const sql = subject(name);
      return anyOf(
        values.flatMap((text) =>
          text === NULL ? [`${sql} IS NULL`, `${sql}::text = '${NULL}'`] : [`${sql} = ${value(text)}`],
        ),
      );
    }),
  );
}
