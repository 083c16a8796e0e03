import { groupBy } from '../model/collections';
import type { Place } from '../model/location';
import type { StatementLineage } from '../model/lineage';
import type { Pair } from './pairs';
import { within } from './within';

interface Entry {
  readonly key: string;
  readonly place: Place;
}

/** Where a deleted column stood in a select list or a column list: on the entry after it, or else the one before. */
export function vacancyIn({ before, after }: Pair, key: string | undefined): Place | undefined {
  const lists = listsOf(after);
  for (const [name, old] of listsOf(before)) {
    const present = new Map(
      lists
        .get(name)
        ?.toReversed()
        .map((entry) => [entry.key, entry.place]),
    );
    const at = old.findIndex((entry) => !present.has(entry.key) && (key === undefined || entry.key === key));
    const neighbours = at < 0 ? [] : [...old.slice(at + 1), ...old.slice(0, at).reverse()];
    const neighbour = neighbours.find((entry) => present.has(entry.key));
    if (neighbour) return present.get(neighbour.key);
  }
  return undefined;
}

/** The words that name a statement's columns, by the list that they are in. */
function listsOf(statement: StatementLineage | undefined): ReadonlyMap<string, readonly Entry[]> {
  const entries = within(statement, ({ references }) => references).flatMap(({ column, role, names, place }) => {
    const named = role === 'declaration' ? column : names;
    if (!named) return [];
    const list = named.kind === 'table' ? named.table.key : `${named.dataset.kind} ${named.dataset.name ?? ''}`;
    return [{ list, key: named.key, place }];
  });
  return groupBy(entries, ({ list }) => list);
}
