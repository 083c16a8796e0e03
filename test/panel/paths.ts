import assert from 'node:assert/strict';
import type { Suite } from './harness/session';
import { serviceOf } from './harness/workspaces';

const AWKWARD = {
  'a.sql': `CREATE TABLE t AS SELECT raw.price, 0 AS total FROM raw JOIN shops ON shops.id = raw.shop;
UPDATE t SET total = price * 2;
CREATE TABLE copy AS SELECT * FROM raw`,
};

export const paths: Suite = {
  async 'a path loops within a table, and is dotted where it leaves the known columns'(session) {
    const { page, graph } = await session.panel(serviceOf(AWKWARD), { node: 'raw', column: 'price' });
    assert.deepEqual(await graph.lines('.value.traced'), ['raw.price > t.price', 't.price > t.total']);
    assert.deepEqual(await graph.lines('.loose'), ['raw.price > copy']);
    await graph.assertNoEdgeBehindACard();
    await graph.toggle('List');
    await page.getByText('May feed: copy').waitFor();
  },

  async 'the list tells a read from a feed, as the picture does'(session) {
    const { page, graph } = await session.panel(serviceOf(AWKWARD), { node: 't' });
    assert.deepEqual(await graph.lines('.read'), ['shops > t']);
    await graph.toggle('List');
    await page.getByText('Sources that feed no value: shops').waitFor();
  },

  async 'a source that may feed a value is not drawn as a mere read'(session) {
    const service = serviceOf({
      'a.sql': `CREATE TABLE ambiguous AS SELECT city FROM raw JOIN shops ON shops.id = raw.shop;
CREATE TABLE known AS SELECT raw.price FROM raw JOIN rates ON rates.id = raw.rate`,
    });
    const { page, graph } = await session.panel(service, { node: 'ambiguous' });
    assert.deepEqual(await graph.lines('.loose'), ['raw > ambiguous', 'shops > ambiguous']);
    await graph.toggle('List');
    await page.getByText(/Sources that may feed a value: .*shops/).waitFor();
    assert.equal(await page.getByText('no value').count(), 0);

    const other = await session.panel(service, { node: 'known' });
    assert.deepEqual(await other.graph.lines('.read'), ['rates > known']);
  },

  async 'an exported file says when it lacks neighbours that a path might run through'(session) {
    const service = serviceOf(AWKWARD);
    const warns = async (around: string[]): Promise<boolean> => {
      const { page } = await session.file(service.graphView({ node: 'raw' }, { around }));
      return (await page.locator('.basis').innerText()).includes('not in this file');
    };
    assert.deepEqual([await warns([]), await warns(['t'])], [true, false]);
  },
};
