import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { Suite } from '../harness/suite';
import type { Workbench } from './workbench';

export const dialect: Suite<Workbench> = {
  async 'dialect: the status bar says which and why, and a click sets it for a folder'(workbench) {
    const { page } = workbench;
    const item = page.locator('.statusbar-item[id$=".dialect"]');
    const config = workbench.pathOf('lineage-lens.yml');
    const before = readFileSync(config, 'utf8');
    mkdirSync(workbench.pathOf('extracts'));
    writeFileSync(
      workbench.pathOf('extracts/top.ddl'),
      'SELECT TOP 5 [amount_eur]\nINTO [dbo].[best]\nFROM gold.fct_order_line\nGO\n',
    );
    try {
      await workbench.openFile('extracts/top.ddl');
      await item.filter({ hasText: 'Databricks SQL' }).hover();
      await page.locator('.monaco-hover:visible', { hasText: 'because that is set as the default dialect' }).waitFor();
      await workbench.screenshot('dialect-why');

      await item.click();
      await workbench.quickInput.locator('input[type=text]').fill('Transact');
      await workbench.choice('Transact-SQL').click();
      await workbench.choice('The whole workspace').waitFor();
      await workbench.screenshot('dialect-scope');
      await workbench.choice('extracts/').click();
      await workbench.expectActive('lineage-lens.yml');
      await workbench.openFile('extracts/top.ddl');
      await item.filter({ hasText: 'Transact-SQL (tables only)' }).waitFor();
      assert.match(readFileSync(config, 'utf8'), /^dialects:\n {2}\/extracts\/: transactsql$/m);
      await workbench.hover('best', 'fct_order_line');
      await workbench.screenshot('dialect-table-level');
    } finally {
      rmSync(workbench.pathOf('extracts'), { recursive: true });
      writeFileSync(config, before);
    }
  },
};
