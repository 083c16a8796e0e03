import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { gitIn } from '../harness/git';
import { eventually, type Suite } from '../harness/suite';
import { THEMES } from './side-bar';
import type { Workbench } from './workbench';

const ORDER_LINE = 'silver/sales_order_line.sql';
const FACT = 'gold/fct_order_line.sql';

export const impact: Suite<Workbench> = {
  async 'impact: deleting a column warns, and the lens opens a report that links and copies'(workbench) {
    const { page, webview } = workbench;
    await workbench.putCursorOn(ORDER_LINE, 'unit_price');
    await page.keyboard.press('ControlOrMeta+Shift+K');
    try {
      await workbench.lens(/2 break/).waitFor();
      await page.keyboard.press('Alt+F8');
      await page.locator('.marker-widget', { hasText: 'fct_order_line.sql' }).waitFor();
      await workbench.screenshot('schema-break');
      await page.keyboard.press('Escape');

      await workbench.lens(/2 break/).click();
      await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await webview.getByText('Copy as Markdown').click();
      await eventually(async () =>
        assert.match(await page.evaluate(() => navigator.clipboard.readText()), /fct.+line/),
      );
      await workbench.screenshot('impact');
      assert.deepEqual(await workbench.policyViolations(), []);
      await webview.getByText(`${FACT}:14`).click();
      await workbench.expectActive(FACT);
      await page.locator('.squiggly-error, .squiggly-warning').first().waitFor();
      await workbench.screenshot('impact-consumer');
    } finally {
      await workbench.openFile(ORDER_LINE);
      await workbench.command('File: Revert File');
    }
  },

  async 'impact: F2 previews a rename, Apply makes all of it, and nothing breaks'(workbench) {
    const { page } = workbench;
    await workbench.putCursorOn(ORDER_LINE, 'unit_price');
    await page.keyboard.press('F2');
    await page.locator('.rename-box input:focus').fill('net_price');
    await page.keyboard.press('Enter');
    const preview = page.locator('.bulk-edit-panel');
    await preview.getByText('price_spread.sql').first().waitFor();
    await workbench.screenshot('rename');
    await preview.getByRole('button', { name: 'Apply' }).click();
    try {
      // VS Code saves the files of a refactoring.
      for (const path of [ORDER_LINE, FACT, 'reports/price_spread.sql']) {
        await eventually(() => assert.doesNotMatch(readFileSync(workbench.pathOf(path), 'utf8'), /unit_price/));
      }
      await workbench.command('Lineage Lens: Show Impact of the Change');
      await workbench.webview.getByText(/renamed.*net_price/).waitFor();
      assert.equal(await workbench.webview.locator('.breaks').count(), 0);
      assert.equal(await page.locator('.squiggly-error, .squiggly-warning').count(), 0);
      await workbench.screenshot('renamed');
    } finally {
      gitIn(workbench.folder, 'reset', '--hard');
    }
    await workbench.webview.getByText('No change to a table').waitFor();
  },

  async 'impact: F2 says why it refuses'(workbench) {
    const { page } = workbench;
    await workbench.putCursorOn(ORDER_LINE, 'unit_price');
    await page.keyboard.press('F2');
    await page.locator('.rename-box input:focus').fill('plant');
    await page.keyboard.press('Enter');
    await page.locator('.notification-toast', { hasText: /already.*plant/ }).waitFor();
    await workbench.screenshot('rename-refused');
  },

  async 'impact: the context menu asks what dropping a column would do'(workbench) {
    const { page } = workbench;
    await workbench.putCursorOn(ORDER_LINE, 'is_rejected');
    await page.keyboard.press('Shift+F10');
    await page.getByRole('menuitem', { name: 'What If I Drop This?' }).hover();
    await page.keyboard.press('Enter');
    await workbench.webview.getByText(`${FACT}:17`).waitFor();
    await workbench.screenshot('what-if');
  },

  async 'impact: a long section says how many more there are and shows them, in each theme'(workbench) {
    const { webview } = workbench;
    const readers = Array.from({ length: 130 }, (_, index) => `CREATE TABLE star${index} AS SELECT * FROM hub;`);
    const others = ['CREATE TABLE named AS SELECT spoke FROM hub;', 'CREATE TABLE later AS SELECT * FROM named;'];
    const file = workbench.pathOf('silver/hub.sql');
    writeFileSync(file, ['CREATE TABLE hub (id INT, spoke INT);', ...others, ...readers].join('\n'));
    try {
      await workbench.putCursorOn('silver/hub.sql', 'spoke');
      await workbench.command('Lineage Lens: What If I Drop This');
      await webview.getByText('30 more').scrollIntoViewIfNeeded();
      for (const [theme, bodyClass] of THEMES) {
        await workbench.chooseTheme(theme);
        await webview.locator(`body.${bodyClass}`).waitFor();
        await workbench.screenshot(`impact-long-${bodyClass}`);
      }
      await webview.getByText('Show more').click();
      await webview.getByText('star129').waitFor();
      assert.equal(await webview.getByText('Show more').count(), 0);
      await workbench.screenshot('impact-more');
    } finally {
      rmSync(file);
    }
  },

  async 'impact: the dead ends are listed with what was searched'(workbench) {
    await workbench.command('Lineage Lens: Show Dead Ends');
    await workbench.quickInput.getByText(/Dead ends in.*\d+ files/).waitFor();
    await workbench.screenshot('dead-ends');
  },

  async 'impact: a code action records a business rule in a new configuration'(workbench) {
    const { page } = workbench;
    const config = workbench.pathOf('lineage-lens.yml');
    await workbench.putCursorOn(FACT, 'amount_eur');
    rmSync(config);
    try {
      await eventually(async () => {
        await page.keyboard.press('ControlOrMeta+.');
        await page.locator('.action-widget .monaco-list-row', { hasText: 'business rule' }).waitFor({ timeout: 4000 });
        await page.keyboard.press('Enter');
        await workbench.quickInput.getByText('Business rule for').waitFor({ timeout: 4000 });
      });
      await page.keyboard.type("Converted at the day's rate");
      await workbench.screenshot('rule-prompt');
      await page.keyboard.press('Enter');
      await eventually(() => assert.match(readFileSync(config, 'utf8'), /amount_eur[^]*day's rate[^]*fx_rate\.rate/));
      await workbench.screenshot('rule');
    } finally {
      gitIn(workbench.folder, 'reset', '--hard');
    }
  },
};
