import type { ServerCapabilities } from 'vscode-languageserver';
import { profileNames, readProfiles } from '../../connectors/databricks/auth/profiles';
import { addEdge } from '../../host';
import { answer, type ServerContext } from '../context';
import { positionIn } from '../in-document';

export function provideEvidence({ connection, projects }: ServerContext): ServerCapabilities {
  answer(connection, 'lineageLens/edgeEnds', ({ root }) => projects.withRoot(root)?.service.edgeEnds() ?? []);
  answer(connection, 'lineageLens/configWithEdge', ({ text, edge }) => addEdge(text, edge));
  answer(connection, 'lineageLens/collectedEdges', ({ root }) => projects.indexed(root).service.collectedEdges());
  answer(connection, 'lineageLens/systemTableQuery', ({ uri, position }) => {
    const file = projects.documentAt(uri);
    return file?.project.service.systemTableQuery(file.path, positionIn(file, position)) ?? null;
  });
  answer(connection, 'lineageLens/databricksProfiles', async () => {
    const [names, { profiles }] = await Promise.all([profileNames(process.env), readProfiles(process.env)]);
    return names.map((name) => {
      const keys = profiles.get(name);
      return {
        name,
        host: keys?.get('host'),
        hasWarehouse: ['http_path', 'warehouse_id'].some((key) => keys?.has(key)),
      };
    });
  });
  return {};
}
