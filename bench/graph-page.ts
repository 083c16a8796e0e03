import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import type { Core } from 'cytoscape';
import type { Browser, Page } from 'playwright-core';
import { panelHtml } from '../src/extension/panel-html';
import type { GraphFocus } from '../src/model/graph-view';
import type { PanelMessage, ViewRequest } from '../src/protocol/panel';
import type { LineageService } from '../src/service';

/** Never reached: Playwright answers every request itself. */
const ORIGIN = 'https://panel.invalid';

/** Chromium is still busy with a new window after its page has loaded, which is no work of the panel's. */
const SETTLING_MS = 1500;

export interface Timing {
  readonly serviceMs: number;
  readonly totalMs: number;
  readonly nodesSent: number;
  readonly cardsDrawn: number;
}

interface PanelWindow {
  lineageGraph?: Core;
  toHost?: (message: PanelMessage) => void;
  acquireVsCodeApi?: () => object;
}

/** Loads the editor's own page afresh, plays its host, and times one neighbourhood. */
export async function timeNeighbourhood(browser: Browser, service: LineageService, focus: GraphFocus): Promise<Timing> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  let serviceMs = 0;
  let nodesSent = 0;
  const answer = async (cause: 'open' | 'update', request: ViewRequest): Promise<void> => {
    const asked = performance.now();
    const view = service.graphView(request.focus, request.scope);
    const json = JSON.stringify({ type: 'view', view, cause, request });
    serviceMs += performance.now() - asked;
    nodesSent = view?.nodes.length ?? 0;
    await page.evaluate((text) => window.postMessage(JSON.parse(text), '*'), json);
  };
  const answers: Promise<void>[] = [];
  await load(page, (message) => {
    if (message.type === 'load') answers.push(answer('update', message));
  });
  await pause(SETTLING_MS);

  const start = performance.now();
  answers.push(answer('open', { root: 'bench', focus, scope: {} }));
  let cardsDrawn = 0;
  // The page may ask for more than it was sent, and is done only when it has drawn the last answer.
  for (const answered of answers) {
    await answered;
    cardsDrawn = await page.evaluate(cardsOnceDrawn);
  }
  const totalMs = performance.now() - start;
  await page.close();
  return { serviceMs, totalMs, nodesSent, cardsDrawn };
}

async function load(page: Page, receive: (message: PanelMessage) => void): Promise<void> {
  const html = panelHtml({ scriptUri: '/webview.js', styleUri: '/webview.css', cspSource: ORIGIN, nonce: 'bench' });
  await page.route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: html });
    const contentType = pathname.endsWith('.css') ? 'text/css' : 'text/javascript';
    return route.fulfill({ contentType, body: readFileSync(`dist${pathname}`) });
  });
  let announce = (): void => undefined;
  const ready = new Promise<void>((resolve) => (announce = resolve));
  await page.exposeFunction('toHost', (message: PanelMessage) =>
    message.type === 'ready' ? announce() : receive(message),
  );
  await page.addInitScript(() => {
    const panel = window as PanelWindow;
    panel.acquireVsCodeApi = () => ({
      postMessage: (message: PanelMessage) => panel.toHost?.(message),
      getState: () => undefined,
      setState: () => undefined,
    });
  });
  await page.goto(ORIGIN);
  await ready;
}

/** Runs in the page. Cytoscape paints in the frame after it gets its elements, so one more frame follows that one. */
async function cardsOnceDrawn(): Promise<number> {
  const frame = (): Promise<number> => new Promise((resolve) => requestAnimationFrame(resolve));
  const cards = (): number => (window as PanelWindow).lineageGraph?.nodes('.card').length ?? 0;
  const deadline = performance.now() + 60_000;
  const isBusy = (): boolean => cards() === 0 || document.querySelector('main')?.ariaBusy !== 'false';
  while (isBusy()) if ((await frame()) > deadline) throw new Error('The page drew nothing.');
  await frame();
  await frame();
  return cards();
}
