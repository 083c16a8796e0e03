// Primary and foreign keys, which a property graph takes its defaults from.
import type { NamePart, TableName } from '../../model/table-name';
import type { ForeignKey, Identifier } from '../../syntax/ast';
import { settledName } from '../query/find-table';
import type { Resolution } from '../resolution';

export function noteKeys(
  table: TableName,
  primaryKey: readonly Identifier[] | undefined,
  foreignKeys: readonly ForeignKey[],
  run: Resolution,
): void {
  if (primaryKey?.length) run.keys.push({ table, columns: primaryKey.map(partOf) });
  for (const { from, table: written, columns } of foreignKeys) {
    const other = from && settledName(written, run);
    if (other)
      run.keys.push({ table, columns: from.map(partOf), references: { table: other, columns: columns.map(partOf) } });
  }
}

export function partOf({ text, key }: NamePart): NamePart {
  return { text, key };
}
