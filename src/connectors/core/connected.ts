// A catalog holds other teams' lineage too. Which part is the workspace's shows only once all of it has been read.
import { getOrAdd } from '../../model/collections';
import { type Dataset, type Edge, endKey } from '../../model/evidence';
import type { Placing, SyncWorkspace } from '../../model/sync';
import type { Collection } from './collection';

export interface Kept {
  readonly placing: Placing;
  readonly datastores: readonly string[];
  /** All that the catalog named, kept or not, as the workspace would name it. */
  readonly named: readonly Dataset[];
}

/** Takes from the collection whatever no chain of edges, in either direction, joins to the workspace. */
export function keepConnected(collection: Collection, workspace: SyncWorkspace): Kept {
  const { heading, previous, observations, tables } = collection;
  // What an incomplete sync leaves in place still holds chains together.
  const remaining = collection.isComplete ? undefined : previous;
  const edges = [...observations.values(), ...(remaining?.edges ?? [])];
  const all = [...edges.flatMap(endsOf), ...[...tables.values()].map(({ table }) => table)];
  const ends = new Map(all.map((end) => [endKey(end), end]));
  const seen = [...ends.values()].flatMap((end) => (end.kind === 'table' ? (end.datastore?.toLowerCase() ?? []) : []));
  const datastores = [...new Set([...seen, ...(remaining?.datastores ?? [])])].sort();
  const placing = workspace.place({ source: heading.source, datastores, home: previous?.home });

  const keys = new Map([...ends].map(([key, end]) => [key, endKey(placing.mapped(end))]));
  const keyOf = (end: Dataset): string => keys.get(endKey(end)) as string;
  const neighbours = new Map<string, Set<string>>();
  for (const edge of edges) {
    const pair = endsOf(edge).map(keyOf);
    for (const key of pair) for (const other of pair) getOrAdd(neighbours, key, () => new Set()).add(other);
  }
  const reached = new Set([...ends.values()].filter((end) => placing.isAnchor(end)).map(keyOf));
  for (const key of reached) for (const next of neighbours.get(key) ?? []) reached.add(next);

  for (const [key, { from }] of observations) {
    if (reached.has(keyOf(from))) continue;
    observations.delete(key);
    collection.skipped++;
  }
  for (const [key, { table }] of tables) if (!reached.has(keyOf(table))) tables.delete(key);
  return { placing, datastores, named: [...ends.values()].map((end) => placing.mapped(end)) };
}

/** A consumer joins nothing: two tables are no closer because one dashboard reads both. */
function endsOf({ from, to }: Edge): Dataset[] {
  return to.kind === 'entity' ? [from] : [from, to];
}
