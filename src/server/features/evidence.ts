import type { ServerCapabilities } from 'vscode-languageserver';
import { profileNames, readProfiles } from '../../connectors/databricks/auth/profiles';
import { addEdge } from '../../host';
import type { DriftChoice } from '../../protocol/messages';
import { DRIFT_HEADINGS, type DriftEdge, driftNotes } from '../../service';
import { answer, type ServerContext } from '../context';
import { positionIn } from '../in-document';
import { narrow } from './narrow';
import { untilChange } from './until-change';

export function provideEvidence({ connection, projects }: ServerContext): ServerCapabilities {
  const collectedIn = untilChange(projects, (root: string) => projects.indexed(root).service.collectedEdges());
  const driftIn = untilChange(projects, (root: string) => {
    const { edges, basis } = projects.indexed(root).service.drift();
    return { choices: edges.map(driftChoice), basis };
  });

  answer(connection, 'lineageLens/edgeEnds', ({ root }) => projects.withRoot(root)?.service.edgeEnds() ?? []);
  answer(connection, 'lineageLens/configWithEdge', ({ text, edge }) => addEdge(text, edge));
  answer(connection, 'lineageLens/collectedEdges', ({ root, query }) =>
    narrow(collectedIn(root), query, ({ label, origins }) => `${label} ${origins}`),
  );
  answer(connection, 'lineageLens/drift', ({ root, query }) => {
    const { choices, basis } = driftIn(root);
    return { ...narrow(choices, query, ({ heading, label, detail }) => `${heading} ${label} ${detail}`), basis };
  });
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

function driftChoice(edge: DriftEdge): DriftChoice {
  const { kind, from, fromColumn, to, toColumn, location } = edge;
  const end = (name: string, column: string | null): string => (column === null ? name : `${name}.${column}`);
  const label = `${end(from, fromColumn)} → ${end(to, toColumn)}`;
  return { heading: DRIFT_HEADINGS[kind], label, detail: driftNotes(edge).join('; '), location };
}
