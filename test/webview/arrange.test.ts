import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Arrangement } from '../../webview/layout/arrange';
import { centre, rowBox, type Box, type Point } from '../../webview/layout/geometry';
import { relativeControls, type Route } from '../../webview/layout/route';
import { arrangementOf, press, sceneAfter, setDepth, show, turnOn, viewOf } from './views';

const PROPERTY = { seed: 20_260_105, numRuns: 150 };

/** Every column is traced and has its expression open, so that lines end at rows of all heights. */
function arranged(focus: string, flows: readonly string[], width = 1280): Arrangement {
  const view = viewOf(focus, flows);
  const moves = view.nodes.flatMap(({ id: node, columns }) =>
    columns.flatMap(({ id: column }) => [
      press(`${node}.${column}`),
      { type: 'toggle expression', node, column } as const,
    ]),
  );
  return arrangementOf(sceneAfter({ type: 'resize', width }, show(view), setDepth(9), turnOn('reads'), ...moves));
}

const table = fc.nat(11).map((n) => `t${n}`);
const column = fc.tuple(table, fc.nat(9)).map(([name, n]) => `${name}.c${n}`);
const flow = fc.oneof(fc.tuple(table, table), fc.tuple(column, column)).map((ends) => ends.join(' > '));
/** Cycles and edges that skip bands all come up. */
const arrangements = fc
  .tuple(fc.array(flow, { minLength: 5, maxLength: 45, size: 'max' }), fc.constantFrom(500, 1280))
  .map(([flows, width]) => arranged('t0', flows, width));

function between(a: Point, b: Point, t: number): Point {
  return { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
}

/** Points along the curve that cytoscape draws through these control points. */
function trace({ start, controls, end }: Route): Point[] {
  let from = start;
  return controls.flatMap((control, index) => {
    const next = controls[index + 1];
    const [a, b] = [from, next ? between(control, next, 0.5) : end];
    from = b;
    return Array.from({ length: 21 }, (_, n) =>
      between(between(a, control, n / 20), between(control, b, n / 20), n / 20),
    );
  });
}

function inside({ x, y }: Point, box: Box): boolean {
  return x > box.x + 0.01 && x < box.x + box.width - 0.01 && y > box.y - 2 && y < box.y + box.height + 2;
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

describe('arrange', () => {
  it('places sources to the left of what they feed, whatever they are called', () => {
    const { cards } = arranged('__proto__', ['constructor > __proto__', '__proto__ > 1']);
    const order = cards.toSorted((a, b) => a.box.x - b.box.x).map(({ card }) => card.id);
    expect(order).toEqual(['constructor', '__proto__', '1']);
  });

  it('routes no edge across a card, and lets no cards overlap', () => {
    fc.assert(
      fc.property(arrangements, ({ cards, links }) => {
        const points = links.flatMap(({ route }) => trace(route));
        expect(points.filter((point) => cards.some(({ box }) => inside(point, box)))).toEqual([]);
        expect(cards.filter((a) => cards.some((b) => a !== b && overlap(a.box, b.box)))).toEqual([]);
      }),
      PROPERTY,
    );
  }, 60_000);

  it('keeps the focus at the origin, whatever comes and goes around it', () => {
    for (const flows of [['a > b'], ['z > a', 'a > b', 'y > b', 'b > c']])
      expect(arranged('b', flows).cards.find(({ card }) => card.id === 'b')?.box).toMatchObject({ x: 0, y: 0 });
  });

  it('starts and ends each route at the side of its own row', () => {
    const { cards, links } = arranged('b', ['a.x > b.x', 'a.y > c.y', 'b.x > c.x', 'c.y > a.x']);
    expect(links).toHaveLength(4);
    for (const { link, route } of links) {
      for (const [end, point] of [
        [link.from, route.start],
        [link.to, route.end],
      ] as const) {
        const sides = cards
          .filter(({ card }) => card.id === end.card)
          .flatMap(({ card, box }) =>
            [box.x, box.x + box.width].map((x) => ({ x, y: centre(rowBox(box, card.rows, end.row)).y })),
          );
        expect(sides).toContainEqual(point);
      }
    }
  });
});

describe('relativeControls', () => {
  it('measures along the line between the ends, and to its right', () => {
    const route = { start: { x: 10, y: 10 }, controls: [{ x: 4, y: 35 }], end: { x: 10, y: 110 } };
    expect(relativeControls(route)).toEqual({ weights: [0.25], distances: [6] });
  });
});
