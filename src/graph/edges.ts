import { concatMap, uniqueBy } from '../model/collections';
import { type Column, columnId, nameOf, NOTHING, type TableColumn } from '../model/column';
import { materialise, sourcesOf } from '../model/flow';
import type { Output, StatementLineage, Write } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import { compareText } from '../model/text';
import type { Graph } from './graph';
import { placeOfWritten } from './places';
import {
  compareStatements,
  type Feed,
  type Mention,
  outputsOf,
  persistentWrites,
  readsOf,
  restsCarrying,
  tablesBehind,
  targetOf,
  unfollowedUse,
  usageOf,
} from './statement-facts';
import type { Table } from './table';

// One step up or down the graph, for tables and for columns.

/** A statement that reads a table, and the table that it writes with it, if any. */
export interface Consumer {
  readonly statement: StatementLineage;
  readonly target: Table | undefined;
  /** Where it names what it reads. */
  readonly place: Place;
}

export interface Source {
  readonly table: Table;
  readonly place: Place;
}

/** The other tables and paths that a table's writers read. */
export function sourcesOfTable(graph: Graph, table: Table): Source[] {
  const sources = concatMap(table.writes, ({ statement, write }) => sourcesOfStatement(graph, statement, write));
  return uniqueBy(sources, (source) => source.table)
    .filter((source) => source.table !== table)
    .sort((a, b) => compareText(a.table.key, b.table.key));
}

export function sourcesOfStatement(graph: Graph, statement: StatementLineage, write?: Write): Source[] {
  return readsOf(statement, write).map((read) => ({
    table: graph.tableOf(read.reference.table),
    place: placeIn(read.statement.source, read.reference),
  }));
}

/** A statement that fills a temporary view is part of whatever reads that view, and a consumer only if nothing does. */
export function standsAlone(graph: Graph, statement: StatementLineage): boolean {
  return !graph.isLookedThrough(statement) || persistentWrites(statement).length > 0;
}

/** A consumer that writes no table. */
export function isQuery(graph: Graph, statement: StatementLineage): boolean {
  return persistentWrites(statement).length === 0 && standsAlone(graph, statement) && readsOf(statement).length > 0;
}

/** Everything that reads a table, apart from its own loads. */
export function consumersOfTable(graph: Graph, table: Table): Consumer[] {
  const consumers: Consumer[] = [];
  for (const statement of table.statements) {
    if (!standsAlone(graph, statement)) continue;
    const writes = persistentWrites(statement);
    for (const write of writes.length > 0 ? writes : [undefined]) {
      if (write?.table.key === table.key) continue;
      const read = readsOf(statement, write).find(({ reference }) => reference.table.key === table.key);
      if (read)
        consumers.push({
          statement,
          target: write && graph.tableOf(write.table),
          place: placeIn(read.statement.source, read.reference),
        });
    }
  }
  return consumers.sort(compareConsumers);
}

/** Tables by name, then queries by place. */
function compareConsumers(a: Consumer, b: Consumer): number {
  if (a.target && b.target && a.target !== b.target) return compareText(a.target.key, b.target.key);
  return Number(!a.target) - Number(!b.target) || compareStatements(a.statement, b.statement);
}

/** The nearest persistent columns that feed any of the values, each once, spelled as their tables spell them. */
export function sourcesOfValues(graph: Graph, values: readonly Column[]): TableColumn[] {
  return sourcesAsWritten(values).map((source) => graph.asSpelled(source));
}

/** The same, spelled as the statements spell them. */
export function sourcesAsWritten(values: readonly Column[]): readonly TableColumn[] {
  return inOrder(concatMap(values, sourcesOf));
}

/** Sorted, and each once. Most columns have a few sources, for which `sort` costs more to start than to run. */
function inOrder(columns: readonly TableColumn[]): readonly TableColumn[] {
  if (columns.length < 2) return columns;
  const sorted: TableColumn[] = [];
  for (const column of columns.length > 8 ? columns.toSorted(compareColumns) : columns) {
    let at = sorted.length;
    let order = 1;
    while (at > 0 && (order = compareColumns(column, sorted[at - 1] as TableColumn)) < 0) at--;
    if (order === 0) continue;
    for (let last = sorted.length; last > at; last--) sorted[last] = sorted[last - 1] as TableColumn;
    sorted[at] = column;
  }
  return sorted;
}

export function sourcesOfColumn(graph: Graph, column: TableColumn): TableColumn[] {
  return sourcesOfValues(
    graph,
    graph
      .tableOf(column.table)
      .valuesOf(nameOf(column))
      .map(({ value }) => value),
  );
}

function compareColumns(a: TableColumn, b: TableColumn): number {
  return compareText(a.table.key, b.table.key) || compareText(a.key, b.key);
}

/** One consumer's use of a column: the outputs that it feeds, and the places that name it. */
export interface ColumnConsumer extends Consumer {
  readonly feeds: readonly Feed[];
  readonly mentions: readonly Mention[];
}

export function consumersOfColumn(graph: Graph, column: TableColumn): ColumnConsumer[] {
  const consumers: ColumnConsumer[] = [];
  for (const statement of graph.tableOf(column.table).statements) {
    if (!standsAlone(graph, statement)) continue;
    const usage = usageOf(statement).get(columnId(column.table.key, column.key));
    const mentions =
      usage?.mentions.filter(({ reference }) => reference.role !== 'target' && reference.role !== 'declaration') ??
      NOTHING;
    const outputs = outputsOf(statement);
    for (const output of outputs.length > 0 ? outputs : [undefined]) {
      const feeds = output
        ? [...(usage?.feeds.filter((feed) => feed.output === output) ?? NOTHING), ...carriedFeeds(output, column)]
        : NOTHING;
      const target = targetOf(output);
      // A load that matches on its own table's key is not a consumer of it, unless it computes another column from it.
      const isOwnLoad = target?.key === column.table.key && feeds.every((feed) => feed.column.key === column.key);
      const [first] = mentions;
      const unfollowed = first || feeds.length > 0 ? undefined : unfollowedUse(statement, column);
      if (isOwnLoad || (!first && feeds.length === 0 && !unfollowed)) continue;
      const place = first
        ? placeIn(first.statement.source, first.reference)
        : (unfollowed ?? placeOfWritten((feeds[0] as Feed).column.value, statement));
      consumers.push({ statement, target: target && graph.tableOf(target), place, feeds, mentions });
    }
  }
  return consumers.sort(compareConsumers);
}

function carriedFeeds(output: Output, column: TableColumn): Feed[] {
  const rest = restsCarrying(output, column.key).find((candidate) =>
    tablesBehind(candidate).some(({ key }) => key === column.table.key),
  );
  return rest
    ? [
        {
          output,
          column: { name: column.name, key: column.key, value: materialise(rest, nameOf(column)), byName: true },
        },
      ]
    : [];
}
