// One step up or down the graph by evidence alone. The code's own steps are in ../edges.ts.
import { groupBy } from '../../model/collections';
import { type TableColumn, tableColumn } from '../../model/column';
import type { Link, Runner, Support } from '../../model/link';
import type { NamePart, TableName } from '../../model/table-name';
import { compareText } from '../../model/text';
import type { Graph } from '../graph';
import type { Table } from '../table';

/** What is at the other end of some links. */
export interface Neighbour {
  /** Undefined for a consumer that writes no table, which is then the `runner`. */
  readonly table: Table | undefined;
  readonly runner: Runner | undefined;
  /** Set for an edge between columns. The code may say that the table has no such column any more. */
  readonly column: TableColumn | undefined;
  /** One for each source and basis. */
  readonly supports: readonly Support[];
}

export function linkedSources(graph: Graph, table: Table): Neighbour[] {
  return neighbours(
    graph,
    graph.evidence.into(table.key).filter(({ from }) => from.key !== table.key),
    ({ from }) => [from, undefined],
  );
}

export function linkedConsumers(graph: Graph, table: Table): Neighbour[] {
  return neighbours(
    graph,
    graph.evidence.outOf(table.key).filter(({ to }) => to?.key !== table.key),
    ({ to }) => [to, undefined],
  );
}

export function linkedSourcesOfColumn(graph: Graph, { table, key }: TableColumn): Neighbour[] {
  return neighbours(
    graph,
    graph.evidence.into(table.key).filter(({ toColumn }) => isAbout(toColumn, { key })),
    ({ from, fromColumn }) => [from, fromColumn],
  );
}

/** A neighbour with a table and no column reads this one without taking its value. */
export function linkedConsumersOfColumn(graph: Graph, { table, key }: TableColumn): Neighbour[] {
  return neighbours(
    graph,
    graph.evidence.outOf(table.key).filter(({ fromColumn }) => isAbout(fromColumn, { key })),
    ({ to, toColumn }) => [to, toColumn],
  );
}

/** The consumers of a table for which no source says which columns they use. */
export function consumersAtTableLevel(graph: Graph, table: Table): Neighbour[] {
  const detailed = graph.evidence
    .outOf(table.key)
    .flatMap(({ fromColumn, to, consumer }) => (fromColumn ? (to ?? consumer ?? []) : []));
  return without(linkedConsumers(graph, table), detailed);
}

/** The sources of a table for which no source says which columns they fill. */
export function sourcesAtTableLevel(graph: Graph, table: Table): Neighbour[] {
  const detailed = graph.evidence.into(table.key).flatMap(({ toColumn, from }) => (toColumn ? from : []));
  return without(linkedSources(graph, table), detailed);
}

function without(all: readonly Neighbour[], ends: readonly { readonly key: string }[]): Neighbour[] {
  const keys = new Set(ends.map(({ key }) => key));
  return all.filter(({ table, runner }) => !keys.has((table ?? runner)?.key ?? ''));
}

/** A link's names have no case, and the code's may. */
export function isAbout(name: NamePart | undefined, { key }: Pick<TableColumn, 'key'>): boolean {
  return name?.key === key.toLowerCase();
}

/** The column that a link names, even if the code says that its table has it no more. */
export function linkedColumn(graph: Graph, table: Table, name: NamePart): TableColumn {
  const stated = table.column(name);
  if (stated && table.schema.columns.includes(stated)) return stated;
  for (const column of graph.columnsOf(table).values())
    if (column.key !== name.key && isAbout(name, column)) return column;
  return stated ?? tableColumn(table.name, name);
}

function neighbours(
  graph: Graph,
  links: readonly Link[],
  endOf: (link: Link) => readonly [TableName | undefined, NamePart | undefined],
): Neighbour[] {
  const groups = groupBy(links, (link) => {
    const [name, column] = endOf(link);
    return name ? `0${name.key}\0${column?.key ?? ''}` : `1${link.consumer?.key ?? ''}`;
  });
  return [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, group]) => {
      const first = group[0] as Link;
      const [name, word] = endOf(first);
      const table = name && graph.tableOf(name);
      const column = table && word && linkedColumn(graph, table, word);
      return { table, runner: table ? undefined : first.consumer, column, supports: supportsOf(group) };
    });
}

/** A source's word for a whole table stands for its words on the columns. Failing that, the freshest of those does. */
export function supportsOf(links: readonly Link[]): Support[] {
  const rank = ({ fromColumn, support }: Link): string =>
    `${Number(!support.stale)}${Number(!fromColumn)}${support.lastSeen ?? ''}`;
  return [...groupBy(links, ({ support }) => `${support.source} ${support.basis}`).values()].map(
    (group) => group.reduce((best, link) => (rank(link) > rank(best) ? link : best)).support,
  );
}
