import { NO_KEYS, NOTHING, type TableColumn } from './column';

/** What is known of a table's columns. Unknown never means absent. */
export interface Schema {
  readonly columns: readonly TableColumn[];
  /** Undefined when every column is listed. Otherwise, how many of the first columns have a certain position. */
  readonly openAt: number | undefined;
  /** Keys that an open schema is known not to hold. */
  readonly absent: ReadonlySet<string>;
  /** Keys of the generated and identity columns, which a write may leave out. */
  readonly computed: ReadonlySet<string>;
}

export const UNKNOWN_SCHEMA: Schema = { columns: NOTHING, openAt: 0, absent: NO_KEYS, computed: NO_KEYS };

export function schemaState(schema: Schema): 'known' | 'partial' | 'unknown' {
  if (schema.openAt === undefined) return 'known';
  return schema.columns.length > 0 ? 'partial' : 'unknown';
}

export function sameSchema(a: Schema, b: Schema): boolean {
  if (a === b) return true;
  return (
    a.openAt === b.openAt &&
    sameKeys(a.absent, b.absent) &&
    sameKeys(a.computed, b.computed) &&
    sameColumns(a.columns, b.columns)
  );
}

export function sameColumns(a: readonly TableColumn[], b: readonly TableColumn[]): boolean {
  return a.length === b.length && a.every((column, index) => sameColumn(column, b[index] as TableColumn));
}

function sameColumn(a: TableColumn, b: TableColumn): boolean {
  return a.key === b.key && a.name === b.name && a.type?.text === b.type?.text && a.table.text === b.table.text;
}

export function sameKeys(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return a === b || (a.size === b.size && [...a].every((key) => b.has(key)));
}
