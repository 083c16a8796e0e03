import { isQuery } from '../../graph/edges';
import type { Graph } from '../../graph/graph';
import { joinedEdges } from '../../graph/joined';
import { compareStatements, persistentWrites, readsOf } from '../../graph/statement-facts';
import { getOrAdd } from '../../model/collections';
import { compareText } from '../../model/text';
import type { Named } from '../find-name';
import { type Surroundings, surroundingsOf } from '../surroundings';
import { type Member, Recorded } from './nodes';

/** With no `runners`, it has all of them. */
type Selection = Omit<Surroundings, 'runners'> & Partial<Surroundings>;

/** Everything, or what is upstream and downstream of one table or column, in the order of the export. */
export function membersOf(graph: Graph, named: Named | undefined): Member[] {
  const selection: Selection = named ? surroundingsOf(graph, named) : everything(graph);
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
  };
}
