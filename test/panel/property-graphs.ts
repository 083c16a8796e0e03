import assert from 'node:assert/strict';
import type { Suite } from './harness/session';
import { serviceOf } from './harness/workspaces';

const FILES = {
  'rows.sql': `
    CREATE TABLE event (id int PRIMARY KEY, cents int);
    CREATE TABLE sale (id int PRIMARY KEY, total numeric);
    CREATE TABLE report AS SELECT 1 AS id, sum(total) AS total FROM sale;
    CREATE PROPERTY GRAPH shop VERTEX TABLES (event, sale, report KEY (id)) EDGE TABLES (
      event_sale KEY (a) SOURCE KEY (a) REFERENCES event (id) DESTINATION KEY (b) REFERENCES sale (id) LABEL aggregates_into,
      sale_report KEY (a) SOURCE KEY (a) REFERENCES sale (id) DESTINATION KEY (b) REFERENCES report (id) LABEL rollup_into,
      restated KEY (a) SOURCE KEY (a) REFERENCES report (id) DESTINATION KEY (b) REFERENCES report (id) LABEL restates);`,
};

export const propertyGraphs: Suite = {
  async 'a declared edge has its label, and a line of its own where nothing loads'(session) {
    const { graph, page } = await session.file(serviceOf(FILES).completeView('sale'));
    assert.deepEqual(await graph.lines('.declared[tag = "aggregates_into"]'), ['event > sale']);
    assert.deepEqual(await graph.lines('.value[tag = "rollup_into"]'), ['sale > report']);
    assert.equal((await graph.lines('.declared[tag = "restates"]')).length, 1);
    await graph.assertNoEdgeBehindACard();
    await graph.toggle('List');
    await page.getByText('event: declared as aggregates_into in shop, by the edge table event_sale').waitFor();
  },
};
