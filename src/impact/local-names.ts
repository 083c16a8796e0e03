import { keysNamedBy, withThoseBehind } from '../graph/statement-facts';
import { getOrAdd } from '../model/collections';
import type { Change } from '../model/impact';
import type { StatementLineage } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import { objectKey, type TableName } from '../model/table-name';
import { fingerprint } from '../model/text';
import type { Hit } from './hit';
import type { Difference } from './pairs';
import { removal } from './table-changes';
import { within } from './within';

interface LocalRead {
  readonly table: TableName;
  readonly place: Place;
  readonly definedAt: Place | undefined;
}

/** A name that meant a temporary view, a LIVE view or a CTE, and now falls through to a table that nothing makes. */
export function lostLocalNames({ after: { graph }, pairs }: Difference): Hit[] {
  const changes = new Map<string, Change>();
  return pairs.flatMap(({ before, after }) => {
    if (!before || !after || before.broken || after.broken) return [];
    const known = new Set(keysNamedBy(before));
    if (keysNamedBy(after).every((key) => known.has(key))) return [];
    return within(after, ({ tables }) => tables).flatMap(({ table, role, place }): Hit[] => {
      if (role !== 'read' || table.kind !== 'table' || known.has(table.key) || graph.table(table.key)?.place) return [];
      const local = localReads(before).find((read) => fingerprint(read.place) === fingerprint(place));
      if (!local) return [];
      const { definedAt } = local;
      const at = definedAt && definedAt.source.path !== place.source.path ? definedAt : place;
      const change = getOrAdd(changes, local.table.key, () => removal(local.table, undefined, at, true));
      const reason = `names ${local.table.text}, which is dropped`;
      return [{ statement: after, effect: 'breaks', reason, places: [place], changes: [change] }];
    });
  });
}

function localReads(statement: StatementLineage): LocalRead[] {
  const definitions = withThoseBehind(statement).flatMap(({ source, definition }) =>
    definition ? [{ key: definition.table.key, place: placeIn(source, definition) }] : [],
  );
  const views = within(statement, ({ tables }) => tables)
    .filter(({ table, role }) => role === 'read' && (table.kind === 'temporary' || table.kind === 'pipeline'))
    .map(({ table, place }) => ({ table, place, definedAt: definitions.find(({ key }) => key === table.key)?.place }));
  const ctes = within(statement, ({ ctes: names }) => names).map(({ dataset, place }): LocalRead => {
    const key = objectKey('temporary', `${dataset.source.path}@${dataset.start}`);
    const table: TableName = { kind: 'temporary', key, text: dataset.name ?? '', parts: [fingerprint(place)] };
    return { table, place, definedAt: undefined };
  });
  return [...views, ...ctes];
}
