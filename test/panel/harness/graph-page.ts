import assert from 'node:assert/strict';
import type { Core, EdgeSingular } from 'cytoscape';
import type { Page } from 'playwright-core';
import { type Target, targetKey } from '../../../webview/state/target';

declare const lineageGraph: Core;

/** `gold.t.c` as a part of that column's row. */
export function column(name: string, type: Extract<Target, { column: string }>['type'] = 'column'): Target {
  const cut = name.lastIndexOf('.');
  return { type, node: name.slice(0, cut), column: name.slice(cut + 1) };
}

/** Works the canvas with the real mouse and keyboard, and reads what cytoscape holds. */
export class GraphPage {
  constructor(private readonly page: Page) {}

  async settled(): Promise<this> {
    await this.page.waitForFunction(() => document.querySelector('main')?.ariaBusy === 'false');
    return this;
  }

  async pointOf(target: Target): Promise<{ x: number; y: number }> {
    return this.page.evaluate((id) => {
      const element = lineageGraph.getElementById(id);
      const surface = lineageGraph.container()?.getBoundingClientRect();
      if (element.empty() || !surface) throw new Error(`${id} is not drawn.`);
      const { x, y } = element.renderedPosition();
      if (x < 0 || y < 0 || x > surface.width || y > surface.height) throw new Error(`${id} is out of view.`);
      // The middle of a row can be under its buttons.
      return { x: surface.x + x - element.renderedWidth() / 5, y: surface.y + y };
    }, targetKey(target));
  }

  async hover(target: Target): Promise<void> {
    const { x, y } = await this.pointOf(target);
    await this.page.mouse.move(x, y);
  }

  async click(target: Target, clickCount = 1): Promise<void> {
    const { x, y } = await this.pointOf(target);
    await this.page.mouse.click(x, y, { clickCount });
    await this.settled();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  async button(name: string): Promise<void> {
    await this.page.getByRole('button', { name, exact: true }).click();
    await this.settled();
  }

  async toggle(name: string): Promise<void> {
    await this.page.getByRole('checkbox', { name }).click();
    await this.settled();
  }

  /** One field of every node that matches, sorted. */
  data(selector: string, field = 'text'): Promise<string[]> {
    return this.page.evaluate(
      ([selector, field]) =>
        lineageGraph
          .nodes(selector)
          .map((node) => String(node.data(field)))
          .sort(),
      [selector, field] as const,
    );
  }

  cards(selector = ''): Promise<string[]> {
    return this.data(`.card${selector}`, 'name');
  }

  /** The rows, or parts of rows, that match, as `table.column`. */
  async rows(selector: string): Promise<string[]> {
    return (await this.data(selector, 'id')).map(nameOf).sort();
  }

  /** As `from > to`. */
  async lines(selector: string): Promise<string[]> {
    const ends = await this.page.evaluate(
      (selector) => lineageGraph.edges(selector).map((edge) => [edge.source().id(), edge.target().id()]),
      selector,
    );
    return ends.map((pair) => pair.map(nameOf).join(' > ')).sort();
  }

  /** The lines that have this label. */
  tagged(tag: string): Promise<string[]> {
    return this.lines(`[tag = "${tag}"]`);
  }

  label(target: Target): Promise<string | undefined> {
    return this.page.evaluate((id) => lineageGraph.getElementById(id).data('text') as string, targetKey(target));
  }

  styles(selector: string, property: string): Promise<string[]> {
    return this.page.evaluate(
      ([selector, property]) => [...new Set(lineageGraph.$(selector).map((each) => String(each.style(property))))],
      [selector, property] as const,
    );
  }

  viewport() {
    return this.page.evaluate(() => ({ zoom: lineageGraph.zoom(), pan: lineageGraph.pan() }));
  }

  cardsOutOfView(): Promise<string[]> {
    return this.page.evaluate(() =>
      lineageGraph
        .nodes('.frame, .handle')
        .filter((node) => {
          const { x1, y1, x2, y2 } = node.renderedBoundingBox();
          return x1 < 0 || y1 < 0 || x2 > lineageGraph.width() || y2 > lineageGraph.height();
        })
        .map((node) => node.id()),
    );
  }

  /** Follows the curves that cytoscape really draws, and not the routes that it was given. */
  async assertNoEdgeBehindACard(): Promise<void> {
    const crossings = await this.page.evaluate(() => {
      type Point = { x: number; y: number };
      const mix = (a: Point, b: Point, t: number) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
      const trace = (edge: EdgeSingular) =>
        edge.controlPoints().flatMap((control, index, all) => {
          const [before, after] = [all[index - 1], all[index + 1]];
          const a = before ? mix(before, control, 0.5) : edge.sourceEndpoint();
          const b = after ? mix(control, after, 0.5) : edge.targetEndpoint();
          return Array.from({ length: 11 }, (_, n) => mix(mix(a, control, n / 10), mix(control, b, n / 10), n / 10));
        });
      const cards = lineageGraph.nodes('.card, .group').map((card) => ({ ...card.position(), card }));
      const isBehind = ({ x, y }: Point) =>
        cards.some((at) => Math.abs(x - at.x) < at.card.width() / 2 - 1 && Math.abs(y - at.y) < at.card.height() / 2);
      return lineageGraph
        .edges()
        .filter((edge) => trace(edge).some(isBehind))
        .map((edge) => edge.id());
    });
    assert.deepEqual(crossings, []);
  }
}

function nameOf(id: string): string {
  const [type, node = '', part] = JSON.parse(id) as string[];
  if (type === 'group') return `group of ${node}`;
  return part === undefined ? node : `${node}.${part}`;
}
