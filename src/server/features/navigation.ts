import {
  SymbolKind,
  type ServerCapabilities,
  type SymbolInformation,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import type { FilePosition, Location } from '../../model/location';
import type { DocumentRange } from '../../protocol/commands';
import type { LineageService } from '../../service';
import type { ServerContext } from '../context';
import { positionIn } from '../in-document';
import { documentRange } from '../project';

export function provideNavigation({ connection, projects }: ServerContext): ServerCapabilities {
  const placesFrom = (
    { textDocument, position }: TextDocumentPositionParams,
    find: (service: LineageService, path: string, position: FilePosition) => Location[],
  ): DocumentRange[] => {
    const file = projects.documentAt(textDocument.uri);
    if (!file) return [];
    const { project, path } = file;
    return find(project.service, path, positionIn(file, position)).map((location) => documentRange(project, location));
  };

  connection.onDefinition((params) => placesFrom(params, (service, path, at) => service.definitions(path, at)));
  connection.onReferences((params) =>
    placesFrom(params, (service, path, at) => service.references(path, at, params.context.includeDeclaration)),
  );
  connection.onWorkspaceSymbol(({ query }): SymbolInformation[] =>
    projects.reporting().flatMap((project) =>
      project.service
        .symbols(query)
        .filter(({ location }) => projects.answersFor(project, location.file))
        .map(({ kind, name, container, location }) => ({
          name,
          kind: kind === 'table' ? SymbolKind.Class : SymbolKind.Field,
          containerName: container,
          location: documentRange(project, location),
        })),
    ),
  );
  return { definitionProvider: true, referencesProvider: true, workspaceSymbolProvider: true };
}
