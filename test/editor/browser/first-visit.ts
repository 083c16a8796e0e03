import assert from 'node:assert/strict';
import { eventually, type Suite } from '../harness/suite';
import type { Workbench } from './workbench';

const NEED_TRUST = [
  'Sync Lineage',
  'Forget an Edge',
  'Write the Evidence Exhibit',
  'Export the Graph',
  'Publish Declared Edges',
];

/** In a folder that is not trusted yet. */
export const firstVisit: Suite<Workbench> = {
  async 'first visit: the walkthrough shows its pictures, and leads to the graph'(workbench) {
    const { page } = workbench;
    await workbench.command('Welcome: Open Walkthrough');
    await workbench.choice('Get started with Lineage Lens').click();
    const picture = page.getByAltText('A hover traces a column');
    await eventually(async () => assert.ok(await picture.evaluate((image: HTMLImageElement) => image.naturalWidth)));
    await workbench.screenshot('walkthrough');

    await page.locator('.getting-started-step', { hasText: 'Know what is not seen' }).click();
    await workbench.webview.getByText('What the code cannot show').waitFor();
    await workbench.screenshot('walkthrough-gaps');

    await page.locator('.getting-started-step', { hasText: 'Follow it in the graph' }).click();
    await page.locator('.getting-started-step .monaco-button', { hasText: 'Find a Table' }).click();
    await workbench.choice('gold.fct_order_line').waitFor();
  },

  async 'first visit: Restricted Mode answers from the code, and refuses to sync'(workbench) {
    await workbench.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    await workbench.openFile('gold/fct_order_line.sql');
    await workbench.hover('amount_eur', 'unit_price');

    const refusal = workbench.notification('only in a workspace that you trust');
    for (const command of NEED_TRUST) {
      await workbench.command(`Lineage Lens: ${command}`);
      await refusal.waitFor();
      await workbench.quickInput.waitFor({ state: 'hidden' });
      await workbench.command('Notifications: Clear All Notifications');
      await refusal.waitFor({ state: 'hidden' });
    }
  },
};
