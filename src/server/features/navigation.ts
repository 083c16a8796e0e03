import {
  type CancellationToken,
  LSPErrorCodes,
  ResponseError,
  SymbolKind,
  type ServerCapabilities,
  type SymbolInformation,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import type { FilePosition, Location } from '../../model/location';
import type { DocumentRange } from '../../protocol/commands';
import type { LineageService } from '../../service';
import { untilIndexed } from '../cancellation';
import type { ServerContext } from '../context';
import { positionIn } from '../in-document';
import { documentRange } from '../project';

export function provideNavigation({ connection, documents, projects }: ServerContext): ServerCapabilities {
  const placesFrom = async (
    { textDocument, position }: TextDocumentPositionParams,
    token: CancellationToken,
    find: (service: LineageService, path: string, position: FilePosition) => Location[],
  ): Promise<DocumentRange[]> => {
    const version = documents.get(textDocument.uri)?.version;
    await untilIndexed(projects, token, textDocument.uri);
    if (documents.get(textDocument.uri)?.version !== version)
      throw new ResponseError(LSPErrorCodes.ContentModified, 'The document changed while the workspace was indexed.');
    const file = projects.documentAt(textDocument.uri);
    if (!file) return [];
    const { project, path } = file;
    return find(project.service, path, positionIn(file, position)).map((location) => documentRange(project, location));
  };

  connection.onDefinition((params, token) =>
    placesFrom(params, token, (service, path, at) => service.definitions(path, at)),
  );
  connection.onReferences((params, token) =>
    placesFrom(params, token, (service, path, at) => service.references(path, at, params.context.includeDeclaration)),
  );
  connection.onWorkspaceSymbol(async ({ query }, token): Promise<SymbolInformation[]> => {
    await untilIndexed(projects, token);
    return projects.reporting().flatMap((project) =>
      project.service
        .symbols(query)
        .filter(({ location }) => projects.answersFor(project, location.file))
        .map(({ kind, name, container, location }) => ({
          name,
          kind: kind === 'table' ? SymbolKind.Class : SymbolKind.Field,
          containerName: container,
          location: documentRange(project, location),
        })),
    );
  });
  return { definitionProvider: true, referencesProvider: true, workspaceSymbolProvider: true };
}
