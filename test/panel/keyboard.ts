import assert from 'node:assert/strict';
import { eventually } from '../editor/harness/suite';
import type { Suite } from './harness/session';
import { serviceOf, SHOP } from './harness/workspaces';

export const keyboard: Suite = {
  async 'the keyboard alone works the graph'(session) {
    const { graph, page, host } = await session.panel(serviceOf(SHOP), { node: 'gold.sales' });
    const spoken = () => page.locator('[aria-live].unseen').textContent();
    for (let tabs = 0; tabs < 20 && !(await spoken()); tabs++) await page.keyboard.press('Tab');
    assert.equal(await spoken(), 'gold.sales, gold · table, Hide sources, Hide consumers');
    const outline = () => page.getByRole('application').evaluate((canvas) => getComputedStyle(canvas).outlineStyle);
    assert.equal(await outline(), 'solid');

    await graph.press('ArrowDown', 'ArrowDown', 'Enter', 'Space', 'f');
    assert.equal(await spoken(), 'gold.sales.total, pinned, computed');
    assert.deepEqual(await graph.rows('.expression'), ['gold.sales.total']);
    await graph.press('ArrowLeft', 'o', '[');
    assert.equal(await spoken(), 'silver.lines.net, on a pinned path, computed');
    assert.ok(!(await graph.cards()).includes('bronze.orders'));
    assert.deepEqual(
      host.sent('reveal').map(({ location }) => location.file),
      ['lines.sql'],
    );

    await graph.press('i');
    await page.getByRole('complementary').getByText('price * qty AS net').waitFor();
    await graph.press('Escape', 'Delete');
    assert.ok(!(await graph.rows('.column')).includes('silver.lines.net'));
    await graph.press('Escape');
    assert.deepEqual(await graph.rows('.row.pinned'), []);

    await graph.press('0');
    const fitted = await graph.viewport();
    await graph.press('Shift+ArrowLeft');
    assert.ok((await graph.viewport()).pan.x > fitted.pan.x);
    await graph.press('-');
    assert.ok((await graph.viewport()).zoom < fitted.zoom);
    await graph.press('c', '?');
    assert.deepEqual(await graph.cards('.focus'), ['silver.lines']);
    await page.getByRole('heading', { name: 'Keys' }).waitFor();
    await graph.click({ type: 'table', node: 'silver.lines' });
    assert.equal(await outline(), 'none', 'The mouse needs no outline.');
  },

  async 'search finds columns and tables from the keyboard'(session) {
    const { graph, page } = await session.panel(serviceOf(SHOP), { node: 'gold.sales' });
    await graph.press('/');
    await page.keyboard.type('curr');
    await page.getByRole('button', { name: 'silver.lines.currency' }).waitFor();
    await graph.press('ArrowDown', 'ArrowDown', 'Enter');
    assert.deepEqual(await graph.rows('.row.selected'), ['silver.lines.currency']);

    await graph.press('/');
    await page.keyboard.type('zzz');
    await page.getByText('No table, and no column in this picture').waitFor();
    await graph.press('Escape');
    await page.keyboard.type('orders');
    await page.keyboard.press('Enter');
    await eventually(async () => assert.deepEqual(await graph.cards('.focus'), ['bronze.orders']));
  },

  async 'the list tells the same lineage, and works it'(session) {
    const { graph, page } = await session.panel(serviceOf(SHOP), { node: 'gold.sales' });
    await graph.toggle('List');
    const list = page.getByRole('region', { name: 'Lineage as a list' });
    const headings = () => list.getByRole('heading').allInnerTexts();
    assert.deepEqual((await headings()).sort(), await graph.cards());
    assert.equal((await headings()).at(-1), 'gold.report');
    assert.equal(await page.getByRole('application').count(), 0);

    const sales = list.getByRole('article', { name: 'gold.sales' });
    await sales.getByRole('button', { name: 'total', exact: true }).focus();
    await graph.press('Enter', 'Enter', 'Tab', 'Enter');
    assert.match(
      await sales.innerText(),
      /total\s+pinned[^]*From: silver.lines.net\s+Feeds: gold.report.revenue\s+round\(l.net, 2\) AS total/,
    );
    assert.ok((await headings()).includes('bronze.orders'));
    await sales.getByRole('button', { name: 'Hide consumers' }).click();
    await sales.getByRole('button', { name: 'Show 1 hidden consumer' }).waitFor();
    await graph.toggle('List');
    assert.deepEqual(await graph.rows('.row.pinned'), ['gold.sales.total']);
  },
};
