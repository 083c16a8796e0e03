// One step up or down the graph by every origin. An edge that several origins give is one edge, and keeps them all.
import { groupBy, uniqueBy } from '../model/collections';
import { columnId, nameOf, NOTHING, type TableColumn } from '../model/column';
import type { StatementLineage } from '../model/lineage';
import type { Support } from '../model/link';
import type { Place } from '../model/location';
import { consumersOfColumn, consumersOfTable, sourcesOfColumn, sourcesOfTable } from './edges';
import {
  consumersAtTableLevel,
  linkedConsumers,
  linkedConsumersOfColumn,
  linkedSources,
  linkedSourcesOfColumn,
  type Neighbour,
  sourcesAtTableLevel,
} from './evidence/neighbours';
import { isRunOf } from './evidence/own-runs';
import type { Graph } from './graph';
import { placeOfWritten } from './places';
import type { Table } from './table';

export type Direction = 'upstream' | 'downstream';

/** The far end of an edge of the code. */
export interface CodeEnd {
  readonly table: Table | undefined;
  readonly column?: TableColumn | undefined;
  /** A consumer that writes no table. */
  readonly query?: StatementLineage | undefined;
}

export interface Linked extends Neighbour {
  /** A column was asked about, but this edge is known only between the tables. It may or may not concern the column. */
  readonly isTableLevel?: boolean;
}

export interface JoinedEdge extends Linked, Pick<CodeEnd, 'query'> {
  /** Where the code makes the edge, if it does. */
  readonly code: Place | undefined;
}

/** The edges of a table, or of one of its columns: those of the code in its order, then the others by name. */
export function joinedEdges(
  graph: Graph,
  table: Table,
  column: TableColumn | undefined,
  direction: Direction,
): JoinedEdge[] {
  const inCode = codeEdges(graph, table, column, direction);
  const { supportsOf, others } = joinLinks(graph, table, column, direction, inCode);
  return [
    ...inCode.map((end) => ({ column: undefined, ...end, runner: undefined, supports: supportsOf(end) })),
    ...others.map((linked) => ({ ...linked, code: undefined })),
  ];
}

export interface Join {
  readonly supportsOf: (end: CodeEnd) => readonly Support[];
  /** The edges that the code lacks. */
  readonly others: readonly Linked[];
}

const NO_LINKS: Join = { supportsOf: () => NOTHING, others: NOTHING };

/** Matches the links of a table or column with the edges that the code gives it. */
export function joinLinks(
  graph: Graph,
  table: Table,
  column: TableColumn | undefined,
  direction: Direction,
  inCode: readonly CodeEnd[],
): Join {
  const isUpstream = direction === 'upstream';
  if (!graph.evidence.has(table.key, isUpstream ? 'into' : 'outOf')) return NO_LINKS;
  const byEnd = groupBy(inCode, ({ table: far }) => far);
  const supports = new Map<CodeEnd, Support[]>();
  const others: Linked[] = [];
  const readers = isUpstream ? NOTHING : consumersOfTable(graph, table).map(({ statement }) => statement);
  for (const linked of exactLinks(graph, table, column, direction)) {
    const { runner } = linked;
    const same = (byEnd.get(linked.table) ?? []).filter((end) =>
      runner ? end.query && isRunOf(runner, end.query) : !linked.column || end.column?.key === linked.column.key,
    );
    // A read that feeds no column says nothing of the edges that do.
    for (const end of same)
      if (runner ?? end.column?.key === linked.column?.key)
        supports.set(end, [...(supports.get(end) ?? []), ...linked.supports]);
    if (same.length === 0 && !isOwnRun(linked, readers)) others.push(linked);
  }
  if (column) {
    const known = new Set(codeEdges(graph, table, undefined, direction).map((end) => end.table));
    for (const linked of (isUpstream ? sourcesAtTableLevel : consumersAtTableLevel)(graph, table)) {
      // Where the code has the same edge, it tells which columns take part.
      if (linked.table ? !known.has(linked.table) : !isOwnRun(linked, readers))
        others.push({ ...linked, isTableLevel: true });
    }
  }
  return { supportsOf: (end) => supports.get(end) ?? NOTHING, others };
}

/** A job's reads are recorded apart from its writes too. That makes it no second consumer. */
function isOwnRun({ runner }: Neighbour, readers: readonly StatementLineage[]): boolean {
  return runner !== undefined && readers.some((statement) => isRunOf(runner, statement));
}

function exactLinks(graph: Graph, table: Table, column: TableColumn | undefined, direction: Direction): Neighbour[] {
  if (!column) return (direction === 'upstream' ? linkedSources : linkedConsumers)(graph, table);
  return (direction === 'upstream' ? linkedSourcesOfColumn : linkedConsumersOfColumn)(graph, column).filter(
    (far) => far.table !== table || (far.column !== undefined && far.column.key !== column.key),
  );
}

function codeEdges(
  graph: Graph,
  table: Table,
  column: TableColumn | undefined,
  direction: Direction,
): (CodeEnd & { readonly code: Place })[] {
  if (direction === 'upstream') {
    if (!column) return sourcesOfTable(graph, table).map((source) => ({ table: source.table, code: source.place }));
    const [written] = table.valuesOf(nameOf(column));
    if (!written) return [];
    const code = placeOfWritten(written.value, written.statement);
    return sourcesOfColumn(graph, column).map((source) => ({
      table: graph.tableOf(source.table),
      column: source,
      code,
    }));
  }
  const consumers = column
    ? consumersOfColumn(graph, column)
    : consumersOfTable(graph, table).map((consumer) => ({ ...consumer, feeds: NOTHING }));
  const ends = consumers.flatMap(({ statement, target, place, feeds }): (CodeEnd & { readonly code: Place })[] => {
    if (!target) return [{ table: undefined, query: statement, code: place }];
    if (feeds.length === 0) return [{ table: target, code: place }];
    return feeds.map(({ column: { name, key } }) => ({
      table: target,
      column: target.column({ text: name, key }),
      code: place,
    }));
  });
  return uniqueBy(ends, (end) => end.query ?? columnId(end.table?.key ?? '', end.column?.key ?? ''));
}
