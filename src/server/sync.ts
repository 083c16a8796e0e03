import { posix, resolve } from 'node:path';
import { DidChangeWatchedFilesNotification, type InitializeParams, type WorkspaceFolder } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI, Utils } from 'vscode-uri';
import { isAnalysable } from '../service';
import type { ServerContext } from './context';
import { changesSetup } from './disk-changes';
import { logFailure } from './log';
import { parseUri } from './uris';

export function followDocuments({ connection, client, documents, projects }: ServerContext): void {
  documents.onDidOpen(({ document }) => projects.setOpenAsText(document.uri, true));
  documents.onDidChangeContent(({ document }) => {
    const { uri } = document;
    if (isForAnalysis(document) && !projects.isOpenNotebook(uri)) projects.setDocument(uri, document.getText());
  });
  documents.onDidClose(({ document: { uri } }) => {
    projects.setOpenAsText(uri, false);
    if (!projects.isOpenNotebook(uri)) projects.closeDocument(uri);
  });
  if (!client.fileWatching) documents.onDidSave(({ document }) => projects.changedOnDisk([document.uri]));
  documents.listen(connection);
}

/** A client may open the configuration too, so that saving it is noticed. A file of no known kind must say that it is SQL. */
function isForAnalysis({ uri, languageId }: TextDocument): boolean {
  const { scheme, path } = parseUri(uri);
  if (scheme === 'vscode-notebook-cell') return false;
  return isAnalysable(path) || (/sql/i.test(languageId) && !changesSetup(posix.basename(path)));
}

export function followWorkspace(
  { connection, client, projects }: ServerContext,
  params: InitializeParams,
  fallbackRoot: string | undefined,
): void {
  connection.onDidChangeWatchedFiles(({ changes }) => projects.changedOnDisk(changes.map(({ uri }) => uri)));
  if (client.fileWatching) {
    // A narrower pattern would miss a folder that is moved or deleted, since only its own name is reported.
    connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
      .catch((error: unknown) => logFailure(connection, 'watch the files', error));
  }
  if (client.folderChanges) {
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => projects.changeFolders(added, removed));
  }
  projects.changeFolders(initialFolders(params, fallbackRoot), []);
}

/** A client with no notion of workspace folders names its one root in the older `rootUri`. */
function initialFolders(
  {
    workspaceFolders,
    rootUri,
  }: {
    workspaceFolders?: WorkspaceFolder[] | null;
    rootUri?: string | null;
  },
  fallbackRoot: string | undefined,
): WorkspaceFolder[] {
  if (workspaceFolders?.length) return workspaceFolders;
  const uri = rootUri ?? (fallbackRoot && URI.file(resolve(fallbackRoot)).toString());
  return uri ? [{ uri, name: Utils.basename(parseUri(uri)) }] : [];
}
