import {
  NotebookCellKind,
  type NotebookCell,
  type NotebookDocumentChangeEvent,
  type ServerCapabilities,
  type TextDocumentItem,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { JUPYTER_NOTEBOOK } from '../../protocol/cells';
import type { ServerContext } from '../context';
import { canonicalUri } from '../uris';
import { notebookJson } from './nbformat';

interface OpenNotebook {
  metadata: unknown;
  cells: NotebookCell[];
  readonly texts: Map<string, TextDocument>;
}

/** The library's NotebookDocuments tells nobody when a cell is only moved, so the changes are applied here. */
export function followNotebooks({ connection, documents, projects }: ServerContext): ServerCapabilities {
  const notebooks = new Map<string, OpenNotebook>();
  const { synchronization } = connection.notebooks;

  const store = (uri: string, { cells, texts, metadata }: OpenNotebook): void => {
    const shown = cells.map(({ kind, document }) => ({
      isCode: kind === NotebookCellKind.Code,
      language: texts.get(document)?.languageId ?? '',
      text: texts.get(document)?.getText() ?? '',
    }));
    projects.setDocument(uri, notebookJson(shown, metadata));
  };
  const storeCells = (uri: string, notebook: OpenNotebook | undefined): void =>
    projects.setCells(
      uri,
      notebook?.cells.map(({ document }) => document),
    );

  synchronization.onDidOpenNotebookDocument(({ notebookDocument: { uri, metadata, cells }, cellTextDocuments }) => {
    const notebook: OpenNotebook = { metadata, cells, texts: new Map() };
    addTexts(notebook, cellTextDocuments);
    notebooks.set(uri, notebook);
    storeCells(uri, notebook);
    store(uri, notebook);
  });
  synchronization.onDidChangeNotebookDocument(({ notebookDocument: { uri }, change }) => {
    const notebook = notebooks.get(uri);
    if (!notebook) return;
    applyChange(notebook, change);
    if (change.cells?.structure) storeCells(uri, notebook);
    store(uri, notebook);
  });
  synchronization.onDidCloseNotebookDocument(({ notebookDocument: { uri } }) => {
    notebooks.delete(uri);
    storeCells(uri, undefined);
    const asJson = documents.all().find((document) => canonicalUri(document.uri) === canonicalUri(uri));
    if (asJson) projects.setDocument(uri, asJson.getText());
    else projects.closeDocument(uri);
  });

  // With no `cells`, every cell is sent, so that their indexes are those of the file.
  const notebookSelector = ['file', 'untitled'].map((scheme) => ({
    notebook: { notebookType: JUPYTER_NOTEBOOK, scheme },
  }));
  return { notebookDocumentSync: { notebookSelector } };
}

function applyChange(notebook: OpenNotebook, { metadata, cells }: NotebookDocumentChangeEvent): void {
  notebook.metadata = metadata ?? notebook.metadata;
  if (cells?.structure) {
    const { array, didOpen = [], didClose = [] } = cells.structure;
    notebook.cells.splice(array.start, array.deleteCount, ...(array.cells ?? []));
    for (const { uri } of didClose) notebook.texts.delete(uri);
    addTexts(notebook, didOpen);
  }
  notebook.cells = notebook.cells.map(
    (cell) => cells?.data?.find(({ document }) => document === cell.document) ?? cell,
  );
  for (const { document, changes } of cells?.textContent ?? []) {
    const text = notebook.texts.get(document.uri);
    if (text) notebook.texts.set(document.uri, TextDocument.update(text, changes, document.version));
  }
}

function addTexts({ texts }: OpenNotebook, items: readonly TextDocumentItem[]): void {
  for (const { uri, languageId, version, text } of items) {
    texts.set(uri, TextDocument.create(uri, languageId, version, text));
  }
}
