// hive_metastore has no information_schema, so each of its tables and views is asked about.
import type { TableEnd } from '../../../model/evidence';
import { HIVE } from '../lineage-rows';
import type { Reading } from './reading';
import { usesHive } from './scope';
import { quoted, type Row } from './warehouse';

/** Of each schema that the workspace uses, or of all schemas if the catalog is chosen. */
export async function readHiveDefinitions(reading: Reading): Promise<void> {
  const { scope } = reading;
  // SHOW VIEWS takes only a schema of the current catalog.
  if (!usesHive(scope) || !(await show(reading, HIVE, `SET CATALOG ${HIVE}`))) return;
  const isWanted = (name: string): boolean => scope.catalogs.includes(HIVE) || namedIn(reading, name).length > 0;
  const schemas = ((await show(reading, HIVE, 'SHOW SCHEMAS')) ?? []).map(onlyValue).filter(isWanted);
  for (const schema of schemas) await readColumns(reading, schema);
  for (const schema of schemas) await readViews(reading, schema);
}

function namedIn({ scope }: Reading, schema: string): string[] {
  return scope.tables.filter((table) => table.catalog === HIVE && table.schema === schema).map(({ name }) => name);
}

/** Each table takes a query, so only those that the workspace names are asked about. */
async function readColumns(reading: Reading, schema: string): Promise<void> {
  const named = new Set(namedIn(reading, schema));
  if (named.size === 0) return;
  reading.sync.progress(`Reading the columns of ${HIVE}.${schema}`);
  const tables = await show(reading, `${HIVE}.${schema}`, `SHOW TABLES IN ${quoted(schema)}`);
  for (const { tableName = '' } of tables ?? []) {
    if (!named.has(tableName.toLowerCase())) continue;
    const sql = `DESCRIBE TABLE ${quoted(schema)}.${quoted(tableName)}`;
    const described = await show(reading, `${HIVE}.${schema}.${tableName}`, sql);
    for (const [position, { col_name: name, data_type: type }] of (described ?? []).entries()) {
      // A row with no type heads the partitioning or the clustering, which repeats columns.
      if (!name || !type) break;
      reading.rows.statements.addColumn(inHive(schema, tableName), position, { name, type });
    }
  }
}

async function readViews(reading: Reading, schema: string): Promise<void> {
  reading.sync.progress(`Reading the views of ${HIVE}.${schema}`);
  const views = await show(reading, `${HIVE}.${schema}`, `SHOW VIEWS IN ${quoted(schema)}`);
  for (const { viewName = '' } of views ?? []) {
    const sql = `SHOW CREATE TABLE ${quoted(schema)}.${quoted(viewName)}`;
    for (const row of (await show(reading, `${HIVE}.${schema}.${viewName}`, sql)) ?? [])
      reading.rows.statements.addView({ table: inHive(schema, viewName), text: onlyValue(row) });
  }
}

function inHive(schema: string, name: string): TableEnd {
  return { kind: 'table', parts: [HIVE, schema, name] };
}

/** All the rows, or none. */
function show(reading: Reading, relation: string, sql: string): Promise<Row[] | undefined> {
  const loss = 'column lists or view definitions are missing';
  return reading.attempt({ relation, loss, cure: 'Ask its owner for USAGE and READ_METADATA on it.' }, async () => {
    const shown: Row[] = [];
    for await (const row of reading.warehouse.rows({ sql })) shown.push(row);
    return shown;
  });
}

/** Its column's name differs between versions. */
function onlyValue(row: Row): string {
  return Object.values(row)[0] ?? '';
}
