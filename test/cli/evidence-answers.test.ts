import { expect, test } from 'vitest';
import { entity, ran, synced } from '../analysis/evidence-fixture';
import { repositoryWith, write } from '../host/git-repository';
import { run, runJson, SHOP } from './run';

const BOARD = entity('dashboard', '7');
const SEEN = 'collected from Databricks lineage, 2 runs, last seen 2026-03-02';
const DAYS = ['2026-03-01', '2026-03-02'];
const set = synced(
  [
    ran('bronze.sale', 'silver.sale', ...DAYS),
    ran('silver.sale', 'gold.revenue', ...DAYS),
    ran('silver.rate', 'gold.revenue', ...DAYS),
    ran('gold.revenue#currency', BOARD, ...DAYS),
  ],
  { names: [[BOARD, 'Sales']] },
);
const FILES = {
  ...SHOP,
  '.lineage-lens/databricks.json': JSON.stringify(set),
  'lineage-lens.yml': 'edges:\n  - from: gold.revenue\n    to: { system: Power BI, name: Board }\n',
};

test('a tree gives the origins of each edge that has more than the code', () => {
  expect(run(FILES, 'downstream', 'silver.sale').lines).toEqual([
    'silver.sale  silver.sql:1',
    `├─ gold.revenue  gold.sql:5  [in the code; ${SEEN}]`,
    '│  ├─ Power BI:Board (outside system)  lineage-lens.yml:2  [manual]',
    `│  └─ dashboard Sales (writes no table)  [${SEEN}]`,
    '└─ query (writes no table)  query.sql:1',
    '',
    'No other consumers appear in 4 files, in 1 manual edge or in Databricks lineage from 2026-01-01 to 2026-03-31.',
  ]);
  expect(run(FILES, 'graph').lines).toContain(`  read by dashboard Sales  [${SEEN}]`);
});

test('a recorded consumer is in every format of impact, and fails it only when asked to', () => {
  const root = repositoryWith(FILES);
  write(root, { 'gold.sql': SHOP['gold.sql'].replace("total,\n  'EUR' AS currency", 'total') });
  expect(runJson(root, 'impact').consumers).toMatchObject([
    { table: null, name: 'dashboard Sales', effect: 'possible', file: '.lineage-lens/databricks.json', line: 1 },
    { table: 'Power BI:Board', effect: 'possible', file: 'lineage-lens.yml', line: 2 },
  ]);
  for (const format of ['text', 'markdown', 'sarif', 'github']) {
    const { status, stdout } = run(root, 'impact', '--format', format);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/dashboard Sales.*last seen 2026.{1,2}03.{1,2}02/)]);
  }
  expect(run(root, 'impact', '--fail-on', 'possible').status).toBe(1);
});

test('drift lists what ran but is not in the code, and cannot run with no record', () => {
  const { status, lines } = run(FILES, 'drift');
  expect([status, ...lines.slice(0, 3)]).toEqual([
    0,
    'Recorded, but not in the code',
    '  silver.rate → gold.revenue  gold.sql:1',
    `    ${SEEN}`,
  ]);
  expect(runJson(FILES, 'drift').edges[1]).toMatchObject({
    kind: 'not-in-code',
    to: 'dashboard Sales',
    entity: 'dashboard',
  });
  expect(run(SHOP, 'drift')).toMatchObject({ status: 2, stderr: expect.stringContaining('sync databricks') });
});
