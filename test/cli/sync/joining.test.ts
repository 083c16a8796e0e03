import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { run, runJson } from '../run';
import { csv, edgesIn, HEADER, jsonl, stored, SYNC, synced, workspaceWith } from './fixture';

const READ = { source_table_full_name: 'prod.gold.fact', event_time: '2020-03-14T06:00:00Z' };

describe('what is stored', () => {
  test('has no user in the name of a job, a dashboard or a notebook', () => {
    const { root } = synced({
      'table_lineage.jsonl': jsonl(
        ...['JOB', 'DASHBOARD_V3', 'NOTEBOOK'].map((entity_type) => ({ ...READ, entity_type, entity_id: '7' })),
      ),
      'jobs.csv': csv('id,name', '7,[dev jo_smith] Load'),
      'dashboards.csv': csv('id,name', '7,Sales for jo@example.com'),
      'notebooks.csv': csv('id,path', '7,/Users/jo@example.com/Copy by jo@example.com'),
    });
    expect(Object.values(stored(root).names)).toEqual(['Sales for …', '[dev] Load', 'Copy by …']);
  });

  test('has no user or secret in a path, whether it was recorded or parsed', () => {
    const paths = [
      'abfss://lake@acme.dfs.core.windows.net/out?sv=1&sig=hush',
      'dbfs:/Users/jo@example.com/out',
      'hdfs://node:8020/home/jo@example.com/part-?',
      'dbfs:/Users/shared@example.com/in_code',
    ];
    const { root } = synced(
      {
        'table_lineage.jsonl': jsonl(...paths.map((target_path) => ({ ...READ, target_path }))),
      },
      { 'read.sql': `SELECT * FROM delta.\`${paths[3]}\`;` },
    );
    expect(edgesIn(root)).toEqual([
      'prod.gold.fact > abfss://lake@acme.dfs.core.windows.net/out ×1',
      'prod.gold.fact > dbfs:/Users/shared@example.com/in_code ×1',
      expect.stringMatching(/^prod.gold.fact > dbfs:.Users.…\w{6}.out ×1$/),
      expect.stringMatching(/^prod.gold.fact > hdfs:..node:8020.home.…\w{6}.part-\? ×1$/),
    ]);
    const parsed = synced(
      {
        'query_history.jsonl': jsonl({
          statement_text: 'INSERT INTO hive_metastore.a.b SELECT * FROM parquet.`s3a://KEY:hush/hush@bucket/in`',
          start_time: READ.event_time,
        }),
      },
      { 'read.sql': 'SELECT * FROM hive_metastore.a.b;' },
    );
    expect(edgesIn(parsed.root)).toEqual(['s3a://bucket/in > hive_metastore.a.b ×1']);
  });
});

describe('column lineage that names no statement', () => {
  const exported = (...times: string[]) => ({
    'query_history.csv': csv('statement_id,statement_type', 'a,REPLACE', 'b,INSERT'),
    'table_lineage.csv': csv(
      `${HEADER},statement_id`,
      'prod.silver.sale,prod.gold.fact,2020-01-10 06:00:30,a',
      'prod.silver.refund,prod.gold.fact,2020-03-14 06:00:30,b',
    ),
    'column_lineage.csv': csv(
      `${HEADER},source_column_name,target_column_name`,
      ...['sale,old', 'sale,amount', 'refund,amount'].map((source, index) => {
        const [table, column] = source.split(',');
        return `prod.silver.${table},prod.gold.fact,${times[index]},${column},total`;
      }),
    ),
  });

  test.each([
    ['by the day', '2020-01-09', '2020-01-10', '2020-03-14'],
    ['by the minute', '2020-01-10 05:00', '2020-01-10 06:00', '2020-03-14 06:00'],
  ])('goes stale with its table and no sooner, when it is dated %s', (_, ...times) => {
    const { root } = synced(exported(...times), { 'gold.sql': 'CREATE TABLE gold.fact (total INT);' });
    const { nodes } = runJson(root, 'upstream', 'gold.fact.total');
    expect(nodes.map(({ name }) => name)).toEqual([
      'prod.gold.fact.total',
      'prod.silver.refund.amount',
      'prod.silver.sale.amount',
    ]);
  });
});

test("a job's read is drift with a caveat, if the job also runs a load of the code", () => {
  const read = { ...READ, source_table_full_name: 'prod.silver.sale', entity_type: 'JOB' };
  const { root } = synced({
    'table_lineage.jsonl': jsonl(
      { ...read, entity_id: '1', target_table_full_name: 'prod.gold.fact' },
      ...['1', '2'].map((entity_id) => ({ ...read, entity_id })),
    ),
  });
  expect(runJson(root, 'drift').edges).toMatchObject([
    { to: 'job 1', caveats: [expect.stringContaining('also loads prod.gold.fact')] },
    { to: 'job 2', caveats: [] },
  ]);
});

describe('a chosen catalog', () => {
  const exported = { 'table_lineage.jsonl': jsonl(READ) };

  test('whose tables the code names with no catalog is not said to have nothing on them', () => {
    const root = workspaceWith(exported, { 'lineage-lens.yml': 'dialect: databricks\n' });
    run(root, ...SYNC, '--catalog', 'prod');
    const cure = `The record's prod.gold.fact is not joined to the code's gold.fact. If they are the same, set "defaultCatalog: prod"`;
    expect(run(root, 'impact', '--drop', 'gold.fact').stdout).toContain(cure);
    expect(run(root, 'upstream', 'prod.gold.fact').stdout).toContain(cure);
    expect(run(root, 'drift').stdout).toContain('1 recorded edge is not listed, since the code names neither end.');
    writeFileSync(join(root, 'lineage-lens.yml'), 'defaultCatalog: prod\n');
    expect(run(root, 'drift').stdout).not.toMatch(/not joined|not listed/);
  });

  test('needs no code, and is warned of if nothing is in it', () => {
    const root = workspaceWith(exported, { 'lineage-lens.yml': "exclude: ['*.sql']\n" });
    const { stderr } = run(root, ...SYNC, '--catalog', 'PROD', '--catalog', 'prdo', '--days', '90');
    expect(stderr.match(/in the catalog \w+/g)).toEqual(['in the catalog prdo']);
    expect(stderr).toContain('--days had no effect');
    expect(run(root, 'downstream', 'gold.fact')).toMatchObject({ status: 0, stderr: '' });
  });
});

test('a recorded notebook whose file is here is no drift, and another is', () => {
  const { root } = synced(
    {
      'table_lineage.jsonl': jsonl(...['1', '2'].map((entity_id) => ({ ...READ, entity_type: 'NOTEBOOK', entity_id }))),
      'notebooks.csv': csv('id,path', '1,/Repos/jo/dwh/notebooks/review', '2,/Shared/view'),
    },
    { 'notebooks/review.sql': '-- Databricks notebook source\nSELECT total FROM gold.fact' },
  );
  expect(runJson(root, 'drift').edges.flatMap(({ entity, to }) => (entity ? to : []))).toEqual(['notebook view']);
});
