// How long a neighbourhood of a large warehouse takes from being asked for to being drawn. See docs/benchmarks.md.
import { cpus, loadavg } from 'node:os';
import { chromium } from 'playwright-core';
import type { GraphFocus } from '../src/model/graph-view';
import { LineageService } from '../src/service';
import { findChromium } from '../test/editor/harness/programs';
import { timeNeighbourhood, type Timing } from './graph-page';
import { makeWarehouse } from './warehouse';

const TABLES = 10_000;
const SEED = 1;
const RUNS = 7;

export async function main(): Promise<void> {
  const load = loadavg()[0]?.toFixed(2) ?? '?';
  const { files, hub, ordinary } = makeWarehouse(TABLES, SEED);
  const service = new LineageService({});
  const start = performance.now();
  for (const [path, text] of files) service.setFile(path, text);
  const { tables, gaps } = service.coverage();
  console.log(`${tables} tables and ${gaps} gaps, analysed in ${Math.round(performance.now() - start)} ms`);

  const choices = new Map(service.tableChoices().map(({ name, focus }) => [name, focus]));
  const focusOn = (name: string): GraphFocus => {
    const focus = choices.get(name);
    if (!focus) throw new Error(`The warehouse has no ${name}.`);
    return focus;
  };
  const hubReaders = service.graphView(focusOn(hub), { depth: 0 })?.nodes[0]?.downstream ?? 0;
  const cases = {
    'an ordinary table': ordinary.slice(0, RUNS).map(focusOn),
    [`the hub, with ${hubReaders} consumers`]: Array.from({ length: RUNS }, () => focusOn(hub)),
  };

  // What the side bar asks after each edit, while those branches are open.
  const tablesMs = medianMs(() => service.tableChoices());
  const literalsMs = medianMs(() => service.literals({ all: false }));
  console.log(`Listing the tables takes ${tablesMs} ms, and the literals ${literalsMs} ms`);

  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-background-networking'] });
  try {
    const rows: Record<string, object> = {};
    for (const [name, foci] of Object.entries(cases)) {
      const timings: Timing[] = [];
      for (const focus of foci) timings.push(await timeNeighbourhood(browser, service, focus));
      rows[name] = summarise(timings);
    }
    console.log(`Medians of ${RUNS} runs:`);
    console.table(rows);
    console.log(
      `${cpus().length} × ${cpus()[0]?.model ?? '?'}, Node ${process.version}, Chromium ${browser.version()}`,
    );
    console.log(`Load average at the start: ${load}`);
  } finally {
    await browser.close();
  }
}

function medianOf(values: readonly number[]): number {
  return Math.round(values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN);
}

function medianMs(work: () => unknown): number {
  return medianOf(
    Array.from({ length: RUNS }, () => {
      const start = performance.now();
      work();
      return performance.now() - start;
    }),
  );
}

function summarise(timings: readonly Timing[]): object {
  const median = (pick: (timing: Timing) => number): number => medianOf(timings.map(pick));
  return {
    'nodes sent': median(({ nodesSent }) => nodesSent),
    'cards drawn': median(({ cardsDrawn }) => cardsDrawn),
    'service ms': median(({ serviceMs }) => serviceMs),
    'page ms': median(({ totalMs, serviceMs }) => totalMs - serviceMs),
    'total ms': median(({ totalMs }) => totalMs),
    'slowest ms': Math.round(Math.max(...timings.map(({ totalMs }) => totalMs))),
  };
}
