import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { gitIn } from '../harness/git';
import { eventually, type Suite } from '../harness/suite';
import { expectRules, FACT, file, filesDefining, LITERAL_SQL, ORDER_LINE, replace, run } from './editor';

function git(...args: string[]): void {
  gitIn(file('.').fsPath, ...args);
}

// Files are changed with Node, not through VS Code, so that only the watcher can tell the server.
export const changes: Suite = {
  async 'an unsaved edit counts until it is thrown away'() {
    await replace(file(ORDER_LINE), 'AS unit_price,', 'AS net_price,');
    await eventually(() => assert.match(vscode.languages.getDiagnostics(file(FACT))[0]?.message ?? '', /unit_price/));
    await run('workbench.action.revertAndCloseActiveEditor');
    await expectRules(file(FACT));
  },

  async 'a file that is created and deleted is picked up, and its gap is quiet'() {
    const uri = file('gold/half_typed.sql');
    writeFileSync(uri.fsPath, 'CREATE TABLE gold.half_typed AS SELECT (1 + FROM;\n');
    const [gap] = await expectRules(uri, 'gap').finally(() => rmSync(uri.fsPath));
    assert.equal(gap?.severity, vscode.DiagnosticSeverity.Information);
    await expectRules(uri);
  },

  async 'a folder that is created, renamed and deleted is picked up'() {
    mkdirSync(file('drafts').fsPath);
    writeFileSync(file('drafts/region.sql').fsPath, LITERAL_SQL);
    await expectRules(file('drafts/region.sql'), 'gold-literal');
    renameSync(file('drafts').fsPath, file('marts').fsPath);
    await expectRules(file('marts/region.sql'), 'gold-literal');
    await expectRules(file('drafts/region.sql'));
    rmSync(file('marts').fsPath, { recursive: true });
    await expectRules(file('marts/region.sql'));
  },

  async 'a switch of git branch is picked up'() {
    const orderLine = file(ORDER_LINE).fsPath;
    git('switch', '--create', 'change');
    writeFileSync(orderLine, readFileSync(orderLine, 'utf8').replace('AS unit_price,', 'AS net_price,'));
    writeFileSync(file('gold/region.sql').fsPath, LITERAL_SQL);
    git('add', '.');
    git('commit', '--message=Change');
    await expectRules(file(FACT), 'missing-column');

    for (const branch of ['main', 'change', 'main']) {
      git('switch', branch);
      const changed = branch === 'change';
      await expectRules(file(FACT), ...(changed ? ['missing-column'] : []));
      await eventually(async () => assert.equal((await filesDefining('gold.region')).length, changed ? 1 : 0));
    }
  },

  async 'a mistake in the configuration is marked, and the analysis goes on'() {
    const config = file('lineage-lens.yml');
    const original = readFileSync(config.fsPath, 'utf8');
    writeFileSync(config.fsPath, 'dialekt: databricks\n');
    try {
      await expectRules(config, 'configuration');
      await eventually(async () => assert.deepEqual(await filesDefining('fct_order_line'), [file(FACT).path]));
    } finally {
      writeFileSync(config.fsPath, original);
    }
    await expectRules(config);
  },
};
