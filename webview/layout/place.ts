import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import { LANE_HEIGHT, type Point } from './geometry';
import type { Placement, Plan } from './plan';

const CARD_GAP = 20;

/** Places cards from left to right. This is the slow part, and runs in the worker. */
export function place({ heights, pairs, origin, cardWidth, gutter }: Plan): Placement {
  const key = (index: number): string => `card ${index}`;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', ranksep: gutter, nodesep: CARD_GAP, edgesep: LANE_HEIGHT });
  heights.forEach((height, index) => graph.setNode(key(index), { width: cardWidth, height }));
  for (const [from, to] of pairs) graph.setEdge(key(from), key(to), {});
  layout(graph);

  const centreOf = (index: number): Point => {
    const { x = 0, y = 0 } = graph.node(key(index));
    return { x, y };
  };
  const sources = pairs.flatMap(([from, to]) => (to === origin ? from : []));
  const consumers = pairs.flatMap(([from, to]) => (from === origin ? to : []));
  const up = Math.sign(descent(sources.map(centreOf)) || descent(consumers.map(centreOf)) || 1);
  const cornerOf = (index: number): Point => {
    const { x, y } = centreOf(index);
    return { x: x - cardWidth / 2, y: up * y - (heights[index] ?? 0) / 2 };
  };
  const zero = cornerOf(origin);
  const moved = ({ x, y }: Point): Point => ({ x: x - zero.x, y: y - zero.y });
  return {
    corners: heights.map((_, index) => moved(cornerOf(index))),
    lanes: pairs.map(([from, to]) =>
      lanesAmong(graph.edge(key(from), key(to)).points ?? []).map(({ x, y }) => moved({ x, y: up * y })),
    ),
  };
}

/**
 * Positive if later points tend to lie lower. One more card can make dagre turn the whole picture over, so it is kept
 * the way up that has the focus's neighbours most nearly in order.
 */
function descent(points: readonly Point[]): number {
  return points.reduce((sum, { y }, index) => sum + y * (2 * index - points.length + 1), 0);
}

/** Between its two ends, dagre bends an edge in each gutter and in each band, by turns. Only the bands matter. */
function lanesAmong(bends: readonly Point[]): Point[] {
  return bends.slice(1, -1).filter((_, index) => index % 2 === 1);
}
