import { Collection, type Observation, type SetHeading } from '../../src/connectors/core/collection';
import { merged } from '../../src/connectors/core/merge';
import type { Entity, EvidenceSet, TableEnd, TableFacts } from '../../src/model/evidence';

export const table = (name: string): TableEnd => ({ kind: 'table', parts: name.split('.') });
export const entity = (type: string, id: string): Entity => ({ kind: 'entity', type, id });

/** `a.b` or `a.b#column` at each end, seen once at noon of each day. */
export function ran(from: string, to: string | Entity, ...days: string[]): Observation {
  const [source = '', fromColumn] = from.split('#');
  const [target = '', toColumn] = typeof to === 'string' ? to.split('#') : [];
  const counts: Record<string, number> = {};
  for (const day of days) counts[day] = (counts[day] ?? 0) + 1;
  const times = days.toSorted().map((day) => `${day}T12:00:00.000Z`);
  return {
    from: table(source),
    to: typeof to === 'string' ? table(target) : to,
    fromColumn,
    toColumn,
    basis: 'recorded',
    seen: { firstSeen: times[0] ?? '', lastSeen: times.at(-1) ?? '', days: counts },
  };
}

interface SyncParts {
  readonly previous?: EvidenceSet;
  readonly heading?: SetHeading;
  readonly tables?: readonly TableFacts[];
  readonly names?: readonly (readonly [Entity, string])[];
  readonly missed?: string;
}

/** The set that one sync of these observations leaves. */
export function synced(
  observations: readonly Observation[],
  { previous, heading, tables = [], names = [], missed }: SyncParts = {},
) {
  const collection = new Collection(
    heading ?? { source: 'databricks', label: 'Databricks lineage', origin: 'collected' },
    previous,
    () => true,
  );
  for (const observation of observations) collection.observe(observation);
  for (const facts of tables) collection.noteTable(facts);
  for (const [named, name] of names) collection.name(named, name);
  collection.cover({ from: '2026-01-01', to: '2026-03-31' });
  if (missed) collection.miss(missed);
  return merged(collection, { at: '2026-03-31T12:00:00.000Z', mode: 'live' });
}
