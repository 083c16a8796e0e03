import assert from 'node:assert/strict';
import type { Core } from 'cytoscape';
import type { Frame } from 'playwright-core';
import { eventually } from '../harness/suite';
import type { Workbench } from './workbench';

interface Drawn {
  readonly id: string;
  readonly name: string | undefined;
  readonly classes: readonly string[];
  readonly x: number;
  readonly y: number;
}

/** The graph panel's page, inside the editor. It is looked for anew each time, since a reload replaces it. */
export class GraphPage {
  constructor(private readonly workbench: Workbench) {}

  frame(): Promise<Frame> {
    return eventually(async () => {
      for (const frame of this.workbench.page.frames()) {
        if (await frame.evaluate(() => 'lineageGraph' in window)) return frame;
      }
      throw new Error('No graph panel is open.');
    });
  }

  /** The first is the one that the picture is centred on. */
  expectCards(centre: string, ...others: string[]): Promise<void> {
    return eventually(async () => {
      const cards = (await this.drawn()).filter(({ classes }) => classes.includes('card'));
      const names = cards.map(({ name }) => name);
      assert.equal(cards.find(({ classes }) => classes.includes('focus'))?.name, centre);
      for (const name of others) assert.ok(names.includes(name), `${name} is not among ${names.join(', ')}.`);
    });
  }

  async cardNames(): Promise<string> {
    return (await this.drawn()).flatMap(({ name }) => name ?? []).join(', ');
  }

  /** Of a table's card, or of one of its rows. */
  expectClass(expected: string, table: string, column?: string): Promise<void> {
    return eventually(async () => {
      const { classes } = await this.find(table, column);
      assert.ok(classes.includes(expected), `${table} ${column ?? ''} is only ${classes.join(', ')}.`);
    });
  }

  async click(table: string, column: string, clickCount = 1): Promise<void> {
    const frame = await this.frame();
    await frame.getByRole('button', { name: 'Fit to the window' }).click();
    const { x, y } = await eventually(() => this.find(table, column));
    await frame.locator('.canvas').click({ position: { x, y }, clickCount });
  }

  async pin(table: string, column: string): Promise<void> {
    await this.click(table, column);
    await this.expectClass('selected', table, column);
    await this.click(table, column);
    await this.expectClass('pinned', table, column);
  }

  async viewport(): Promise<string> {
    return (await this.settled()).evaluate(() => {
      const { lineageGraph } = window as { lineageGraph?: Core };
      return JSON.stringify([lineageGraph?.zoom(), lineageGraph?.pan()]);
    });
  }

  private async find(table: string, column?: string): Promise<Drawn> {
    const drawn = await this.drawn();
    const card = drawn.find(({ name, classes }) => name === table && classes.includes('card'));
    assert.ok(card, `${table} is not drawn.`);
    if (column === undefined) return card;
    const [, node] = JSON.parse(card.id) as string[];
    const row = drawn.find(({ id }) => id === JSON.stringify(['column', node, column]));
    assert.ok(row, `${table}.${column} is not drawn.`);
    return row;
  }

  private async settled(): Promise<Frame> {
    const frame = await this.frame();
    await frame.waitForFunction(() => {
      const { lineageGraph } = window as { lineageGraph?: Core };
      return document.querySelector('main')?.ariaBusy === 'false' && !lineageGraph?.animated();
    });
    return frame;
  }

  private async drawn(): Promise<Drawn[]> {
    return (await this.settled()).evaluate(() => {
      const { lineageGraph } = window as { lineageGraph?: Core };
      return (lineageGraph?.nodes().toArray() ?? []).map((node) => ({
        id: node.id(),
        name: node.data('name') as string | undefined,
        classes: node.classes(),
        ...node.renderedPosition(),
      }));
    });
  }
}
