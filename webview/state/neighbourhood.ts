import type { ViewNode } from '../../src/model/graph-view';
import type { ColumnPath } from './column-path';
import { DIRECTIONS, type Direction, type IndexedView } from './indexed-view';

/** The most cards that depth alone brings in. */
export const MAX_CARDS = 30;
/** The most cards that a selected column's path adds to those. */
export const MAX_PATH_CARDS = 16;
/** On each side, so that a hub's consumers neither fill the picture nor crowd out its sources. */
export const MAX_CARDS_PER_STEP = 8;
/** About what can be read at a glance in half an editor window. */
const OPENING_CARDS = 6;
const MAX_OPENING_DEPTH = 3;

/** The nodes to draw, by steps from the focus, which is alone in the first ring. */
export function rings(graph: IndexedView): ViewNode[][] {
  const { focus } = graph;
  if (!focus) return [];
  const found: ViewNode[][] = [[focus]];
  const taken = new Set([focus]);
  const frontier: Record<Direction, ViewNode[]> = { upstream: [focus], downstream: [focus] };
  for (;;) {
    const ring: ViewNode[] = [];
    for (const direction of DIRECTIONS) {
      const candidates = new Set(frontier[direction].flatMap((node) => graph.neighbours(node.id, direction)));
      const room = Math.min(MAX_CARDS_PER_STEP, MAX_CARDS - taken.size);
      frontier[direction] = [...candidates].filter((node) => !taken.has(node)).slice(0, room);
      for (const node of frontier[direction]) taken.add(node);
      ring.push(...frontier[direction]);
    }
    if (ring.length === 0) return found;
    found.push(ring);
  }
}

/** The depth beyond which no more cards would appear. */
export function maxDepth(graph: IndexedView): number {
  return Math.max(1, rings(graph).length - 1);
}

export function openingDepth(graph: IndexedView): number {
  const all = rings(graph);
  let depth = 1;
  while (
    depth < Math.min(MAX_OPENING_DEPTH, all.length - 1) &&
    all.slice(0, depth + 2).flat().length <= OPENING_CARDS
  ) {
    depth++;
  }
  return depth;
}

/** The nodes that a path adds to `shown`, nearest first. Each is joined to the start through drawn nodes. */
export function nodesAlong(graph: IndexedView, path: ColumnPath, shown: ReadonlySet<ViewNode>): ViewNode[] {
  const added = new Set<ViewNode>();
  const joined = new Set([path.start.node.id]);
  const cardsPerStep = new Map<string, number>();
  const steps = DIRECTIONS.flatMap((direction) => path.steps[direction].map((step) => ({ ...step, direction })));
  for (const { node, hops, direction } of steps.sort((a, b) => a.hops - b.hops)) {
    if (added.size === MAX_PATH_CARDS) break;
    if (joined.has(node.id)) continue;
    const step = `${direction} ${hops}`;
    const count = cardsPerStep.get(step) ?? 0;
    if (!shown.has(node)) {
      if (count >= MAX_CARDS_PER_STEP) continue;
      const towardsStart = graph.neighbours(node.id, direction === 'upstream' ? 'downstream' : 'upstream');
      if (!towardsStart.some(({ id }) => joined.has(id))) continue;
      added.add(node);
    }
    cardsPerStep.set(step, count + 1);
    joined.add(node.id);
  }
  return [...added];
}
