import type { Graph } from '../graph/graph';
import { groupBy } from '../model/collections';
import { columnId } from '../model/column';
import { namesakesOf } from '../model/flow';
import type { Change } from '../model/impact';
import type { ColumnReference, StatementLineage } from '../model/lineage';
import { placeIn } from '../model/location';
import { concerning } from './causes';
import { fateOf, type Hit } from './hit';
import { byName } from './signature';
import { type Found, within } from './within';

type Reference = Found<ColumnReference>;

/** A name that still resolves, but to another column. */
export function rebindings(
  before: StatementLineage,
  after: StatementLineage,
  edited: boolean,
  changes: readonly Change[],
  graph: Graph,
): Hit[] {
  const [old, current] = [
    within(before, ({ references }) => references),
    within(after, ({ references }) => references),
  ];
  const isAlike = !edited && old.length === current.length;
  const natural = [...current, ...old].find(({ role }) => role === 'natural join');
  const bound = after.definition?.bindsNames && !edited ? boundToLost(old, after, changes) : [];
  if (bound.length > 0) return bound;
  if (!edited && !isAlike && natural) {
    const place = current.includes(natural) ? natural.place : placeIn(after.source, after);
    const reason = 'joins naturally, and now on other columns';
    return [{ statement: after, effect: 'changes', reason, places: [place], changes }];
  }

  const earlierTables = new Set(within(before, ({ tables }) => tables).map(({ table }) => table.key));
  const pairs = isAlike
    ? current.map((is, index) => [old[index] ?? is, is] as const)
    : leftBehind(old, current, changes);
  return pairs.flatMap(([was, is]): Hit[] => {
    const { column, place } = is;
    const blamed = concerning(changes, column.key);
    const [change] = blamed;
    if (!change || meaningOf(was) === meaningOf(is)) return [];
    // The statement ran, so the name was in only one of its tables. A table that merely might have it does not.
    const [owner] = namesakesOf(column);
    const isGuess =
      meaningOf(was) !== '' && owner !== undefined && !graph.tableOf(owner.table).statedColumns.has(owner.key);
    // An edit that brings in another table, or an alias, may be the mend.
    const mayBeMended = edited && !(owner && earlierTables.has(owner.table.key));
    if (mayBeMended && !isGuess) return [];
    const reason = isGuess
      ? `names ${column.name}, which ${fateOf(change)}`
      : `names ${column.name}, which now means ${owner ? `${owner.table.text}.${owner.name}` : 'an alias'}`;
    const effect = mayBeMended ? 'possible' : isGuess ? 'breaks' : 'changes';
    return [{ statement: after, effect, reason, places: [place], changes: blamed }];
  });
}

/** In a view that has bound its names for good, a dropped column's name does not move on to another. */
function boundToLost(old: readonly Reference[], view: StatementLineage, changes: readonly Change[]): Hit[] {
  return changes.flatMap((change): Hit[] => {
    const { kind, table, column } = change;
    if (!column || kind !== 'column-dropped') return [];
    const isBound = old.some((was) => meaningOf(was) === columnId(table.key, column.key));
    const places = [placeIn(view.source, view.definition ?? view)];
    const reason = `is a stored view that is bound to ${column.name}, which ${fateOf(change)}`;
    return isBound ? [{ statement: view, effect: 'breaks', reason, places, changes: [change] }] : [];
  });
}

function meaningOf({ column }: Reference): string {
  return namesakesOf(column).map(byName).join();
}

/** Where references cannot be paired in order: the bare names that meant a lost column, and are still written. */
function leftBehind(
  old: readonly Reference[],
  current: readonly Reference[],
  changes: readonly Change[],
): (readonly [was: Reference, is: Reference])[] {
  return changes.flatMap(({ kind, table, column }) => {
    if (!column || (kind !== 'column-dropped' && kind !== 'column-renamed')) return [];
    const isBare = ({ column: { key }, role, place: { source, start } }: Reference): boolean =>
      key === column.key && role !== 'declaration' && role !== 'target' && source.sql[start - 1] !== '.';
    const earlier = groupBy(old.filter(isBare), meaningOf);
    const [was] = earlier.get(columnId(table.key, column.key)) ?? [];
    if (!was) return [];
    return [...groupBy(current.filter(isBare), meaningOf)].flatMap(([meaning, references]) =>
      references.length > (earlier.get(meaning)?.length ?? 0) ? references.map((is) => [was, is] as const) : [],
    );
  });
}
