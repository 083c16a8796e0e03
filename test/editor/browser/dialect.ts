import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { Suite } from '../harness/suite';
import type { Workbench } from './workbench';

export const dialect: Suite<Workbench> = {
  async 'dialect: the status bar says which and why, and a click sets it for a folder'(workbench) {
    const { page } = workbench;
    const item = page.locator('.statusbar-item[id$=".dialect"]');
    const config = workbench.pathOf('lineage-lens.yml');
    const before = existsSync(config) ? readFileSync(config, 'utf8') : undefined;
    mkdirSync(workbench.pathOf('exports'));
    writeFileSync(
      workbench.pathOf('exports/top.pgsql'),
      'SELECT TOP 5 [amount_eur]\nINTO [dbo].[best]\nFROM gold.fct_order_line\nGO\n',
    );
    try {
      await workbench.openFile('gold/fct_order_line.sql');
      await item.filter({ hasText: 'Databricks SQL' }).waitFor();
      await workbench.openFile('exports/top.pgsql');
      await item.filter({ hasText: 'PostgreSQL' }).hover();
      await page.locator('.monaco-hover:visible', { hasText: 'because its name ends in .pgsql' }).waitFor();
      await workbench.screenshot('dialect-why');

      await item.click();
      await workbench.quickInput.locator('input[type=text]').fill('Transact');
      await workbench.choice('Transact-SQL').click();
      await workbench.choice('The whole workspace').waitFor();
      await workbench.screenshot('dialect-scope');
      await workbench.choice('exports/').click();
      await workbench.expectActive('lineage-lens.yml');
      await workbench.openFile('exports/top.pgsql');
      await item.filter({ hasText: 'Transact-SQL (tables only)' }).waitFor();
      assert.match(readFileSync(config, 'utf8'), /^dialects:\n {2}\/exports\/: transactsql$/m);
      await workbench.hover('best', 'gold.fct_order_line');
      await workbench.screenshot('dialect-table-level');
    } finally {
      rmSync(workbench.pathOf('exports'), { recursive: true });
      if (before === undefined) rmSync(config, { force: true });
      else writeFileSync(config, before);
    }
  },
};
