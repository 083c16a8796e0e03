import type { Graph } from '../graph/graph';
import type { Table } from '../graph/table';
import type { StatementLineage } from '../model/lineage';
import { type Branch, columnDownstream, columnUpstream, tableDownstream, tableUpstream } from './branches';
import type { Named } from './find-name';
import type { Direction } from './types';
import { walkBranches } from './walk-branches';

export interface Surroundings {
  /** With storage paths. */
  readonly tables: Set<Table>;
  /** With the declarations of property graphs. */
  readonly queries: Set<StatementLineage>;
  /** By key. */
  readonly runners: Set<string>;
}

export function rootOf(graph: Graph, { table, column }: Named, direction: Direction): Branch {
  if (direction === 'upstream') return column ? columnUpstream(graph, column) : tableUpstream(graph, table);
  return column ? columnDownstream(graph, column) : tableDownstream(graph, table);
}

/** A table or column, with all that is upstream and downstream of it. */
export function surroundingsOf(graph: Graph, named: Named): Surroundings {
  const found: Surroundings = { tables: new Set(), queries: new Set(), runners: new Set() };
  for (const direction of ['upstream', 'downstream'] as const) {
    walkBranches([rootOf(graph, named, direction)], Infinity, ({ table, query, runner }) => {
      if (table) found.tables.add(table);
      if (query) found.queries.add(query);
      if (runner) found.runners.add(runner.key);
    });
  }
  return found;
}
