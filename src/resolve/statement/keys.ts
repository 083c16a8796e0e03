// Primary and foreign keys, which a property graph takes its defaults from.
import { tableColumn } from '../../model/column';
import type { NamePart, TableName } from '../../model/table-name';
import type { ForeignKey, Identifier } from '../../syntax/ast';
import { settledName } from '../query/find-table';
import type { Resolution } from '../resolution';

/** Records the keys, and refers to whatever the foreign ones name. */
export function noteKeys(
  table: TableName,
  primaryKey: readonly Identifier[] | undefined,
  foreignKeys: readonly ForeignKey[],
  run: Resolution,
): void {
  if (primaryKey?.length) run.keys.push({ table, columns: primaryKey.map(partOf) });
  for (const { from, table: written, columns } of foreignKeys) {
    const other = settledName(written, run);
    if (!other) continue;
    run.referToTable(other, written, 'mention');
    for (const name of columns) run.referTo(tableColumn(other, name), name, 'constraint');
    if (from)
      run.keys.push({ table, columns: from.map(partOf), references: { table: other, columns: columns.map(partOf) } });
  }
}

export function partOf({ text, key }: NamePart): NamePart {
  return { text, key };
}
