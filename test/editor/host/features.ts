import assert from 'node:assert/strict';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { eventually, type Suite } from '../harness/suite';
import {
  ask,
  DIMENSION,
  expectRules,
  FACT,
  file,
  filesDefining,
  hoverAt,
  lensesOf,
  openTabs,
  ORDER_LINE,
  replace,
  run,
  select,
} from './editor';

export const features: Suite = {
  async 'warns once of a literal row, in a file that is not open'() {
    const diagnostics = await expectRules(file(DIMENSION), 'gold-literal');
    assert.deepEqual(
      diagnostics.map(({ severity }) => severity),
      [vscode.DiagnosticSeverity.Warning],
    );
  },

  async 'a CodeLens lists its places and jumps to one'() {
    await select(file(FACT), 'CREATE');
    const lens = await eventually(async () => {
      const found = (await lensesOf(file(FACT))).find(({ title }) => /^[1-9]\d* upstream$/.test(title));
      assert.ok(found);
      return found;
    });
    void run(lens.command, ...(lens.arguments ?? []));
    await eventually(async () => {
      await run('workbench.action.acceptSelectedQuickOpenItem');
      assert.match(vscode.window.activeTextEditor?.document.uri.path ?? '', /\/(silver\/\w+|gold\/dim_\w+)\.sql$/);
    });
  },

  async 'the hover traces a column, and trusts only our own commands'() {
    await eventually(async () => {
      const hover = await hoverAt(file(FACT), 'amount_eur');
      const text = hover.value.replaceAll('\\', '');
      for (const source of ['sales_order_line.quantity', 'sales_order_line.unit_price', 'fx_rate.rate']) {
        assert.ok(text.includes(source), `${source} is not in: ${text}`);
      }
      assert.deepEqual(hover.isTrusted, { enabledCommands: ['lineageLens.openPlace', 'lineageLens.openGraph'] });
    });
  },

  async 'the hover tells of a value that is hard-coded upstream'() {
    await eventually(async () =>
      assert.match((await hoverAt(file('reports/top_customers.sql'), 'customer_name')).value, /hard\\?-coded/),
    );
  },

  async 'definitions, references and symbols cross files'() {
    const paths = (locations: vscode.Location[]): string[] => locations.map(({ uri }) => uri.path);
    await eventually(async () => {
      assert.deepEqual(paths(await ask('Definition', file(FACT), 'unit_price')), [file(ORDER_LINE).path]);
      assert.ok(paths(await ask('Reference', file(ORDER_LINE), 'unit_price')).includes(file(FACT).path));
      assert.deepEqual(await filesDefining('fct_order_line'), [file(FACT).path]);
    });
  },

  async 'the quick fix acknowledges a literal with a reason, and a stale one is reported'() {
    const uri = file(DIMENSION);
    const [diagnostic] = await expectRules(uri, 'gold-literal');
    const { document } = await select(uri, "'Unknown'");
    const actions = await run<vscode.CodeAction[]>('vscode.executeCodeActionProvider', uri, diagnostic?.range);
    const fix = actions.find(({ title }) => title.startsWith('Acknowledge'))?.command;
    assert.ok(fix);

    // No command types into an input box. The browser suite types into the real one.
    const prompt = mock.method(vscode.window, 'showInputBox', () => Promise.resolve('the unknown member'));
    await run(fix.command, ...(fix.arguments ?? []));
    prompt.mock.restore();
    assert.match(document.getText(), /-- lineage-lens: allow gold-literal the unknown member/);
    await expectRules(uri);

    const columns = 'SELECT xxhash64(customer_id), customer_id, customer_name, city, country_code FROM silver.customer';
    await replace(uri, "SELECT -1, 'N/A', 'Unknown', 'N/A', 'N/A'", columns);
    await expectRules(uri, 'unused-acknowledgement');
  },

  async 'settings change a severity and switch CodeLens off'() {
    const settings = vscode.workspace.getConfiguration('lineageLens');
    const set = async (severity?: string, codeLens?: boolean): Promise<void> => {
      await settings.update('rules.gold-literal', severity, vscode.ConfigurationTarget.Workspace);
      await settings.update('codeLens', codeLens, vscode.ConfigurationTarget.Workspace);
    };
    await set('error', false);
    await eventually(async () => {
      assert.equal(vscode.languages.getDiagnostics(file(DIMENSION))[0]?.severity, vscode.DiagnosticSeverity.Error);
      assert.deepEqual(await lensesOf(file(FACT)), []);
    }).finally(set);
    await eventually(async () => assert.notDeepEqual(await lensesOf(file(FACT)), []));
  },

  async 'the graph opens on the cursor'() {
    await expectRules(file(DIMENSION), 'gold-literal');
    await select(file(FACT), 'amount_eur');
    await run('lineageLens.showGraph');
    await eventually(() => assert.ok(openTabs().some(({ label }) => label === 'Lineage: gold.fct_order_line')));
  },

  async 'with no editor open, the graph asks for a table'() {
    await expectRules(file(DIMENSION), 'gold-literal');
    void run('lineageLens.showGraph');
    await eventually(async () => {
      await run('workbench.action.acceptSelectedQuickOpenItem');
      assert.ok(openTabs().some(({ label }) => label.startsWith('Lineage: ')));
    });
  },

  async 're-indexing gives the same answers'() {
    await expectRules(file(DIMENSION), 'gold-literal');
    await run('lineageLens.reindex');
    assert.deepEqual(await filesDefining('fct_order_line'), [file(FACT).path]);
  },
};
