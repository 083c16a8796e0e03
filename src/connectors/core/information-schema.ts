// The standard COLUMNS and VIEWS, from a warehouse or from an export.
import type { TableEnd } from '../../model/evidence';
import type { SyncWorkspace } from '../../model/sync';
import { UserError } from '../../model/user-error';
import type { Collection } from './collection';
import { BadRow, type ExportedRow } from './exported-row';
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
  columns: [...COLUMN_FIELDS, 'full_data_type', 'deleted', 'is_hidden'],
  required: [...NAME, 'column_name'].map((column) => [column]),
};

export const VIEWS: ExportedTable = {
  name: 'views',
  columns: [...VIEW_FIELDS, 'deleted'],
  required: NAME.map((column) => [column]),
  requiredInHeader: [['view_definition']],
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
  const report = {
    miss(sentence: string): never {
      throw new UserError(`${sentence} No column list was kept, since any of them may lack a column.`);
    },
    warn: (sentence: string): void => collection.warn(sentence),
  };
  await collection.unlessUnreadable(
    addColumns(reading, (use) =>
      files.read(COLUMNS, report, (row) => {
        if (row.text('deleted') !== undefined || row.text('is_hidden') === 'YES') return;
        const ordinal_position = row.id('ordinal_position');
        if (Number.isNaN(Number(ordinal_position ?? 0))) throw new BadRow('its ordinal_position is not a number');
        const data_type = row.text('full_data_type') ?? row.text('data_type');
        use({ ...namesIn(row, [...NAME, 'column_name']), ordinal_position, data_type });
      }),
    ),
  );
  await collection.unlessUnreadable(
    files.read(VIEWS, collection, (row) => {
      if (row.text('deleted') === undefined)
        statements.addView({ table: tableOf(namesIn(row, NAME)), text: row.text('view_definition') });
    }),
  );
}

function namesIn(row: ExportedRow<string>, columns: readonly string[]): Row {
  const absent = columns.find((column) => row.name(column) === undefined);
  if (absent !== undefined) throw new BadRow(`it has no ${absent}`);
  return Object.fromEntries(columns.map((column) => [column, row.name(column)]));
}
