// What a sync does to the set that was stored before it.
import {
  addDays,
  dayOf,
  edgeKey,
  endKey,
  entityKey,
  EVIDENCE_VERSION,
  type EvidenceSet,
  type Runs,
  type StoredEdge,
  type SyncRecord,
  type TableFacts,
  type Window,
} from '../../model/evidence';
import { compareText } from '../../model/text';
import { type Collection, laterFacts, type Observation, unitedEntities } from './collection';
import { earliest, latest, type Sightings } from './sightings';

/** How many days late a platform may deliver a row. An incremental sync reads this far back again. */
export const LATE_DAYS = 3;

/** Collection never deletes. A catalog's complete sync replaces what that catalog had. */
export function merged(collection: Collection, { at, mode }: Pick<SyncRecord, 'at' | 'mode'>): EvidenceSet {
  const { heading, previous, observations, isComplete } = collection;
  const replaces = heading.origin === 'catalog' && isComplete;
  const stored = new Map(previous?.edges.map((edge) => [edgeKey(edge), edge]));
  const edges = new Map(replaces ? [] : stored);
  for (const [key, observation] of observations) edges.set(key, refreshed(stored.get(key), observation));

  const tables = new Map<string, TableFacts>(
    replaces ? [] : previous?.tables.map((facts) => [endKey(facts.table), facts]),
  );
  const all = inKeyOrder(edges);
  // Freshness matters only to a table that an edge leads to. A catalog's tables are in the graph with no edge too.
  const targets = new Set(all.map(({ to }) => endKey(to)));
  for (const [key, facts] of collection.tables)
    if (facts.columns || targets.has(key) || heading.origin === 'catalog')
      tables.set(key, laterFacts(tables.get(key) ?? facts, facts));
  for (const key of collection.unlisted.keys()) {
    const facts = tables.get(key);
    if (facts && targets.has(key)) tables.set(key, { ...facts, columns: undefined });
    else tables.delete(key);
  }

  const named = new Set(all.flatMap(({ to, by = [] }) => (to.kind === 'entity' ? [to, ...by] : by)).map(entityKey));
  const names = new Map(
    [...Object.entries(previous?.names ?? {}), ...collection.names].filter(([key]) => named.has(key)),
  );
  return {
    version: EVIDENCE_VERSION,
    ...heading,
    lastSync: { at, mode, complete: isComplete, warnings: [...collection.warnings] },
    windows: united([...(previous?.windows ?? []), ...collection.windows]),
    state: collection.state,
    names: Object.fromEntries([...names].sort(([a], [b]) => compareText(a, b))),
    tables: inKeyOrder(tables),
    edges: all,
  };
}

function inKeyOrder<Value>(map: ReadonlyMap<string, Value>): Value[] {
  return [...map].sort(([a], [b]) => compareText(a, b)).map(([, value]) => value);
}

function refreshed(old: StoredEdge | undefined, { seen, by, ...edge }: Observation): StoredEdge {
  const { from, to, fromColumn, toColumn } = old ?? edge;
  const { basis, via, version } = edge;
  return {
    from,
    to,
    fromColumn,
    toColumn,
    basis,
    via,
    version,
    runs: seen ? counted(old?.runs, seen) : old?.runs,
    by: unitedEntities(old?.by, by),
  };
}

/**
 * A day outside those that the edge has been seen on is new. One of its last days may have grown. Any other has been
 * counted, or cannot be told from one that has, so a run is never counted twice however the syncs overlap.
 */
function counted(old: Runs | undefined, seen: Sightings): Runs {
  const lastSeen = old ? latest(old.lastSeen, seen.lastSeen) : seen.lastSeen;
  const days = { ...old?.lastDays };
  let count = old?.count ?? 0;
  for (const [day, runs] of Object.entries(seen.days)) {
    if (old && day >= dayOf(old.firstSeen) && day < firstOfLastDays(old.lastSeen)) continue;
    const before = days[day] ?? 0;
    days[day] = Math.max(before, runs);
    count += Math.max(0, runs - before);
  }
  const lastDays = Object.entries(days)
    .filter(([day]) => day >= firstOfLastDays(lastSeen))
    .sort(([a], [b]) => compareText(a, b));
  return {
    count,
    firstSeen: old ? earliest(old.firstSeen, seen.firstSeen) : seen.firstSeen,
    lastSeen,
    lastDays: Object.fromEntries(lastDays),
  };
}

function firstOfLastDays(lastSeen: string): string {
  return addDays(dayOf(lastSeen), -LATE_DAYS);
}

function united(windows: readonly Window[]): Window[] {
  const all: Window[] = [];
  for (const window of windows.toSorted((a, b) => compareText(a.from, b.from))) {
    const last = all.at(-1);
    if (last && window.from <= addDays(last.to, 1))
      all[all.length - 1] = { from: last.from, to: latest(last.to, window.to) };
    else all.push(window);
  }
  return all;
}
