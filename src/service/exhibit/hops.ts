// One step along the path. Where graph/joined.ts gives an edge once, a hop keeps each of its places and links.
import {
  type Consumer,
  consumersOfColumn,
  consumersOfTable,
  sourcesOfStatement,
  sourcesOfTable,
  sourcesOfValues,
} from '../../graph/edges';
import {
  consumersAtTableLevel,
  isAbout,
  linkedColumn,
  linkedSources,
  type Neighbour,
  sourcesAtTableLevel,
} from '../../graph/evidence/neighbours';
import { isRunOf } from '../../graph/evidence/own-runs';
import type { Graph } from '../../graph/graph';
import { placeOfWritten } from '../../graph/places';
import type { Table } from '../../graph/table';
import { getOrAdd } from '../../model/collections';
import { type Column, columnId, nameOf, type TableColumn } from '../../model/column';
import type { PathEdge } from '../../model/exhibit';
import { walkInputs } from '../../model/flow';
import type { StatementLineage } from '../../model/lineage';
import type { Link, Runner } from '../../model/link';
import { locate, type Place, placeIn, placeLabel } from '../../model/location';
import type { NamePart, TableName } from '../../model/table-name';
import { filledColumn } from '../filled-column';
import { possibleSources } from '../possible-sources';

export interface Stored {
  readonly table: Table;
  readonly column?: TableColumn;
}

export type End = Stored | Runner;

export interface Hop {
  readonly from: Stored;
  readonly to: End;
  readonly use: PathEdge['use'];
  readonly code: Place[];
  readonly links: Link[];
  /** What a query that writes no table computes from it. */
  readonly results: Column[];
}

export function isStored(end: End): end is Stored {
  return 'table' in end;
}

export function idOf(end: End): string {
  return isStored(end) ? columnId(end.table.key, end.column?.key.toLowerCase() ?? '') : end.key;
}

class Hops {
  private readonly byEnds = new Map<string, Hop>();

  between(from: Stored, to: End, use: Hop['use']): Hop {
    const make = (): Hop => ({ from, to, use, code: [], links: [], results: [] });
    return getOrAdd(this.byEnds, `${idOf(from)}\n${idOf(to)}`, make);
  }

  /** `SET total = total + 1` is a calculation, and no step along the path. */
  get all(): Hop[] {
    return [...this.byEnds.values()].filter(({ from, to }) => idOf(from) !== idOf(to));
  }
}

export function hopsInto(graph: Graph, to: Stored): Hop[] {
  const { table, column } = to;
  const hops = new Hops();
  const links = graph.evidence.into(table.key);
  if (!column) {
    for (const { statement, write } of table.writes) {
      for (const source of sourcesOfStatement(graph, statement, write))
        hops.between({ table: source.table }, to, 'value').code.push(source.place);
    }
    for (const link of links) hops.between(stored(graph, link.from), to, 'value').links.push(link);
    return hops.all;
  }

  const values = table.valuesOf(nameOf(column));
  for (const { value, statement } of values) {
    const place = placeOfWritten(value, statement);
    for (const source of sourcesOfValues(graph, [value]))
      hops.between({ table: graph.tableOf(source.table), column: source }, to, 'value').code.push(place);
    for (const name of unfollowedTables(value)) hops.between(stored(graph, name), to, 'table').code.push(place);
  }
  for (const { name, statement, write } of possibleSources(table, column))
    hops.between(stored(graph, name), to, 'table').code.push(placeIn(statement.source, write));
  for (const { statement, write } of table.writes) {
    const isPlaced = write.unplaced.length === 0 && write.columns.length + write.rests.length > 0;
    if (isPlaced || values.some((value) => value.write === write)) continue;
    for (const source of sourcesOfStatement(graph, statement, write))
      if (source.table !== table) hops.between({ table: source.table }, to, 'table').code.push(source.place);
  }
  for (const link of links.filter(({ toColumn }) => isAbout(toColumn, column)))
    hops.between(stored(graph, link.from, link.fromColumn), to, link.fromColumn ? 'value' : 'table').links.push(link);

  // A source of the whole table may feed this column, unless the code or a link says which columns it does feed.
  const found = hops.all;
  const isExplained = values.length + found.length > 0;
  const vague = keysBesides((isExplained ? sourcesAtTableLevel : linkedSources)(graph, table), [
    ...found.map(({ from }) => from.table),
    ...(isExplained ? sourcesOfTable(graph, table).map((source) => source.table) : []),
  ]);
  for (const link of links) {
    if (!link.fromColumn && vague.has(link.from.key))
      hops.between(stored(graph, link.from), to, 'table').links.push(link);
  }
  return hops.all;
}

export function hopsOutOf(graph: Graph, from: Stored): Hop[] {
  const { table, column } = from;
  const hops = new Hops();
  const links = graph.evidence.outOf(table.key);
  const readers = consumersOfTable(graph, table);
  const users = column ? consumersOfColumn(graph, column) : readers;
  /** A recorded job or dashboard whose code is here is no second consumer. Its runs go to its queries. */
  const add = (link: Link, use: Hop['use'], name?: NamePart): void => {
    const { to, consumer } = link;
    const isOwn = ({ statement }: Consumer): boolean => consumer !== undefined && isRunOf(consumer, statement);
    const ends = (use === 'table' ? readers : users).some(isOwn)
      ? users.filter((user) => !user.target && isOwn(user)).map(({ statement }) => queryOf(statement))
      : [to ? stored(graph, to, name) : (consumer as Runner)];
    for (const end of ends) hops.between(from, end, use).links.push(link);
  };
  if (!column) {
    for (const { target, statement, place } of readers) {
      const hop = hops.between(from, target ? { table: target } : queryOf(statement), 'value');
      hop.code.push(place);
      hop.results.push(...(statement.result?.columns.map(({ value }) => value) ?? []));
    }
    for (const link of links) add(link, 'value');
    return hops.all;
  }

  for (const { target, statement, place, feeds, mentions } of consumersOfColumn(graph, column)) {
    const filled = feeds.flatMap(({ column: fed }) => {
      const next = target && filledColumn(target, fed);
      return next ? { to: { table: target, column: next }, value: fed.value } : [];
    });
    for (const { to, value } of filled) hops.between(from, to, 'value').code.push(placeOfWritten(value, statement));
    if (filled.length > 0) continue;
    const results = target ? [] : feeds.map((feed) => feed.column.value);
    const use = results.length > 0 ? 'value' : mentions.length + feeds.length > 0 ? 'read' : 'table';
    const hop = hops.between(from, target ? { table: target } : queryOf(statement), use);
    hop.code.push(place);
    hop.results.push(...results);
  }
  const own = links.filter(({ fromColumn }) => isAbout(fromColumn, column));
  const fed = new Set(own.flatMap(({ to, toColumn }) => (toColumn ? [to?.key] : [])));
  for (const link of own) {
    const isRead = link.to !== undefined && !link.toColumn;
    if (isRead && (fed.has(link.to.key) || link.to.key === table.key)) continue;
    add(link, isRead ? 'read' : 'value', link.toColumn);
  }

  const vague = keysBesides(
    consumersAtTableLevel(graph, table),
    readers.map(({ target }) => target),
  );
  for (const link of links) if (vague.has((link.to ?? link.consumer)?.key)) add(link, 'table');
  return hops.all;
}

function keysBesides(neighbours: readonly Neighbour[], known: readonly (Table | undefined)[]): Set<string | undefined> {
  const keys = new Set(neighbours.map(({ table, runner }) => (table ?? runner)?.key));
  for (const table of known) keys.delete(table?.key);
  return keys;
}

function stored(graph: Graph, name: TableName, word?: NamePart): Stored {
  const table = graph.tableOf(name);
  return word ? { table, column: linkedColumn(graph, table, word) } : { table };
}

function queryOf(statement: StatementLineage): Runner {
  const { runner = 'query', path } = statement.source;
  const name = `${runner} at ${placeLabel(locate(statement))}`;
  return { key: `code ${path} ${statement.start}`, type: runner.split(' ', 1).join(''), name };
}

function unfollowedTables(value: Column): TableName[] {
  const tables: TableName[] = [];
  walkInputs(value, (column) => {
    if (column.kind === 'step') tables.push(...(column.unfollowed?.tables ?? []));
    return true;
  });
  return tables;
}
