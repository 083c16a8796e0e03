import { restsCarrying, tablesBehind } from '../graph/statement-facts';
import type { Table, TableWrite } from '../graph/table';
import { nameOf, type TableColumn } from '../model/column';
import type { TableName } from '../model/table-name';

/** A `*` over several tables of unknown columns may bring a column from any of them. */
export function possibleSources(table: Table, column: TableColumn): (TableWrite & { readonly name: TableName })[] {
  return table.writes.flatMap((written) => {
    const { write } = written;
    if (write.rests.length === 0 || table.valuesOf(nameOf(column)).some((value) => value.write === write)) return [];
    const names = restsCarrying(write, column.key).flatMap(tablesBehind);
    return names.filter(({ key }) => key !== table.key).map((name) => ({ ...written, name }));
  });
}
