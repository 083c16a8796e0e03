import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { panelHtml } from '../../../src/extension/panel-html';
import type { GraphFocus, GraphView } from '../../../src/model/graph-view';
import type { PanelMessage } from '../../../src/protocol/panel';
import { graphHtml, type LineageService } from '../../../src/service';
import { PATIENCE_MS } from '../../editor/harness/suite';
import { EditorHost } from './editor-host';
import { GraphPage } from './graph-page';

export interface Assets {
  readonly script: string;
  readonly style: string;
}

export type Suite = Readonly<Record<string, (session: Session) => Promise<void>>>;

/** Never resolved or reached: the test answers for it. */
const ORIGIN = 'https://panel.invalid';

export interface Options {
  readonly viewport?: { readonly width: number; readonly height: number };
}

/** The one page that the tests load by turns, since starting another is slow, and all that goes wrong in it. */
export class Session {
  readonly faults: string[] = [];
  /** What the page may ask for, by address. */
  private files = new Map<string, { readonly contentType: string; readonly body: string }>();
  private host: EditorHost | undefined;
  private visits = 0;

  private constructor(
    private readonly page: Page,
    private readonly assets: Assets,
  ) {}

  static async start(page: Page, assets: Assets): Promise<Session> {
    const session = new Session(page, assets);
    await session.watch();
    await session.standInForVsCode();
    return session;
  }

  /** The panel's own page, under its own policy. */
  async panel(service: LineageService, focus: GraphFocus, options: Options = {}) {
    const [scriptUri, styleUri] = [`${ORIGIN}/webview.js`, `${ORIGIN}/webview.css`];
    const html = panelHtml({ scriptUri, styleUri, cspSource: ORIGIN, nonce: 'c0ffee' });
    // Saved state is kept by address, so each visit starts with none.
    const url = `${ORIGIN}/${++this.visits}`;
    this.files = new Map([
      [url, { contentType: 'text/html', body: html }],
      [scriptUri, { contentType: 'text/javascript', body: this.assets.script }],
      [styleUri, { contentType: 'text/css', body: this.assets.style }],
    ]);
    const host = (this.host = new EditorHost(this.page, service, focus));
    return { host, ...(await this.visit(url, options)) };
  }

  /** The exported file, opened from the disk. */
  file(view: GraphView | undefined, options: Options = {}) {
    assert.ok(view);
    mkdirSync('out/panel', { recursive: true });
    const path = resolve('out/panel/graph.html');
    const body = graphHtml(view, this.assets);
    writeFileSync(path, body);
    const url = pathToFileURL(path).href;
    this.files = new Map([[url, { contentType: 'text/html', body }]]);
    this.host = undefined;
    return this.visit(url, options);
  }

  private async visit(url: string, { viewport = { width: 1000, height: 760 } }: Options) {
    const { page } = this;
    await page.setViewportSize(viewport);
    await page.goto(url);
    return { page, graph: await new GraphPage(page).settled() };
  }

  private async watch(): Promise<void> {
    const { page } = this;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => this.faults.push(`Error: ${error.stack ?? error.message}`));
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type())) this.faults.push(`Console: ${message.text()}`);
    });
    page.context().on('request', (request) => {
      const url = request.url();
      if (!this.files.has(url) && !/^(blob|data):/.test(url)) this.faults.push(`Request: ${url}`);
    });
    await page.addInitScript(() =>
      addEventListener('securitypolicyviolation', (event) => console.error(`Violation of ${event.violatedDirective}`)),
    );
  }

  private async standInForVsCode(): Promise<void> {
    const { page } = this;
    await page.route(`${ORIGIN}/**`, (route) =>
      route.fulfill(this.files.get(route.request().url()) ?? { status: 404 }),
    );
    await page.exposeFunction('toHost', async (json: string) => {
      const { host } = this;
      await host?.receive(JSON.parse(json) as PanelMessage).catch((error: unknown) => {
        if (host === this.host) this.faults.push(`The host failed: ${String(error)}`);
      });
    });
    await page.addInitScript(() => {
      if (location.protocol === 'file:') return;
      const api = {
        postMessage: (message: unknown) =>
          (window as { toHost?: (json: string) => void }).toHost?.(JSON.stringify(message)),
        getState: () => (JSON.parse(sessionStorage.getItem(location.href) ?? 'null') as unknown) ?? undefined,
        setState: (state: unknown) => sessionStorage.setItem(location.href, JSON.stringify(state)),
      };
      Object.assign(window, { acquireVsCodeApi: () => api });
    });
  }
}
