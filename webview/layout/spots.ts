import type { Card, ColumnRow, Handle } from '../state/card';
import { headerTarget, rowTarget, type Target, targetKey } from '../state/target';
import { type Box, centre, contains, type Point, rowBox } from './geometry';

/** Where a target lies. */
export interface Spot {
  readonly key: string;
  readonly target: Target;
  readonly box: Box;
  /** A header or a row, which the arrow keys stop at. The rest are buttons on them. */
  readonly isStop: boolean;
}

export type Arrow = 'up' | 'down' | 'left' | 'right';

export const HANDLE_SIZE = 18;
const CHIP_SIZE = 16;
const CHIP_GAP = 2;
const DIGIT_WIDTH = 7;

/** Buttons come after what they lie on. */
export function spotsOf(card: Card, box: Box): Spot[] {
  const stop = (target: Target, area: Box): Spot => ({ key: targetKey(target), target, box: area, isStop: true });
  const button = ([target, area]: [Target, Box]): Spot => ({ ...stop(target, area), isStop: false });
  const header = rowBox(box, card.rows, 'header');
  const spots = [stop(headerTarget(card), header)];
  card.rows.forEach((row, index) => {
    const target = rowTarget(card, row);
    const area = rowBox(box, card.rows, index);
    // Of a card's two impact notes, the arrows stop at the first.
    if (target) spots.push({ ...stop(target, area), isStop: row.type !== 'impact' || index === 0 });
    if (row.type === 'column') spots.push(...chipsOf(card.id, row, area).map(button));
  });
  if (card.type === 'node' && card.node.gaps > 0)
    spots.push(button([{ type: 'gaps', node: card.id }, gapBox(header, card.node.gaps)]));
  for (const handle of card.handles)
    spots.push(button([{ type: 'side', node: card.id, direction: handle.direction }, handleBox(header, handle)]));
  return spots;
}

/** From the right edge inwards. */
export function chipsOf(node: string, { column, steps }: ColumnRow, row: Box): [Target, Box][] {
  const types = [
    'remove' as const,
    ...(steps.length > 0 ? ['expression' as const] : []),
    ...(column.fedByLiteral || column.literals.length > 0 ? ['literal' as const] : []),
  ];
  const y = centre(row).y - CHIP_SIZE / 2;
  return types.map((type, index) => [
    { type, node, column: column.id },
    { x: row.x + row.width - 4 - (index + 1) * (CHIP_SIZE + CHIP_GAP), y, width: CHIP_SIZE, height: CHIP_SIZE },
  ]);
}

export function gapBox(header: Box, gaps: number): Box {
  const width = CHIP_SIZE + 4 + DIGIT_WIDTH * String(gaps).length;
  return { x: header.x + header.width - 11 - width, y: header.y + 24, width, height: CHIP_SIZE };
}

/** It straddles the card's side, and grows outwards to hold its count. */
export function handleBox(header: Box, { direction, opens, hidden }: Handle): Box {
  const width = HANDLE_SIZE + (opens ? DIGIT_WIDTH * String(hidden).length : 0);
  const x = direction === 'upstream' ? header.x + HANDLE_SIZE / 2 - width : header.x + header.width - HANDLE_SIZE / 2;
  return { x, y: centre(header).y - HANDLE_SIZE / 2, width, height: HANDLE_SIZE };
}

export function spotAt(spots: readonly Spot[], point: Point): Spot | undefined {
  return spots.findLast(({ box }) => contains(box, point));
}

/** Up and down stay in a band. Left and right go to the nearest of `linked` on that side, or else of the next band. */
export function stopBeside(
  spots: readonly Spot[],
  from: Spot,
  arrow: Arrow,
  linked: readonly Point[],
): Spot | undefined {
  const here = centre(from.box);
  const sign = arrow === 'down' || arrow === 'right' ? 1 : -1;
  const isVertical = arrow === 'up' || arrow === 'down';
  const ahead = spots.filter(({ isStop, box }) => {
    const { x, y } = centre(box);
    return isStop && (isVertical ? Math.abs(x - here.x) < 1 && (y - here.y) * sign > 1 : (x - here.x) * sign > 1);
  });
  const joined = isVertical ? [] : ahead.filter(({ box }) => linked.some((point) => contains(box, point)));
  const distance = ({ box }: Spot): number => 1e4 * Math.abs(centre(box).x - here.x) + Math.abs(centre(box).y - here.y);
  return (joined.length > 0 ? joined : ahead).sort((a, b) => distance(a) - distance(b))[0];
}
