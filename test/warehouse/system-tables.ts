// Databricks' system tables as files, which Spark reads through its `system` catalog.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import type { Gateway } from './harness/gateway';

const text = (...names: string[]) => names.map((name) => `${name} STRING`);
const END = ['table_full_name', 'table_catalog', 'table_schema', 'table_name', 'path', 'type'];
const LINEAGE = [
  ...text('workspace_id', 'entity_type', 'entity_id', 'entity_run_id', 'created_by', 'event_id', 'statement_id'),
  ...['source', 'target'].flatMap((side) => text(...END.map((column) => `${side}_${column}`))),
  ...['event_time TIMESTAMP', 'event_date DATE', 'direct_access BOOLEAN'],
];
const TABLE = text('table_catalog', 'table_schema', 'table_name');
const changes = (key: string) => [
  ...text('workspace_id', key, 'name'),
  'change_time TIMESTAMP',
  'delete_time TIMESTAMP',
];

const COLUMNS = {
  'access.table_lineage': LINEAGE,
  'access.column_lineage': [...LINEAGE, ...text('source_column_name', 'target_column_name')],
  'query.history': [
    ...text('workspace_id', 'statement_id', 'execution_status', 'statement_type', 'statement_text', 'executed_by'),
    'start_time TIMESTAMP',
    'query_source STRUCT<job_info: STRUCT<job_id: STRING>, dashboard_id: STRING, notebook_id: STRING>',
  ],
  'information_schema.columns': [...TABLE, ...text('column_name', 'full_data_type'), 'ordinal_position INT'],
  'information_schema.views': [...TABLE, ...text('view_definition')],
  'lakeflow.jobs': changes('job_id'),
  'lakeflow.pipelines': changes('pipeline_id'),
};

export type SystemTable = keyof typeof COLUMNS;
export type SystemRows = Partial<Record<SystemTable, object[]>>;

const folderOf = (table: string) => join(inject('spark').systemCatalog, table);
const nameOf = (column: string) => column.split(' ')[0];

/** Replaces every table. `without` names columns that an older account lacks. */
export function fill(rows: SystemRows, without: string[] = []) {
  for (const [table, columns] of Object.entries(COLUMNS)) {
    remove(table as SystemTable);
    mkdirSync(folderOf(table));
    writeFileSync(join(folderOf(table), 'columns'), columns.filter((one) => !without.includes(nameOf(one))).join());
    writeFileSync(join(folderOf(table), 'rows.json'), (rows[table] ?? []).map((row) => JSON.stringify(row)).join('\n'));
  }
}

/** Has Spark make `count` rows. The expressions may use `id`, and the other columns are NULL. */
export async function generate(gateway: Gateway, table: SystemTable, count: number, values: Record<string, string>) {
  const columns = COLUMNS[table].map(
    (column) => `CAST(${values[nameOf(column)] ?? 'NULL'} AS ${column.split(' ')[1]}) AS ${nameOf(column)}`,
  );
  const folder = join(folderOf(table), 'parquet');
  await gateway.sql(
    `INSERT OVERWRITE DIRECTORY '${folder}' USING parquet SELECT ${columns.join()} FROM range(${count})`,
  );
}

export function deny(table: SystemTable) {
  writeFileSync(join(folderOf(table), 'denied'), '');
}

export function remove(table: SystemTable) {
  rmSync(folderOf(table), { recursive: true, force: true });
}
