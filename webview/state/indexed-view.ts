import { getOrAdd, groupBy } from '../../src/model/collections';
import type { GraphFocus, GraphView, ViewColumn, ViewEdge, ViewNode } from '../../src/model/graph-view';

export const DIRECTIONS = ['upstream', 'downstream'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export type ColumnRef = Required<GraphFocus>;

export function columnKey({ node, column }: ColumnRef): string {
  return `${node}\u0000${column}`;
}

export function sameColumn(a: GraphFocus, b: GraphFocus): boolean {
  return a.node === b.node && a.column === b.column;
}

/** Edges, by either end. */
export class Wiring {
  private readonly byNode: Record<Direction, Map<string, ViewEdge[]>>;
  private readonly byColumn = { upstream: new Map<string, ColumnRef[]>(), downstream: new Map<string, ColumnRef[]>() };

  constructor(edges: readonly ViewEdge[]) {
    this.byNode = { upstream: groupBy(edges, ({ to }) => to), downstream: groupBy(edges, ({ from }) => from) };
    for (const edge of edges) {
      for (const pair of edge.columns) {
        const from = { node: edge.from, column: pair[0] };
        const to = { node: edge.to, column: pair[1] };
        getOrAdd(this.byColumn.upstream, columnKey(to), () => []).push(from);
        getOrAdd(this.byColumn.downstream, columnKey(from), () => []).push(to);
      }
    }
  }

  edges(node: string, direction: Direction): readonly ViewEdge[] {
    return this.byNode[direction].get(node) ?? [];
  }

  neighbours(node: string, direction: Direction): string[] {
    return this.edges(node, direction).map(({ from, to }) => (direction === 'upstream' ? from : to));
  }

  flows(column: ColumnRef, direction: Direction): readonly ColumnRef[] {
    return this.byColumn[direction].get(columnKey(column)) ?? [];
  }
}

/** A view, ready for look-ups. */
export class IndexedView {
  /** From table to table. */
  readonly direct: Wiring;
  private throughStages: Wiring | undefined;
  private readonly nodes = new Map<string, ViewNode>();
  private readonly owners = new Map<string, string>();

  constructor(readonly view: GraphView) {
    this.direct = new Wiring(view.edges);
    for (const node of view.nodes) {
      this.nodes.set(node.id, node);
      for (const stage of node.inner?.nodes ?? []) {
        this.nodes.set(stage.id, stage);
        this.owners.set(stage.id, node.id);
      }
    }
  }

  /** With `stages`, edges run through CTEs and temporary views. */
  wiring(stages: boolean): Wiring {
    if (!stages) return this.direct;
    return (this.throughStages ??= new Wiring(
      this.view.nodes
        .flatMap((node) => node.inner?.edges ?? this.direct.edges(node.id, 'upstream'))
        .filter(({ from }) => this.nodes.has(from)),
    ));
  }

  node(id: string): ViewNode | undefined {
    return this.nodes.get(id);
  }

  column({ node, column }: ColumnRef): ViewColumn | undefined {
    return this.node(node)?.columns.find(({ id }) => id === column);
  }

  /** The table whose statement holds a CTE or temporary view. Any other node is its own owner. */
  ownerOf(id: string): string {
    return this.owners.get(id) ?? id;
  }

  nameOf({ node, column }: GraphFocus): string {
    const table = this.node(node)?.name ?? node;
    return column === undefined ? table : `${table}.${this.column({ node, column })?.name ?? column}`;
  }
}
