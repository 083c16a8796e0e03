import assert from 'node:assert/strict';
import { BOARD, recordedShop } from './harness/evidence';
import type { Suite } from './harness/session';
import { SHOP } from './harness/workspaces';

const SALES = { node: 'gold.sales' };
const TOTAL = { ...SALES, column: 'total' };
const JOB = 'recorded databricks job:7';
const POWER_BI = 'power bi:revenue';

export const evidence: Suite = {
  async 'evidence: recorded consumers and outside systems are cards, and each line says its origin'(session) {
    const { page, graph } = await session.panel(recordedShop(), SALES);
    assert.deepEqual(await graph.cards('.recorded'), ['dashboard Sales <b>v1.2</b>', 'job export']);
    assert.deepEqual(await graph.styles('.card[kind = "outside"]', 'shape'), ['cut-rectangle']);
    assert.deepEqual(await graph.tagged('✓'), ['silver.lines > gold.sales']);
    assert.deepEqual(await graph.tagged('manual'), [`gold.sales > ${POWER_BI}`]);
    assert.deepEqual(await graph.tagged('collected'), [
      'finance.fixes > gold.sales',
      `gold.sales > ${BOARD}`,
      `gold.sales > ${JOB}`,
    ]);
    const legend = await page.getByRole('list', { name: 'Legend' }).innerText();
    for (const words of ['recorded consumer', 'outside system', 'declared by hand'])
      assert.match(legend, RegExp(words));

    await graph.click({ type: 'table', ...SALES });
    const details = await page.getByRole('complementary').innerText();
    assert.match(
      details,
      /silver\.lines\s+in the code\s+collected from Databricks lineage, 2 runs, last seen 2026-03-02/,
    );
    assert.match(details, /Power BI:Revenue\s+manual: a nightly import/);
    await graph.toggle('List');
    await page.getByText('dashboard Sales <b>v1.2</b>: collected from Databricks lineage, 3 runs').first().waitFor();
  },

  async 'evidence: History leaves the search box of a narrow panel as narrow'(session) {
    const { page } = await session.panel(recordedShop(), SALES, { viewport: { width: 500, height: 760 } });
    assert.equal((await page.locator('.toolbar.crowded .search').boundingBox())?.width, 170);
  },

  async 'evidence: a path runs from an outside system to a dashboard, also through CTEs'(session) {
    const { graph } = await session.panel(recordedShop(), TOTAL);
    for (const step of [() => undefined, () => graph.toggle('CTEs')]) {
      await step();
      const lines = await graph.lines('.value.traced');
      assert.ok(lines.includes('sap:vbap.netpr > erp.feed.price'));
      assert.ok(lines.includes('finance.fixes.delta > gold.sales.total'));
      assert.ok(lines.includes(`gold.sales.total > ${BOARD}.total of gold.sales`));
      assert.deepEqual(await graph.lines('.loose'), [`gold.sales.total > ${POWER_BI}`, `gold.sales.total > ${JOB}`]);
      await graph.assertNoEdgeBehindACard();
    }
  },

  async 'evidence: History adds stale edges with the reason, and to this view alone'(session) {
    const service = recordedShop();
    const sources = () => JSON.stringify(service.tree('gold.sales', 'upstream'));
    const before = sources();
    for (const open of [() => session.panel(service, SALES), () => session.file(service.completeView('gold.sales'))]) {
      const { page, graph } = await open();
      assert.ok(!(await graph.cards()).includes('legacy.sales'));
      await graph.toggle('History');
      assert.deepEqual(await graph.tagged('stale'), ['legacy.sales > gold.sales']);
      assert.equal(sources(), before);
      await graph.click({ type: 'table', ...SALES });
      await page.getByRole('complementary').getByText('stale, since gold.sales was re-created on 2026-02-01').waitFor();
      await graph.toggle('History');
      assert.ok(!(await graph.cards()).includes('legacy.sales'));
    }
  },

  async 'evidence: impact mode paints recorded consumers, and one can be the centre'(session) {
    const service = recordedShop();
    service.setBaseline('sales.sql', SHOP['sales.sql']);
    service.setFile('sales.sql', SHOP['sales.sql'].replace('round(l.net, 2) AS total,', ''));
    const { page, graph } = await session.panel(service, SALES);
    await graph.toggle('Impact');
    assert.deepEqual(await graph.cards('.possible'), ['Power BI:Revenue', 'dashboard Sales <b>v1.2</b>', 'job export']);

    const other = await session.panel(recordedShop(), { node: BOARD });
    await other.graph.click({ type: 'column', node: BOARD, column: 'total of gold.sales' });
    await page.getByText('Selected: dashboard Sales').waitFor();
  },
};
