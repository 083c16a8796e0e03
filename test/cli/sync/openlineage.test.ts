import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../host/temporary-folder';
import { freshExample, run, runJson, SHOP } from '../run';
import { jsonl } from './fixture';

const SYNC = ['sync', 'openlineage', '--from', 'events.json'];

interface Table {
  name: string;
  sources: string[];
  columns: { name: string; sources: { table: string; column: string }[] }[];
}

function lineage(root: string): string[] {
  return (runJson(root, 'graph').tables as Table[])
    .flatMap(({ name, sources, columns }) => [
      name,
      ...sources.map((source) => `${source} > ${name}`),
      ...columns.flatMap((to) => to.sources.map(({ table, column }) => `${table}#${column} > ${name}#${to.name}`)),
    ])
    .sort();
}

const edgesOf = (root: string) => lineage(root).filter((line) => line.includes(' > '));
const at = (namespace: string, name: string, facets?: object) => ({ namespace, name, facets });
const event = (runId: string, eventType: string, inputs: object[], outputs: object[]) => ({
  eventType,
  eventTime: '2026-03-01T10:00:00Z',
  run: { runId },
  job: { namespace: 'airflow', name: `load ${runId}` },
  inputs,
  outputs,
});

/** Each table joins two earlier ones, in one of three ways. */
function generated(dialect: string) {
  const statements = Array.from({ length: 30 }, (_, n) => {
    const from = `FROM s.t${n} l JOIN s.t${((n * 7) % (n + 1)) >> 1} r ON l.a = r.b`;
    return `CREATE TABLE s.t${n + 1} AS SELECT ${['l.a + r.a AS a, r.b', 'l.*', 'r.b AS a, 1 AS b'][n % 3] ?? ''} ${from};`;
  });
  return folderWith({
    'lineage-lens.yml': `dialect: ${dialect}`,
    'a.sql': ['CREATE TABLE s.alone (a INT);', 'CREATE TABLE s.t0 (a INT, b INT);', ...statements].join('\n'),
  });
}

test.each(['example', 'snowflake', 'bigquery', 'postgres'])('our export comes back the same: %s', (which) => {
  const root = which === 'example' ? freshExample() : generated(which);
  const empty = folderWith({ 'events.json': run(root, 'graph', '--format', 'openlineage').stdout });
  expect(run(empty, ...SYNC).status).toBe(0);
  const imported = lineage(empty);
  expect(imported.length).toBeGreaterThan(100);
  expect(imported).toEqual(lineage(root));
});

test('a chain through three datastores stays whole, namesakes stay apart, and a mapping needs no sync', () => {
  const [pg, snow, uc] = ['postgres://db.acme:5432', 'snowflake://acme', 'unitycatalog://adb'];
  const root = folderWith({
    'a.sql': 'CREATE TABLE gold.sale (a INT)',
    'events.json': jsonl(
      event('1', 'COMPLETE', [at('postgres://jo:secret@db.acme:5432', 'shop.sale')], [at(snow, 'gold.sale')]),
      event('2', 'COMPLETE', [at(snow, 'gold.sale')], [at(uc, 'gold.sale')]),
      event('3', 'COMPLETE', [at(snow, 'hr.a')], [at(snow, 'hr.b')]),
    ),
  });
  expect(run(root, ...SYNC).stdout).toContain(`Took ${uc} for the workspace's own`);
  expect(edgesOf(root)).toEqual([`${pg}:shop.sale > ${snow}:gold.sale`, `${snow}:gold.sale > gold.sale`]);
  expect(run(root, 'upstream', 'gold.sale').stdout).toContain(`${pg}:shop.sale`);
  expect(run(root, 'downstream', `${pg}:shop.sale`).stdout).toContain(`${snow}:gold.sale`);

  const rules = `datastores:\n  ${snow}: crm\n  ${pg}: { as: workspace, replace: { shop: bronze } }\n`;
  writeFileSync(join(root, 'lineage-lens.yml'), rules);
  expect(edgesOf(root)).toEqual(['bronze.sale > crm:gold.sale', 'crm:gold.sale > gold.sale']);
  expect(runJson(root, 'sources').sources).toMatchObject([
    { source: 'openlineage', edges: 2, datastores: [{ as: 'workspace' }, { as: 'crm' }, { as: 'workspace' }] },
  ]);
});

test("a run's events are joined, and a failed run or a bad event costs only itself", () => {
  const db = 'unitycatalog://adb';
  const field = (name: string, type: string) => ({
    ...at(db, 'gold.revenue'),
    field: name,
    transformations: [{ type }],
  });
  const out = at('s3://lake', 'mart/kpi', {
    symlinks: { identifiers: [{ ...at(db, 'mart.kpi'), type: 'TABLE' }] },
    columnLineage: { fields: { sum: { inputFields: [field('total', 'DIRECT'), field('currency', 'INDIRECT')] } } },
  });
  const events = [
    JSON.stringify(event('1', 'COMPLETE', [], [out])),
    '{"job": {"name": "cut sh',
    JSON.stringify(event('1', 'START', [at(db, 'silver.sale')], [])),
    JSON.stringify(event('2', 'START', [at(db, 'silver.sale')], [at(db, 'mart.never')])),
    JSON.stringify(event('2', 'FAIL', [], [])),
  ];
  const root = folderWith({ ...SHOP, 'events.json': events.join('\n') });
  expect(run(root, ...SYNC).stderr).toContain('events.json:2: left out an event');
  expect(edgesOf(root).filter((edge) => edge.includes('mart.'))).toEqual([
    'gold.revenue > mart.kpi',
    'gold.revenue#total > mart.kpi#sum',
    'silver.sale > mart.kpi',
  ]);
  expect(run(root, 'sources').stdout).toMatch(/incomplete[^]*1 run that had failed[^]*events.json:2/);
});

test('static events count, an aborted run does not, and two spellings of a datastore join under a prefix', () => {
  const [old, now] = ['snowflake://xy123.eu', 'snowflake://acme'];
  const fields = { total: { inputFields: [{ ...at(now, 'raw.pay'), field: 'net' }] } };
  const events = jsonl(
    { ...event('1', 'COMPLETE', [at(old, 'raw.sale')], [at(old, 'mart.sale')]), run: undefined, eventType: undefined },
    { eventTime: '2026-03-01T10:00:00Z', dataset: at(now, 'mart.sale', { columnLineage: { fields } }) },
    event('2', 'ABORT', [at(now, 'raw.never')], [at(now, 'mart.sale')]),
  );
  const root = folderWith({
    'a.sql': 'CREATE TABLE dwh.gold.report AS SELECT total FROM dwh.mart.sale',
    'lineage-lens.yml': `datastores:\n  ${old}: ${now}\n  ${now}: { as: workspace, prefix: dwh }\n`,
  });
  writeFileSync(join(root, 'events.json'), Buffer.from(`\ufeff${events}`, 'utf16le'));
  expect(run(root, ...SYNC).status).toBe(0);
  expect(edgesOf(root).filter((edge) => edge.includes('> dwh.mart'))).toEqual([
    'dwh.raw.pay > dwh.mart.sale',
    'dwh.raw.pay#net > dwh.mart.sale#total',
    'dwh.raw.sale > dwh.mart.sale',
  ]);
});

test('no account or user is stored, and a file that gives no edge removes none', () => {
  const inputs = [at('jdbc:oracle:thin:scott/hunter1@//db:1521', 'hr.pay'), at('file', 's3://key:hunter2@lake/in')];
  const load = {
    ...event('1', 'COMPLETE', inputs, [at('postgres://db:5432', 'mart.pay')]),
    job: { namespace: 'spark://jo:hunter3@master', name: '[dev hunter] load for hunter@example.com' },
  };
  const root = folderWith({ 'events.json': jsonl(load) });
  expect(run(root, ...SYNC).status).toBe(0);
  expect(readFileSync(join(root, '.lineage-lens/openlineage.json'), 'utf8')).not.toContain('hunter');
  const edges = edgesOf(root);
  expect(edges).toEqual([expect.stringMatching(/hr.pay > .*mart.pay$/)]);

  writeFileSync(join(root, 'events.json'), jsonl({ ...load, eventType: 'FAIL' }));
  expect(run(root, ...SYNC).stderr).toContain('events.json gives no edge');
  expect(edgesOf(root)).toEqual(edges);
});

test("a job whose only runs failed or are under way keeps its edges, and another job's old ones go", () => {
  const load = (job: string, state: string, from: string, to?: string) =>
    event(job, state, [at('postgres://db', from)], to ? [at('postgres://db', to)] : []);
  const root = folderWith({
    'events.json': jsonl(
      load('1', 'COMPLETE', 'raw.a', 'mart.a'),
      load('2', 'COMPLETE', 'raw.b', 'mart.b'),
      load('3', 'COMPLETE', 'raw.c', 'mart.c'),
      load('4', 'COMPLETE', 'mart.c'),
    ),
  });
  run(root, ...SYNC);
  writeFileSync(
    join(root, 'events.json'),
    jsonl(
      load('1', 'COMPLETE', 'raw.new', 'mart.a'),
      { ...load('1', 'FAIL', 'raw.a', 'mart.a'), run: { runId: 'retried' } },
      load('2', 'FAIL', 'raw.other'),
      load('3', 'START', 'raw.c', 'mart.c'),
      load('4', 'ABORT', 'mart.c'),
    ),
  );
  expect(run(root, ...SYNC).status).toBe(0);
  expect(edgesOf(root)).toEqual(['raw.b > mart.b', 'raw.c > mart.c', 'raw.new > mart.a']);
  expect(run(root, 'downstream', 'mart.c').stdout).toContain('load 4');
});

test("two people's folders lose their names and stay apart", () => {
  const home = (user: string) => at('s3://lake', `home/${user}@example.com/scratch`);
  const root = folderWith({
    'events.json': jsonl(
      event('1', 'COMPLETE', [at('postgres://db', 'raw.a')], [home('ann')]),
      event('2', 'COMPLETE', [home('bob')], [at('postgres://db', 'mart.b')]),
      event('3', 'COMPLETE', [home('ann')], [at('postgres://db', 'mart.a')]),
    ),
  });
  expect(run(root, ...SYNC).status).toBe(0);
  expect(readFileSync(join(root, '.lineage-lens/openlineage.json'), 'utf8')).not.toContain('example.com');
  expect(run(root, 'downstream', 'raw.a').stdout.match(/mart\.\w/g)).toEqual(['mart.a']);
});
