import { MarkupKind, type InitializeParams } from 'vscode-languageserver';
import type { InitializationOptions } from '../protocol/messages';

/** What this client said that it can do. The server uses nothing else. */
export interface ClientFeatures {
  readonly editorCommands: boolean;
  readonly trusted: boolean;
  readonly markdownHover: boolean;
  readonly relatedInformation: boolean;
  readonly codeActionLiterals: boolean;
  readonly prepareRename: boolean;
  readonly changeAnnotations: boolean;
  readonly fileCreation: boolean;
  readonly codeLensRefresh: boolean;
  readonly folderChanges: boolean;
  readonly fileWatching: boolean;
  readonly settingsOnRequest: boolean;
  readonly settingsRegistration: boolean;
}

export function readClientFeatures(params: InitializeParams): ClientFeatures {
  const { textDocument, workspace } = params.capabilities;
  const options = params.initializationOptions as InitializationOptions | null | undefined;
  const edits = workspace?.workspaceEdit;
  return {
    editorCommands: options?.editorCommands === true,
    trusted: options?.trusted !== false,
    markdownHover: textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) === true,
    relatedInformation: textDocument?.publishDiagnostics?.relatedInformation === true,
    codeActionLiterals: textDocument?.codeAction?.codeActionLiteralSupport !== undefined,
    prepareRename: textDocument?.rename?.prepareSupport === true,
    changeAnnotations: edits?.documentChanges === true && edits.changeAnnotationSupport !== undefined,
    fileCreation: edits?.documentChanges === true && edits.resourceOperations?.includes('create') === true,
    codeLensRefresh: workspace?.codeLens?.refreshSupport === true,
    folderChanges: workspace?.workspaceFolders === true,
    fileWatching: workspace?.didChangeWatchedFiles?.dynamicRegistration === true,
    settingsOnRequest: workspace?.configuration === true,
    settingsRegistration: workspace?.didChangeConfiguration?.dynamicRegistration === true,
  };
}
