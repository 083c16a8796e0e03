import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { jupyter } from '../../host/jupyter';
import type { Suite } from '../harness/suite';
import type { Workbench } from './workbench';

const CELLS = [
  '# Large orders',
  '%sql\nCREATE VIEW reports.large_orders AS\nSELECT order_id, amount_eur AS worth\nFROM gold.fct_order_line',
  '%sql\nSELECT max(worth), min(ordr_id)\nFROM reports.large_orders',
];

export const sources: Suite<Workbench> = {
  async 'sources: a column has a hover inside a %sql cell and inside an f-string'(workbench) {
    for (const [path, name] of [
      ['notebooks/channel_review.py', 'sql-cell'],
      ['jobs/customer_activity.py', 'f-string'],
    ] as const) {
      await workbench.openFile(path);
      await workbench.lens(/upstream/).waitFor();
      assert.match(await (await workbench.hover('amount_eur', 'fx_rate.rate')).innerText(), /unit_price/);
      await workbench.screenshot(name);
    }
  },

  async 'sources: a problem opens a closed notebook at its cell, where hover and F2 work'(workbench) {
    const { page } = workbench;
    const notebook = workbench.pathOf('notebooks/large_orders.ipynb');
    const filesBefore = /Lineage: \d+ files/.exec(await workbench.status.innerText())?.[0];
    assert.ok(filesBefore);
    writeFileSync(notebook, jupyter(CELLS));
    try {
      await workbench.command('View: Focus Problems');
      const problem = page.locator('.markers-panel .monaco-list-row', { hasText: 'ordr_id' }).first();
      await problem.waitFor();
      await workbench.screenshot('closed-notebook');
      await problem.click();
      await page.locator('.notebookOverlay .monaco-list-row.focused', { hasText: 'ordr_id' }).waitFor();
      await page.locator('.notebookOverlay .squiggly-error').first().waitFor();
      await page.locator('.tabs-container .tab').nth(1).waitFor({ state: 'detached' });
      await workbench.screenshot('notebook-problem');
      await workbench.command('View: Toggle Panel Visibility');

      await workbench.hover('amount_eur', 'fx_rate.rate');
      await workbench.screenshot('notebook-hover');
      await page.keyboard.press('Escape');
      await page.mouse.move(0, 0);
      const { x, y } = await workbench.pointAt('worth');
      await page.mouse.click(x, y);
      await page.keyboard.press('F2');
      await page.locator('.rename-box input:focus').fill('total');
      await page.keyboard.press('Enter');
      await page.locator('.view-line', { hasText: /max\(total\)/ }).waitFor();
      await page.locator('.view-line', { hasText: /amount_eur\sAS\stotal/ }).waitFor();
      await workbench.screenshot('notebook-renamed');
      await workbench.command('File: Revert File');
    } finally {
      rmSync(notebook);
    }
    // Seen any later, the removal would redraw the side bar under the next test's click.
    await workbench.status.filter({ hasText: filesBefore }).waitFor();
  },
};
