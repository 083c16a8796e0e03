import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EXAMPLE, freshExample, run } from '../run';
import { csv, edgesIn, HEADER, jsonl, STORE, stored, storedText, SYNC, synced } from './fixture';

const LOAD = { source_table_full_name: 'prod.silver.sale', target_table_full_name: 'prod.gold.fact' };
const AT = { event_time: '2020-03-14T06:00:00Z' };
const READ = { source_table_full_name: 'prod.gold.fact', ...AT };

describe('lineage rows', () => {
  test('count distinct events, however old, and keep no user name', () => {
    const rows = ['a', 'a', 'b'].map((event_id) => ({ ...LOAD, ...AT, event_id, created_by: 'someone@example.com' }));
    const columns = rows.map((row) => ({ ...row, source_column_name: 'amount', target_column_name: 'total' }));
    const { root } = synced({ 'table_lineage.jsonl': jsonl(...rows), 'column_lineage.jsonl': jsonl(...columns) });
    expect(edgesIn(root)).toEqual([
      'prod.silver.sale > prod.gold.fact ×2',
      'prod.silver.sale.amount > prod.gold.fact.total ×2',
    ]);
    expect(stored(root).windows).toEqual([{ from: '2020-03-14', to: '2020-03-14' }]);
    expect(storedText(root)).not.toContain('someone');
  });

  test('of one event are one run, whatever ran it', () => {
    const rows = ['JOB', 'NOTEBOOK'].map((entity_type) => ({
      ...LOAD,
      ...AT,
      event_id: 'a',
      entity_type,
      entity_id: '1',
    }));
    const { edges } = stored(synced({ 'table_lineage.jsonl': jsonl(...rows) }).root);
    expect(edges).toMatchObject([{ runs: { count: 1 }, by: [{ type: 'job' }, { type: 'notebook' }] }]);
  });

  test('with no target are consumers, named as they were last', () => {
    const { root } = synced({
      'table_lineage.jsonl': jsonl({ ...READ, entity_type: 'JOB', entity_id: 7 }, READ),
      'jobs.csv': csv('job_id,name,change_time', '7,new,2020-02-02', '7,old,2020-01-01', '8,other,2020-01-01'),
    });
    expect(edgesIn(root)).toEqual(['prod.gold.fact > client ×1', 'prod.gold.fact > job 7 ×1']);
    expect(stored(root).names).toEqual({ 'job:7': 'new' });
  });

  test("tell a write by path from a read, and know a table's location", () => {
    const { root } = synced({
      'table_lineage.jsonl': jsonl(
        { ...READ, target_type: 'PATH', target_path: 's3://b/out' },
        { source_path: 's3://b/fact/', target_table_full_name: 'prod.x.copy', ...AT },
        { ...LOAD, ...AT, target_path: 's3://b/fact' },
      ),
    });
    expect(edgesIn(root)).toEqual([
      'prod.silver.sale > prod.gold.fact ×1',
      'prod.gold.fact > prod.x.copy ×1',
      'prod.gold.fact > s3://b/out ×1',
    ]);
  });

  test('add no shortcut past a view', () => {
    const rows = jsonl({ ...READ, direct_access: false }, { ...LOAD, ...AT, direct_access: null });
    expect(edgesIn(synced({ 'table_lineage.jsonl': rows }).root)).toEqual(['prod.silver.sale > prod.gold.fact ×1']);
  });

  test('of columns alone give the edge between their tables', () => {
    const rows = ['a', 'b'].map((name) => ({ ...LOAD, ...AT, source_column_name: name, target_column_name: name }));
    expect(edgesIn(synced({ 'column_lineage.jsonl': jsonl(...rows) }).root)).toContain(
      'prod.silver.sale > prod.gold.fact ×1',
    );
  });
});

describe('freshness', () => {
  test.each([
    ['REPLACE', 'CREATE OR REPLACE TABLE gold.fact AS SELECT 1', 'FINISHED', 're-created'],
    ['CREATE', '<REDACTED>', 'FINISHED', 're-created'],
    ['CREATE', '/* nightly */ create table if not exists gold.fact AS SELECT 1', 'FINISHED', undefined],
    ['REPLACE', 'CREATE OR REPLACE TABLE gold.fact AS SELECT 1', 'FAILED', undefined],
    ['MERGE', '<REDACTED>', 'FINISHED', undefined],
    ['OTHER', '<REDACTED>', 'FINISHED', 'got new lineage'],
  ])('after a %s, %s, %s: %s', (statement_type, statement_text, execution_status, reason) => {
    const { root } = synced({
      'table_lineage.jsonl': jsonl(
        { ...LOAD, source_table_full_name: 'prod.silver.old', event_time: '2020-01-01' },
        { ...LOAD, event_time: '2020-03-14 06:00:02', statement_id: 's' },
        { ...LOAD, source_table_full_name: 'prod.silver.rate', ...AT, statement_id: 's' },
      ),
      'query_history.jsonl': jsonl({ statement_id: 's', statement_type, statement_text, execution_status }),
    });
    const stale = run(root, 'upstream', 'gold.fact', '--history').lines.filter((line) => line.includes('stale,'));
    expect(stale).toEqual(reason ? [expect.stringMatching(`silver.old.*${reason}`)] : []);
  });
});

test('hive_metastore statements are parsed, with the exported columns', () => {
  const history = {
    statement_id: 's',
    statement_text: 'CREATE OR REPLACE TABLE prod.gold.fact AS\nSELECT * FROM hive_metastore.old.sale',
    start_time: '2020-03-14 05:59:00',
  };
  const { root, stderr } = synced(
    {
      'query_history.jsonl': jsonl(history, history, { statement_text: '<REDACTED>' }),
      'table_lineage.jsonl': jsonl({ ...LOAD, ...AT, statement_id: 's' }),
      'columns.csv': csv('table_catalog,table_schema,table_name,column_name', 'hive_metastore,old,sale,total'),
    },
    { 'query.sql': 'SELECT 1 FROM hive_metastore.old.sale' },
  );
  expect(edgesIn(root)).toContain('hive_metastore.old.sale.total > prod.gold.fact.total ×1');
  expect(run(root, 'upstream', 'gold.fact').stdout).toContain('hive_metastore.old.sale');
  expect(stderr).toContain('databricks_pii_access');
});

test("a view's definition gives its edges, under the view's own column names", () => {
  const { root } = synced({
    'views.csv': csv('table_catalog,table_schema,table_name,view_definition', 'prod,gold,fact,"SELECT a\nFROM t"'),
    'columns.csv': csv('table_catalog,table_schema,table_name,column_name', 'prod,gold,fact,total'),
  });
  expect(edgesIn(root)).toEqual(['prod.gold.t > prod.gold.fact', 'prod.gold.t.a > prod.gold.fact.total']);
});

describe('a sync that keeps nothing says why', () => {
  const exported = { 'table_lineage.csv': csv(HEADER, 'prod.silver.sale,prod.gold.fact,2020-03-14') };

  test('the code has no catalog', () => {
    const { root, stdout, stderr } = synced(exported, { 'lineage-lens.yml': '' });
    expect(stderr).toContain('set "defaultCatalog: prod" in lineage-lens.yml');
    expect(stdout).toContain('stored nothing. Left out 1 row');
    expect(existsSync(join(root, STORE))).toBe(false);
  });

  test('the code is about other tables', () => {
    const { root, stderr } = synced(exported, { 'gold.sql': 'SELECT 1 FROM a.b' });
    expect(stderr).toMatch(/such as prod.silver.sale.*--catalog/);
    run(root, ...SYNC, '--catalog', 'prod');
    expect(edgesIn(root)).toHaveLength(1);
  });

  test.each([
    [{ 'notes.txt': 'x' }, 'Found no export'],
    [{ 'table_lineage.csv': csv(HEADER) }, 'no rows of lineage'],
    [{ 'table_lineage.xlsx': 'x' }, 'save them as .csv or .jsonl'],
    [{ 'table_lineage.json': '[{}]' }, 'table_lineage.json is one JSON array'],
    [{ 'table_lineage.csv': csv('source_table_full_name,event_time', 'a.b.c,2020-01-01') }, 'no column target_table'],
    [{ 'table_lineage.csv': csv(HEADER, 'prod.gold.fact,,never') }, 'table_lineage.csv:2'],
  ])('%j', (files, message) => {
    expect(synced(files)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test("the example's export shows what the code cannot", () => {
  const root = freshExample();
  const { status, stderr } = run(root, 'sync', 'databricks', '--from', join(EXAMPLE, 'exports'));
  expect([status, stderr.includes('warning')]).toEqual([0, false]);

  const sources = run(root, 'upstream', 'fct_order_line.amount_eur', '--depth', '1').lines;
  expect(sources.filter((line) => line.includes('collected from'))).toHaveLength(3);
  const { stdout } = run(root, 'downstream', 'fct_order_line.amount_eur');
  for (const name of ['dashboard Regional margin', 'notebook Churn exploration', 's3://example-finance', 'Power BI'])
    expect(stdout).toContain(name);
  const history = run(root, 'upstream', 'gold.fct_order_line', '--history').stdout;
  expect(history).toMatch(/fx_rate_monthly.*was re-created/);
  expect(history).toMatch(/sap_vbak_r3.*got new lineage/);
  const drift = run(root, 'drift').stdout;
  expect(drift).toContain('sandbox.customer_fixes');
  expect(drift).toContain('silver.country');
});

describe('a hive_metastore table with no schema', () => {
  const statement_text = 'INSERT INTO hive_metastore.old.totals (a) SELECT 1 FROM sale';
  const history = { 'query_history.jsonl': jsonl({ statement_text, start_time: AT.event_time }) };
  const reading = (...tables: string[]) => ({
    'gold.sql': tables.map((table) => `SELECT 1 FROM hive_metastore.${table};`).join(''),
  });

  test('is in the one schema that the code uses', () => {
    expect(edgesIn(synced(history, reading('old.totals')).root)).toEqual([
      'hive_metastore.old.sale > hive_metastore.old.totals ×1',
    ]);
  });

  test('is left out where the code uses several', () => {
    const { stderr } = synced(history, reading('old.totals', 'raw.sale'));
    expect(stderr).toContain('Names with no catalog or schema were left out of 1 statement');
  });
});
