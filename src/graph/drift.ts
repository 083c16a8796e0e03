// Where the code and a warehouse's record disagree. Declared edges and catalogs do not say what ran, so they take no part.
import { groupBy } from '../model/collections';
import { nameOf, type TableColumn, tableColumn } from '../model/column';
import { walkInputs } from '../model/flow';
import type { Link, Runner, Support } from '../model/link';
import type { Place } from '../model/location';
import { sourcesOfColumn, sourcesOfTable } from './edges';
import { linkedSources, linkedSourcesOfColumn, supportsOf } from './evidence/neighbours';
import type { Graph } from './graph';
import { joinedEdges } from './joined';
import { placeOfWritten } from './places';
import type { Table } from './table';
import { columnsThroughViews, linkId, throughViews } from './views';

export interface Drift {
  readonly kind: 'not-in-code' | 'not-recorded';
  readonly from: Table;
  /** Undefined for a consumer that writes no table, which is then the `runner`. */
  readonly to: Table | undefined;
  readonly runner?: Runner | undefined;
  readonly fromColumn?: TableColumn;
  readonly toColumn?: TableColumn;
  /** For an edge that is `not-recorded`, the stale ones, if there are any. */
  readonly supports: readonly Support[];
  /** Where the code makes the edge, or else its target. */
  readonly place: Place | undefined;
}

export function isRecord({ origin, basis }: Support): boolean {
  return origin === 'collected' && basis !== 'declared';
}

/** All that was ever recorded going into a table. */
export function recordsInto(graph: Graph, { key }: Table): Link[] {
  return graph.synced.withHistory.into(key).filter(({ support }) => isRecord(support));
}

/** Whether the record can be held against the code that writes a table. A view is never written, only read through. */
export function isOnRecord(graph: Graph, table: Table): boolean {
  if (recordsInto(graph, table).length > 0) return true;
  return table.kind !== 'view' && graph.synced.withHistory.outOf(table.key).some(({ support }) => isRecord(support));
}

/** The drift of the edges into a table of the code, and of those from it to whatever the code does not name. */
export function driftOf(graph: Graph, table: Table): Drift[] {
  if (!isOnRecord(graph, table) && !graph.evidence.has(table.key, 'outOf')) return [];
  const between = [...unknownSources(graph, table), ...unrecordedSources(graph, table)];
  // An edge between tables stands for those between their columns.
  const told = new Set(between.map(({ from }) => from));
  const columns = columnDrift(graph, table).filter(({ from }) => !told.has(from));
  return [...between, ...columns, ...unknownConsumers(graph, table)];
}

/** None where the user has declared the edge too, since the code is then not meant to have it. */
function unexplained(supports: readonly Support[]): Support[] {
  return supports.some(({ origin }) => origin === 'manual') ? [] : supports.filter(isRecord);
}

function unknownSources(graph: Graph, table: Table): Drift[] {
  const sources = sourcesOfTable(graph, table).map((source) => source.table);
  const inCode = throughViews(graph, sources);
  return linkedSources(graph, table).flatMap(({ table: from, supports: all }): Drift[] => {
    const supports = unexplained(all);
    if (!from || supports.length === 0 || inCode.has(from.key) || sources.some((path) => overlap(path, from)))
      return [];
    return [{ kind: 'not-in-code', from, to: table, supports, place: table.place }];
  });
}

function unknownConsumers(graph: Graph, table: Table): Drift[] {
  return joinedEdges(graph, table, undefined, 'downstream').flatMap(
    ({ table: to, runner, code, supports: all }): Drift[] => {
      const supports = unexplained(all);
      if (code || supports.length === 0 || (to && graph.isInCode(to.key))) return [];
      return [{ kind: 'not-in-code', from: table, to, runner, supports, place: table.place }];
    },
  );
}

function unrecordedSources(graph: Graph, table: Table): Drift[] {
  if (!isOnRecord(graph, table)) return [];
  const records = groupBy(recordsInto(graph, table), ({ from }) => from.key);
  const current = [...records.values()].flatMap((links) => {
    const link = links.find(isCurrent);
    return link ? graph.tableOf(link.from) : [];
  });
  return sourcesOfTable(graph, table).flatMap(({ table: from, place }): Drift[] => {
    const keys = throughViews(graph, [from]);
    if (current.some((source) => keys.has(source.key) || overlap(source, from))) return [];
    return [{ kind: 'not-recorded', from, to: table, supports: supportsOf(records.get(from.key) ?? []), place }];
  });
}

function columnDrift(graph: Graph, table: Table): Drift[] {
  const records = recordsInto(graph, table).filter(({ fromColumn, toColumn }) => fromColumn && toColumn);
  if (records.length === 0) return [];
  // A platform may record an edge between tables and none between their columns.
  const detailed = new Set(records.filter(isCurrent).map(({ from }) => from.key));
  const byColumn = groupBy(records, ({ toColumn }) => toColumn?.key);
  const columns = new Map([...graph.columnsOf(table).values()].map((column) => [column.key.toLowerCase(), column]));
  for (const { toColumn } of records)
    if (toColumn && !columns.has(toColumn.key)) columns.set(toColumn.key, tableColumn(table.name, toColumn));
  const declared = new Set(
    graph.evidence.into(table.key).flatMap(({ from, support }) => (support.origin === 'manual' ? from.key : [])),
  );
  const read = throughViews(
    graph,
    sourcesOfTable(graph, table).map((source) => source.table),
  );

  return [...columns].flatMap(([key, toColumn]) => {
    const [written] = table.valuesOf(nameOf(toColumn));
    const place = written ? placeOfWritten(written.value, written.statement) : table.place;
    const sources = sourcesOfColumn(graph, toColumn);
    const inCode = columnsThroughViews(graph, sources);
    const isComparable = (source: TableColumn): boolean =>
      source.table.kind === 'table' && linkId(source) !== linkId(toColumn);
    const edge = (kind: Drift['kind'], fromColumn: TableColumn, supports: readonly Support[]): Drift => ({
      kind,
      from: graph.tableOf(fromColumn.table),
      to: table,
      fromColumn,
      toColumn,
      supports,
      place,
    });

    const unknown = (isFollowed(table, toColumn) ? linkedSourcesOfColumn(graph, toColumn) : []).flatMap(
      ({ column, supports: all }) => {
        const supports = unexplained(all);
        if (!column || supports.length === 0 || !isComparable(column) || inCode.has(linkId(column))) return [];
        return declared.has(column.table.key) && !read.has(column.table.key)
          ? []
          : edge('not-in-code', column, supports);
      },
    );
    const seen = groupBy(byColumn.get(key) ?? [], ({ from, fromColumn }) =>
      linkId({ table: from, key: fromColumn?.key ?? '' }),
    );
    const unrecorded = sources.flatMap((source) => {
      if (!isComparable(source) || !detailed.has(source.table.key)) return [];
      if ([...columnsThroughViews(graph, [source])].some((id) => seen.get(id)?.some(isCurrent))) return [];
      return edge('not-recorded', source, supportsOf(seen.get(linkId(source)) ?? []));
    });
    return [...unknown, ...unrecorded];
  });
}

/** Whether the code's sources of a column are all that its code has. DataFrame code, for one, hides them. */
function isFollowed(table: Table, column: TableColumn): boolean {
  let isHidden = false;
  for (const { value } of table.valuesOf(nameOf(column))) {
    walkInputs(value, (input) => {
      isHidden ||= input.kind === 'step' && input.unfollowed !== undefined;
      return !isHidden;
    });
  }
  return !isHidden;
}

function isCurrent({ support }: Link): boolean {
  return support.stale === undefined;
}

/** The code may name a folder or a pattern where the record has a path inside it, or the reverse. */
function overlap(a: Table, b: Table): boolean {
  if (a.kind !== 'file' || b.kind !== 'file') return false;
  const folderOf = ({ name }: Table): string =>
    `${name.text
      .replace(/^dbfs:/, '')
      .replace(/[^/]*[*?{$][^]*$/, '')
      .replace(/\/+$/, '')}/`;
  return folderOf(a).startsWith(folderOf(b)) || folderOf(b).startsWith(folderOf(a));
}
