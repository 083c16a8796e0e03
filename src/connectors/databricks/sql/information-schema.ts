// Column lists and view definitions in Unity Catalog.
import { tableOf } from '../../core/information-schema';
import { readableText } from '../statement-effect';
import type { Part } from './failure';
import type { Reading } from './reading';
import { inScope, jsonList, mentions } from './scope';

const COLUMNS: Part = { relation: 'system.information_schema.columns', loss: 'column lists are missing' };
const VIEWS: Part = { relation: 'system.information_schema.views', loss: 'view definitions are missing' };
const TABLE = 'table_catalog, table_schema, table_name';
const IS_USERS = "table_schema <> 'information_schema'";

interface ListedColumn {
  readonly column_name: string;
  readonly ordinal_position: number;
  readonly full_data_type?: string;
}

/** A table's columns are passed on only once all have come, since part of a list would be taken for the whole. */
export async function readColumns(reading: Reading): Promise<void> {
  const sql = `
SELECT ${TABLE}, to_json(collect_list(struct(column_name, ordinal_position, full_data_type))) AS list
FROM ${COLUMNS.relation}
WHERE ${inScope('table')} AND ${IS_USERS}
GROUP BY ${TABLE}`;
  await reading.read(COLUMNS, reading.warehouse.rows({ sql, parameters: reading.scope.parameters }), (row) => {
    const table = tableOf(row);
    if (!reading.sync.workspace.wants(table)) return;
    for (const { column_name, ordinal_position, full_data_type } of JSON.parse(row.list ?? '[]') as ListedColumn[])
      reading.rows.statements.addColumn(table, ordinal_position, { name: column_name, type: full_data_type });
  });
}

/** A view elsewhere can read a wanted table only by naming its schema or its catalog. */
export async function readViews(reading: Reading): Promise<void> {
  const { scope, warehouse, rows } = reading;
  const sql = `
SELECT ${TABLE}, view_definition
FROM ${VIEWS.relation}
WHERE (${inScope('table')} OR ${mentions('view_definition')}) AND ${IS_USERS}`;
  const words = jsonList([...scope.catalogs, ...scope.tables.map(({ schema }) => schema)]);
  await reading.read(VIEWS, warehouse.rows({ sql, parameters: { ...scope.parameters, words } }), (row) =>
    rows.statements.addView({ table: tableOf(row), text: readableText(row.view_definition) }),
  );
}
