import { centre, type Box, type Point } from './geometry';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A point of the drawing appears at `point * zoom + pan`. */
export interface Viewport {
  readonly zoom: number;
  readonly pan: Point;
}

const MARGIN = 12;
const MAX_FITTED_ZOOM = 1.15;
export const MIN_ZOOM = 0.05;
export const MAX_ZOOM = 2.5;
/** Seeing every card is worth small print, down to this. */
const LEAST_OPENING_ZOOM = 0.4;
/** Below this, column names can no longer be read. */
export const READABLE_ZOOM = 0.65;

export function fitted(drawing: Box, window: Size): Viewport {
  const room = Math.min((window.width - 2 * MARGIN) / drawing.width, (window.height - 2 * MARGIN) / drawing.height);
  return centredOn(centre(drawing), Math.max(MIN_ZOOM, Math.min(MAX_FITTED_ZOOM, room)), window);
}

/** The whole drawing if it can be read so; else as much of it as can be, around `subject`. */
export function readable(drawing: Box, subject: Box, window: Size): Viewport {
  const whole = fitted(drawing, window);
  if (whole.zoom >= LEAST_OPENING_ZOOM) return whole;
  const around = (wanted: number, start: number, length: number, windowLength: number): number => {
    const half = (windowLength / 2 - MARGIN) / READABLE_ZOOM;
    return length <= 2 * half ? start + length / 2 : Math.max(start + half, Math.min(wanted, start + length - half));
  };
  const { x, y } = centre(subject);
  const middle = {
    x: around(x, drawing.x, drawing.width, window.width),
    y: around(y, drawing.y, drawing.height, window.height),
  };
  return centredOn(middle, READABLE_ZOOM, window);
}

/** Keeps something where it is on screen, when a new layout moves it from `before` to `after`. */
export function following({ zoom, pan }: Viewport, before: Point, after: Point): Viewport {
  return { zoom, pan: { x: pan.x + (before.x - after.x) * zoom, y: pan.y + (before.y - after.y) * zoom } };
}

/** Pans no further than it takes to bring `box` into the window. */
export function revealing({ zoom, pan }: Viewport, box: Box, window: Size): Viewport {
  const within = (offset: number, start: number, length: number, windowLength: number): number =>
    Math.max(-start * zoom, Math.min(offset, windowLength - (start + length) * zoom));
  return {
    zoom,
    pan: { x: within(pan.x, box.x, box.width, window.width), y: within(pan.y, box.y, box.height, window.height) },
  };
}

export function zoomedBy({ zoom, pan }: Viewport, factor: number, window: Size): Viewport {
  const middle = { x: (window.width / 2 - pan.x) / zoom, y: (window.height / 2 - pan.y) / zoom };
  return centredOn(middle, Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, zoom * factor)), window);
}

export function onScreen({ zoom, pan }: Viewport, { x, y, width, height }: Box): Box {
  return { x: x * zoom + pan.x, y: y * zoom + pan.y, width: width * zoom, height: height * zoom };
}

function centredOn({ x, y }: Point, zoom: number, { width, height }: Size): Viewport {
  return { zoom, pan: { x: width / 2 - x * zoom, y: height / 2 - y * zoom } };
}
