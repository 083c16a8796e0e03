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

/** Edges, by either end. A loop carries values between the columns of one table, and makes it no neighbour of itself. */
export class Wiring {
  private readonly byNode: Record<Direction, Map<string, ViewEdge[]>>;
  private readonly byColumn = { upstream: new Map<string, ColumnRef[]>(), downstream: new Map<string, ColumnRef[]>() };

  constructor(edges: readonly ViewEdge[], loops: readonly ViewEdge[]) {
    this.byNode = { upstream: groupBy(edges, ({ to }) => to), downstream: groupBy(edges, ({ from }) => from) };
    for (const edge of [...edges, ...loops]) {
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
  /** From a table to itself. */
  readonly loops: readonly ViewEdge[];
  private throughStages: Wiring | undefined;
  private readonly nodes = new Map<string, ViewNode>();
  private readonly loose = { upstream: new Map<string, string[]>(), downstream: new Map<string, string[]>() };
  private readonly owners = new Map<string, string>();

  constructor(readonly view: GraphView) {
    this.loops = view.nodes.flatMap(({ id, ownFlows }) =>
      ownFlows ? { from: id, to: id, columns: ownFlows, reads: [] } : [],
    );
    this.direct = new Wiring(view.edges, this.loops);
    for (const node of view.nodes) {
      this.nodes.set(node.id, node);
      for (const { source, from, to } of node.looseEnds ?? []) {
        if (source === node.id) continue;
        if (from === undefined)
          getOrAdd(this.loose.upstream, columnKey({ node: node.id, column: to }), () => []).push(source);
        else getOrAdd(this.loose.downstream, columnKey({ node: source, column: from }), () => []).push(node.id);
      }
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
      this.loops,
    ));
  }

  node(id: string): ViewNode | undefined {
    return this.nodes.get(id);
  }

  column({ node, column }: ColumnRef): ViewColumn | undefined {
    return this.node(node)?.columns.find(({ id }) => id === column);
  }

  /** The nodes that a column may exchange values with, though we cannot say with which of their columns. */
  looseEnds(column: ColumnRef, direction: Direction): readonly string[] {
    return this.loose[direction].get(columnKey(column)) ?? [];
  }

  hasAllSources(id: string): boolean {
    const owner = this.ownerOf(id);
    return this.direct.edges(owner, 'upstream').length >= (this.node(owner)?.upstream ?? 0);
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
