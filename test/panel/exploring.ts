import assert from 'node:assert/strict';
import type { Target } from '../../webview/state/target';
import { eventually } from '../editor/harness/suite';
import { column } from './harness/graph-page';
import type { Suite } from './harness/session';
import { example, FACT, hub, serviceOf, SHOP } from './harness/workspaces';

const upstreamOf = (node: string): Target => ({ type: 'side', node, direction: 'upstream' });

export const exploring: Suite = {
  async '[+] and [−] count, expand and collapse, loading what they need'(session) {
    const { graph, host } = await session.panel(serviceOf(SHOP), { node: 'gold.report' });
    assert.deepEqual(await graph.cards(), ['gold.report', 'gold.sales']);
    assert.equal(await graph.label(upstreamOf('gold.sales')), '+2');
    assert.deepEqual(host.sent('load'), []);
    await graph.click(upstreamOf('gold.sales'));
    await graph.click(upstreamOf('silver.lines'));
    assert.deepEqual(await graph.cards(), [
      'bronze.orders',
      'gold.report',
      'gold.sales',
      'silver.lines',
      'silver.shops',
    ]);
    assert.deepEqual(host.sent('load').at(-1)?.scope, { around: ['gold.sales', 'silver.lines'] });

    await graph.button('Fit to the window');
    assert.equal(await graph.label(upstreamOf('gold.sales')), '−');
    await graph.click(upstreamOf('gold.sales'));
    assert.deepEqual(await graph.cards(), ['gold.report', 'gold.sales']);
    const downstream: Target = { type: 'side', node: 'gold.sales', direction: 'downstream' };
    await graph.click({ type: 'table', node: 'gold.sales' });
    await graph.button('Centre the graph here');
    await graph.click(downstream);
    assert.deepEqual([(await graph.cards()).includes('gold.report'), await graph.label(downstream)], [false, '+1']);
  },

  async 'depth, zoom, drag, wheel and fit'(session) {
    const { graph, page } = await session.panel(serviceOf(SHOP), { node: 'gold.report' });
    await graph.button('Increase depth');
    await graph.button('Increase depth');
    assert.equal((await graph.cards()).length, 5);
    await graph.button('Decrease depth');
    assert.equal((await graph.cards()).length, 4);

    const fitted = await graph.viewport();
    await graph.button('Zoom in');
    assert.ok((await graph.viewport()).zoom > fitted.zoom);
    await graph.button('Zoom out');
    await graph.hover(column('gold.sales.total'));
    await page.mouse.down();
    await page.mouse.move(950, 600, { steps: 3 });
    await page.mouse.up();
    assert.notDeepEqual(await graph.cardsOutOfView(), []);
    assert.deepEqual(await graph.rows('.row.selected'), [], 'A drag selects nothing.');
    const dragged = await graph.viewport();
    await page.mouse.wheel(0, 120);
    await eventually(async () => assert.ok((await graph.viewport()).zoom < dragged.zoom));
    await graph.button('Fit to the window');
    assert.deepEqual(await graph.viewport(), fitted);
  },

  async 'CTEs, temporary views and reads are switched on'(session) {
    const { graph } = await session.panel(serviceOf(SHOP), { node: 'silver.lines', column: 'net' });
    await graph.toggle('CTEs');
    assert.deepEqual(await graph.cards('[kind = "cte"], .card[kind = "temporary view"]'), ['open_orders', 'priced']);
    assert.ok((await graph.lines('.traced')).includes('priced 1 of silver.lines.net > silver.lines.net'));
    await graph.toggle('CTEs');
    assert.ok((await graph.lines('.traced')).includes('bronze.orders.price > silver.lines.net'));

    assert.deepEqual(await graph.lines('.read'), []);
    await graph.toggle('Reads');
    assert.deepEqual(await graph.lines('.read'), [
      'bronze.orders.status > silver.lines',
      'silver.lines.id > gold.sales',
    ]);
    assert.deepEqual(await graph.data('.role'), ['filter', 'join']);
    assert.deepEqual(
      [await graph.styles('edge.read', 'line-style'), await graph.styles('edge.value', 'line-style')],
      [['dashed'], ['solid']],
    );
    await graph.assertNoEdgeBehindACard();
  },

  async 'layers and kinds of node are told apart'(session) {
    const service = serviceOf({
      ...SHOP,
      'load.sql': 'INSERT INTO bronze.orders SELECT * FROM parquet.`/landing/orders`',
      'ask.sql': 'SELECT id FROM bronze.orders',
      'book.sql': '-- Databricks notebook source\nSELECT id FROM bronze.orders',
      'board.lvdash.json': JSON.stringify({ datasets: [{ name: 'd', query: 'SELECT id FROM bronze.orders' }] }),
    });
    const { graph, page } = await session.panel(
      service,
      { node: 'bronze.orders' },
      { viewport: { width: 1200, height: 760 } },
    );
    const kinds = ['dashboard', 'external', 'file', 'notebook', 'query', 'table'];
    assert.deepEqual([...new Set(await graph.data('.card', 'kind'))], kinds);
    assert.equal((await graph.styles('.icon', 'background-image')).length, kinds.length);
    assert.deepEqual(await graph.styles('.card[kind = "external"]', 'border-style'), ['dashed']);
    assert.equal((await graph.styles('.card.bronze, .card.silver, .card.gold', 'border-color')).length, 3);
    const legend = await page.getByRole('list', { name: 'Legend' }).getByRole('listitem').allInnerTexts();
    assert.deepEqual(legend.slice(0, 8), [
      'bronze',
      'silver',
      'gold',
      'external',
      'file',
      'query',
      'notebook',
      'dashboard',
    ]);
  },

  async "a hub's consumers are grouped, with ways into the group"(session) {
    const { graph, page } = await session.panel(hub(), { node: 'silver.hub' });
    const side = { node: 'silver.hub', direction: 'downstream' } as const;
    assert.deepEqual([(await graph.cards()).length, await graph.data('.group', 'name')], [8, ['694 more consumers']]);
    await graph.click({ type: 'members', ...side });
    assert.equal(await page.getByRole('complementary').getByRole('listitem').count(), 694);
    await page.getByRole('textbox', { name: 'Filter by name' }).pressSequentially('c68');
    await graph.button('gold.c681');
    await graph.pointOf({ type: 'table', node: 'gold.c681' });
    await graph.button('Close details');
    assert.ok((await graph.cards()).includes('gold.c681'), 'The list offers one that the first view had no room for.');
    await graph.button('Fit to the window');
    await graph.click({ type: 'more', ...side });
    assert.deepEqual(await graph.data('.group', 'name'), ['683 more consumers']);
    await graph.assertNoEdgeBehindACard();

    await page.getByRole('textbox', { name: 'Find a table' }).fill('c699');
    await graph.button('gold.c699');
    assert.deepEqual(await graph.cards('.focus'), ['gold.c699'], 'Search finds a table that is not drawn.');
  },

  async 'the page answers while a layout runs, and a newer one takes over'(session) {
    const { graph, page } = await session.panel(serviceOf(SHOP), { node: 'gold.report' });
    const worker = await eventually(() => page.workers()[0] ?? assert.fail('No worker runs.'));
    await worker.evaluate(() => void (self.postMessage = () => undefined));
    await page.getByRole('button', { name: 'Increase depth' }).click();

    const { zoom } = await graph.viewport();
    await page.getByRole('button', { name: 'Zoom in' }).click();
    assert.ok((await graph.viewport()).zoom > zoom);
    assert.deepEqual(await graph.cards(), ['gold.report', 'gold.sales'], 'The layout is still awaited.');
    await graph.button('Increase depth');
    assert.equal((await graph.cards()).length, 5);
  },

  async 'a narrow panel opens with every card and control in view, and unfolds a card'(session) {
    const { graph, page } = await session.panel(
      await example(),
      { node: FACT },
      { viewport: { width: 500, height: 760 } },
    );
    assert.deepEqual(await graph.cardsOutOfView(), []);
    assert.ok((await graph.viewport()).zoom > 0.55);
    const cutOff = await page
      .locator('.toolbar *, .bar *')
      .evaluateAll((controls) =>
        controls
          .filter((control) => control.getBoundingClientRect().right > innerWidth)
          .map(({ outerHTML }) => outerHTML),
      );
    assert.deepEqual(cutOff, []);
    await graph.assertNoEdgeBehindACard();

    const hasPlant = async () => (await graph.rows('.column')).includes('silver.sales_order_line.plant');
    assert.equal(await hasPlant(), false);
    await graph.click({ type: 'fold', node: 'silver.sales_order_line' });
    assert.equal(await hasPlant(), true);
  },
};
