import { isAbout } from '../../graph/evidence/neighbours';
import type { Graph } from '../../graph/graph';
import { groupBy, uniqueBy } from '../../model/collections';
import type { HiddenEdge, Side } from '../../model/exhibit';
import type { Link } from '../../model/link';
import type { NamePart, TableName } from '../../model/table-name';
import { compareText } from '../../model/text';
import { type Hop, hopsInto, hopsOutOf, idOf, isStored, type Stored } from './hops';

export interface Half {
  readonly side: Side;
  readonly hops: readonly Hop[];
  /** The tables and columns that were followed, the subject among them. Both lists run from sources to reports. */
  readonly followed: readonly Stored[];
}

/** Everything that leads to the subject, or that it leads to. */
export function halfOfPath(graph: Graph, subject: Stored, side: Side): Half {
  const followed = new Map([[idOf(subject), subject]]);
  const hops: Hop[] = [];
  for (const stop of followed.values()) {
    for (const hop of side === 'upstream' ? hopsInto(graph, stop) : hopsOutOf(graph, stop)) {
      // Past an edge that is known only between tables, so is every other.
      hops.push(subject.column && !stop.column ? { ...hop, use: 'table' } : hop);
      const next = side === 'upstream' ? hop.from : hop.to;
      // No value goes into a table that only filters or joins on the column, so the trail ends there.
      if (isStored(next) && hop.use !== 'read' && !followed.has(idOf(next))) followed.set(idOf(next), next);
    }
  }
  const stages = stagesOf(hops);
  const compare = (a: Hop['to'], b: Hop['to']): number =>
    Number(!isStored(a)) - Number(!isStored(b)) ||
    (stages.get(idOf(a)) ?? 0) - (stages.get(idOf(b)) ?? 0) ||
    compareText(idOf(a), idOf(b));
  return {
    side,
    hops: hops.sort((a, b) => compare(a.to, b.to) || compare(a.from, b.from)),
    followed: [...followed.values()].sort(compare),
  };
}

/** Each end's longest distance from a source. What lies on a cycle, or after one, comes last. */
function stagesOf(hops: readonly Hop[]): Map<string, number> {
  const leaving = groupBy(hops, ({ from }) => idOf(from));
  const waiting = new Map([...groupBy(hops, ({ to }) => idOf(to))].map(([id, { length }]) => [id, length]));
  const stages = new Map([...leaving.keys()].filter((id) => !waiting.has(id)).map((id) => [id, 0]));
  for (const [id, stage] of stages) {
    for (const next of (leaving.get(id) ?? []).map(({ to }) => idOf(to))) {
      waiting.set(next, (waiting.get(next) ?? 0) - 1);
      if (waiting.get(next) === 0) stages.set(next, stage + 1);
    }
  }
  for (const id of waiting.keys()) if (!stages.has(id)) stages.set(id, hops.length);
  return stages;
}

/** The stale edges that meet the path, which history would add to it. */
export function hiddenEdges(graph: Graph, halves: readonly Half[]): HiddenEdge[] {
  if (graph.showsHistory) return [];
  const { withHistory } = graph.synced;
  const named = (name: TableName, column: NamePart | undefined): string =>
    [graph.table(name.key)?.name.text ?? name.text, ...(column ? [column.text] : [])].join('.');
  const edges = halves.flatMap(({ side, followed }) =>
    followed.flatMap(({ table, column }) => {
      const links = side === 'upstream' ? withHistory.into(table.key) : withHistory.outOf(table.key);
      const pairOf = ({ from, to }: Link): string => `${from.key}\n${to?.key ?? ''}`;
      return [...groupBy(links, pairOf).values()].flatMap((pair) => {
        const ofColumns = pair.filter(({ fromColumn }) => fromColumn);
        const meeting =
          column && ofColumns.length > 0
            ? ofColumns.filter((link) => isAbout(side === 'upstream' ? link.toColumn : link.fromColumn, column))
            : pair.some(({ fromColumn, support }) => !fromColumn && support.stale)
              ? pair.filter(({ fromColumn }) => !fromColumn)
              : pair;
        return meeting.flatMap(({ from, to, fromColumn, toColumn, support: { stale, lastSeen } }) =>
          to && stale ? [{ from: named(from, fromColumn), to: named(to, toColumn), lastSeen, reason: stale }] : [],
        );
      });
    }),
  );
  return uniqueBy(edges, ({ from, to }) => `${from}\n${to}`);
}
