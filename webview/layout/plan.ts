import { wordsOf } from '../state/links';
import type { Scene } from '../state/scene';
import { cardHeight, COMPACT, type Metrics, type Point, ROOMY } from './geometry';

/** A gutter widens until a property graph's labels fit in it, with some of their line showing. */
const LETTER_WIDTH = 5.5;
const LABEL_MARGINS = 56;

/** All that the placing of cards depends on. Cards are known by their index in the scene. */
export interface Plan extends Metrics {
  readonly heights: readonly number[];
  /** Each two cards that a link joins, once, whichever way their links run. */
  readonly pairs: readonly (readonly [from: number, to: number])[];
  /** The card whose top left corner is the origin, so that it stays put when others come and go. */
  readonly origin: number;
}

export interface Placement {
  /** The top left corner of each card. */
  readonly corners: readonly Point[];
  /** For each pair, the centre of its free lane in each band that it skips. */
  readonly lanes: readonly (readonly Point[])[];
}

export function planOf({ cards, links, focus, isCompact }: Scene): Plan {
  const indexes = new Map(cards.map(({ id }, index) => [id, index]));
  const ends = links
    .filter(({ from, to }) => from.card !== to.card)
    .map(({ from, to }) => [indexes.get(from.card) ?? 0, indexes.get(to.card) ?? 0] as const)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const metrics = isCompact ? COMPACT : ROOMY;
  const longest = links
    .flatMap((link) => (link.labels?.length ? wordsOf(link) : []))
    .reduce((most, { length }) => Math.max(most, length), 0);
  return {
    ...metrics,
    gutter: Math.max(metrics.gutter, longest > 0 ? longest * LETTER_WIDTH + LABEL_MARGINS : 0),
    heights: cards.map(({ rows }) => cardHeight(rows)),
    pairs: [...new Map(ends.map((pair) => [pairKey(...pair), pair])).values()],
    origin: indexes.get(focus) ?? 0,
  };
}

export function pairKey(a: number, b: number): string {
  return `${Math.min(a, b)} ${Math.max(a, b)}`;
}
