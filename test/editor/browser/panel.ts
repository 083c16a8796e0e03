import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { jupyter } from '../../host/jupyter';
import { eventually, type Suite } from '../harness/suite';
import { GraphPage } from './graph-page';
import type { Workbench } from './workbench';

const FACT = 'gold.fct_order_line';
const FACT_FILE = 'gold/fct_order_line.sql';
const ORDER_LINE = 'silver.sales_order_line';
const ORDER_LINE_FILE = 'silver/sales_order_line.sql';

async function openOnFact(workbench: Workbench): Promise<GraphPage> {
  await workbench.openFile(FACT_FILE);
  await workbench.lens(/graph/i).click();
  const graph = new GraphPage(workbench);
  await graph.expectCards(FACT, ORDER_LINE, 'silver.fx_rate');
  return graph;
}

async function pickTable(workbench: Workbench, name: string): Promise<GraphPage> {
  await workbench.command('Lineage Lens: Show Lineage Graph');
  await workbench.quickInput.getByPlaceholder('Show the lineage of a table').fill(name);
  await workbench.choice(name).click();
  const graph = new GraphPage(workbench);
  await graph.expectCards(name);
  return graph;
}

export const panel: Suite<Workbench> = {
  async 'panel: the graph lens opens it, and it follows a change and keeps to its security policy'(workbench) {
    const graph = await openOnFact(workbench);
    await workbench.screenshot('panel');

    const file = workbench.pathOf('gold/revenue.sql');
    writeFileSync(file, 'CREATE VIEW gold.revenue AS SELECT amount_eur FROM gold.fct_order_line;\n');
    await graph.expectCards(FACT, 'gold.revenue').finally(() => rmSync(file));
    assert.deepEqual(await workbench.policyViolations(), []);

    // An empty list proves something only if a violation would be heard.
    await workbench.webview.locator('body').evaluate((body) => body.setAttribute('style', 'color: red'));
    await eventually(async () => assert.deepEqual(await workbench.policyViolations(), ['style-src-attr']));
  },

  async "panel: a hover's link opens it on the column"(workbench) {
    await workbench.openFile(ORDER_LINE_FILE);
    await workbench.lens(/upstream/).waitFor();
    const hover = await workbench.hover('unit_price', 'netpr');
    await hover.locator('a', { hasText: /graph/i }).click();
    const graph = new GraphPage(workbench);
    await graph.expectCards(ORDER_LINE, 'bronze.sap_vbap');
    await graph.expectClass('selected', ORDER_LINE, 'unit_price');
  },

  async 'panel: the context menu opens it, and it follows the cursor but not its own jumps'(workbench) {
    const { page } = workbench;
    await workbench.putCursorOn(FACT_FILE, 'amount_eur');
    await page.keyboard.press('Shift+F10');
    await page.getByRole('menuitem', { name: 'Show Lineage Graph' }).hover();
    await page.keyboard.press('Enter');
    const graph = new GraphPage(workbench);
    await graph.expectClass('selected', FACT, 'amount_eur');

    await workbench.webview.getByRole('checkbox', { name: 'Follow' }).click();
    await graph.click('silver.fx_rate', 'rate', 2);
    await workbench.expectActive('silver/fx_rate.sql');
    await workbench.expectLine(22);
    // A hover takes longer to come than a report of the jump would.
    await workbench.hover('fcurr', 'bronze.sap_tcurr');
    await graph.expectCards(FACT);

    await workbench.putCursorOn(ORDER_LINE_FILE, 'is_rejected');
    await graph.expectCards(ORDER_LINE);
    await graph.expectClass('selected', ORDER_LINE, 'is_rejected');
    await workbench.expectActive(ORDER_LINE_FILE);
    assert.ok(
      await page.evaluate(() => document.activeElement?.closest('.monaco-editor')),
      'The editor lost the focus.',
    );
  },

  async "panel: the palette's picker opens it, its search finds any table, and it saves a PNG"(workbench) {
    const graph = await pickTable(workbench, 'silver.fx_rate');
    await workbench.webview.getByRole('textbox', { name: 'Find a table or column' }).fill('dim_cust');
    await workbench.webview.getByRole('button', { name: 'gold.dim_customer', exact: true }).click();
    await graph.expectCards('gold.dim_customer');

    await workbench.webview.getByRole('button', { name: 'Export PNG' }).click();
    const file = workbench.pathOf('gold.dim_customer-lineage.png');
    await eventually(async () =>
      assert.equal(await workbench.quickInput.locator('input[type=text]').inputValue(), file),
    );
    await workbench.quickInput.getByRole('button', { name: 'OK' }).click();
    await eventually(() => assert.equal(readFileSync(file).toString('latin1', 1, 4), 'PNG'));
    rmSync(file);
    assert.deepEqual(await workbench.policyViolations(), []);
  },

  async "panel: a double click goes to a closed notebook's cell, beside the graph"(workbench) {
    const notebook = workbench.pathOf('notebooks/worth.ipynb');
    const sql = '%sql\nCREATE VIEW reports.worth AS\nSELECT amount_eur AS worth\nFROM gold.fct_order_line';
    writeFileSync(notebook, jupyter(['# Worth', '%sql\nSELECT 1', sql]));
    try {
      const graph = await pickTable(workbench, FACT);
      await graph.expectCards(FACT, 'reports.worth');
      await graph.click('reports.worth', 'worth', 2);
      await workbench.page.locator('.notebookOverlay .monaco-list-row.focused', { hasText: 'reports.worth' }).waitFor();
      await workbench.page.locator('.tab.active', { hasText: `Lineage: ${FACT}` }).waitFor();
    } finally {
      rmSync(notebook);
    }
  },

  async 'panel: a pin and the viewport outlast typing, hiding and a reload of the window'(workbench) {
    const { page } = workbench;
    const graph = await openOnFact(workbench);
    await graph.pin(FACT, 'amount_eur');
    await workbench.webview.getByRole('button', { name: 'Zoom out' }).click();

    const { x, y } = await workbench.pointAt('fx.rate');
    await page.mouse.click(x, y);
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.insertText('\nCREATE VIEW gold.typed AS SELECT amount_eur FROM gold.fct_order_line;');
    await graph.expectCards(FACT, 'gold.typed');
    await graph.expectClass('pinned', FACT, 'amount_eur');
    await workbench.command('File: Revert File');
    await eventually(async () => assert.doesNotMatch(await graph.cardNames(), /typed/));
    const viewport = await graph.viewport();

    const tab = page.locator('.tab', { hasText: `Lineage: ${FACT}` });
    await tab.click();
    await workbench.command('File: New Untitled Text File');
    await page.locator('iframe.webview').waitFor({ state: 'hidden' });
    await tab.click();
    await page.locator('iframe.webview').waitFor();
    await graph.expectClass('pinned', FACT, 'amount_eur');
    assert.equal(await graph.viewport(), viewport);

    await workbench.reload();
    await graph.expectCards(FACT, ORDER_LINE);
    await graph.expectClass('pinned', FACT, 'amount_eur');
    assert.equal(await graph.viewport(), viewport);
    assert.deepEqual(await workbench.policyViolations(), []);
  },

  async 'panel: the impact report and a command open it in impact mode'(workbench) {
    const graph = new GraphPage(workbench);
    await workbench.putCursorOn(ORDER_LINE_FILE, 'unit_price');
    await workbench.page.keyboard.press('ControlOrMeta+Shift+K');
    try {
      await workbench.lens(/2 break/).click();
      await workbench.webview.getByText('Show in the graph').click();
      await graph.expectCards(ORDER_LINE);
      await graph.expectClass('breaks', FACT);
      assert.equal(await workbench.page.locator('.editor-group-container').count(), 2);
      await workbench.screenshot('panel-impact');

      const impact = (await graph.frame()).getByRole('checkbox', { name: 'Impact' });
      await impact.click();
      await eventually(async () => assert.ok(!(await impact.isChecked())));
      await workbench.command('Lineage Lens: Show Impact in the Graph');
      await eventually(async () => assert.ok(await impact.isChecked()));
      await graph.expectClass('breaks', FACT);
    } finally {
      await workbench.openFile(ORDER_LINE_FILE);
      await workbench.command('File: Revert File');
    }
  },
};
