import {
  outputsOf,
  restsCarrying,
  tablesBehind,
  targetOf,
  unfollowedUse,
  withThoseBehind,
} from '../../graph/statement-facts';
import { Table } from '../../graph/table';
import { uniqueBy } from '../../model/collections';
import type { TableColumn } from '../../model/column';
import type { LooseEnd } from '../../model/graph-view';
import type { StatementLineage } from '../../model/lineage';
import { stepsOf } from '../computing-steps';
import type { Node, NodeColumn, Nodes } from './nodes';

/** The ways into a node that have a column at one end only. A path that left them out would seem to be complete. */
export function looseEndsOf(all: Nodes, node: Node, columns: readonly NodeColumn[]): LooseEnd[] | undefined {
  const listed = new Set(columns.map(({ key }) => key));
  const statements = all.statementsOf(node).filter(isOpen);
  const isCarried = (statement: StatementLineage, { table, key }: TableColumn): boolean =>
    !listed.has(key) &&
    outputsOf(statement)
      .filter((output) => !(node instanceof Table) || targetOf(output)?.key === node.key)
      .flatMap((output) => restsCarrying(output, key).flatMap(tablesBehind))
      .some((behind) => behind.key === table.key);

  const leaving = (statements.length > 0 ? all.sourcesInCode(node) : []).flatMap((source) =>
    [...all.graph.columnsOf(source).values()]
      .filter((column) => statements.some((each) => isCarried(each, column) || unfollowedUse(each, column)))
      .map(({ key }): LooseEnd => ({ source: source.key, from: key })),
  );
  const arriving = columns.flatMap(({ key, values }) => {
    const tables = stepsOf(values).flatMap(({ unfollowed }) => unfollowed?.tables ?? []);
    return uniqueBy(tables, (table) => table.key).map((table): LooseEnd => ({ source: table.key, to: key }));
  });
  return leaving.length + arriving.length > 0 ? [...leaving, ...arriving] : undefined;
}

function isOpen(statement: StatementLineage): boolean {
  return (
    outputsOf(statement).some(({ rests }) => rests.length > 0) ||
    withThoseBehind(statement).some(({ unfollowed }) => unfollowed.length > 0)
  );
}
