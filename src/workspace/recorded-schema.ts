import { uniqueBy } from '../model/collections';
import { NO_KEYS, tableColumn } from '../model/column';
import type { RecordedColumn } from '../model/evidence';
import type { Schema } from '../model/schema';
import type { TableName } from '../model/table-name';
import { parseColumnTypes } from '../syntax/parse';
import { DEFAULT_DIALECT } from '../syntax/dialects';

/**
 * Fills in what the code leaves unknown of a table's columns. The code is ahead of the warehouse, so a table that the
 * code makes or alters stays open to more columns.
 */
export function withRecordedColumns(
  name: TableName,
  schema: Schema,
  recorded: readonly RecordedColumn[],
  isOurs: boolean,
): Schema {
  if (schema.openAt === undefined) return schema;
  const stated = new Map(schema.columns.map((column) => [column.key, column]));
  const listed = recorded.flatMap(({ name: text, type }) => {
    const key = text.toLowerCase();
    if (schema.absent.has(key)) return [];
    const own = stated.get(key);
    return own?.type
      ? own
      : tableColumn(
          name,
          { text: own?.name ?? text, key },
          type === undefined ? undefined : parseColumnTypes(type, DEFAULT_DIALECT),
        );
  });
  const placed = uniqueBy([...schema.columns.slice(0, schema.openAt), ...listed], ({ key }) => key);
  const columns = uniqueBy([...placed, ...schema.columns], ({ key }) => key);
  return isOurs
    ? { ...schema, columns, openAt: placed.length }
    : { ...schema, columns, openAt: undefined, absent: NO_KEYS };
}
