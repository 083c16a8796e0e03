// External lineage never appears in the system tables. It is a catalog's word, so it has a set of its own.
import { groupBy } from '../../../model/collections';
import { type Dataset, endKey } from '../../../model/evidence';
import { count, listOf } from '../../../model/text';
import { isUserError } from '../../../model/user-error';
import type { SetHeading } from '../../core/collection';
import type { Sync } from '../../core/connector';
import type { HttpClient } from '../../core/http';
import { type Endpoint, listMetadata, type Relationship, Relationships } from './external-api';
import { type Metadata, outsideEndOf } from './outside-objects';

const EXTERNAL_LINEAGE: SetHeading = {
  source: 'databricks-external',
  label: 'Unity Catalog external lineage',
  origin: 'catalog',
};

interface Declared {
  readonly from: Dataset;
  readonly to: Dataset;
  readonly columns: Relationship['columns'];
}

/** What cannot be read becomes a warning of the set, which then loses nothing. */
export async function readDeclaredLineage(client: HttpClient, sync: Sync): Promise<void> {
  const collection = await sync.collect(EXTERNAL_LINEAGE);
  const relationships = new Relationships(client);
  let objects: readonly Metadata[] = [];
  sync.progress('Reading external lineage');
  try {
    objects = await listMetadata(client);
    await relationships.read(objects, (done) => {
      if (done % 100 === 0) sync.progress(`Read the lineage of ${done} of ${count(objects.length, 'outside object')}`);
    });
  } catch (error) {
    sync.signal.throwIfAborted();
    if (!isUserError(error)) throw error;
    collection.miss(`External lineage could not be read in full. ${error.message}`);
  }

  const byName = new Map(objects.map((object) => [object.name.toLowerCase(), object]));
  const declared = [...relationships.byEnds.values()].flatMap(({ source, target, columns }) => {
    const [from, to] = [source, target].map((end) => end && datasetOf(end, byName));
    return from && to ? [{ from, to, columns }] : [];
  });
  // The rest are other teams' and are not counted as skipped, which would suggest that the names do not match.
  const kept = onPathsThrough(declared, (dataset) => sync.workspace.wants(dataset));
  for (const { from, to, columns } of kept) {
    const pairs = (columns ?? []).flatMap(({ source, target }) =>
      source ? [{ fromColumn: source, toColumn: target ?? undefined }] : [],
    );
    for (const pair of [{}, ...pairs]) collection.observe({ from, to, ...pair, basis: 'declared' });
  }

  const { refused, hidden, byEnds } = relationships;
  if (refused.size > 0) {
    const names = listOf([...refused].sort(), 5);
    collection.miss(`The external lineage of ${names} was refused. Ask for BROWSE on that external metadata.`);
  }
  const unnamed = hidden + byEnds.size - declared.length;
  if (unnamed > 0) {
    const some = count(unnamed, 'external relationship');
    collection.miss(`An end of ${some} is hidden from you. Ask for BROWSE on its catalog or external metadata.`);
  }
}

function datasetOf(
  { table, external_metadata, path, model_version }: Endpoint,
  objects: ReadonlyMap<string, Metadata>,
): Dataset | undefined {
  if (table?.name) return { kind: 'table', parts: table.name.split('.') };
  if (path?.url) return { kind: 'path', path: path.url };
  if (model_version?.name)
    return {
      kind: 'outside',
      system: 'Model',
      name: [model_version.name, model_version.version ?? []].flat().join('/'),
    };
  const object = objects.get(external_metadata?.name?.toLowerCase() ?? '');
  return object && outsideEndOf(object);
}

/** Those that lead to something wanted or away from it, at any distance. */
function onPathsThrough(declared: readonly Declared[], isWanted: (dataset: Dataset) => boolean): Set<Declared> {
  const walk = (near: 'from' | 'to', far: 'from' | 'to'): Set<Declared> => {
    const byNearEnd = groupBy(declared, (edge) => endKey(edge[near]));
    const found = new Set(declared.filter((edge) => isWanted(edge[near])));
    for (const edge of found) {
      const key = endKey(edge[far]);
      for (const next of byNearEnd.get(key) ?? []) found.add(next);
      byNearEnd.delete(key);
    }
    return found;
  };
  return new Set([...walk('to', 'from'), ...walk('from', 'to')]);
}
