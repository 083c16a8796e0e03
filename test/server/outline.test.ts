import { describe, expect, it } from 'vitest';
import { ShownAnswers } from '../../src/extension/side-bar/shown-answers';
import type { GraphFocus, GraphView } from '../../src/model/graph-view';
import { Editor } from './editor';
import { BROKEN, ORDERS, ORDERS_WITHOUT_PRICE, SALES } from './fixtures';

const CURRENCY = `CREATE TABLE gold.currency AS SELECT
  -- lineage-lens: allow gold-literal we sell in euros
  'EUR' AS code
FROM Zone;`;

const MANY = Array.from({ length: 450 }, (_, index) => `CREATE TABLE bronze.t${1000 + index} (id INT);`).join('\n');

function sideBarOf(editor: Editor): ShownAnswers {
  return new ShownAnswers({ request: (method, params) => editor.request(method, params) });
}

describe('the side bar', () => {
  it('gets tables by layer, literals with their reasons, and gaps', async () => {
    const editor = await Editor.start({ 'o.sql': ORDERS, 's.sql': SALES, 'c.sql': CURRENCY, 'b.sql': BROKEN });
    const answers = sideBarOf(editor);
    const [outline] = await answers.request('lineageLens/outline', {});
    expect(outline.layers.map(({ layer }) => layer)).toEqual(['silver', 'gold', null]);
    expect(outline).toMatchObject({ gaps: 1, basis: expect.stringContaining('4 files') });

    const { root } = outline;
    expect(await answers.request('lineageLens/outline/tables', { root, layer: 'gold' })).toMatchObject({
      items: [{ name: 'gold.broken' }, { name: 'gold.currency' }, { name: 'gold.sales' }],
    });
    expect(await answers.request('lineageLens/outline/literalTables', { root })).toMatchObject({
      items: [{ name: 'gold.currency', focus: { node: 'gold.currency' }, literals: 1 }],
    });
    expect(await answers.request('lineageLens/outline/literals', { root, table: 'gold.currency' })).toMatchObject({
      items: [{ column: 'code', text: "'EUR'", reason: 'we sell in euros' }],
    });
    expect(await answers.request('lineageLens/outline/gaps', { root })).toMatchObject({
      items: [{ location: { file: 'b.sql' } }],
    });
  });

  it('gets each folder that has something, and the gap of a nested one once', async () => {
    const files = { 'a/o.sql': ORDERS, 'a/inner/b.sql': BROKEN, 'empty/readme.md': '' };
    const editor = await Editor.start(files, { folders: ['empty', 'a/inner', 'a'] });
    expect(await sideBarOf(editor).request('lineageLens/outline', {})).toMatchObject([
      { name: 'a', gaps: 0 },
      { name: 'inner', gaps: 1 },
    ]);
  });

  it('gets a long list one run at a time', async () => {
    const editor = await Editor.start({ 'many.sql': MANY });
    const list = (run?: number) =>
      sideBarOf(editor).request('lineageLens/outline/tables', { root: editor.uri(''), layer: 'bronze', run });
    expect(await list()).toEqual({
      runs: [
        { first: 'bronze.t1000', last: 'bronze.t1199', length: 200 },
        { first: 'bronze.t1200', last: 'bronze.t1399', length: 200 },
        { first: 'bronze.t1400', last: 'bronze.t1449', length: 50 },
      ],
    });
    expect(await list(2)).toMatchObject({
      items: Array.from({ length: 50 }, (_, index) => ({ name: `bronze.t${1400 + index}` })),
    });
    expect(await list(3)).toEqual({ items: [] });
  });

  it('is out of date only after an edit to something that it has shown', async () => {
    const editor = await Editor.start({ 'many.sql': MANY });
    const answers = sideBarOf(editor);
    const bronze = { root: editor.uri(''), layer: 'bronze' } as const;
    await answers.request('lineageLens/outline', {});
    await answers.request('lineageLens/outline/tables', bronze);
    await answers.request('lineageLens/outline/tables', { ...bronze, run: 0 });

    await editor.open('many.sql', `\n${MANY.replace('t1300', 't1300x')}`);
    expect(await answers.stillHold()).toBe(true);
    await editor.type('many.sql', MANY.replace('t1100', 't1100x'));
    expect(await answers.stillHold()).toBe(false);
  });

  it('is out of date after a request that failed', async () => {
    const answers = new ShownAnswers({ request: () => Promise.reject(new Error('Stopped')) });
    await expect(answers.request('lineageLens/outline', {})).rejects.toThrow('Stopped');
    expect(await answers.stillHold()).toBe(false);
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
