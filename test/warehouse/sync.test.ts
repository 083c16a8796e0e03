import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { evidencePath } from '../../src/model/evidence';
import type { Named } from '../../src/service/find-name';
import { systemTableQuery } from '../../src/service/system-table-query';
import { run, runJson } from '../cli/run';
import { startSync } from '../connectors/databricks/workspace-host';
import { folderWith } from '../host/temporary-folder';
import { CODE, DASHBOARD, day, event, recorded, statement, USER } from './account';
import { type Gateway, startGateway, type Statement } from './harness/gateway';
import { runsByEdge, storedSet, storedText } from './stored';
import { deny, fill, remove } from './system-tables';

const LOAD = 'dwh.silver.sales_order_line > dwh.gold.fct_order_line';

let gateway: Gateway;
let first: { root: string; stdout: string; stderr: string; statements: Statement[] };

beforeAll(async () => {
  gateway = await startGateway();
  gateway.rest['/api/2.0/lakeview/dashboards/01ef'] = { display_name: 'Sales' };
  await gateway.sql(
    'CREATE SCHEMA IF NOT EXISTS legacy',
    'CREATE TABLE IF NOT EXISTS legacy.orders (net INT, region STRING) USING json PARTITIONED BY (region)',
    'CREATE OR REPLACE VIEW legacy.net_orders AS SELECT net * 2 AS doubled FROM legacy.orders',
  );
  const root = mkdtempSync(join(tmpdir(), 'lineage-lens-'));
  for (const [path, text] of Object.entries(CODE)) writeFileSync(join(root, path), text);
  fill(recorded());
  gateway.statements = [];
  first = { root, ...(await sync(root)), statements: gateway.statements };
});

afterAll(() => {
  gateway?.close();
  if (first) rmSync(first.root, { recursive: true });
});

beforeEach(() => {
  fill(recorded());
  gateway.statements = [];
  gateway.substitute = (sql) => sql;
  gateway.refusal = () => undefined;
});

async function sync(root: string, ...args: string[]) {
  const result = await startSync(root, gateway.env, ...args).result;
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const syncedOnce = () => folderWith({ ...CODE, [evidencePath('databricks')]: storedText(first.root) });
const graphTable = (name: string, ...flags: string[]) =>
  runJson(first.root, 'graph', ...flags).tables.find((table) => table.name === name);
const isEdgeQuery = (sql: string) => sql.includes('by_runner');
const firstDaysRead = () =>
  gateway.statements.filter(({ sql }) => isEdgeQuery(sql)).map(({ parameters }) => parameters.from);

describe('a first sync', () => {
  test('reads everything, and prints nothing but its own lines', () => {
    expect(storedSet(first.root).lastSync).toMatchObject({ mode: 'live', complete: true, warnings: [] });
    expect(first.stdout).toMatch(/^Databricks lineage: read \d+ edges/);
    expect(first.stdout + first.stderr).not.toMatch(/Deprecation|"level"/);
    expect(gateway.otherPaths.filter((path) => /telemetry|feature-flags/.test(path))).toEqual([]);
  });

  test('finds three sources for amount_eur', () => {
    const amount = graphTable('dwh.gold.fct_order_line').columns.find(({ name }) => name === 'amount_eur');
    expect(amount.sources.map(({ table, column }) => `${table}.${column}`).sort()).toEqual([
      'dwh.silver.fx_rate.rate',
      'dwh.silver.sales_order_line.quantity',
      'dwh.silver.sales_order_line.unit_price',
    ]);
  });

  test('keeps a dashboard that has no target, by name', () => {
    expect(runsByEdge(storedSet(first.root))).toMatchObject({
      'dwh.silver.sales_order_line > dashboard:01ef': 2,
      'dwh.silver.sales_order_line.quantity > dashboard:01ef': 1,
    });
    expect(run(first.root, 'downstream', 'silver.sales_order_line').stdout).toContain('dashboard Sales');
  });

  test('counts events and not rows, and leaves out what is old, indirect or unwanted', () => {
    const runs = runsByEdge(storedSet(first.root));
    expect(runs[LOAD]).toBe(4);
    expect(Object.keys(runs).join()).not.toMatch(/ancient|discount|behind_view|hr\.people/);
    expect(storedSet(first.root)).toMatchObject({
      windows: [{ from: day(90), to: day(0) }],
      state: { retainedFrom: day(200) },
    });
  });

  test('tells a write to a path from a read, and knows a table by its location', () => {
    expect(runsByEdge(storedSet(first.root))).toMatchObject({
      'dwh.gold.fct_order_line > s3://lake/extract': 1,
      'dwh.silver.sales_order_line > ml.features.basket': 1,
    });
  });

  test('re-creating a table resets its inputs', () => {
    const current = ['dwh.silver.after', 'dwh.silver.if_missing', 'dwh.silver.made_from'];
    const typed = graphTable('dwh.gold.typed');
    expect(typed.sources.sort()).toEqual(current);
    expect(typed.columns).toMatchObject([{ name: 'a', sources: [{ table: 'dwh.silver.made_from' }] }]);
    expect(graphTable('dwh.gold.typed', '--history').sources).toContain('dwh.silver.before');
  });

  test('without statement types, inputs go stale by age, and only once there are newer ones', () => {
    expect(graphTable('dwh.gold.untyped').sources.sort()).toEqual(['dwh.silver.lately', 'dwh.silver.newest']);
    expect(graphTable('dwh.gold.untyped', '--history').sources).toContain('dwh.silver.long_ago');
    expect(graphTable('dwh.gold.quiet').sources).toEqual(['dwh.silver.long_ago']);
  });

  test('gives a bronze table its columns, and parses a view in another catalog', () => {
    const columns = graphTable('dwh.silver.sales_order_line').columns.map(({ name }) => name);
    expect(columns.slice(0, 3)).toEqual(['vbeln', 'posnr', 'netwr']);
    expect(runsByEdge(storedSet(first.root))).toHaveProperty([
      'dwh.gold.fct_order_line.amount_eur > bi.marts.large_orders.amount',
    ]);
  });

  test("parses hive_metastore's history and views", () => {
    const set = storedSet(first.root);
    expect(runsByEdge(set)).toMatchObject({
      'hive_metastore.legacy.orders > hive_metastore.legacy.totals': 2,
      'hive_metastore.legacy.orders.net > hive_metastore.legacy.net_orders.doubled': 0,
    });
    const { runs, by } = set.edges.find(({ basis }) => basis === 'history');
    expect(runs.lastDays).toEqual({ [day(3)]: 1, [day(2)]: 1 });
    expect(by).toMatchObject([{ type: 'job', id: '11' }]);
  });

  test('gives a table in hive_metastore its columns, each once', () => {
    expect(storedSet(first.root).tables.find(({ table }) => table.parts[2] === 'orders').columns).toEqual([
      { name: 'net', type: 'int' },
      { name: 'region', type: 'string' },
    ]);
  });

  test('names jobs and pipelines as they were last called, and stores no user or token', () => {
    expect(storedSet(first.root).names).toEqual({
      'dashboard:01ef': 'Sales',
      'job:11': '[dev] Nightly load',
      'job:12': 'Audit (deleted)',
      'pipeline:p-1': 'Orders',
    });
    expect(storedText(first.root)).not.toMatch(/\bada\b|dapi-/);
  });

  test('bounds every lineage query by event_date, and passes values as parameters', () => {
    const queries = first.statements.filter(({ sql }) => sql.includes('system.access.'));
    expect(queries.length).toBeGreaterThan(3);
    for (const { sql } of queries) {
      expect(sql.match(/WHERE event_date [^\n]*?:/g)).toHaveLength(sql.match(/system\.access\./g).length);
      expect(sql).not.toMatch(/dwh|\d{4}-\d\d|created_by|executed_by/);
    }
  });
});

describe('the queries that users run themselves', () => {
  test('the one that the editor copies finds both sides of a table, and the sources of a column', async () => {
    const name = { kind: 'table', parts: ['dwh', 'gold', 'fct_order_line'], text: 'dwh.gold.fct_order_line' };
    const ask = (column?: string) =>
      gateway.sql(systemTableQuery({ table: { name }, column: column && { name: column } } as Named));
    const rows = await ask();
    expect(rows.map((row) => row.target_path)).toContain('s3://lake/extract');
    expect(rows.filter((row) => row.entity_id === '11' && row.source_table_full_name.includes('line'))).toHaveLength(2);
    const sources = (await ask('Amount_EUR')).map((row) => `${row.source_column_name} ${row.runs}`);
    expect(sources.sort()).toEqual(['quantity 2', 'rate 2', 'unit_price 2']);
    expect(await ask("it's ${x} \\")).toEqual([]);
  });

  test("the manual's exports name no user, and sync to the runs that a live sync finds", async () => {
    const manual = readFileSync(new URL('../../docs/evidence.md', import.meta.url), 'utf8');
    const queries = manual.match(/^SELECT [^;]*FROM system\.[^;]*/gm);
    const files = {};
    for (const [index, table] of ['table_lineage', 'column_lineage', 'query_history'].entries()) {
      const rows = await gateway.sql(`SELECT to_json(struct(*)) AS line FROM (${queries[index]})`);
      files[`exports/${table}.jsonl`] = rows.map(({ line }) => line).join('\n');
    }
    expect(Object.values(files).join()).not.toContain(USER);
    const root = folderWith({ ...CODE, ...files });
    await sync(root, '--from', join(root, 'exports'));
    const ran = (folder: string) => Object.entries(runsByEdge(storedSet(folder))).filter(([, runs]) => runs);
    expect(ran(root)).toEqual(ran(first.root));
  });
});

describe('a later sync', () => {
  test('reads only the last days, takes in late rows, and counts no run twice', async () => {
    const root = syncedOnce();
    const rows = recorded();
    rows['access.table_lineage'].push(
      event('dwh.silver.sales_order_line', 'dwh.gold.fct_order_line', 2, { event_id: 'late' }),
      event('dwh.silver.sales_order_line', undefined, 0, DASHBOARD),
    );
    fill(rows);
    await sync(root);
    expect(firstDaysRead()).toEqual([day(3), day(3)]);
    expect(runsByEdge(storedSet(root))).toEqual({
      ...runsByEdge(storedSet(first.root)),
      [LOAD]: 5,
      'dwh.silver.sales_order_line > dashboard:01ef': 3,
    });
  });

  test('reads the whole window again for a new catalog', async () => {
    const root = syncedOnce();
    await sync(root, '--catalog', 'HR', '--catalog', "it's \\ :from");
    expect(firstDaysRead()).toEqual([day(90), day(90)]);
    expect(runsByEdge(storedSet(root))).toEqual({
      ...runsByEdge(storedSet(first.root)),
      'hr.people.staff > hr.people.pay': 1,
    });
  });

  /** Starts a sync, and returns once it has read the tables' lineage and Spark is busy with a query that has no end. */
  async function stuckSync(root: string) {
    const stuck = new Promise<void>((resolve) => {
      gateway.substitute = (sql) => {
        if (!isEdgeQuery(sql) || !sql.includes('column_lineage')) return sql;
        resolve();
        return 'SELECT max(hash(id)) FROM range(1000000000000000)';
      };
    });
    const running = startSync(root, gateway.env, '--catalog', 'hr');
    await stuck;
    for (let polls = 0; polls < 3; polls++) await once(gateway.calls, 'GetOperationStatus');
    return running;
  }

  test('that is cancelled stops its statement on the server, and loses nothing', async () => {
    const root = syncedOnce();
    const { child, result } = await stuckSync(root);
    const cancelled = once(gateway.calls, 'CancelOperation');
    child.kill('SIGINT');
    expect(await result).toMatchObject({ status: 2, stderr: expect.stringContaining('The sync was cancelled') });
    expect(await cancelled).toMatchObject([{ status: { statusCode: 0 } }]);
    expect(storedText(root)).toBe(storedText(first.root));
    // Spark has one core, so this would wait for ever behind the other.
    expect(await gateway.sql('SELECT count(*) AS n FROM range(3)')).toEqual([{ n: 3 }]);
  });

  test('that is killed loses nothing', async () => {
    const root = syncedOnce();
    const { child, result } = startSync(root, gateway.env, '--catalog', 'hr');
    await once(gateway.calls, 'FetchResults');
    child.kill('SIGKILL');
    await result;
    expect(storedText(root)).toBe(storedText(first.root));
  });
});

/** Has the token expire once the tables' lineage has been read. */
const expiry = () => (gateway.statements.some(({ sql }) => sql.includes('min(event_date)')) ? 401 : undefined);

test('code that names no catalog is told which one to set, and no window is stored for it', async () => {
  const root = folderWith({ 'silver.sql': CODE['silver.sql'] });
  gateway.refusal = expiry;
  const { stdout, stderr } = await sync(root);
  expect(stderr).toContain('defaultCatalog: dwh');
  expect(stdout).toContain('Databricks lineage: stored nothing');
});

describe('an account that withholds something', () => {
  test('is waited for while its warehouse starts, and what was read is kept when the token expires', async () => {
    const root = folderWith(CODE);
    const starting = [503, 503];
    gateway.refusal = () => starting.pop() ?? expiry();
    const { stderr } = await sync(root);
    expect(stderr).toMatch(/Waiting for the SQL warehouse to start[^]*may have expired\. Make a new token/);
    const set = storedSet(root);
    expect(set.lastSync.complete).toBe(false);
    expect(set.lastSync.warnings.filter((warning) => warning.includes('token'))).toHaveLength(1);
    expect(runsByEdge(set)[LOAD]).toBe(4);
    expect(set.state.columnLineage).toBeUndefined();
  });

  test('gives the cure for a missing grant and a missing schema, and is used for the rest', async () => {
    const root = folderWith(CODE);
    deny('access.column_lineage');
    deny('query.history');
    remove('lakeflow.jobs');
    const { stderr } = await sync(root);
    expect(stderr).toMatch(/may not read system\.access\.column_lineage.*USE SCHEMA and SELECT on system\.access/);
    expect(stderr).toMatch(/may not read system\.query\.history, so freshness goes by age/);
    expect(stderr).toMatch(/system\.lakeflow\.jobs was not found.*enable system\.lakeflow/);
    const set = storedSet(root);
    expect(set.lastSync.complete).toBe(false);
    expect(runsByEdge(set)[LOAD]).toBe(4);
    const { tableLineage, columnLineage, writes } = set.state;
    expect([tableLineage, columnLineage, writes]).toEqual([`${day(90)}/${day(0)}`, undefined, undefined]);
    expect(storedText(root)).not.toContain(USER);
    expect(runJson(root, 'graph').tables.find(({ name }) => name === 'dwh.gold.typed').sources).toHaveLength(4);
  });

  test('gives the cure for redacted text, and does without the newer columns', async () => {
    const root = folderWith(CODE);
    const history = [statement('replace', 'REPLACE', '<Redacted>', 8)];
    fill({ ...recorded(), 'query.history': history }, ['direct_access', 'event_id', 'query_source']);
    const { stderr } = await sync(root, '--days', '300');
    expect(stderr).toMatch(/redacted or empty.*databricks_pii_access/);
    const set = storedSet(root);
    expect(set.lastSync.warnings).toHaveLength(1);
    expect(set.windows).toEqual([{ from: day(200), to: day(0) }]);
    expect(runsByEdge(set)).toHaveProperty([LOAD]);
    expect(set.tables.find(({ table }) => table.parts[2] === 'typed').recreatedAt).toContain(day(8));
  });
});
