import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { impactMermaid } from '../../../src/exporters/impact-mermaid';
import { ran, synced } from '../../analysis/evidence-fixture';
import { workspace } from '../../analysis/fixture';
import { findChromium } from '../../editor/harness/programs';
import { awkward, AWKWARD_NAMES, exported, NAMES_IN_CODE, quoted, tangle, TWO_LINES } from '../fixture';

const LABELS = AWKWARD_NAMES.map((name) => name.replaceAll('\n', ' '));
const COLUMN = `${quoted(AWKWARD_NAMES[0])}.${quoted(AWKWARD_NAMES[0])}`;
const COLUMN_LABELS = ['seed', ...LABELS].map((name) => `${name}.${name}`).sort();
const service = awkward();

let browser: Browser;
let page: Page;

beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: ['--host-resolver-rules=MAP * ~NOTFOUND'] });
  page = await browser.newPage({ offline: true });
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('mermaid/dist/mermaid.min.js') });
});
afterAll(() => browser.close());

/** What a reader sees of a drawing. */
function look(svg: string, edge: string) {
  return page.evaluate(
    ([markup, selector]) => {
      document.body.innerHTML = markup;
      return {
        labels: [...document.querySelectorAll('g.node')]
          .map((node) => node.querySelector('.nodeLabel, text')?.textContent)
          .sort(),
        edges: document.querySelectorAll(selector).length,
        markup: document.querySelectorAll('g.node :is(a, b, i, img, em, strong, math, br)').length,
      };
    },
    [svg, edge],
  );
}

const withGraphviz = (dot: string) => look(execFileSync('dot', ['-Tsvg'], { input: dot, encoding: 'utf8' }), 'g.edge');

async function withMermaid(text: string) {
  const svg = await page.evaluate(async (source) => {
    document.body.innerHTML = '';
    return (await globalThis.mermaid.render('drawing', source)).svg;
  }, text);
  const seen = await look(svg, 'path.flowchart-link');
  return { ...seen, labels: seen.labels.filter((label) => !label.includes('Based on the code')) };
}

test.each([
  ['dot', withGraphviz],
  ['mermaid', withMermaid],
] as const)('%s is drawn with every name as it is', async (format, draw) => {
  const chain = { edges: LABELS.length, markup: 0 };
  expect(await draw(exported(service, format))).toEqual({ ...chain, labels: ['seed', ...LABELS].sort() });
  expect(await page.innerHTML('body')).toContain('1 gap may hide more.');
  expect(await draw(exported(service, format, COLUMN))).toEqual({ ...chain, labels: COLUMN_LABELS });
  expect(await draw(exported(workspace('').service, format))).toEqual({ labels: [], edges: 0, markup: 0 });

  const { labels } = await draw(exported(tangle(), format, 'bronze.sale.state'));
  expect(labels).toEqual(expect.arrayContaining(['legacy.feed', 'silver.sale.state', 'gold.revenue', 'job j1']));
});

test("impact's Mermaid is drawn with every name as it is", async () => {
  const readers = NAMES_IN_CODE.map((name) => `CREATE VIEW ${quoted(name)} AS SELECT x FROM seed;`);
  const collected = synced([ran('seed#x', `${TWO_LINES}#x`, '2026-03-30')]);
  const code = ['CREATE TABLE seed (x INT);', ...readers].join('\n');
  const report = workspace(code, {}, undefined, [collected]).service.impactOfDropping('seed.x');
  expect(await withMermaid(impactMermaid(report).slice(1, -1).join('\n'))).toEqual({
    labels: ['seed', ...LABELS].sort(),
    edges: LABELS.length,
    markup: 0,
  });
});
