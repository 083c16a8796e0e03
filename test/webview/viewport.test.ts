import { describe, expect, it } from 'vitest';
import type { Point } from '../../webview/layout/geometry';
import { fitted, following, readable, READABLE_ZOOM, revealing, type Viewport } from '../../webview/layout/viewport';

const WINDOW = { width: 840, height: 640 };
const HUGE = { x: 0, y: 0, width: 4000, height: 4000 };

function onScreen({ zoom, pan }: Viewport, { x, y }: Point): Point {
  return { x: Math.round(x * zoom + pan.x), y: Math.round(y * zoom + pan.y) };
}

describe('the viewport', () => {
  it('fits a whole drawing, in the middle', () => {
    const viewport = fitted(HUGE, WINDOW);
    expect(onScreen(viewport, HUGE)).toEqual({ x: 112, y: 12 });
    expect(onScreen(viewport, { x: 4000, y: 4000 })).toEqual({ x: 728, y: 628 });
  });

  it('opens on the subject when the whole would be too small to read', () => {
    const viewport = readable(HUGE, { x: 1900, y: 950, width: 200, height: 100 }, WINDOW);
    expect(viewport.zoom).toBe(READABLE_ZOOM);
    expect(onScreen(viewport, { x: 2000, y: 1000 })).toEqual({ x: 420, y: 320 });
  });

  it('wastes no room beyond the edge of the drawing', () => {
    expect(onScreen(readable(HUGE, { ...HUGE, width: 200, height: 50 }, WINDOW), HUGE)).toEqual({ x: 12, y: 12 });
  });

  it('holds still what a new layout has moved', () => {
    const viewport = { zoom: 2, pan: { x: 5, y: 7 } };
    const [before, after] = [
      { x: 10, y: 10 },
      { x: 300, y: -40 },
    ];
    expect(onScreen(following(viewport, before, after), after)).toEqual(onScreen(viewport, before));
  });

  it('pans only to reveal what is out of sight', () => {
    const viewport = { zoom: 1, pan: { x: 0, y: 0 } };
    const row = { x: 100, y: 100, width: 200, height: 20 };
    expect(revealing(viewport, row, WINDOW)).toEqual(viewport);
    expect(revealing(viewport, { ...row, y: 700 }, WINDOW).pan).toEqual({ x: 0, y: -80 });
  });
});
