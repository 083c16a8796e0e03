import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { eventually, type Suite } from '../harness/suite';
import { expectRules, file, filesDefining, hoverAt, LITERAL_SQL, ORDER_LINE } from './editor';

export const folders: Suite = {
  async 'two folders keep their own table of the same name'() {
    await eventually(async () => {
      const expected = [file(ORDER_LINE).path, file('orders.sql', 1).path];
      assert.deepEqual((await filesDefining('silver.sales_order_line')).sort(), expected.sort());
    });
    const hover = await hoverAt(file('orders.sql', 1), 'sales_order_line');
    assert.doesNotMatch(hover.value, /fct/);
  },

  async 'a folder is indexed when it is added, and forgotten when it is removed'() {
    const third = file('../third', 1);
    const uri = vscode.Uri.joinPath(third, 'region.sql');
    mkdirSync(third.fsPath);
    writeFileSync(uri.fsPath, LITERAL_SQL);
    assert.ok(vscode.workspace.updateWorkspaceFolders(2, 0, { uri: third }));
    await expectRules(uri, 'gold-literal');
    await eventually(() => assert.ok(vscode.workspace.updateWorkspaceFolders(2, 1)));
    await expectRules(uri);
  },

  async 'an untitled buffer gets answers on its own'() {
    const { uri } = await vscode.workspace.openTextDocument({ language: 'sql', content: LITERAL_SQL });
    await expectRules(uri, 'gold-literal');
    assert.match((await hoverAt(uri, 'city')).value, /analysed on its own/);
  },
};
