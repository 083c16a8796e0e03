import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { eventually, type Suite } from '../harness/suite';
import { DIMENSION, expectRules, FACT, file, lensesOf, openTabs, ORDER_LINE, replace, run, select } from './editor';

const UNIT_PRICE = '  CAST(netpr / nullif(kpein, 0) AS DECIMAL(18, 4)) AS unit_price,\n';
const SPREAD = 'reports/price_spread.sql';

function expectTab(label: string): Promise<void> {
  return eventually(() => assert.ok(openTabs().some((tab) => tab.label === label)));
}

export const impact: Suite = {
  async 'impact: deleting a column in an unsaved buffer warns there, and marks its consumers'() {
    await replace(file(ORDER_LINE), UNIT_PRICE, '');
    const [warning] = await expectRules(file(ORDER_LINE), 'schema-break');
    assert.equal(warning?.severity, vscode.DiagnosticSeverity.Warning);
    const related = warning.relatedInformation?.map(
      ({ location }) => `${location.uri.path}:${location.range.start.line}`,
    );
    for (const [path, line] of [
      [FACT, 13],
      [SPREAD, 4],
    ] as const) {
      assert.ok(related?.includes(`${file(path).path}:${line}`), `${path} is not in: ${related?.join(', ')}`);
      await eventually(() =>
        assert.ok(vscode.languages.getDiagnostics(file(path)).some(({ range }) => range.start.line === line)),
      );
    }

    const lens = (await lensesOf(file(ORDER_LINE))).find(({ title }) => title.includes('2 break'));
    assert.ok(lens);
    await run(lens.command, ...(lens.arguments ?? []));
    await expectTab('Impact of the change');
    await run('workbench.action.revertAndCloseActiveEditor');
    await expectRules(file(ORDER_LINE));
    await expectRules(file(FACT));
  },

  async 'impact: the what-if opens on the cursor'() {
    await expectRules(file(DIMENSION), 'gold-literal');
    await select(file(FACT), 'unit_price');
    await run('lineageLens.whatIfDropped');
    await expectTab('Impact of dropping silver.sales_order_line.unit_price');
  },

  async 'impact: a rule joins the unsaved text of the configuration, which stays unsaved'() {
    await expectRules(file(DIMENSION), 'gold-literal');
    const config = file('lineage-lens.yml');
    await replace(config, '# Optional', '# Unsaved');
    const { selection } = await select(file(FACT), 'amount_eur');
    const actions = await run<vscode.CodeAction[]>('vscode.executeCodeActionProvider', file(FACT), selection);
    const action = actions.find(({ title }) => title.includes('business rule'))?.command;
    assert.ok(action);

    const prompt = mock.method(vscode.window, 'showInputBox', () => Promise.resolve('In euros'));
    await run(action.command, ...(action.arguments ?? []));
    prompt.mock.restore();
    assert.match((await vscode.workspace.openTextDocument(config)).getText(), /^# Unsaved[^]*rule: In euros/);
    assert.doesNotMatch(readFileSync(config.fsPath, 'utf8'), /In euros/);
  },
};
