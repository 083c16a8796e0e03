import { centre, type Box, type Point } from './geometry';

/** A quadratic spline: it passes through the midpoint of each two neighbouring control points. */
export interface Route {
  readonly start: Point;
  readonly controls: readonly Point[];
  readonly end: Point;
}

/** The part of a gutter in which a line still runs level. */
const TURN = 0.4;

/**
 * From one row to a row in another band, by way of the free `lanes` (their centres) in the bands between.
 * It changes height only in gutters. An edge that closes a cycle runs from right to left.
 * It stops `short` of its target, where a handle would hide the arrow.
 */
export function routeAcross(from: Box, to: Box, lanes: readonly Point[], gutter: number, short: number): Route {
  const sign = Math.sign(to.x - from.x);
  const reach = (sign * from.width) / 2;
  const turn = sign * TURN * gutter;
  const start = shifted(centre(from), reach);
  const end = shifted(centre(to), -reach);
  const crossings = lanes.flatMap((lane) => [-reach - turn, -reach, reach, reach + turn].map((x) => shifted(lane, x)));
  return {
    start,
    controls: [shifted(start, turn), ...crossings, shifted(end, -turn - (sign * short) / 2)],
    end: shifted(end, -sign * short),
  };
}

/** From one row to another of the same card, out into the gutter on its right and back. */
export function routeBack(from: Box, to: Box, gutter: number): Route {
  const start = shifted(centre(from), from.width / 2);
  const end = shifted(centre(to), to.width / 2);
  return { start, controls: [shifted(start, TURN * gutter), shifted(end, TURN * gutter)], end };
}

/** Each control point as a fraction along the line from start to end, and a distance to its side. */
export function relativeControls({ start, controls, end }: Route): { weights: number[]; distances: number[] } {
  const dx = end.x - start.x;
  const dy = end.y - start.y;
  const length = Math.hypot(dx, dy);
  return {
    weights: controls.map(({ x, y }) => ((x - start.x) * dx + (y - start.y) * dy) / length ** 2),
    distances: controls.map(({ x, y }) => ((y - start.y) * dx - (x - start.x) * dy) / length),
  };
}

function shifted({ x, y }: Point, by: number): Point {
  return { x: x + by, y };
}
