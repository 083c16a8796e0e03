import { expect, it } from 'vitest';
import type { CollectedEdge } from '../../src/model/evidence-outline';
import type { GraphView } from '../../src/model/graph-view';
import type { Excerpt } from '../../src/protocol/excerpt';
import type { Digested, RootOutline } from '../../src/protocol/outline';
import { entity, ran, synced, table } from '../analysis/evidence-fixture';
import { Editor, eventually } from './editor';

const STORE = '.lineage-lens/databricks.json';
const board = entity('dashboard', '01ef');
const notebook = entity('notebook', '9');
const SET = JSON.stringify(
  synced(
    [
      ran('gold.sales', board, '2026-03-04'),
      ran('gold.sales', notebook, '2026-03-05'),
      ran('legacy.old sales', 'gold.sales', '2026-01-05'),
    ],
    {
      tables: [{ table: table('gold.sales'), recreatedAt: '2026-02-01T00:00:00.000Z' }],
      names: [
        [board, 'Revenue'],
        [notebook, '/Repos/shop/look'],
      ],
    },
  ),
);
const FILES = {
  'sales.sql': 'CREATE TABLE gold.sales AS SELECT total FROM raw.orders',
  'look.sql': 'SELECT total FROM gold.sales',
  'lineage-lens.yml': 'edges:\n  - { from: { system: SAP, name: VBAP }, to: raw.orders }\n',
};

it('takes in a sync when its file changes, and lets go of it when the folder is deleted', async () => {
  const editor = await Editor.start(FILES);
  const outline = async () => (await editor.request<Digested<RootOutline[]>>('lineageLens/outline')).value[0];
  expect(await outline()).toMatchObject({ consumers: 0, outside: 1, sources: [] });

  editor.write({ [STORE]: SET });
  await editor.watcherSaw('Created', STORE);
  await eventually(outline).toMatchObject({ consumers: 1, sources: [{ label: 'Databricks lineage' }] });
  expect(await editor.request('lineageLens/searchTables', { root: editor.uri(''), text: 'reven' })).toMatchObject({
    matches: [{ name: 'dashboard Revenue' }],
  });

  editor.remove('.lineage-lens');
  await editor.watcherSaw('Deleted', '.lineage-lens');
  await eventually(outline).toMatchObject({ consumers: 0, sources: [] });
});

it("shows history to the view that asks alone, and joins a notebook's runs to its own query", async () => {
  const editor = await Editor.start({ ...FILES, [STORE]: SET });
  await editor.open('sales.sql');
  const hover = await editor.hover('sales.sql', 'sales');
  const view = await editor.request<GraphView>('lineageLens/graphView', {
    root: editor.uri(''),
    focus: { node: 'gold.sales' },
    scope: { depth: 1, history: true },
  });
  expect(view.nodes.map(({ name }) => name).sort()).toEqual([
    'dashboard Revenue',
    'gold.sales',
    'legacy.old sales',
    'look.sql:1',
    'raw.orders',
  ]);
  expect(view.edges.find(({ to }) => to.endsWith('look.sql'))?.origins).toMatchObject({
    inCode: true,
    supports: [{ runs: 1 }],
  });
  expect(await editor.hover('sales.sql', 'sales')).toEqual(hover);
});

it('lists the ends of an edge as the configuration takes them, and stale edges among those to forget', async () => {
  const editor = await Editor.start({ ...FILES, [STORE]: SET });
  const root = editor.uri('');
  expect(await editor.request('lineageLens/edgeEnds', { root })).toEqual([
    'gold.sales',
    'raw.orders',
    { system: 'SAP', name: 'VBAP' },
  ]);
  const { items } = await editor.request<Excerpt<CollectedEdge>>('lineageLens/collectedEdges', { root, query: '' });
  expect(items).toContainEqual(expect.objectContaining({ ends: ['legacy.`old sales`', 'gold.sales'] }));
});

it.each(['collectedEdges', 'drift'])('cuts a long list of %s short, and searches the whole of it', async (list) => {
  const edges = Array.from({ length: 2100 }, (_, index) => ran(`old.t${1000 + index}`, 'gold.sales', '2026-03-04'));
  const editor = await Editor.start({
    'sales.sql': 'CREATE TABLE gold.sales AS SELECT 1 AS n',
    [STORE]: JSON.stringify(synced(edges.slice(0, 1))),
  });
  const search = (query: string) =>
    editor.request<Excerpt<unknown>>(`lineageLens/${list}`, { root: editor.uri(''), query });
  expect(await search('')).toMatchObject({ total: 1 });

  editor.write({ [STORE]: JSON.stringify(synced(edges)) });
  await editor.watcherSaw('Changed', STORE);
  await eventually(() => search('')).toMatchObject({ total: 2100, items: { length: 2000 } });
  expect(await search(' SALES t3099')).toMatchObject({ total: 1, items: [{ label: 'old.t3099 → gold.sales' }] });
});
