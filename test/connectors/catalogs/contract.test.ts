import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { run } from '../../cli/run';
import { folderWith } from '../../host/temporary-folder';
import { THROTTLED } from '../stand-in';
import { alation } from './alation';
import { atlan } from './atlan';
import { collibra } from './collibra';
import { datahub } from './datahub';
import { SECRET } from './estate';
import { purview } from './purview';
import { CODE, served } from './serve';

const INGEST = [
  'postgres:shop.bronze.sale > snowflake:dwh.silver.sale',
  'postgres:shop.bronze.sale.price > snowflake:dwh.silver.sale.amount',
];
const PAY = [
  'postgres:hr.people.staff > postgres:hr.people.payroll',
  'postgres:hr.people.staff.rate > postgres:hr.people.payroll.wage',
];

describe.each(Object.entries({ datahub, atlan, alation, collibra, purview }))('%s', (source, catalog) => {
  const ALL = [
    ...INGEST,
    'snowflake:dwh.silver.sale > databricks:dwh.gold.fact',
    'snowflake:dwh.silver.sale.amount > databricks:dwh.gold.fact.total',
    'databricks:dwh.gold.fact > postgres:dwh.silver.sale',
    'databricks:dwh.gold.fact.total > postgres:dwh.silver.sale.sum',
    'databricks:dwh.gold.fact > report revenue',
    ...(catalog.hasJobs ? ['databricks:dwh.gold.fact > job mail'] : []),
  ].sort();

  async function syncedOnce() {
    const stand = await served(catalog);
    return { ...stand, first: await stand.sync() };
  }

  test('follows lineage both ways across three datastores, and keeps namesakes apart', async () => {
    const { first, sync } = await syncedOnce();
    expect(first).toMatchObject({ edges: ALL, complete: true, warnings: '' });
    expect(first.set).toMatchObject({ source, origin: 'catalog' });
    expect(Object.values(first.set.names).includes('ingest')).toBe(catalog.hasJobs);
    expect((await sync()).set).toEqual(first.set);
  });

  test('adds what is new, and removes what a complete sync lacks', async () => {
    const { estate, sync } = await syncedOnce();
    estate.remove(({ id }) => id === 'ingest');
    estate.job('fix', 'staff.rate', 'clean.amount');
    const added = [
      'postgres:hr.people.staff > snowflake:dwh.silver.sale',
      'postgres:hr.people.staff.rate > snowflake:dwh.silver.sale.amount',
    ];
    const edges = [...ALL.filter((edge) => !INGEST.includes(edge)), ...added].sort();
    expect(await sync()).toMatchObject({ edges, complete: true });
  });

  test('reads a chosen catalog too', async () => {
    const { sync, estate } = await served(catalog);
    estate.items.filter(({ name }) => name.startsWith('hr.')).forEach((item) => (item.platform = 'databricks'));
    const pay = PAY.map((edge) => edge.replaceAll('postgres', 'databricks'));
    expect((await sync({ catalogs: ['hr'] })).edges).toEqual([...ALL, ...pay].sort());
  });

  test('ends on a cycle', async () => {
    const { sync, estate } = await served(catalog);
    estate.job('correct', 'fact.total', 'raw.price');
    const { edges, complete } = await sync();
    expect([edges.length, complete]).toEqual([ALL.length + 2, true]);
  });

  test('adds but removes nothing when the lineage of one table is refused', async () => {
    const { estate, sync } = await syncedOnce();
    estate.remove(({ id }) => id === 'revenue');
    estate.add({ kind: 'report', id: 'margin', inputs: ['fact'] });
    estate.refused.add('clean');
    const { edges, complete, warnings } = await sync();
    expect([edges, complete]).toEqual([[...ALL, 'databricks:dwh.gold.fact > report margin'].sort(), false]);
    expect(warnings).toContain(`Check that ${catalog.vendor.access}.`);
  });

  test('removes nothing when a page of tables is cut off', async () => {
    const { faults, sync } = await syncedOnce();
    faults.answer = (call) => (catalog.isLaterPageOfTables(call) ? { text: '{"cut": [' } : undefined);
    const { edges, complete, warnings } = await sync();
    expect([edges, complete]).toEqual([ALL, false]);
    expect(warnings).toContain('The list of tables could not be read to its end.');
  });

  test.each([
    ['every table', ({ kind }) => kind === 'table', 'shows no table at all'],
    ['one datastore', ({ platform }) => platform === 'postgres', `any table of ${catalog.datastores.postgres}.`],
    ['all lineage', ({ kind }) => kind !== 'table', 'shows no lineage for the 1 table'],
  ])('removes nothing when %s goes out of sight, however often it syncs', async (_, isHidden, warning) => {
    const { estate, sync } = await syncedOnce();
    estate.remove(isHidden);
    await sync();
    const { edges, complete, warnings } = await sync();
    expect([edges, complete]).toEqual([ALL, false]);
    expect(warnings).toContain(warning);
    expect(warnings).toContain(`${catalog.vendor.access}. If that is right, delete .lineage-lens/${source}.json.`);
  });

  test('removes nothing when it reaches its limit', async () => {
    const { sync } = await syncedOnce();
    const { edges, complete, warnings } = await sync({ limit: 1 });
    expect([edges, complete]).toEqual([ALL, false]);
    expect(warnings).toContain('The walk upstream stopped at its limit of 1 asset.');
  });

  test('waits when it is throttled', async () => {
    const { faults, calls, sync } = await served(catalog);
    faults.answer = () => (calls.length === 6 ? THROTTLED : undefined);
    expect(await sync()).toMatchObject({ edges: ALL, complete: true });
    expect(calls.length).toBeGreaterThan(6);
  });

  test('fails when the sign-in is refused, or no host is set', async () => {
    const { faults, sync } = await served(catalog);
    faults.answer = () => ({ status: 401, json: { message: `Bad token ${SECRET}` } });
    await expect(sync()).rejects.toThrow(/^(?!.*hush).* with 401 Unauthorized\. \w/);
    const [host] = Object.keys(catalog.env(''));
    await expect(sync({ env: { [host]: '' } })).rejects.toThrow(`${host} is not set.`);
  });

  test('through the command, a column walks back to bronze', async () => {
    const { command, origin } = await served(catalog);
    const { postgres, snowflake, databricks } = catalog.datastores;
    const datastores = { [postgres]: 'shop', [snowflake]: 'lake', [databricks]: 'workspace' };
    const root = folderWith({ 'a.sql': CODE, 'lineage-lens.yml': JSON.stringify({ datastores }) });
    const { status, stdout, stderr } = await command(root, catalog.env(origin));
    expect([status, stdout]).toEqual([0, expect.stringContaining(`read ${ALL.length} edges (${ALL.length} new)`)]);
    expect(stderr + readFileSync(join(root, `.lineage-lens/${source}.json`), 'utf8')).not.toContain(SECRET);
    const upstream = run(root, 'upstream', 'dwh.gold.fact.total').stdout;
    expect(upstream).toMatch(/lake:dwh\.silver\.sale\.amount[^]*shop:shop\.bronze\.sale\.price/);
  });
});
