import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, run, runJson } from '../run';
import { csv, edgesIn, HEADER, STORE, stored, storedText, SYNC, synced, workspaceWith } from './fixture';

const SPECIMEN = readFileSync(new URL('evidence-v1.json', import.meta.url), 'utf8');
const load = (day: string, source = 'sale') => `prod.silver.${source},prod.gold.fact,2020-03-${day}`;
const EXPORT = { 'table_lineage.csv': csv(HEADER, load('01'), load('10'), load('14')) };

function start(root: string, from: string) {
  const child = spawn(process.execPath, [CLI, 'sync', 'databricks', '--from', from], { cwd: root });
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  const ended = once(child, 'close').then(([status]) => ({ status, stderr }));
  // It holds the lock by the time that it reports progress.
  return { child, ended, reading: once(child.stderr, 'data') };
}

const LONG = { 'long/table_lineage.csv': `${HEADER}\n${`${load('14', 'long')}\n`.repeat(100_000)}` };

test('repeating a sync changes no edge, and an overlapping one adds only its new runs', () => {
  const { root } = synced(EXPORT);
  const { edges, tables } = stored(root);
  expect(run(root, ...SYNC).stdout).toContain('(0 new)');
  expect(stored(root)).toMatchObject({ edges, tables });

  writeFileSync(
    join(root, 'export/table_lineage.csv'),
    csv(HEADER, load('10'), load('14'), load('14 09:00'), load('20')),
  );
  run(root, ...SYNC);
  expect(edgesIn(root)).toEqual(['prod.silver.sale > prod.gold.fact ×5']);
});

describe.skipIf(process.platform === 'win32')('a sync that is stopped leaves the file as it was', () => {
  test('cancelled', async () => {
    const { root } = synced(EXPORT, LONG);
    const before = storedText(root);
    const { child, reading, ended } = start(root, 'long');
    await reading;
    child.kill('SIGINT');
    expect(await ended).toEqual({ status: 2, stderr: expect.stringContaining('The sync was cancelled') });
    expect(storedText(root)).toBe(before);
    expect(readdirSync(join(root, '.lineage-lens'))).toEqual(['databricks.json']);
  });

  test('killed, and the next takes over its lock', async () => {
    const { root } = synced(EXPORT, LONG);
    const before = storedText(root);
    const { child, reading, ended } = start(root, 'long');
    await reading;
    child.kill('SIGKILL');
    await ended;
    expect(storedText(root)).toBe(before);
    // Spares the wait for the lock to go stale.
    utimesSync(join(root, `${STORE}.lock`), 0, 0);
    expect(run(root, ...SYNC).status).toBe(0);
  });
});

test('two syncs at once lose nothing of each other', async () => {
  const root = workspaceWith(EXPORT, LONG);
  const first = start(root, 'long');
  await first.reading;
  let second = await start(root, 'export').ended;
  expect((await first.ended).status).toBe(0);
  // On a busy machine it may give up waiting, and says so.
  if (second.stderr.includes('Another sync is writing')) second = await start(root, 'export').ended;
  expect(second.status).toBe(0);
  expect(edgesIn(root)).toEqual(['prod.silver.long > prod.gold.fact ×1', 'prod.silver.sale > prod.gold.fact ×3']);
});

test.each([
  ['cut short', SPECIMEN.slice(0, 400), 'damaged: it is not whole JSON'],
  ['edited wrongly', SPECIMEN.replace('"recorded"', '"seen"'), 'damaged at "edges.0.basis"'],
  ['newer', SPECIMEN.replace('"version": 1', '"version": 2'), 'format 2, from a newer Lineage Lens'],
])('a file that is %s is never written over, and shows as a gap', (_, text, message) => {
  const { root, status, stderr } = synced(EXPORT, { [STORE]: text });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(run(root, 'forget', 'silver.sale', 'gold.fact').stderr).toContain(message);
  expect(storedText(root)).toBe(text);
  expect(runJson(root, 'graph').gaps).toMatchObject([{ file: STORE, message: expect.stringContaining(message) }]);
});

describe('a folder that cannot be written is named', () => {
  const refusal = { status: 2, stderr: expect.stringContaining(`Cannot write ${STORE}`) };

  test('a file in its place', () => {
    expect(synced(EXPORT, { '.lineage-lens': '' })).toMatchObject(refusal);
  });

  test.skipIf(!process.getuid?.())('no permission', () => {
    const root = workspaceWith(EXPORT, { [STORE]: SPECIMEN });
    chmodSync(join(root, '.lineage-lens'), 0o555);
    const result = run(root, ...SYNC);
    chmodSync(join(root, '.lineage-lens'), 0o755);
    expect(result).toMatchObject(refusal);
  });
});

// Users have such files. Never change the specimen: a new format gets one of its own.
test('format 1 is read, and a sync keeps all of it', () => {
  const root = workspaceWith(
    { 'table_lineage.csv': csv(HEADER, 'other.a.b,other.a.c,2020-03-01') },
    { [STORE]: SPECIMEN },
  );
  expect(run(root, 'downstream', 'gold.fact').stdout).toMatch(/dashboard Sales.*12 runs, last seen 2020-03-14/);
  expect(run(root, 'upstream', 'gold.fact', '--history').stdout).toMatch(/silver\.old.*re-created on 2020-03-14/);
  expect(run(root, ...SYNC).status).toBe(0);
  const specimen = JSON.parse(SPECIMEN);
  expect(stored(root)).toEqual({
    ...specimen,
    lastSync: expect.anything(),
    tables: expect.arrayContaining(specimen.tables),
    edges: expect.arrayContaining(specimen.edges),
  });
});

describe('forget', () => {
  const withSpecimen = (files = {}) => workspaceWith({}, { [STORE]: SPECIMEN, ...files });
  const removedBy = (from: string, to: string) => {
    const root = withSpecimen();
    const before = edgesIn(root);
    const { stdout, stderr } = run(root, 'forget', from, to);
    expect(stderr).toBe('');
    const after = edgesIn(root);
    return { stdout, removed: before.filter((edge) => !after.includes(edge)) };
  };

  test("takes a table's columns with it, and says that the code still has the edge", () => {
    expect(removedBy('silver.sale', 'GOLD.FACT')).toEqual({
      stdout: expect.stringContaining('The code has this edge, in gold.sql'),
      removed: ['prod.silver.sale > prod.gold.fact ×2', 'prod.silver.sale.amount > prod.gold.fact.total ×2'],
    });
  });

  test.each([
    ['sale.amount', 'fact.total', 'prod.silver.sale.amount > prod.gold.fact.total ×2'],
    ['silver.old', 'fact', 'prod.silver.old > prod.gold.fact ×1'],
    ['fact', 's3://bucket/out/', 'prod.gold.fact > s3://bucket/out ×1'],
    ...['dashboard Sales', 'sales', '01ef', 'databricks dashboard:01ef'].map((name) => [
      'fact',
      name,
      'prod.gold.fact > dashboard 01ef ×12',
    ]),
  ])('%s %s', (from, to, edge) => {
    expect(removedBy(from, to).removed).toEqual([edge]);
  });

  test.each([
    ['gold.fact', 'gold.top', 'The code has this edge, in top.sql'],
    ['SAP:VBAP', 'silver.sale', 'declared at lineage-lens.yml:3'],
    ['silver.old', 'gold.top', 'Atlas has this edge: remove it there'],
    ['gold.fact', 'silver.sale', 'downstream --history'],
    ['gold.fact', 'nothing', 'No table or column is called nothing'],
  ])('refuses %s %s', (from, to, message) => {
    const specimen = JSON.parse(SPECIMEN);
    const edge = { ...specimen.edges[0], to: { kind: 'table', parts: ['prod', 'gold', 'top'] } };
    const root = withSpecimen({
      'top.sql': 'CREATE VIEW gold.top AS SELECT total FROM gold.fact',
      'lineage-lens.yml': 'defaultCatalog: prod\nedges:\n  - { from: { system: SAP, name: VBAP }, to: silver.sale }\n',
      '.lineage-lens/atlas.json': JSON.stringify({ ...specimen, label: 'Atlas', origin: 'catalog', edges: [edge] }),
    });
    expect(run(root, 'forget', from, to)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(storedText(root)).toBe(SPECIMEN);
  });
});
