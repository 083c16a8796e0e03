import { Table } from '../../graph/table';
import type { GraphFocus, ViewScope } from '../../model/graph-view';
import type { Impact } from '../../model/impact';
import { compareText } from '../../model/text';
import { columnDownstream, columnUpstream, valueBranches } from '../branches';
import { walkBranches } from '../walk-branches';
import type { Node, Nodes } from './nodes';
import { RecordedConsumer, recordedId } from './recorded';

const DEFAULT_DEPTH = 2;
/** So many neighbours of each node come before the rest of any, or one hub would crowd out all else. */
const FIRST_FEW = 10;

export interface Selection {
  readonly nodes: ReadonlySet<Node>;
  /** Some that the scope asked for were left out. */
  readonly isCut: boolean;
}

export interface Limits {
  readonly nodes: number;
  /** The higher limit for the direct neighbours of `around`: the list of a hub's consumers must name them all. */
  readonly withNeighbours: number;
  /** The lower limit for a crowd's other members, while the page draws only the first few of any. */
  readonly unopened: number;
}

/** The nodes that a scope asks for, the most particular wishes first, up to the limits. */
export function selectNodes(
  all: Nodes,
  find: (id: string) => Node | undefined,
  focus: GraphFocus,
  scope: ViewScope,
  impact: Impact,
  limits: Limits,
): Selection {
  const nodes = new Set<Node>();
  let isCut = false;
  const add = (node: Node | undefined, limit = limits.nodes): boolean => {
    if (!node || nodes.has(node)) return true;
    const hasRoom = nodes.size < limit;
    if (hasRoom) nodes.add(node);
    else if (limit >= limits.nodes) isCut = true;
    return hasRoom;
  };

  const centre = find(focus.node);
  const anchors = (scope.around ?? []).flatMap((id) => find(id) ?? []);
  for (const node of [centre, ...anchors]) add(node);
  const depth = scope.depth ?? DEFAULT_DEPTH;
  const sides = [
    (node: Node): readonly Node[] => all.sourcesOf(node),
    (node: Node): readonly Node[] => all.consumersOf(node),
  ];
  const spread = (start: Node | undefined, steps: number, breadth: number, limit?: number): void => {
    for (const next of sides) {
      const distances = new Map(start ? [[start, 0]] : []);
      for (const [node, distance] of distances) {
        if (!add(node, limit) || distance >= steps) continue;
        for (const neighbour of inDrawingOrder(next(node)).slice(0, breadth))
          if (!distances.has(neighbour)) distances.set(neighbour, distance + 1);
      }
    }
  };

  spread(centre, Math.min(1, depth), FIRST_FEW);
  for (const node of anchors) spread(node, 1, FIRST_FEW);
  for (const { node, column } of [focus, ...(scope.columns ?? [])])
    for (const onPath of pathOf(all, find(node), column)) add(onPath);
  for (const { table } of impact.changes) add(all.graph.table(table.key));
  for (const { target, statement } of impact.affected) add(target ? all.graph.table(target.key) : statement);
  for (const { target, runner } of impact.linked)
    add(target ? all.graph.table(target.key) : runner && all.recorded(recordedId(runner)));
  spread(centre, depth, FIRST_FEW);
  for (const neighbour of anchors.flatMap((node) => sides.flatMap((next) => next(node))))
    add(neighbour, limits.withNeighbours);
  const isExplored = anchors.length > 0 || scope.columns !== undefined || focus.column !== undefined || scope.impact;
  spread(centre, depth, Infinity, isExplored ? limits.nodes : limits.unopened);
  return { nodes, isCut };
}

/** As the page ranks a crowd, so that the few it draws stay the same when the rest arrive. */
function inDrawingOrder(nodes: readonly Node[]): Node[] {
  const tables = nodes.filter((node) => node instanceof Table).sort((a, b) => compareText(a.key, b.key));
  const recorded = nodes.filter((node) => node instanceof RecordedConsumer).sort((a, b) => compareText(a.id, b.id));
  return [...new Set([...tables, ...nodes.filter((node) => !(node instanceof RecordedConsumer)), ...recorded])];
}

function pathOf(all: Nodes, node: Node | undefined, key: string | undefined): Node[] {
  const column = node && key !== undefined ? all.columnsOf(node).find((candidate) => candidate.key === key) : undefined;
  if (!node || !column) return [];
  const stored = node instanceof Table ? all.graph.columnsOf(node).get(column.key) : undefined;
  const sources = stored ? [columnUpstream(all.graph, stored)] : valueBranches(all.graph, column.values);
  const path = [node];
  for (const roots of [sources, stored ? [columnDownstream(all.graph, stored)] : []]) {
    walkBranches(roots, Infinity, ({ table, query, runner }) => {
      const reached = table ?? query ?? (runner && all.recorded(recordedId(runner)));
      if (reached && !query?.graphs?.declared) path.push(reached);
    });
  }
  return path;
}
