import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import type { Suite } from '../harness/suite';
import type { Workbench } from './workbench';

export const editing: Suite<Workbench> = {
  async 'a click on a CodeLens lists the places, and a click on one goes there'(workbench) {
    await workbench.openFile('gold/fct_order_line.sql');
    await workbench.lens(/upstream/).click();
    await workbench.choice('silver.fx_rate').waitFor();
    await workbench.screenshot('code-lens');
    await workbench.choice('silver.fx_rate').click();
    await workbench.expectActive('silver/fx_rate.sql');
  },

  async 'the hover on amount_eur names its sources, and a link goes to one'(workbench) {
    await workbench.openFile('gold/fct_order_line.sql');
    await workbench.lens(/upstream/).waitFor();
    const hover = await workbench.hover('amount_eur', 'fx_rate.rate');
    assert.match(await hover.innerText(), /sales_order_line\.quantity/);
    assert.match(await hover.innerText(), /sales_order_line\.unit_price/);
    await workbench.screenshot('hover');
    await hover.locator('a', { hasText: 'fx_rate' }).first().click();
    await workbench.expectActive('silver/fx_rate.sql');
  },

  async 'the literal warning shows, and its quick fix asks for a reason'(workbench) {
    const { page } = workbench;
    await workbench.openFile('gold/dim_customer.sql');
    await workbench.lens(/literal/).waitFor();
    const hover = await workbench.hover('Unknown', 'gold-literal');
    assert.match(await hover.innerText(), /platform lineage/i);
    await workbench.screenshot('literal');

    await hover.getByRole('button', { name: 'Quick Fix' }).click();
    await page.locator('.action-widget .monaco-list-row', { hasText: 'Acknowledge' }).waitFor();
    await page.keyboard.press('Enter');
    await workbench.quickInput.getByText('Acknowledge gold-literal').waitFor();
    await page.keyboard.type('the unknown member');
    await workbench.screenshot('acknowledge');
    await page.keyboard.press('Enter');
    await page.locator('.view-line', { hasText: 'allow gold-literal the unknown member' }).waitFor();
    await page.locator('.squiggly-warning').first().waitFor({ state: 'detached' });
    await workbench.command('File: Revert File');
    await page.locator('.squiggly-warning').first().waitFor();
  },

  async 'the status bar counts a new gap, and lists it with its name as text'(workbench) {
    const file = 'gold/$(bug).sql';
    await workbench.status.filter({ hasText: '0 gaps' }).waitFor();
    writeFileSync(workbench.pathOf(file), 'CREATE TABLE gold.half_typed AS SELECT (1 + FROM;\n');
    try {
      await workbench.status.filter({ hasText: '1 gap' }).click();
      await workbench.choice(`${file}:1`).waitFor();
      await workbench.screenshot('gaps');
      await workbench.choice(`${file}:1`).click();
      await workbench.pointAt('half_typed');
    } finally {
      rmSync(workbench.pathOf(file));
    }
    await workbench.status.filter({ hasText: '0 gaps' }).waitFor();
  },
};
