import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CLI, run, runJson } from '../cli/run';
import { jsonl } from '../cli/sync/fixture';
import { folderWith } from '../host/temporary-folder';
import { newDatabase } from './harness/database';

const STORE = '.lineage-lens/postgres.json';
let database: Awaited<ReturnType<typeof newDatabase>>;

beforeAll(async () => {
  database = await newDatabase();
  await database.exec(`
    CREATE SCHEMA mart; CREATE SCHEMA archive;
    CREATE TABLE orders (id int PRIMARY KEY, gone int, buyer int, amount numeric(9, 2), tags text[], doc jsonb, at timestamptz);
    ALTER TABLE orders DROP gone;
    CREATE TABLE people (id int, city varchar(20), boss int);
    CREATE TABLE archive.orders (id int);
    CREATE VIEW archive.old AS SELECT id FROM archive.orders;
    CREATE VIEW mart.paid (town, paid) AS SELECT city, amount FROM orders o JOIN people p ON p.id = buyer WHERE amount > 0;
    CREATE MATERIALIZED VIEW mart.by_town AS SELECT town, sum(paid) AS total FROM mart.paid GROUP BY 1;
    CREATE VIEW mart.mixed AS
      WITH RECURSIVE chain AS (SELECT id, boss FROM people UNION ALL SELECT p.id, c.boss FROM people p JOIN chain c ON p.boss = c.id)
      SELECT DISTINCT ON (o.id) tag, doc ->> 'k' AS k, c.boss, extract(year FROM at AT TIME ZONE 'UTC') AS year,
        sum(amount) FILTER (WHERE buyer IN (1, 2)) OVER (PARTITION BY buyer) AS running, trim(tag) LIKE 'a%' AS is_a
      FROM orders o LEFT JOIN chain c USING (id), LATERAL unnest(tags) AS tag;
    CREATE ROLE stranger LOGIN PASSWORD 'of the stranger'`);
  return database.close;
});

function workspace(table = 'public.orders', config = '') {
  return folderWith({ 'lineage-lens.yml': `dialect: postgres\n${config}`, 'code.sql': `SELECT id FROM ${table};` });
}

function sync(root: string, env = {}, ...args: string[]) {
  const options = { cwd: root, env: { HOME: root, ...database.env, ...env }, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, [CLI, 'sync', 'postgres', ...args], options);
}

function stored(root: string) {
  return JSON.parse(readFileSync(join(root, STORE), 'utf8'));
}

function sourcesIn(root: string, ...args: string[]) {
  const { tables } = runJson(root, 'graph', ...args);
  return Object.fromEntries(
    tables.flatMap(({ name, columns }) =>
      columns.map((column) => [
        `${name}.${column.name}`,
        column.sources.map((one) => `${one.table}.${one.column}`).sort(),
      ]),
    ),
  );
}

test('reads views, materialized views and columns, and a second sync changes nothing', async () => {
  const root = workspace();
  expect(sync(root).status).toBe(0);
  const { edges, tables, lastSync } = stored(root);
  expect(lastSync).toMatchObject({ complete: true, warnings: [] });
  expect(sourcesIn(root)).toMatchObject({
    'mart.paid.town': ['public.people.city'],
    'mart.by_town.total': ['mart.paid.paid'],
    'mart.mixed.tag': ['public.orders.tags'],
    'mart.mixed.k': ['public.orders.doc'],
    'mart.mixed.boss': ['public.people.boss'],
    'mart.mixed.year': ['public.orders.at'],
    'mart.mixed.running': ['public.orders.amount', 'public.orders.buyer'],
  });
  expect(tables.find(({ table }) => table.parts[1] === 'orders').columns.slice(1, 3)).toEqual([
    { name: 'buyer', type: 'integer' },
    { name: 'amount', type: 'numeric(9,2)' },
  ]);

  // The server's own record of the columns that each view uses.
  const { rows } = await database.exec(`
    SELECT DISTINCT v.relname || ' ' || t.relname || '.' || attname AS use
    FROM pg_depend d JOIN pg_rewrite r ON r.oid = objid JOIN pg_class v ON v.oid = ev_class JOIN pg_class t ON t.oid = refobjid
      JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
    WHERE v.relnamespace = 'mart'::regnamespace`);
  const used = edges.flatMap(({ from, to, fromColumn }) =>
    fromColumn ? `${to.parts[1]} ${from.parts[1]}.${fromColumn}` : [],
  );
  expect(new Set(used)).toEqual(new Set(rows.map(({ use }) => use)));

  sync(root);
  expect(stored(root)).toEqual(expect.objectContaining({ edges, tables }));
});

test.each([
  ['orders', '', {}, 'mart.paid.paid', 'orders.amount'],
  ['orders', 'defaultCatalog: shop', {}, 'shop.mart.paid.paid', 'shop.public.orders.amount'],
  ['orders', 'defaultSchema: archive', {}, 'archive.old.id', 'archive.orders.id'],
  ['orders', '', { PGOPTIONS: '-c search_path=archive' }, 'archive.old.id', 'orders.id'],
])('meets the code that says %s, with "%s" and %j', (table, config, env, column, source) => {
  const root = workspace(table, config);
  sync(root, env);
  const fed = Object.entries(sourcesIn(root)).filter(([name]) => /\.(paid\.paid|old\.id)$/.test(name));
  expect(fed).toEqual([[column, [source]]]);
});

test("a redefined view's old edges go stale, and so do those under a name that the code has left", async () => {
  await database.exec('CREATE TABLE pair (id int, a int, b int); CREATE VIEW chosen AS SELECT a AS x FROM pair');
  const root = workspace('pair');
  sync(root);
  await database.exec('CREATE OR REPLACE VIEW chosen AS SELECT b AS x FROM pair');
  sync(root);
  expect(sourcesIn(root)['public.chosen.x']).toEqual(['pair.b']);
  expect(run(root, 'upstream', 'chosen.x', '--history').stdout).toMatch(/pair\.a.*redefined/s);

  const moved = folderWith({
    'lineage-lens.yml': 'dialect: postgres',
    'code.sql': 'SELECT x FROM chosen, public.pair;',
    [STORE]: readFileSync(join(root, STORE), 'utf8'),
  });
  sync(moved);
  const sources = sourcesIn(moved);
  expect([sources['chosen.x'], sources['public.chosen.x'] ?? []]).toEqual([['public.pair.b'], []]);
});

test('a role with no grants reads the same, and one that is kept from the catalog is told what to ask for', async () => {
  const stranger = { PGUSER: 'stranger', PGPASSWORD: 'of the stranger' };
  const [owned, granted, partly, refused] = [workspace(), workspace(), workspace(), workspace()];
  sync(owned);
  sync(granted, stranger);
  expect(stored(granted).edges).toEqual(stored(owned).edges);

  await database.exec('REVOKE SELECT ON pg_attribute FROM PUBLIC');
  expect(sync(partly, stranger).stderr).toMatch(/Could not read the columns: permission denied.*pg_attribute.*grant/);
  expect(stored(partly).lastSync.complete).toBe(false);
  expect(sourcesIn(partly)['mart.paid.paid']).toEqual(['public.orders.amount']);

  await database.exec('REVOKE SELECT ON pg_class FROM PUBLIC');
  expect(sync(refused, stranger)).toMatchObject({ status: 2, stderr: expect.stringMatching(/pg_class.*grant/) });
  expect(existsSync(join(refused, STORE))).toBe(false);
});

test('says what to check when no view touches the code, and keeps a chosen schema', () => {
  const root = workspace('elsewhere.thing');
  expect(sync(root).stderr).toMatch(/Check PGDATABASE, and that pg_views and pg_matviews/);
  sync(root, {}, '--catalog', 'archive');
  expect(sourcesIn(root)['archive.old.id']).toEqual(['archive.orders.id']);
});

test('a name that needs quotes for its case is never reported as missing', async () => {
  await database.exec('CREATE TABLE post (id int, "createdAt" date); CREATE VIEW posts AS SELECT * FROM post');
  const root = folderWith({ 'lineage-lens.yml': 'dialect: postgres', 'code.sql': 'SELECT "createdAt" FROM post;' });
  sync(root);
  expect(runJson(root, 'check').findings).toEqual([]);
  expect(sourcesIn(root)['public.posts.id']).toEqual(['post.id']);
});

test("an export by the manual's queries gives what a live sync does", async () => {
  const manual = readFileSync(new URL('../../docs/postgres.md', import.meta.url), 'utf8');
  const [, views, matviews, columns] = await database.exec(/```sql\n([^`]*)```/.exec(manual)[1]);
  await database.exec('RESET search_path');
  const files = Object.entries({ views, matviews, columns }).map(([name, { rows }]) => [
    `${name}.jsonl`,
    jsonl(...rows),
  ]);
  const [live, exported] = [workspace(), workspace()];
  sync(live);
  run(exported, 'sync', 'postgres', '--from', folderWith(Object.fromEntries(files)));
  const { edges, tables } = stored(live);
  expect(stored(exported)).toEqual(expect.objectContaining({ edges, tables }));
});
