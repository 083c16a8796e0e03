import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { Locator } from 'playwright-core';
import { eventually, type Suite } from '../harness/suite';
import { GraphPage } from './graph-page';
import type { Workbench } from './workbench';

export const THEMES = [
  ['Light Modern', 'vscode-light'],
  ['Dark High Contrast', 'vscode-high-contrast'],
  ['Dark Modern', 'vscode-dark'],
] as const;

export function row({ page }: Workbench, text: string | RegExp): Locator {
  return page.locator('.sidebar .monaco-list-row', { hasText: text }).last();
}

export async function setOpen(workbench: Workbench, text: string | RegExp, isOpen: boolean): Promise<void> {
  const section = row(workbench, text);
  await eventually(async () => {
    if ((await section.getAttribute('aria-expanded')) === String(isOpen)) return;
    await section.locator('.monaco-tl-twistie').click();
    assert.equal(await section.getAttribute('aria-expanded'), String(isOpen));
  });
}

export async function inSideBar(workbench: Workbench, work: () => Promise<void>): Promise<void> {
  const icon = (name: string): Locator => workbench.page.locator(`.activitybar a[aria-label^="${name}"]`);
  // A failed test leaves it open, for its screenshot.
  if (await workbench.page.locator('.explorer-folders-view').isVisible()) await icon('Lineage Lens').click();
  await work();
  await icon('Explorer').click();
}

export const sideBar: Suite<Workbench> = {
  'side bar: a table leads to its SQL and to the graph, in each theme': (workbench) =>
    inSideBar(workbench, async () => {
      const fact = row(workbench, 'gold.fct_order_line');
      await fact.click();
      await workbench.expectActive('gold/fct_order_line.sql');
      await fact.getByRole('button', { name: 'Show in the Graph' }).click();
      const graph = new GraphPage(workbench);
      await graph.expectCards('gold.fct_order_line');
      await graph.pin('gold.fct_order_line', 'amount_eur');

      await setOpen(workbench, /^Bronze/, false);
      await setOpen(workbench, /^Literals/, true);
      await setOpen(workbench, /dim_product.*1 literal/, true);
      await row(workbench, /source_system = 'SAP ECC'.*acknowledged/).waitFor();
      await row(workbench, 'SAP is the only source of products').waitFor();
      for (const [theme, bodyClass] of THEMES) {
        await workbench.chooseTheme(theme);
        await workbench.webview.locator(`body.${bodyClass}`).waitFor();
        await graph.expectClass('pinned', 'gold.fct_order_line', 'amount_eur');
        await workbench.screenshot(`side-bar-${bodyClass}`);
      }
      assert.deepEqual(await workbench.policyViolations(), []);
      await row(workbench, 'source_system').click();
      await workbench.expectActive('gold/dim_product.sql');
    }),

  'side bar: it follows the files, lists gaps, keeps names as text and folds a large layer into runs': (workbench) =>
    inSideBar(workbench, async () => {
      const name = '$(bug) <b>x</b> [a](b)';
      const many = Array.from({ length: 450 }, (_, index) => `CREATE TABLE bronze.t${1000 + index} (id INT);`);
      const file = workbench.pathOf('odd.sql');
      await workbench.page.locator('.sidebar').getByRole('button', { name: 'Collapse All' }).click();
      writeFileSync(file, [`CREATE TABLE \`${name}\` (id INT);`, 'SELECT (1 + FROM;', ...many].join('\n'));
      try {
        await setOpen(workbench, /^No layer/, true);
        await row(workbench, name).waitFor();
        await setOpen(workbench, /^Gaps.*1 gap/, true);
        await row(workbench, 'odd.sql:2').click();
        await workbench.expectActive('odd.sql');
        await workbench.expectLine(2);
        await setOpen(workbench, /^Bronze/, true);
        await row(workbench, /bronze\.t1\d+ – bronze\.t1\d+/).waitFor();
        await workbench.screenshot('side-bar-gaps');
        const lastRun = /bronze\.t1\d+ – bronze\.t1449/;
        await setOpen(workbench, lastRun, true);
        await row(workbench, /^bronze\.t1400$/).waitFor();
        await workbench.screenshot('side-bar-run');
        await setOpen(workbench, lastRun, false);
      } finally {
        rmSync(file);
      }
      await row(workbench, /^Gaps.*none found/).waitFor();
    }),

  'side bar: with no table it says where they are looked for': (workbench) =>
    inSideBar(workbench, async () => {
      const config = workbench.pathOf('lineage-lens.yml');
      const before = readFileSync(config);
      writeFileSync(config, "exclude: ['**']\n");
      try {
        await workbench.page.locator('.sidebar').getByText('No tables appear in this workspace.').waitFor();
        await workbench.screenshot('side-bar-empty');
      } finally {
        writeFileSync(config, before);
      }
      await row(workbench, /^Gold/).waitFor();
    }),
};
