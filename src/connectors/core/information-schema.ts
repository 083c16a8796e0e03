// The standard COLUMNS and VIEWS, from a warehouse or from an export.
import type { TableEnd } from '../../model/evidence';
import type { SyncWorkspace } from '../../model/sync';
import { isUserError, UserError } from '../../model/user-error';
import type { Collection } from './collection';
import { BadRow } from './exported-row';
import type { ExportedRows, ExportedTable } from './exported-rows';
import type { Statements } from './statements';

/** By column names in lower case. NULL is undefined. */
export type Row = Readonly<Partial<Record<string, string>>>;

export interface SchemaReading {
  readonly collection: Collection;
  readonly statements: Statements;
  readonly workspace: SyncWorkspace;
}

const NAME = ['table_catalog', 'table_schema', 'table_name'];
export const COLUMN_FIELDS = [...NAME, 'column_name', 'ordinal_position', 'data_type'];
export const VIEW_FIELDS = [...NAME, 'view_definition'];

export const COLUMNS: ExportedTable = {
  name: 'columns',
  columns: [...COLUMN_FIELDS, 'deleted', 'is_hidden'],
  required: [...NAME, 'column_name'].map((column) => [column]),
};

export const VIEWS: ExportedTable = {
  name: 'views',
  columns: [...VIEW_FIELDS, 'deleted'],
  required: VIEW_FIELDS.map((column) => [column]),
};

export function tableOf(row: Row): TableEnd {
  return { kind: 'table', parts: NAME.map((column) => row[column] ?? '') };
}

/** A list that lacks a column would make the code look wrong, so a failure costs all that `read` gave. */
export async function addColumns(
  { statements, workspace }: SchemaReading,
  read: (use: (row: Row) => void) => Promise<void>,
): Promise<void> {
  try {
    await read((row) => {
      const table = tableOf(row);
      const { column_name: name, ordinal_position: position = 0, data_type: type } = row;
      if (name !== undefined && workspace.wants(table)) statements.addColumn(table, Number(position), { name, type });
    });
    statements.noteColumns();
  } finally {
    statements.discardColumns();
  }
}

/** Lineage is worth having without these, so a file that cannot be read is only reported. */
export async function readExportedSchema(files: ExportedRows, reading: SchemaReading): Promise<void> {
  const { collection, statements } = reading;
  const report = (error: unknown): void => {
    if (!isUserError(error)) throw error;
    collection.miss(error.message);
  };
  const read = (table: ExportedTable, miss: Collection['miss'], use: (row: Row) => void): Promise<void> =>
    files.read(table, { miss, warn: (sentence) => collection.warn(sentence) }, (row) => {
      for (const column of NAME) row.need(column);
      const cells: Row = Object.fromEntries(table.columns.map((column) => [column, row.text(column)]));
      if (cells.deleted === undefined && cells.is_hidden !== 'YES') use(cells);
    });
  const giveUp = (sentence: string): never => {
    throw new UserError(`${sentence} No column list was kept, since any of them may lack a column.`);
  };
  await addColumns(reading, (use) =>
    read(COLUMNS, giveUp, (row) => {
      if (row.column_name === undefined) throw new BadRow('it has no column_name');
      if (Number.isNaN(Number(row.ordinal_position ?? 0))) throw new BadRow('its ordinal_position is not a number');
      use(row);
    }),
  ).catch(report);
  await read(
    VIEWS,
    (sentence) => collection.miss(sentence),
    (row) => statements.addView({ table: tableOf(row), text: row.view_definition }),
  ).catch(report);
}
