import type { Feed } from '../graph/statement-facts';
import type { Table } from '../graph/table';
import { nameOf, type TableColumn } from '../model/column';

/** The column that now holds what a load writes, even after a rename. Undefined if the table has no such column. */
export function filledColumn(table: Table, written: Feed['column']): TableColumn | undefined {
  const isRenamedFrom = (column: TableColumn): boolean =>
    table
      .valuesOf(nameOf(column))
      .some(({ value, write }) => value === written.value && !write.columns.some(({ key }) => key === column.key));
  return (
    table.column({ text: written.name, key: written.key }) ?? [...table.statedColumns.values()].find(isRenamedFrom)
  );
}
