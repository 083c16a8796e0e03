// A platform may record a read of a view as a read of what lies behind it.
import { columnId, type TableColumn } from '../model/column';
import { sourcesOfColumn, sourcesOfTable } from './edges';
import type { Graph } from './graph';
import type { Table } from './table';

/** The keys of the tables, and of all that lie behind those of them that are views in the code. */
export function throughViews(graph: Graph, tables: readonly Table[]): Set<string> {
  const found = new Set(tables);
  for (const table of found) {
    if (table.kind === 'view') for (const source of sourcesOfTable(graph, table)) found.add(source.table);
  }
  return new Set([...found].map(({ key }) => key));
}

/** The same for columns, by `linkId`. */
export function columnsThroughViews(graph: Graph, columns: readonly TableColumn[]): Set<string> {
  const found = new Map(columns.map((column) => [linkId(column), column]));
  for (const column of found.values()) {
    if (graph.tableOf(column.table).kind !== 'view') continue;
    for (const source of sourcesOfColumn(graph, column))
      if (!found.has(linkId(source))) found.set(linkId(source), source);
  }
  return new Set(found.keys());
}

/** Links name columns without case. */
export function linkId({ table, key }: Pick<TableColumn, 'table' | 'key'>): string {
  return columnId(table.key, key.toLowerCase());
}
