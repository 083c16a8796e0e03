import { uniqueBy } from '../../model/collections';
import { nameOf, NOTHING, tableColumn } from '../../model/column';
import { type Schema, UNKNOWN_SCHEMA } from '../../model/schema';
import type { TableName } from '../../model/table-name';
import type { Inheritance } from '../../syntax/ast';
import { findTable } from '../query/find-table';
import type { Scope } from '../scope';

/** A table's own columns, with those that it takes from other tables. Columns of one name are one column. */
export function withInherited(
  table: TableName,
  own: Schema | undefined,
  inherited: readonly Inheritance[],
  { run }: Scope,
): Schema {
  let columns = own?.columns ?? NOTHING;
  let openAt = own?.openAt;
  let added = 0;
  for (const { table: written, at } of inherited.toSorted((a, b) => a.at - b.at)) {
    const parent = findTable(written, 'shape', run)?.entry.schema ?? UNKNOWN_SCHEMA;
    if (parent.openAt !== undefined) openAt = Math.min(openAt ?? Infinity, at + added + parent.openAt);
    const copies = parent.columns.map((column) => tableColumn(table, nameOf(column), column.type));
    columns = columns.slice(0, at + added).concat(copies, columns.slice(at + added));
    added += copies.length;
  }
  return { ...(own ?? UNKNOWN_SCHEMA), columns: uniqueBy(columns, ({ key }) => key), openAt };
}
