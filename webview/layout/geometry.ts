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
export const CARD_WIDTH = 208;
export const GUTTER = 84;
const HEADER_HEIGHT = 50;
const ROW_HEIGHT = 22;
const BOTTOM_PADDING = 6;

export function cardHeight(rows: number): number {
  return HEADER_HEIGHT + (rows === 0 ? 0 : rows * ROW_HEIGHT + BOTTOM_PADDING);
}

export function rowBox(card: Box, row: number | 'header'): Box {
  return row === 'header'
    ? { ...card, height: HEADER_HEIGHT }
    : { ...card, y: card.y + HEADER_HEIGHT + row * ROW_HEIGHT, height: ROW_HEIGHT };
}

export function centre({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function enclose(boxes: readonly Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
