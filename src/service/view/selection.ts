import { Table } from '../../graph/table';
import type { GraphFocus, ViewScope } from '../../model/graph-view';
import type { Impact } from '../../model/impact';
import { columnDownstream, valueBranches, walkBranches } from '../branches';
import type { Node, Nodes } from './nodes';

export const DEFAULT_DEPTH = 2;

export interface Selection {
  readonly nodes: ReadonlySet<Node>;
  /** Some that the scope asked for were left out. */
  readonly isCut: boolean;
}

/** The nodes that a scope asks for, the most particular wishes first, until there are `limit`. */
export function selectNodes(
  all: Nodes,
  find: (id: string) => Node | undefined,
  focus: GraphFocus,
  scope: ViewScope,
  impact: Impact,
  limit: number,
): Selection {
  const nodes = new Set<Node>();
  let isCut = false;
  const add = (node: Node | undefined): boolean => {
    if (!node || nodes.has(node)) return true;
    isCut ||= nodes.size >= limit;
    return !isCut && nodes.add(node).has(node);
  };

  const centre = find(focus.node);
  const anchors = (scope.around ?? []).flatMap((id) => find(id) ?? []);
  for (const node of [centre, ...anchors]) add(node);
  for (const node of anchors) for (const source of all.sourcesOf(node)) add(source);
  for (const { node, column } of [focus, ...(scope.columns ?? [])])
    for (const onPath of pathOf(all, find(node), column)) add(onPath);
  for (const { table } of impact.changes) add(all.graph.table(table.key));
  for (const { target, statement } of impact.affected) add(target ? all.graph.table(target.key) : statement);
  for (const node of anchors) for (const consumer of all.consumersOf(node)) add(consumer);

  for (const next of [
    (node: Node): readonly Node[] => all.sourcesOf(node),
    (node: Node): readonly Node[] => all.consumersOf(node),
  ]) {
    const distances = new Map(centre ? [[centre, 0]] : []);
    for (const [node, distance] of distances) {
      if (!add(node) || distance >= (scope.depth ?? DEFAULT_DEPTH)) continue;
      for (const neighbour of next(node)) if (!distances.has(neighbour)) distances.set(neighbour, distance + 1);
    }
  }
  return { nodes, isCut };
}

function pathOf(all: Nodes, node: Node | undefined, key: string | undefined): Node[] {
  const column = node && key !== undefined ? all.columnsOf(node).find((candidate) => candidate.key === key) : undefined;
  if (!node || !column) return [];
  const stored = node instanceof Table ? all.graph.columnsOf(node).get(column.key) : undefined;
  const path = [node];
  for (const roots of [valueBranches(all.graph, column.values), stored ? [columnDownstream(all.graph, stored)] : []]) {
    walkBranches(roots, Infinity, ({ table, query }) => {
      const reached = table ?? query;
      if (reached) path.push(reached);
    });
  }
  return path;
}
