import { SymbolKind, type ServerCapabilities, type SymbolInformation } from 'vscode-languageserver';
import type { Location } from '../../model/location';
import type { DocumentRange } from '../../protocol/commands';
import type { LineageService } from '../../service';
import type { ServerContext } from '../context';
import { documentRange } from '../project';

export function provideNavigation({ connection, projects }: ServerContext): ServerCapabilities {
  const placesFrom = (uri: string, find: (service: LineageService, path: string) => Location[]): DocumentRange[] => {
    const file = projects.fileAt(uri);
    return file ? find(file.project.service, file.path).map((location) => documentRange(file.project, location)) : [];
  };

  connection.onDefinition(({ textDocument, position }) =>
    placesFrom(textDocument.uri, (service, path) => service.definitions(path, position)),
  );
  connection.onReferences(({ textDocument, position, context }) =>
    placesFrom(textDocument.uri, (service, path) => service.references(path, position, context.includeDeclaration)),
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
