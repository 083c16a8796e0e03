import type { GraphView, ViewColumn, ViewEdge, ViewNode } from '../../src/model/graph-view';

export const DIRECTIONS = ['upstream', 'downstream'] as const;

export type Direction = (typeof DIRECTIONS)[number];

export interface NodeColumn {
  readonly node: ViewNode;
  readonly column: ViewColumn;
}

/** A view with its adjacency, so that a click costs what it touches and not the size of the warehouse. */
export class IndexedView {
  private readonly nodes = new Map<string, ViewNode>();
  private readonly edgesByNode: Record<Direction, Map<string, ViewEdge[]>> = {
    upstream: new Map(),
    downstream: new Map(),
  };
  private readonly columnsByNode = new Map<string, ReadonlyMap<string, ViewColumn>>();

  constructor(readonly view: GraphView) {
    for (const node of view.nodes) this.nodes.set(node.id, node);
    for (const edge of view.edges) {
      append(this.edgesByNode.upstream, edge.to, edge);
      append(this.edgesByNode.downstream, edge.from, edge);
    }
  }

  get focus(): ViewNode | undefined {
    return this.node(this.view.focus.node);
  }

  node(id: string): ViewNode | undefined {
    return this.nodes.get(id);
  }

  column(nodeId: string, columnId: string): NodeColumn | undefined {
    const node = this.node(nodeId);
    if (!node) return undefined;
    let columns = this.columnsByNode.get(nodeId);
    if (!columns) {
      columns = new Map(node.columns.map((column) => [column.id, column]));
      this.columnsByNode.set(nodeId, columns);
    }
    const column = columns.get(columnId);
    return column && { node, column };
  }

  edges(nodeId: string, direction: Direction): readonly ViewEdge[] {
    return this.edgesByNode[direction].get(nodeId) ?? [];
  }

  /** The other nodes one step away: those that exchange the most columns first. */
  neighbours(nodeId: string, direction: Direction): ViewNode[] {
    return this.edges(nodeId, direction)
      .toSorted((a, b) => b.columns.length - a.columns.length)
      .flatMap((edge) => (edge.from === edge.to ? [] : (this.node(farEnd(edge, direction)) ?? [])));
  }
}

export function farEnd(edge: ViewEdge, direction: Direction): string {
  return direction === 'upstream' ? edge.from : edge.to;
}

function append(lists: Map<string, ViewEdge[]>, key: string, edge: ViewEdge): void {
  const list = lists.get(key);
  if (list) list.push(edge);
  else lists.set(key, [edge]);
}
