// Reads saved results of pg_views, pg_matviews and a list of columns, or information_schema's like of them.
import type { Collection } from '../core/collection';
import type { Sync } from '../core/connector';
import { type DatabaseTable, type Dictionary, tableIn } from '../core/database/dictionary';
import { BadRow, type ExportedRow } from '../core/exported-row';
import { ExportedRows, type ExportedTable } from '../core/exported-rows';
import type { Place } from './catalog';

const SCHEMA = ['schemaname', 'table_schema'];
const NAME = ['viewname', 'matviewname', 'table_name'];
const TEXT = ['definition', 'view_definition'];

const VIEWS = ['views', 'matviews'].map((name): ExportedTable => ({
  name,
  columns: ['table_catalog', ...SCHEMA, ...NAME, ...TEXT],
  required: [SCHEMA, NAME],
  requiredInHeader: [TEXT],
}));

const COLUMNS: ExportedTable = {
  name: 'columns',
  columns: ['table_catalog', ...SCHEMA, 'table_name', 'column_name', 'ordinal_position', 'data_type'],
  required: [SCHEMA, ['table_name'], ['column_name']],
};

export async function readExport(
  sync: Sync,
  from: string,
  collection: Collection,
  dictionary: Dictionary,
): Promise<Place> {
  const files = new ExportedRows(from, [...VIEWS, COLUMNS], sync);
  let catalog: string | undefined;
  const tableOf = (row: ExportedRow<string>): DatabaseTable => {
    catalog ??= row.text('table_catalog');
    return tableIn(nameIn(row, SCHEMA), nameIn(row, NAME));
  };

  await files.read(COLUMNS, collection, (row) => {
    const position = Number(row.id('ordinal_position') ?? 0);
    if (Number.isNaN(position)) throw new BadRow('its ordinal_position is not a number');
    dictionary.addColumn(tableOf(row), position, { name: nameIn(row, ['column_name']), type: row.text('data_type') });
  });
  if (!collection.isComplete) {
    dictionary.discardColumns();
    collection.miss('No column list was kept, since any of them may lack a column.');
  }
  for (const views of VIEWS)
    await files.read(views, collection, (row) => {
      const text = TEXT.map((column) => row.text(column)).find(Boolean);
      dictionary.addView({ table: tableOf(row), text, schema: 'public' });
    });
  return { catalog, searchPath: ['public'] };
}

function nameIn(row: ExportedRow<string>, columns: readonly string[]): string {
  const name = columns.map((column) => row.verbatim(column)).find(Boolean);
  if (name === undefined) throw new BadRow(`it has no ${columns.join(' or ')}`);
  return name;
}
