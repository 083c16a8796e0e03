import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { literal } from '../../src/exporters/graph/sql/literals';
import { workspace } from '../analysis/fixture';
import { exported, tangle } from './fixture';
import { expectViewsToAgree } from './views-agree';

let database: PGlite;
const query = async (sql: string) => (await database.query<Record<string, unknown>>(sql)).rows;

beforeAll(async () => {
  database = await PGlite.create();
});
afterAll(() => database.close());

test('in PostgreSQL the views agree with upstream, downstream and dead-ends', async () => {
  const service = tangle();
  await database.exec(exported(service, 'sql'));
  await expectViewsToAgree(service, query);
});

test('loading again replaces the rows, and keeps a view that is built on them', async () => {
  await database.exec(exported(workspace('CREATE VIEW b AS SELECT x FROM a').service, 'sql'));
  await database.exec('CREATE VIEW mine AS SELECT upstream_name FROM lineage_lens_upstream');
  await database.exec(exported(workspace('CREATE VIEW b AS SELECT x FROM c').service, 'sql'));
  expect(await query('SELECT * FROM mine')).toEqual([{ upstream_name: 'c' }]);
  await database.exec(exported(workspace('').service, 'sql'));
  expect(await query('SELECT * FROM mine')).toEqual([]);
});

test('a consumer that the export leaves out does not make a dead end', async () => {
  const { service } = workspace(`
    CREATE TABLE a (x INT, y INT);
    CREATE VIEW b AS SELECT x FROM a;
    CREATE VIEW c AS SELECT y FROM a;`);
  await database.exec(exported(service, 'sql', 'b'));
  expect(await query('SELECT * FROM lineage_lens_no_consumer_appears')).toEqual([
    { table_name: 'b', column_name: null, basis: expect.stringContaining('Only what is upstream and downstream of b') },
  ]);
});

test('text comes back as it was', async () => {
  const text = "%27 ' \\ ${x} %5c;\r\n\t%";
  expect(await query(`SELECT ${literal(text)} AS text`)).toEqual([{ text }]);
});

const PIPELINE = `
  CREATE TABLE silver.event AS SELECT * FROM bronze.event;
  CREATE TABLE gold.daily AS SELECT day, name, sum(amount) AS amount FROM silver.event JOIN shop USING (id) GROUP BY ALL;
  CREATE TABLE gold.copied AS SELECT day, amount, label FROM gold.daily JOIN calendar USING (day);
  CREATE TABLE gold.monthly AS SELECT month(day) AS month, sum(amount) AS amount FROM gold.copied GROUP BY 1;
  CREATE TABLE gold.days AS SELECT count(*) AS days FROM gold.daily;
  CREATE TABLE gold.ranked AS SELECT sum(amount) OVER (ORDER BY day) AS running FROM silver.event;
  SELECT * FROM gold.monthly;`;

test('pgq labels vertices by layer and edges by step, over views that load', async () => {
  const [views, declaration] = exported(workspace(PIPELINE).service, 'pgq').split(/^DROP PROPERTY GRAPH.*$/m);
  await database.exec(views);
  const edges = [];
  for (const [, view, from, to, label] of declaration.matchAll(
    /(\w+) KEY \(source_name.*?REFERENCES (\w+).*?REFERENCES (\w+).*?LABEL (\w+)/gs,
  )) {
    const ends = `JOIN ${from} s ON s.name = source_name JOIN ${to} t ON t.name = target_name`;
    const rows = await query(`SELECT source_name, target_name FROM ${view} ${ends}`);
    edges.push(...rows.map((row) => `${row.source_name} ${label} ${row.target_name}`));
  }
  expect(edges.sort()).toEqual([
    'bronze.event loads_into silver.event',
    'calendar loads_into gold.copied',
    'gold.copied rollup_into gold.monthly',
    'gold.daily loads_into gold.copied',
    'gold.daily rollup_into gold.days',
    'gold.monthly read_by query at main.sql:7',
    'shop aggregates_into gold.daily',
    'silver.event aggregates_into gold.daily',
    'silver.event loads_into gold.ranked',
  ]);
  expect(declaration).toContain('lineage_lens_gold KEY (name) LABEL gold');
});

test('our own parser reads the whole pgq script, and finds the edges that it declares', () => {
  const { gaps, table } = workspace(exported(workspace(PIPELINE).service, 'pgq'), { dialect: 'postgres' });
  expect(gaps()).toEqual([]);
  expect(
    table('lineage_lens_gold')
      ?.declared?.map(({ source, labels }) => `${source} ${labels}`)
      .sort(),
  ).toEqual([
    'lineage_lens_gold loads_into',
    'lineage_lens_gold rollup_into',
    'lineage_lens_no_layer aggregates_into',
    'lineage_lens_no_layer loads_into',
    'lineage_lens_silver aggregates_into',
    'lineage_lens_silver loads_into',
  ]);
});
