import { describe, expect, it } from 'vitest';
import type { GraphFocus, GraphView } from '../../src/model/graph-view';
import type { RootOutline, TableLiterals } from '../../src/protocol/messages';
import type { TableMatch } from '../../src/protocol/panel';
import { Editor } from './editor';
import { BROKEN, ORDERS, ORDERS_WITHOUT_PRICE, SALES } from './fixtures';

const CURRENCY = `CREATE TABLE gold.currency AS SELECT
  -- lineage-lens: allow gold-literal we sell in euros
  'EUR' AS code
FROM Zone;`;

describe('the side bar', () => {
  it('gets tables by layer, literals with their reasons, and gaps', async () => {
    const editor = await Editor.start({ 'o.sql': ORDERS, 's.sql': SALES, 'c.sql': CURRENCY, 'b.sql': BROKEN });
    const [outline] = await editor.request<RootOutline[]>('lineageLens/outline');
    expect(outline.layers.map(({ layer }) => layer)).toEqual(['silver', 'gold', null]);
    expect(outline).toMatchObject({ gaps: 1, basis: expect.stringContaining('4 files') });

    const { root } = outline;
    const gold = await editor.request<TableMatch[]>('lineageLens/outline/tables', { root, layer: 'gold' });
    expect(gold.map(({ name }) => name)).toEqual(['gold.broken', 'gold.currency', 'gold.sales']);
    expect(await editor.request<TableLiterals[]>('lineageLens/outline/literals', { root })).toMatchObject([
      { ...gold[1], literals: [{ column: 'code', text: "'EUR'", reason: 'we sell in euros' }] },
    ]);
    expect(await editor.request('lineageLens/outline/gaps', { root })).toMatchObject([{ location: { file: 'b.sql' } }]);
  });

  it('gets each folder that has something, and the gap of a nested one once', async () => {
    const files = { 'a/o.sql': ORDERS, 'a/inner/b.sql': BROKEN, 'empty/readme.md': '' };
    const editor = await Editor.start(files, { folders: ['empty', 'a/inner', 'a'] });
    expect(await editor.request('lineageLens/outline')).toMatchObject([
      { name: 'a', gaps: 0 },
      { name: 'inner', gaps: 1 },
    ]);
  });
});

describe('the graph panel', () => {
  it('searches the tables of its own root', async () => {
    const editor = await Editor.start({ 'a/o.sql': ORDERS, 'b/s.sql': SALES }, { folders: ['a', 'b'] });
    const search = (folder: string) =>
      editor.request('lineageLens/searchTables', { root: editor.uri(folder), text: 'SAL' });
    expect(await search('b')).toMatchObject({ total: 1, matches: [{ name: 'gold.sales' }] });
    expect(await search('a')).toMatchObject({ total: 0 });
  });

  it.each([
    ['a dropped column', ORDERS_WITHOUT_PRICE],
    ['a dropped table', ''],
  ])('starts where it shows what %s breaks', async (_, text) => {
    const editor = await Editor.start({ 'o.sql': ORDERS, 's.sql': SALES }, { git: true });
    const root = editor.uri('');
    expect(await editor.request('lineageLens/impactFocus', { root })).toBeNull();

    await editor.open('o.sql', text);
    const focus = await editor.request<GraphFocus>('lineageLens/impactFocus', { root });
    const { nodes } = await editor.request<GraphView>('lineageLens/graphView', {
      root,
      focus,
      scope: { impact: true },
    });
    expect(nodes.find(({ id }) => id === focus.node)?.name).toBe('silver.orders');
    expect(nodes.find(({ name }) => name === 'gold.sales')?.effect?.effect).toBe('breaks');
  });
});
