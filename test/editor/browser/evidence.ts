import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { ran, synced } from '../../analysis/evidence-fixture';
import { TOKEN } from '../../connectors/unity-catalog';
import type { Databricks } from '../harness/databricks';
import { eventually, type Suite } from '../harness/suite';
import { GraphPage } from './graph-page';
import { inSideBar, row, setOpen, THEMES } from './side-bar';
import type { Workbench } from './workbench';

const CONFIG = 'lineage-lens.yml';
const STORE = '.lineage-lens/databricks.json';
const EXHIBIT = 'dwh_prod.gold.fct_order_line.amount_eur-evidence.md';
const FACT_FILE = 'gold/fct_order_line.sql';

/** With the example's own catalog and manual edges, which the other tests go without. */
async function withWholeExample(workbench: Workbench, work: () => Promise<void>): Promise<void> {
  const before = readFileSync(workbench.pathOf(CONFIG));
  writeFileSync(workbench.pathOf(CONFIG), readFileSync(`examples/warehouse/${CONFIG}`));
  try {
    await work();
    await workbench.command('Notifications: Clear All Notifications');
  } finally {
    for (const made of ['.lineage-lens', '.vscode', EXHIBIT])
      rmSync(workbench.pathOf(made), { recursive: true, force: true });
    writeFileSync(workbench.pathOf(CONFIG), before);
  }
}

async function startSync(workbench: Workbench): Promise<void> {
  await workbench.command('Lineage Lens: Sync Lineage');
  await workbench.choice("Unity Catalog's system tables").click();
  await workbench.choice('Type a token').waitFor();
}

async function acceptPath({ quickInput }: Workbench, path: RegExp): Promise<void> {
  await eventually(async () => assert.match(await quickInput.locator('input[type=text]').inputValue(), path));
  await quickInput.getByRole('button', { name: 'OK' }).click();
}

async function syncExports(workbench: Workbench): Promise<void> {
  await startSync(workbench);
  await workbench.choice('A folder of exports').click();
  await workbench.choice('exports').click();
  await acceptPath(workbench, /exports.$/);
  await workbench.notification(/Databricks lineage: read/).waitFor();
}

function confirm({ page }: Workbench, button: string): Promise<void> {
  return page.locator('.monaco-dialog-box').getByRole('button', { name: button, exact: true }).click();
}

export const evidence = (databricks: Databricks): Suite<Workbench> => ({
  'evidence: a sync from exports shows in the side bar and the graph, in each theme': (workbench) =>
    withWholeExample(workbench, async () => {
      await syncExports(workbench);
      await workbench.screenshot('evidence-synced');
      await inSideBar(workbench, async () => {
        for (const layer of [/^Bronze/, /^Silver/]) await setOpen(workbench, layer, false);
        await row(workbench, /Databricks lineage.*from exports/).waitFor();
        await setOpen(workbench, /^Outside systems/, true);
        await row(workbench, 'SAP:VBAP').waitFor();
        await setOpen(workbench, /^Recorded consumers/, true);
        await row(workbench, /^dashboard .*last seen/).click();
        await workbench.webview.getByText('recorded consumer', { exact: true }).waitFor();

        const fact = row(workbench, 'gold.fct_order_line');
        await fact.hover();
        await fact.getByRole('button', { name: 'Show in the Graph' }).click();
        await new GraphPage(workbench).expectCards('dwh_prod.gold.fct_order_line');
        await workbench.webview.getByRole('checkbox', { name: 'History' }).click();
        await workbench.webview.getByText('no longer current').waitFor();
        for (const [theme, bodyClass] of THEMES) {
          await workbench.chooseTheme(theme);
          await workbench.webview.locator(`body.${bodyClass}`).waitFor();
          await workbench.screenshot(`evidence-${bodyClass}`);
        }
        assert.deepEqual(await workbench.policyViolations(), []);
      });
    }),

  'evidence: drift is listed, an edge is forgotten, and a column gets its query and its exhibit': (workbench) =>
    withWholeExample(workbench, async () => {
      await syncExports(workbench);
      await eventually(async () => {
        await workbench.command('Lineage Lens: Show Drift');
        await workbench.choice('Recorded, but not in the code').waitFor({ timeout: 3000 });
      });
      await workbench.screenshot('evidence-drift');
      await workbench.page.keyboard.press('Escape');

      const before = readFileSync(workbench.pathOf(STORE), 'utf8');
      await workbench.command('Lineage Lens: Forget an Edge');
      await workbench.quickInput
        .filter({ hasText: 'Forget a collected edge' })
        .locator('input[type=text]')
        .fill('→ dashboard');
      await workbench.choice('→ dashboard').click();
      await confirm(workbench, 'Forget');
      await workbench.notification(/Forgot .* → dashboard/).waitFor();
      assert.ok(readFileSync(workbench.pathOf(STORE), 'utf8').length < before.length);

      await workbench.putCursorOn(FACT_FILE, 'amount_eur');
      await workbench.command('Lineage Lens: Write the Evidence Exhibit');
      await acceptPath(workbench, /evidence\.md$/);
      await workbench.expectActive(EXHIBIT);
      assert.match(readFileSync(workbench.pathOf(EXHIBIT), 'utf8'), /amount.{1,2}eur[^]*VBAP/);

      await workbench.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await workbench.putCursorOn(FACT_FILE, 'amount_eur');
      await workbench.command('Lineage Lens: Copy the System-Table Query');
      await workbench.notification('Copied the query').waitFor();
      assert.match(await workbench.page.evaluate(() => navigator.clipboard.readText()), /column_lineage[^]*amount_eur/);
    }),

  'evidence: a list of too many edges says so, and typing finds one that it left out': (workbench) =>
    withWholeExample(workbench, async () => {
      const edges = Array.from({ length: 2100 }, (_, index) =>
        ran(`dwh_prod.old.t${1000 + index}`, 'dwh_prod.gold.fct_order_line', '2026-03-04'),
      );
      mkdirSync(workbench.pathOf('.lineage-lens'));
      writeFileSync(workbench.pathOf(STORE), JSON.stringify(synced(edges)));
      await eventually(async () => {
        await workbench.command('Lineage Lens: Show Drift');
        await workbench.quickInput.getByText(/\d+ entries are not listed/).waitFor({ timeout: 3000 });
      });
      await workbench.screenshot('evidence-many');
      await workbench.page.keyboard.press('Escape');

      await workbench.command('Lineage Lens: Forget an Edge');
      await workbench.quickInput.getByText('100 entries are not listed').waitFor();
      await workbench.page.keyboard.type('order_line t3099');
      await workbench.choice('t3099').waitFor();
      await workbench.screenshot('evidence-many-searched');
      await workbench.choice('t3099').click();
      await confirm(workbench, 'Forget');
      await workbench.notification(/Forgot .*t3099/).waitFor();
    }),

  'export: the lineage of the column under the cursor is saved in the chosen format': (workbench) =>
    withWholeExample(workbench, async () => {
      await workbench.putCursorOn(FACT_FILE, 'amount_eur');
      await workbench.command('Lineage Lens: Export the Graph');
      await workbench.choice('fct_order_line.amount_eur').click();
      await workbench.choice('Mermaid').waitFor();
      await workbench.screenshot('export-formats');
      await workbench.choice('Mermaid').click();
      await acceptPath(workbench, /lineage-mermaid\.mmd$/);
      await workbench.expectActive('lineage-mermaid.mmd');
      await workbench.notification('Saved the export').waitFor();
      const saved = readFileSync(workbench.pathOf('lineage-mermaid.mmd'), 'utf8');
      rmSync(workbench.pathOf('lineage-mermaid.mmd'));
      assert.match(saved, /^flowchart LR\n.*amount_eur[^]*VBAP/);
    }),

  'evidence: an edge is declared with the comments kept, and published only after its dry run': (workbench) =>
    withWholeExample(workbench, async () => {
      await workbench.command('Lineage Lens: Declare an Edge');
      await workbench.choice('An outside system').click();
      await workbench.answer('The system', 'SAP');
      await workbench.answer("The object's name", 'KNA1');
      await workbench.answer('Where does the data of SAP:KNA1 go', 'sap_kna1');
      await workbench.answer('Which column feeds which', 'KUNNR -> kunnr, name1');
      await workbench.answer('How does it get there', '');
      await eventually(() =>
        assert.match(
          readFileSync(workbench.pathOf(CONFIG), 'utf8'),
          /# People read these[^]*name: KNA1\}\n {4}to: \S*bronze.sap_kna1\n[^]*from: name1, to: name1\}\n\n# `check` holds/,
        ),
      );

      await workbench.command('Lineage Lens: Publish Declared Edges');
      await workbench.choice('Profile staging').click();
      await workbench.page.locator('.monaco-dialog-box', { hasText: 'Would create edge SAP:KNA1' }).waitFor();
      await workbench.screenshot('evidence-publish');
      assert.deepEqual(databricks.catalog.relationships, []);
      await confirm(workbench, 'Publish');
      await workbench.notification(/Made \d+ changes/).waitFor();
      assert.equal(databricks.catalog.relationships.length, 4);
      await workbench.command('View: Hide Panel');
    }),

  "evidence: a typed token goes to its own host and not a workspace's, its sync is cancelled, and it is forgotten": (
    workbench,
  ) =>
    withWholeExample(workbench, async () => {
      mkdirSync(workbench.pathOf('.vscode'));
      const settings = {
        'lineageLens.databricks.host': databricks.origin.replace('127.0.0.1', 'localhost'),
        'lineageLens.databricks.httpPath': '/sql/theirs',
      };
      writeFileSync(workbench.pathOf('.vscode/settings.json'), JSON.stringify(settings));
      const cancelOnceAsked = async (): Promise<void> => {
        const call = await eventually(() => {
          const found = databricks.calls.find(({ path }) => path.startsWith('/sql/'));
          assert.ok(found, 'The warehouse was not asked.');
          return found;
        });
        assert.deepEqual([call.path, call.headers.authorization], ['/sql/1.0/warehouses/mine', `Bearer ${TOKEN}`]);
        await workbench.screenshot('evidence-syncing');
        await workbench.notification('Syncing Databricks').getByRole('button', { name: 'Cancel' }).click();
        await workbench.notification('The sync was cancelled').waitFor();
        await workbench.command('Notifications: Clear All Notifications');
        assert.ok(!existsSync(workbench.pathOf(STORE)));
        databricks.calls.length = 0;
      };

      await startSync(workbench);
      await workbench.choice('Type a token').click();
      await workbench.answer('Databricks workspace', databricks.origin);
      await workbench.answer('Access token', TOKEN);
      await workbench.answer('HTTP path', '/sql/1.0/warehouses/mine');
      await cancelOnceAsked();

      await startSync(workbench);
      await workbench.screenshot('evidence-sign-in');
      await workbench.choice('The saved token').filter({ hasText: databricks.origin }).click();
      await cancelOnceAsked();

      await workbench.command('Lineage Lens: Forget the Saved Token');
      await workbench.notification('The token is forgotten').waitFor();
      await startSync(workbench);
      assert.equal(await workbench.choice('The saved token').count(), 0);
      await workbench.page.keyboard.press('Escape');
    }),
});
