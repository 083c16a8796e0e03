import { isQuery } from '../../graph/edges';
import type { Graph } from '../../graph/graph';
import { joinedEdges } from '../../graph/joined';
import { compareStatements, persistentWrites, readsOf } from '../../graph/statement-facts';
import type { Table } from '../../graph/table';
import { getOrAdd } from '../../model/collections';
import type { StatementLineage } from '../../model/lineage';
import { compareText } from '../../model/text';
import { type Branch, columnDownstream, columnUpstream, tableDownstream, tableUpstream } from '../branches';
import type { Named } from '../find-name';
import { walkBranches } from '../walk-branches';
import { type Member, Recorded } from './nodes';

interface Selection {
  readonly tables: Set<Table>;
  readonly queries: Set<StatementLineage>;
  /** By key. Undefined for all of them. */
  readonly runners: Set<string> | undefined;
}

/** Everything, or what is upstream and downstream of one table or column, in the order of the export. */
export function membersOf(graph: Graph, named: Named | undefined): Member[] {
  const selection = named ? around(graph, named) : everything(graph);
  const tables = [...selection.tables].sort(
    (a, b) => Number(a.kind === 'file') - Number(b.kind === 'file') || compareText(a.key, b.key),
  );
  const recorded = new Map<string, Recorded>();
  for (const table of graph.evidence.isEmpty ? [] : tables) {
    for (const { runner } of joinedEdges(graph, table, undefined, 'downstream')) {
      if (runner && (selection.runners?.has(runner.key) ?? true))
        getOrAdd(recorded, runner.key, () => new Recorded(runner)).reads.push(table);
    }
  }
  return [
    ...tables,
    ...[...selection.queries].sort(compareStatements),
    ...[...recorded.values()].sort((a, b) => compareText(a.runner.key, b.runner.key)),
  ];
}

function everything(graph: Graph): Selection {
  const statements = [...graph.allStatements()];
  const ends = statements.flatMap((statement) => [
    ...persistentWrites(statement),
    ...readsOf(statement).map(({ reference }) => reference),
  ]);
  const paths = [...ends.map(({ table }) => table), ...graph.evidence.names()].filter(({ kind }) => kind === 'file');
  return {
    tables: new Set([...graph.tables(), ...paths.map((path) => graph.tableOf(path))]),
    queries: new Set([
      ...statements.filter((statement) => isQuery(graph, statement)),
      ...graph.propertyGraphs.declarations.map(({ statement }) => statement),
    ]),
    runners: undefined,
  };
}

function around(graph: Graph, named: Named): Selection {
  const selection = { tables: new Set<Table>(), queries: new Set<StatementLineage>(), runners: new Set<string>() };
  for (const root of rootsOf(graph, named)) {
    walkBranches([root], Infinity, ({ table, query, runner }) => {
      if (table) selection.tables.add(table);
      if (query) selection.queries.add(query);
      if (runner) selection.runners.add(runner.key);
    });
  }
  return selection;
}

export function rootsOf(graph: Graph, { table, column }: Named): [upstream: Branch, downstream: Branch] {
  return column
    ? [columnUpstream(graph, column), columnDownstream(graph, column)]
    : [tableUpstream(graph, table), tableDownstream(graph, table)];
}
