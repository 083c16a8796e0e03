import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { jupyter } from '../../host/jupyter';
import { eventually, type Suite } from '../harness/suite';
import { ask, expectRules, FACT, file, filesDefining, hoverAt, lensesOf, replace, run, select } from './editor';

const JOB = 'jobs/customer_activity.py';
const CELLS = [
  '# Cities',
  '%sql\nCREATE TABLE silver.city AS\nSELECT city AS town FROM silver.customer',
  '%sql\nSELECT town\nFROM silver.city',
];

/** Each test has a notebook of its own, since VS Code keeps one loaded for a while after its tab is closed. */
async function withNotebook(name: string, test: (uri: vscode.Uri) => Promise<void>): Promise<void> {
  const uri = file(`${name}.ipynb`);
  writeFileSync(uri.fsPath, jupyter(CELLS));
  try {
    await eventually(async () => assert.deepEqual(await filesDefining('silver.city'), [uri.path]));
    await test(uri);
  } finally {
    await vscode.window.showNotebookDocument(await vscode.workspace.openNotebookDocument(uri));
    await run('workbench.action.revertAndCloseActiveEditor');
    rmSync(uri.fsPath);
    await eventually(async () => assert.deepEqual(await filesDefining('silver.city'), []));
  }
}

export const sources: Suite = {
  async 'sources: a %sql cell, an f-string and a dashboard have hovers, definitions and lenses'() {
    for (const path of ['notebooks/channel_review.py', JOB]) {
      await eventually(async () => assert.match((await hoverAt(file(path), 'amount_eur')).value, /fx\\?_rate/));
      const [definition] = await ask<vscode.Location>('Definition', file(path), 'amount_eur');
      assert.equal(definition?.uri.path, file(FACT).path);
      assert.notDeepEqual(await lensesOf(file(path)), []);
    }
    assert.match((await hoverAt(file('dashboards/sales.lvdash.json'), 'month_start')).value, /dim\\?_date/);
  },

  async "sources: outside SQL, F2 reaches Python's own provider"() {
    await eventually(() => hoverAt(file(JOB), 'amount_eur'));
    const { selection, document } = await select(file(JOB), 'months');
    // The wildcard puts it behind ours.
    const python = vscode.languages.registerRenameProvider('*', {
      provideRenameEdits(_document, _position, newName) {
        const edit = new vscode.WorkspaceEdit();
        edit.replace(document.uri, selection, newName);
        return edit;
      },
    });
    try {
      const subject = await run<{ placeholder: string }>('vscode.prepareRename', document.uri, selection.start);
      assert.equal(subject.placeholder, 'months');
      const provider = 'vscode.executeDocumentRenameProvider';
      assert.equal((await run<vscode.WorkspaceEdit>(provider, document.uri, selection.start, 'window')).size, 1);
    } finally {
      python.dispose();
    }
  },

  async 'sources: an unsaved edit to the bundle moves a table'() {
    await replace(file('databricks.yml'), 'default: reports', 'default: marts');
    await eventually(async () => assert.deepEqual(await filesDefining('marts.customer_activity'), [file(JOB).path]));
  },

  'sources: a cell of a Jupyter notebook has a hover and a diagnostic': () =>
    withNotebook('edited', async (uri) => {
      const notebook = await vscode.workspace.openNotebookDocument(uri);
      await vscode.window.showNotebookDocument(notebook);
      const cell = notebook.cellAt(2).document.uri;
      await eventually(async () => assert.match((await hoverAt(cell, 'town')).value, /ort01/));
      await replace(cell, 'town', 'twon');
      const [diagnostic] = await expectRules(cell, 'missing-column');
      assert.deepEqual(diagnostic?.range, new vscode.Range(1, 7, 1, 11));
    }),

  'sources: a rename edits the cells of a notebook that was closed': () =>
    withNotebook('closed', async (uri) => {
      const { selection, document } = await select(file('silver/customer.sql'), 'city');
      const edit = await eventually(() =>
        run<vscode.WorkspaceEdit>('vscode.executeDocumentRenameProvider', document.uri, selection.start, 'place'),
      );
      const cell = (await vscode.workspace.openNotebookDocument(uri)).cellAt(1).document;
      assert.deepEqual(
        edit.get(cell.uri).flatMap(({ range, newText }) => (newText ? [cell.getText(range), newText] : [])),
        ['city', 'place'],
      );
    }),

  'sources: a link into a closed notebook opens it at the cell': () =>
    withNotebook('linked', async (uri) => {
      const [symbol] = await run<vscode.SymbolInformation[]>('vscode.executeWorkspaceSymbolProvider', 'silver.city');
      await run('lineageLens.openPlace', { uri: symbol?.location.uri.toString(), range: symbol?.location.range });
      await eventually(() => {
        assert.equal(vscode.window.activeNotebookEditor?.notebook.uri.path, uri.path);
        assert.equal(vscode.window.activeNotebookEditor.selection.start, 1);
        assert.equal(vscode.window.activeTextEditor?.selection.start.line, 1);
      });
    }),
};
