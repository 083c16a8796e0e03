// A small Databricks account: the code of a shop's warehouse, and what the platform recorded of it.
import { addDays } from '../../src/model/evidence';
import type { SystemRows } from './system-tables';

export const USER = 'ada@example.com';

export const CODE = {
  'lineage-lens.yml': 'defaultCatalog: dwh\n',
  // Its amount_eur can be known only from what was recorded.
  'report.sql': 'CREATE VIEW gold.revenue AS SELECT sum(amount_eur) AS total FROM gold.fct_order_line;',
  'silver.sql': 'CREATE TABLE silver.sales_order_line AS SELECT * FROM bronze.vbap;',
  'checks.sql': ['gold.typed', 'gold.untyped', 'gold.quiet', 'hive_metastore.legacy.orders']
    .map((table) => `SELECT count(*) FROM ${table};`)
    .join('\n'),
};

const TODAY = new Date().toISOString().slice(0, 10);
export const day = (ago: number) => addDays(TODAY, -ago);
/** Late enough to be the next day in Spark's zone. */
const time = (ago: number, second = 0) => `${day(ago)}T20:00:0${second}.000Z`;

const JOB = { entity_type: 'JOB', entity_id: '11' };
export const DASHBOARD = { entity_type: 'DASHBOARD_V3', entity_id: '01ef' };

function end(side: string, name: string | undefined) {
  if (name === undefined) return {};
  if (name.includes('://')) return { [`${side}_path`]: name, [`${side}_type`]: 'PATH' };
  const [catalog, schema, table, column] = name.split('.');
  return {
    [`${side}_table_full_name`]: `${catalog}.${schema}.${table}`,
    [`${side}_table_catalog`]: catalog,
    [`${side}_table_schema`]: schema,
    [`${side}_table_name`]: table,
    [`${side}_column_name`]: column,
    [`${side}_type`]: 'TABLE',
  };
}

export function event(source: string, target: string | undefined, ago: number, more: object = {}) {
  const when = { event_time: time(ago, 2), event_date: day(ago), event_id: `${target} ${ago}` };
  return { workspace_id: '1', created_by: USER, ...end('source', source), ...end('target', target), ...when, ...more };
}

export function statement(id: string, type: string, text: string, ago: number, more: object = {}) {
  const run = { workspace_id: '1', execution_status: 'FINISHED', executed_by: USER, start_time: time(ago) };
  return { ...run, statement_id: id, statement_type: type, statement_text: text, ...more };
}

const LINES = 'dwh.silver.sales_order_line';
const FACT = 'dwh.gold.fct_order_line';
const table = (name: string) => {
  const [table_catalog, table_schema, table_name] = name.split('.');
  return { table_catalog, table_schema, table_name };
};
const hiveLoad =
  'INSERT INTO hive_metastore.legacy.totals (net) SELECT sum(net) AS net FROM hive_metastore.legacy.orders';

export function recorded() {
  return {
    'access.table_lineage': [
      ...[1, 2, 10].flatMap((ago) => [event(LINES, FACT, ago, JOB), event('dwh.silver.fx_rate', FACT, ago, JOB)]),
      // A second row of one event, a second job, a source behind a view, and an event from before the window.
      event(LINES, FACT, 1, JOB),
      event(LINES, FACT, 2, { entity_type: 'PIPELINE', entity_id: 'p-1', event_id: 'update' }),
      event('dwh.bronze.behind_view', FACT, 1, { direct_access: false }),
      event('dwh.silver.ancient', FACT, 200),

      ...[1, 5].map((ago) => event(LINES, undefined, ago, DASHBOARD)),
      event(LINES, undefined, 3, { entity_type: 'JOB', entity_id: '12' }),
      event(FACT, 's3://lake/extract', 1, JOB),
      event('s3://lake/lines', 'ml.features.basket', 1),
      event('dwh.bronze.vbap', LINES, 1, { target_path: 's3://lake/lines' }),
      event('hr.people.staff', 'hr.people.pay', 1),

      event('dwh.silver.before', 'dwh.gold.typed', 9, { statement_id: 'insert-1' }),
      event('dwh.silver.made_from', 'dwh.gold.typed', 8, { statement_id: 'replace' }),
      event('dwh.silver.after', 'dwh.gold.typed', 7, { statement_id: 'insert-2' }),
      event('dwh.silver.if_missing', 'dwh.gold.typed', 6, { statement_id: 'create-if' }),

      event('dwh.silver.long_ago', 'dwh.gold.untyped', 60),
      event('dwh.silver.lately', 'dwh.gold.untyped', 20),
      event('dwh.silver.newest', 'dwh.gold.untyped', 4),
      event('dwh.silver.long_ago', 'dwh.gold.quiet', 80),
    ],
    'access.column_lineage': [
      ...[`${LINES}.quantity`, `${LINES}.unit_price`, 'dwh.silver.fx_rate.rate'].flatMap((source) =>
        [1, 2].map((ago) => event(source, `${FACT}.amount_eur`, ago, JOB)),
      ),
      event(`${LINES}.discount`, `${FACT}.amount_eur`, 200, JOB),
      event(`${LINES}.quantity`, undefined, 1, DASHBOARD),
      // Recorded a moment before the same statement's row in the other table.
      event('dwh.silver.made_from.a', 'dwh.gold.typed.a', 8, { statement_id: 'replace', event_time: time(8, 1) }),
    ],
    'query.history': [
      statement('insert-1', 'INSERT', 'INSERT INTO gold.typed SELECT a FROM silver.before', 9),
      statement('replace', 'CREATE', `/* ${'about '.repeat(99)} */\nCREATE OR REPLACE TABLE gold.typed AS SELECT …`, 8),
      statement('insert-2', 'MERGE', 'MERGE INTO gold.typed USING silver.after …', 7),
      statement('create-if', 'CREATE', '-- if needed\nCREATE TABLE\n  IF NOT EXISTS gold.typed AS SELECT …', 6),
      ...[2, 3].map((ago) =>
        statement(`hive-${ago}`, 'INSERT', hiveLoad, ago, { query_source: { job_info: { job_id: '11' } } }),
      ),
      statement('hive-failed', 'INSERT', hiveLoad, 2, { execution_status: 'FAILED' }),
    ],
    'information_schema.columns': ['vbeln', 'posnr', 'netwr']
      .map((column_name, index) => ({
        ...table('dwh.bronze.vbap'),
        column_name,
        ordinal_position: index,
        full_data_type: 'string',
      }))
      .reverse(),
    'information_schema.views': [
      {
        ...table('bi.marts.large_orders'),
        view_definition: `SELECT amount_eur AS amount FROM ${FACT} WHERE amount_eur > 9`,
      },
    ],
    'lakeflow.jobs': [
      { workspace_id: '1', job_id: '11', name: 'Old name', change_time: time(50) },
      { workspace_id: '1', job_id: '11', name: '[dev ada] Nightly load', change_time: time(40) },
      { workspace_id: '2', job_id: '11', name: 'Of another workspace', change_time: time(30) },
      { workspace_id: '1', job_id: '12', name: 'Audit', change_time: time(40) },
      { workspace_id: '1', job_id: '12', name: 'Audit', change_time: time(2), delete_time: time(2) },
    ],
    'lakeflow.pipelines': [{ workspace_id: '1', pipeline_id: 'p-1', name: 'Orders', change_time: time(40) }],
  } satisfies SystemRows;
}
