import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import type { Core } from 'cytoscape';
import { eventually, type Suite } from '../harness/suite';
import type { Workbench } from './workbench';

function expectCards(workbench: Workbench, ...names: string[]): Promise<void> {
  return eventually(async () => {
    const cards = await workbench.webview.locator('body').evaluate(() => {
      const { lineageGraph } = window as { lineageGraph?: Core };
      return lineageGraph?.nodes('.card').map((card) => card.data('name') as string) ?? [];
    });
    assert.deepEqual(
      names.filter((name) => !cards.includes(name)),
      [],
      `The panel shows ${cards.join(', ')}.`,
    );
  });
}

export const panel: Suite<Workbench> = {
  async 'the graph lens opens the panel, which follows a change and keeps to its security policy'(workbench) {
    await workbench.openFile('gold/fct_order_line.sql');
    await workbench.lens(/graph/i).click();
    await expectCards(workbench, 'gold.fct_order_line', 'silver.sales_order_line', 'silver.fx_rate');
    await workbench.screenshot('panel');

    const file = workbench.pathOf('gold/revenue.sql');
    writeFileSync(file, 'CREATE VIEW gold.revenue AS SELECT amount_eur FROM gold.fct_order_line;\n');
    await expectCards(workbench, 'gold.revenue').finally(() => rmSync(file));
    assert.deepEqual(await workbench.policyViolations(), []);

    // An empty list proves something only if a violation would be heard.
    await workbench.webview.locator('body').evaluate((body) => body.setAttribute('style', 'color: red'));
    await eventually(async () => assert.deepEqual(await workbench.policyViolations(), ['style-src-attr']));
  },

  async "a hover's link opens the panel"(workbench) {
    await workbench.openFile('silver/sales_order_line.sql');
    await workbench.lens(/upstream/).waitFor();
    const hover = await workbench.hover('unit_price', 'netpr');
    await hover.locator('a', { hasText: /graph/i }).click();
    await expectCards(workbench, 'silver.sales_order_line', 'bronze.sap_vbap');
  },
};
