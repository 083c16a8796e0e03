import { SetMap } from '../model/collections';
import { nameOf, type TableColumn } from '../model/column';
import type { Write } from '../model/lineage';
import type { TableName } from '../model/table-name';
import { compareText } from '../model/text';
import { compareStatements, persistentWrites, restsCarrying, tablesBehind, usageOf } from './statement-facts';
import type { Table } from './table';

type Columns = ReadonlyMap<string, TableColumn>;

/**
 * An open table has the columns that its readers name, and those that are asked of any table which copies it with `*`.
 * Works out `start` and every such copy together, and adds them all to `known`.
 */
export function demandColumns(
  start: Table,
  graph: { tableOf(name: TableName): Table },
  known: Map<Table, Columns>,
): void {
  const asked = new Map<Table, Map<string, TableColumn>>();
  const copiedFrom = new SetMap<Table, { readonly source: Table; readonly write: Write }>();
  const reached = new Set([start]);
  for (const source of reached) {
    if (known.has(source)) continue;
    asked.set(source, namedByReaders(source));
    for (const write of [...source.statements].flatMap(persistentWrites)) {
      if (!write.rests.some((rest) => carries(tablesBehind(rest), source))) continue;
      reached.add(graph.tableOf(write.table));
      copiedFrom.add(graph.tableOf(write.table), { source, write });
    }
  }

  const pending = [...reached].flatMap((table) =>
    [...(known.get(table) ?? new Map([...table.statedColumns, ...(asked.get(table) ?? [])])).values()].map(
      (column) => ({ table, column }),
    ),
  );
  for (let next = pending.pop(); next; next = pending.pop()) {
    for (const { source, write } of copiedFrom.get(next.table)) {
      const [rest, other] = restsCarrying(write, next.column.key);
      const column =
        rest && !other && carries(tablesBehind(rest), source) ? source.column(nameOf(next.column)) : undefined;
      const columns = asked.get(source);
      if (!column || !columns || columns.has(column.key) || source.statedColumns.has(column.key)) continue;
      columns.set(column.key, column);
      pending.push({ table: source, column });
    }
  }

  for (const [table, columns] of asked) {
    known.set(table, new Map([...table.statedColumns, ...[...columns].sort(([a], [b]) => compareText(a, b))]));
  }
}

function carries(tables: readonly TableName[], table: Table): boolean {
  return tables.some(({ key }) => key === table.key);
}

function namedByReaders(table: Table): Map<string, TableColumn> {
  const named = new Map<string, TableColumn>();
  for (const statement of [...table.statements].sort(compareStatements)) {
    for (const { column } of usageOf(statement).values()) {
      if (column.table.key !== table.key || named.has(column.key) || table.statedColumns.has(column.key)) continue;
      const own = table.column(nameOf(column));
      if (own) named.set(column.key, own);
    }
  }
  return named;
}
