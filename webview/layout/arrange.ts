import { groupBy } from '../../src/model/collections';
import type { Card } from '../state/card';
import type { Link, LinkEnd } from '../state/links';
import type { Scene } from '../state/scene';
import { type Box, centre, enclose, LANE_HEIGHT, rowBox } from './geometry';
import { pairKey, type Placement, type Plan } from './plan';
import { type Route, routeAcross, routeBack } from './route';
import { HANDLE_SIZE, type Spot, spotsOf } from './spots';

export interface PlacedCard {
  readonly card: Card;
  readonly box: Box;
}

/** A scene with coordinates. */
export interface Arrangement {
  readonly scene: Scene;
  readonly cards: readonly PlacedCard[];
  readonly links: readonly { readonly link: Link; readonly route: Route }[];
  readonly spots: readonly Spot[];
  readonly extent: Box;
}

const MAX_STRAND_GAP = 5;

/** Routes every link clear of all cards. The links between two cards share one lane through each band that they skip. */
export function arrange(scene: Scene, plan: Plan, { corners, lanes }: Placement): Arrangement {
  const cards = scene.cards.map((card, index) => ({
    card,
    box: { x: 0, y: 0, ...corners[index], width: plan.cardWidth, height: plan.heights[index] ?? 0 },
  }));
  const byId = new Map(cards.map((placed, index) => [placed.card.id, { ...placed, index }]));
  const placedAt = ({ card }: LinkEnd): PlacedCard & { index: number } => {
    const placed = byId.get(card);
    if (!placed) throw new Error(`A line ends at ${card}, which has no card.`);
    return placed;
  };
  const boxAt = (end: LinkEnd): Box => rowBox(placedAt(end).box, placedAt(end).card.rows, end.row);
  const meetsHandle = ({ to }: Link): boolean =>
    to.row === 'header' && placedAt(to).card.handles.some(({ direction }) => direction === 'upstream');
  const bundles = groupBy(scene.links, ({ from, to }) => pairKey(placedAt(from).index, placedAt(to).index));

  const across = plan.pairs.flatMap(([first, second], pair) => {
    const strands = bundles.get(pairKey(first, second)) ?? [];
    const gap = Math.min(MAX_STRAND_GAP, LANE_HEIGHT / strands.length);
    return strands
      .toSorted((a, b) => centre(boxAt(a.from)).y - centre(boxAt(b.from)).y)
      .map((link, index) => {
        const offset = (index - (strands.length - 1) / 2) * gap;
        const own = (lanes[pair] ?? []).map(({ x, y }) => ({ x, y: y + offset }));
        if (placedAt(link.from).index !== first) own.reverse();
        const short = meetsHandle(link) ? HANDLE_SIZE / 2 : 0;
        return { link, route: routeAcross(boxAt(link.from), boxAt(link.to), own, plan.gutter, short) };
      });
  });
  const loops = scene.links
    .filter(({ from, to }) => from.card === to.card)
    .map((link) => ({ link, route: routeBack(boxAt(link.from), boxAt(link.to), plan.gutter) }));
  const links = [...across, ...loops];
  const spots = cards.flatMap(({ card, box }) => spotsOf(card, box));
  const bends = links.flatMap(({ link, route }) => {
    // A loop's label stands out past its bend.
    const width = link.labels?.length && link.from.card === link.to.card ? plan.gutter / 2 : 0;
    return route.controls.map((point) => ({ ...point, width, height: 0 }));
  });
  return { scene, cards, links, spots, extent: enclose([...[...cards, ...spots].map(({ box }) => box), ...bends]) };
}
