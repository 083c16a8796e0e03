import assert from 'node:assert/strict';
import type { SavedPanel } from '../../src/protocol/panel';
import { eventually } from '../editor/harness/suite';
import { ROOT } from './harness/editor-host';
import { column } from './harness/graph-page';
import type { Suite } from './harness/session';
import { serviceOf, SHOP } from './harness/workspaces';

const TOTAL = 'gold.sales.total';

export const editor: Suite = {
  async 'typing updates the picture, and keeps pins, selection and viewport'(session) {
    const { graph, host, page } = await session.panel(serviceOf(SHOP), { node: 'gold.sales', column: 'total' });
    await graph.click(column(TOTAL));
    await graph.click(column('gold.sales.id'));
    await graph.button('Zoom in');
    const viewport = await graph.viewport();

    await host.edit('sales.sql', 'CREATE TABLE gold.sal');
    await host.edit('report.sql', '');
    await page.getByText('Out of date').waitFor();
    assert.deepEqual(await graph.rows('.row.pinned'), [TOTAL]);
    await host.edit('sales.sql', SHOP['sales.sql'].replace('l.currency', 'l.currency, s.city'));
    await host.edit('new.sql', 'CREATE VIEW gold.fresh AS SELECT total FROM gold.sales');
    await graph.settled();
    assert.ok((await graph.rows('.column')).includes('gold.sales.city'));
    assert.ok((await graph.lines('.pinned')).includes(`${TOTAL} > gold.fresh.total`));
    assert.deepEqual([await graph.rows('.row.selected'), await graph.viewport()], [['gold.sales.id'], viewport]);
  },

  async 'it follows the cursor when asked, and turns to what the editor opens'(session) {
    const { graph, host } = await session.panel(serviceOf(SHOP), { node: 'gold.sales' });
    const moveTo = async (path: string, line: number, character: number) => {
      const focus = host.service.focusAt(path, { line, character });
      assert.ok(focus);
      await host.post({ type: 'cursor', root: ROOT, focus });
      await graph.settled();
      return [await graph.cards('.focus'), await graph.rows('.row.selected')];
    };
    assert.deepEqual(await moveTo('report.sql', 0, 50), [['gold.sales'], []]);
    await graph.toggle('Follow');
    assert.deepEqual(await moveTo('sales.sql', 2, 23), [['gold.sales'], [TOTAL]]);
    assert.deepEqual(await moveTo('report.sql', 0, 50), [['gold.report'], ['gold.report.revenue']]);
    assert.deepEqual(host.sent('follow'), [{ type: 'follow', on: true }]);

    await host.open({ node: 'bronze.orders' });
    await graph.settled();
    assert.deepEqual([await graph.cards('.focus'), await graph.cardsOutOfView()], [['bronze.orders'], []]);
  },

  async 'impact mode names each effect in a sign and a word'(session) {
    const before = 'CREATE TABLE t (a INT, b INT, c INT)';
    const service = serviceOf({
      't.sql': 'CREATE TABLE t (a INT, c STRING)',
      'users.sql': `CREATE TABLE named AS SELECT b FROM t; CREATE TABLE later AS SELECT b FROM named;
        CREATE TABLE star AS SELECT * FROM t; CREATE TABLE typed AS SELECT c + 1 AS d FROM t`,
    });
    service.setBaseline('t.sql', before);
    const { graph, host, page } = await session.panel(service, { node: 't' });
    await host.post({ type: 'impact', on: true });
    await graph.settled();
    assert.deepEqual(
      [...new Set(await graph.data('.verdict'))],
      ['? Possible', 'Δ Changes', '↻ Stale', '✎ Edited', '✕ Breaks'],
    );
    assert.deepEqual([await graph.cards('.breaks'), await graph.cards('.stale')], [['named'], ['later']]);
    assert.match(await page.locator('.strip').innerText(), /1 breaks/);
    await graph.click({ type: 'table', node: 'named' });
    await page.getByRole('complementary').getByText('names b, which is dropped').waitFor();
    await graph.toggle('Impact');
    assert.deepEqual(await graph.data('.verdict'), []);
  },

  async 'a reload restores the subject, pins, switches and viewport'(session) {
    const { graph, host, page } = await session.panel(serviceOf(SHOP), { node: 'gold.sales' });
    await graph.toggle('CTEs');
    await graph.toggle('Follow');
    for (const target of [column(TOTAL), column(TOTAL), column(TOTAL, 'expression')]) await graph.click(target);
    await graph.button('Zoom out');
    const picture = () =>
      Promise.all([graph.cards(), graph.lines('.pinned'), graph.data('.expression'), graph.viewport()]);
    const before = await picture();

    const saved = JSON.parse(await page.evaluate(() => sessionStorage.getItem(location.href) ?? '')) as SavedPanel;
    host.restart(saved.root, saved.focus);
    await page.reload();
    await graph.settled();
    assert.deepEqual(await picture(), before);
    assert.deepEqual(host.sent('follow'), [{ type: 'follow', on: true }]);

    await graph.button('Export PNG');
    const png = await eventually(() => host.sent('save png')[0] ?? assert.fail('No picture was sent.'));
    assert.deepEqual([png.fileName, atob(png.base64).slice(1, 4)], ['gold.sales-lineage.png', 'PNG']);
  },

  async 'a breach of the policy would be heard'(session) {
    const { page } = await session.panel(serviceOf(SHOP), { node: 'gold.sales' });
    assert.equal(session.faults.length, 0);
    await page.evaluate(() => document.body.setAttribute('style', 'color: red'));
    await eventually(() =>
      assert.match(session.faults.toSorted().join('\n'), /style-src[^]*Console: Violation of style-src-attr/),
    );
    session.faults.length = 0;
  },
};
