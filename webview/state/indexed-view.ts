import { getOrAdd, groupBy } from '../../src/model/collections';
import type { GraphFocus, GraphView, Origins, ViewColumn, ViewEdge, ViewNode } from '../../src/model/graph-view';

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
  private readonly origins = new Map<string, Origins>();

  constructor(readonly view: GraphView) {
    this.loops = view.nodes.flatMap(({ id, ownFlows }) =>
      ownFlows ? { from: id, to: id, columns: ownFlows, reads: [] } : [],
    );
    this.direct = new Wiring(view.edges, this.loops);
    for (const { from, to, origins, columnOrigins = [] } of view.edges) {
      if (origins) this.origins.set(pairKey({ node: from }, { node: to }), origins);
      for (const [source, target, own] of columnOrigins)
        this.origins.set(pairKey({ node: from, column: source }, { node: to, column: target }), own);
    }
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
        .flatMap(({ id, inner }) => {
          const direct = this.direct.edges(id, 'upstream');
          return inner ? withThoseOutsideCode(inner.edges, direct) : direct;
        })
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
    const wholeTables = this.direct
      .edges(column.node, direction)
      .flatMap(({ from, to, isTableLevel }) => (isTableLevel ? (direction === 'upstream' ? from : to) : []));
    return [...(this.loose[direction].get(columnKey(column)) ?? []), ...wholeTables];
  }

  /** Of the edge between two columns, or else between their nodes. Undefined where the code alone gives it. */
  originsOf(from: GraphFocus, to: GraphFocus): Origins | undefined {
    const isWhole = from.column === undefined || to.column === undefined;
    return this.origins.get(isWhole ? pairKey({ node: from.node }, { node: to.node }) : pairKey(from, to));
  }

  /** The same, for the edge from one end to a neighbour on that side. */
  originsToward(near: GraphFocus, direction: Direction, far: GraphFocus): Origins | undefined {
    return direction === 'upstream' ? this.originsOf(far, near) : this.originsOf(near, far);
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

function pairKey(from: GraphFocus, to: GraphFocus): string {
  return JSON.stringify([from.node, from.column, to.node, to.column]);
}

/** What the code does not give runs through none of its CTEs, so it goes straight to the table. */
function withThoseOutsideCode(inner: readonly ViewEdge[], direct: readonly ViewEdge[]): ViewEdge[] {
  const edges = [...inner];
  for (const edge of direct) {
    const columns = (edge.columnOrigins ?? []).flatMap(([from, to, { inCode }]) =>
      inCode ? [] : [[from, to] as const],
    );
    const index = edges.findIndex(({ from, to }) => from === edge.from && to === edge.to);
    const twin = edges[index];
    if (twin) edges[index] = { ...twin, columns: [...twin.columns, ...columns] };
    else if (edge.origins?.inCode === false) edges.push(edge);
    else if (columns.length > 0) edges.push({ ...edge, columns, reads: [] });
  }
  return edges;
}
