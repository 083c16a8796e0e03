import assert from 'node:assert/strict';
import { column } from './harness/graph-page';
import type { Suite } from './harness/session';
import { AMOUNT, example, FACT, serviceOf, SHOP } from './harness/workspaces';

const WIDE = { viewport: { width: 1090, height: 760 } };
const TOTAL = 'gold.sales.total';

export const columns: Suite = {
  async 'a click selects a column, another pins it, and a third unpins it'(session) {
    const { graph } = await session.panel(await example(), { node: FACT }, WIDE);
    const point = await graph.pointOf(column(AMOUNT));
    assert.ok(!(await graph.cards()).includes('bronze.sap_tcurr'));

    await graph.click(column(AMOUNT));
    assert.deepEqual(await graph.rows('.row.selected'), [AMOUNT]);
    const traced = await graph.lines('.traced');
    assert.ok(traced.includes('bronze.sap_tcurr.ukurs > silver.fx_rate.rate'));
    assert.deepEqual(
      traced.filter((line) => line.endsWith(AMOUNT)),
      ['silver.fx_rate.rate', 'silver.sales_order_line.quantity', 'silver.sales_order_line.unit_price'].map(
        (source) => `${source} > ${AMOUNT}`,
      ),
    );
    assert.ok(Math.abs((await graph.pointOf(column(AMOUNT))).y - point.y) < 1, 'The row stays under the pointer.');
    await graph.assertNoEdgeBehindACard();

    await graph.click(column(AMOUNT));
    assert.deepEqual([await graph.rows('.row.pinned'), await graph.lines('.pinned')], [[AMOUNT], traced]);
    await graph.click(column(AMOUNT));
    assert.deepEqual([await graph.rows('.row.selected'), await graph.lines('.pinned')], [[AMOUNT], []]);
  },

  async 'several columns are traced together, one further along is pinned, and (−) removes them'(session) {
    const { graph, page } = await session.panel(serviceOf(SHOP), { node: 'gold.sales' });
    await graph.click(column(TOTAL));
    await graph.click(column('gold.sales.currency'));
    assert.deepEqual(await graph.rows('.row.selected'), ['gold.sales.currency', TOTAL]);
    assert.ok((await graph.lines('.traced')).includes('silver.lines.currency > gold.sales.currency'));

    await graph.click(column('silver.lines.net'));
    assert.deepEqual(await graph.rows('.row.pinned'), ['silver.lines.net']);
    assert.ok((await graph.lines('.pinned')).includes('bronze.orders.qty > silver.lines.net'));
    assert.deepEqual(await graph.lines('.traced'), ['silver.lines.currency > gold.sales.currency']);

    await graph.click(column('gold.sales.currency', 'remove'));
    assert.deepEqual(await graph.lines('.traced'), []);
    await graph.button('Fit to the window');
    await graph.click(column('bronze.orders.qty', 'remove'));
    assert.deepEqual(
      (await graph.rows('.column')).filter((row) => /qty|sales.currency/.test(row)),
      [],
    );
    await page.getByText('Removed from view: gold.sales.currency and bronze.orders.qty.').waitFor();

    await graph.button('Clear');
    assert.deepEqual(await graph.rows('.row.selected, .row.pinned'), []);
    assert.ok((await graph.rows('.column')).includes('gold.sales.currency'));
  },

  async '[f] previews an expression, and keeps its card open while you explore'(session) {
    const { graph, page } = await session.panel(serviceOf(SHOP), { node: 'gold.sales', column: 'total' });
    assert.deepEqual(await graph.rows('.function.on-path'), ['gold.report.revenue', TOTAL, 'silver.lines.net']);
    await graph.hover(column('silver.lines.net', 'expression'));
    assert.match(await page.getByRole('tooltip').innerText(), /in priced\s+price \* qty AS net\s+lines.sql:3/);
    await page.mouse.move(5, 5);
    await page.getByRole('tooltip').waitFor({ state: 'hidden' });

    await graph.click(column(TOTAL, 'expression'));
    await graph.click(column('silver.lines.net', 'expression'));
    await graph.click(column('gold.sales.id'));
    assert.deepEqual(await graph.data('.expression'), ['-- in priced\nprice * qty AS net', 'round(l.net, 2) AS total']);
    await graph.assertNoEdgeBehindACard();
    await graph.click(column(TOTAL, 'expression'));
    assert.deepEqual(await graph.rows('.expression'), ['silver.lines.net']);
  },

  async 'a double click goes to the SQL, and leaves the picture as it was'(session) {
    const { graph, host, page } = await session.panel(serviceOf(SHOP), { node: 'gold.sales' });
    await graph.click(column(TOTAL), 2);
    await graph.click({ type: 'table', node: 'gold.report' }, 2);
    await graph.click({ type: 'table', node: 'gold.sales' });
    await graph.button('sales.sql:1');
    await graph.button('Close details');
    assert.deepEqual(
      host.sent('reveal').map(({ location }) => `${location.file}:${location.range.start.line + 1}`),
      ['sales.sql:3', 'report.sql:1', 'sales.sql:1'],
    );
    assert.deepEqual(await graph.rows('.row.selected, .row.pinned'), []);
    assert.equal(await page.getByRole('complementary').isVisible(), false);
  },

  async 'literals and gaps are marked, and explain themselves'(session) {
    const service = serviceOf({ ...SHOP, 'broken.sql': 'INSERT INTO gold.sales SELECT FROM WHERE ((' });
    const { graph, page } = await session.panel(service, { node: 'gold.sales' });
    const marks = ['silver.lines.currency', 'gold.sales.currency'].map((name) => column(name, 'literal'));
    assert.deepEqual(await Promise.all(marks.map((mark) => graph.label(mark))), ['◆', '◇']);
    await graph.hover(column('silver.lines.currency', 'literal'));
    assert.equal(await page.getByRole('tooltip').innerText(), "Written as a literal: 'EUR'");

    await graph.hover({ type: 'gaps', node: 'gold.sales' });
    assert.match(await page.getByRole('tooltip').innerText(), /some of its lineage may be missing[^]*broken.sql:1/);
    await graph.click({ type: 'gaps', node: 'gold.sales' });
    await page.getByRole('complementary').getByRole('button', { name: 'broken.sql:1' }).first().waitFor();
    assert.match(await page.getByRole('list', { name: 'Legend' }).innerText(), /literal\s+fed by a literal\s+gap/);
    assert.equal(await page.locator('.basis').innerText(), service.graphView({ node: 'gold.sales' })?.basis);
  },
};
