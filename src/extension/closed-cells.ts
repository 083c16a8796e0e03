import * as vscode from 'vscode';
import { CLOSED_CELL_SCHEME } from '../protocol/cells';
import { showFailure } from './failure';

export function isClosedCell(uri: vscode.Uri): boolean {
  return uri.scheme === CLOSED_CELL_SCHEME;
}

/** Loads the notebook, without showing it. The server then knows its cells by their own URIs. */
export async function loadCell(standIn: vscode.Uri): Promise<vscode.NotebookCell> {
  const notebook = await vscode.workspace.openNotebookDocument(standIn.with({ scheme: 'file', fragment: '' }));
  return notebook.cellAt(Number(standIn.fragment));
}

/** Problems, references and symbols open a stand-in as text. A preview shows the cell's, and a tab gives way to the cell. */
export function followClosedCells(): vscode.Disposable {
  let leaving = false;
  const leaveStandIn = (): void => {
    const editor = vscode.window.activeTextEditor;
    if (leaving || !editor || !isClosedCell(editor.document.uri) || standInTabs().length === 0) return;
    leaving = true;
    void replaceWithCell(editor)
      .catch(showFailure)
      .finally(() => (leaving = false));
  };
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(CLOSED_CELL_SCHEME, {
      provideTextDocumentContent: async (uri) => (await loadCell(uri)).document.getText(),
    }),
    // These two come in either order.
    vscode.window.onDidChangeActiveTextEditor(leaveStandIn),
    vscode.window.tabGroups.onDidChangeTabs(leaveStandIn),
  );
}

async function replaceWithCell(editor: vscode.TextEditor): Promise<void> {
  const { viewColumn } = editor;
  const cell = await loadCell(editor.document.uri);
  await vscode.window.showNotebookDocument(cell.notebook, { viewColumn });
  // Read only now, because an editor gets its selection after it becomes active.
  await vscode.window.showTextDocument(cell.document, { viewColumn, selection: editor.selection });
  await vscode.window.tabGroups.close(standInTabs(), true);
}

function standInTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && isClosedCell(input.uri));
}
