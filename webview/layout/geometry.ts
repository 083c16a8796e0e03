import type { Row } from '../state/card';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are its top left corner. */
export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** All cards are equally wide, so they stand in bands with empty gutters between, where edges turn. */
export interface Metrics {
  readonly cardWidth: number;
  readonly gutter: number;
}

export const ROOMY: Metrics = { cardWidth: 220, gutter: 92 };
export const COMPACT: Metrics = { cardWidth: 172, gutter: 60 };

const HEADER_HEIGHT = 46;
export const LINE_HEIGHT = 15;
/** The height that the edges between two cards share, in a band that they skip. */
export const LANE_HEIGHT = 16;
const ROW_HEIGHT = 22;
const BLOCK_PADDING = 16;
const BOTTOM_PADDING = 6;

export function cardHeight(rows: readonly Row[]): number {
  return HEADER_HEIGHT + (rows.length === 0 ? 0 : heightOf(rows) + BOTTOM_PADDING);
}

export function rowBox(card: Box, rows: readonly Row[], row: number | 'header'): Box {
  if (row === 'header') return { ...card, height: HEADER_HEIGHT };
  const y = card.y + HEADER_HEIGHT + heightOf(rows.slice(0, row));
  return { ...card, y, height: heightOf(rows.slice(row, row + 1)) };
}

function heightOf(rows: readonly Row[]): number {
  return rows.reduce((sum, row) => {
    if (!('lines' in row)) return sum + ROW_HEIGHT;
    return sum + BLOCK_PADDING + LINE_HEIGHT * (row.lines.length + Number(row.type === 'impact'));
  }, 0);
}

export function centre({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function inset({ x, y, width, height }: Box, across: number, down = across): Box {
  return { x: x + across, y: y + down, width: width - 2 * across, height: height - 2 * down };
}

export function contains(box: Box, { x, y }: Point): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

export function enclose(boxes: readonly Box[]): Box {
  const least = (value: (box: Box) => number): number => boxes.reduce((a, box) => Math.min(a, value(box)), Infinity);
  const x = least((box) => box.x);
  const y = least((box) => box.y);
  return { x, y, width: -least((box) => -box.x - box.width) - x, height: -least((box) => -box.y - box.height) - y };
}
