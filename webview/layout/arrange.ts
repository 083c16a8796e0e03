import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { CARD_WIDTH, cardHeight, centre, GUTTER, rowBox, type Box, type Point } from './geometry';
import { routeAcross, routeAround, type Route } from './route';

interface CardShape {
  readonly id: string;
  readonly rows: { readonly length: number };
}

interface End {
  readonly card: string;
  readonly row: number | 'header';
}

interface LinkShape {
  readonly from: End;
  readonly to: End;
}

export interface Arrangement<C, L> {
  readonly cards: readonly { readonly card: C; readonly box: Box }[];
  readonly links: readonly { readonly link: L; readonly route: Route }[];
}

/** The links between two cards, whichever way they run. They share one lane through each band that they skip. */
interface Bundle<L> {
  readonly from: string;
  readonly to: string;
  readonly links: L[];
}

const CARD_GAP = 28;
const LANE_HEIGHT = 24;
const MAX_STRAND_GAP = 5;

/** Places cards from left to right, and routes every link clear of all of them. */
export function arrange<C extends CardShape, L extends LinkShape>(
  cards: readonly C[],
  links: readonly L[],
): Arrangement<C, L> {
  // Dagre keeps nodes in plain objects, where a table named `constructor` would find a stranger.
  const keys = new Map(cards.map((card, index) => [card.id, `card ${index}`]));
  const keyOf = (card: string): string => keys.get(card) ?? card;
  const bundles = bundle(links);

  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', ranksep: GUTTER, nodesep: CARD_GAP, edgesep: LANE_HEIGHT });
  for (const card of cards) graph.setNode(keyOf(card.id), { width: CARD_WIDTH, height: cardHeight(card.rows.length) });
  for (const { from, to } of bundles) if (from !== to) graph.setEdge(keyOf(from), keyOf(to), {});
  if (cards.length > 0) layout(graph);

  const boxOf = (card: string): Box => {
    const { x = 0, y = 0, width, height } = graph.node(keyOf(card));
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  const boxAt = ({ card, row }: End): Box => rowBox(boxOf(card), row);

  const routed = bundles.flatMap(({ from, to, links: strands }) => {
    if (from === to) return strands.map((link) => ({ link, route: routeAround(boxAt(link.from), boxAt(link.to)) }));
    const lanes = lanesAmong(graph.edge(keyOf(from), keyOf(to)).points ?? []);
    const gap = Math.min(MAX_STRAND_GAP, LANE_HEIGHT / strands.length);
    return strands
      .toSorted((a, b) => centre(boxAt(a.from)).y - centre(boxAt(b.from)).y)
      .map((link, index) => {
        const offset = (index - (strands.length - 1) / 2) * gap;
        const own = lanes.map(({ x, y }) => ({ x, y: y + offset }));
        const route = routeAcross(boxAt(link.from), boxAt(link.to), link.from.card === from ? own : own.reverse());
        return { link, route };
      });
  });
  return { cards: cards.map((card) => ({ card, box: boxOf(card.id) })), links: routed };
}

function bundle<L extends LinkShape>(links: readonly L[]): Bundle<L>[] {
  const bundles = new Map<string, Bundle<L>>();
  for (const link of links) {
    const [from, to] = [link.from.card, link.to.card];
    const key = JSON.stringify([from, to].sort());
    const existing = bundles.get(key);
    if (existing) existing.links.push(link);
    else bundles.set(key, { from, to, links: [link] });
  }
  return [...bundles.values()];
}

/** Between its two ends, dagre bends an edge in each gutter and in each band, by turns. Only the bands matter. */
function lanesAmong(bends: readonly Point[]): Point[] {
  return bends.slice(1, -1).filter((_, index) => index % 2 === 1);
}
