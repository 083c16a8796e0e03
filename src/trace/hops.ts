// The declaration as a graph of tables. Data flows from an edge's SOURCE to its DESTINATION.
import { componentsOf } from '../model/components';
import type { EdgeElement, EdgeEnd, GraphElement, PropertyGraph } from '../model/property-graph';

export type Direction = 'upstream' | 'downstream';

/** An edge table, as crossed in one direction. */
export interface Hop {
  readonly edge: EdgeElement;
  readonly from: GraphElement;
  readonly to: GraphElement;
  readonly near: EdgeEnd;
  readonly far: EdgeEnd;
}

export function hopsOf({ vertices, edges }: PropertyGraph, direction: Direction): Hop[] {
  const byAlias = new Map(vertices.map((vertex) => [vertex.alias.exact, vertex]));
  return edges.flatMap((edge) => {
    const [near, far] = direction === 'downstream' ? [edge.source, edge.destination] : [edge.destination, edge.source];
    const [from, to] = [byAlias.get(near.vertex), byAlias.get(far.vertex)];
    return from && to ? [{ edge, from, to, near, far }] : [];
  });
}

export function reversed({ edge, from, to, near, far }: Hop): Hop {
  return { edge, from: to, to: from, near: far, far: near };
}

/** The starts and all that they lead to, each after those that lead to it. The tables of a cycle are one layer. */
export function layersFrom(starts: Iterable<GraphElement>, hops: readonly Hop[]): GraphElement[][] {
  return [
    ...componentsOf(starts, (vertex) => hops.filter(({ from }) => from === vertex).map(({ to }) => to)),
  ].reverse();
}

/** The hops that lie on some way from `start`, and on to `end` if there is one. */
export function hopsBetween(hops: readonly Hop[], start: GraphElement, end?: GraphElement): Hop[] {
  const ahead = new Set(layersFrom([start], hops).flat());
  const behind = end ? new Set(layersFrom([end], hops.map(reversed)).flat()) : ahead;
  return hops.filter(({ from, to }) => ahead.has(from) && behind.has(to));
}

/** The hops that start in a layer: those that stay in it, and those that leave. */
export function hopsFrom(layer: readonly GraphElement[], hops: readonly Hop[]): { inner: Hop[]; exits: Hop[] } {
  const own = hops.filter(({ from }) => layer.includes(from));
  return { inner: own.filter(({ to }) => layer.includes(to)), exits: own.filter(({ to }) => !layer.includes(to)) };
}
