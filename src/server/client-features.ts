import { MarkupKind, type InitializeParams } from 'vscode-languageserver';
import type { InitializationOptions } from '../protocol/messages';

/** What this client said that it can do. The server uses nothing else. */
export interface ClientFeatures {
  readonly editorCommands: boolean;
  readonly markdownHover: boolean;
  readonly relatedInformation: boolean;
  readonly codeActionLiterals: boolean;
  readonly codeLensRefresh: boolean;
  readonly folderChanges: boolean;
  readonly fileWatching: boolean;
  readonly settingsOnRequest: boolean;
  readonly settingsRegistration: boolean;
}

export function readClientFeatures(params: InitializeParams): ClientFeatures {
  const { textDocument, workspace } = params.capabilities;
  const options = params.initializationOptions as InitializationOptions | null | undefined;
  return {
    editorCommands: options?.editorCommands === true,
    markdownHover: textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) === true,
    relatedInformation: textDocument?.publishDiagnostics?.relatedInformation === true,
    codeActionLiterals: textDocument?.codeAction?.codeActionLiteralSupport !== undefined,
    codeLensRefresh: workspace?.codeLens?.refreshSupport === true,
    folderChanges: workspace?.workspaceFolders === true,
    fileWatching: workspace?.didChangeWatchedFiles?.dynamicRegistration === true,
    settingsOnRequest: workspace?.configuration === true,
    settingsRegistration: workspace?.didChangeConfiguration?.dynamicRegistration === true,
  };
}
