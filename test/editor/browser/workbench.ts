import assert from 'node:assert/strict';
import { basename, dirname, join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { eventually } from '../harness/suite';

/** For one try at something that is repeated until it works. */
const ATTEMPT = { timeout: 4000 };

/** VS Code's interface, as a user meets it. */
export class Workbench {
  private constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  static async open(page: Page, url: URL, folder: string): Promise<Workbench> {
    const workbench = new Workbench(page, folder);
    await page.goto(`${url.href}?folder=${encodeURIComponent(folder)}`);
    await workbench.indexed();
    return workbench;
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.indexed();
  }

  private async indexed(): Promise<void> {
    await this.status.filter({ hasText: /\d+ files/ }).waitFor({ timeout: 120_000 });
  }

  get status(): Locator {
    return this.page.locator('.statusbar-item', { hasText: 'Lineage:' });
  }

  get quickInput(): Locator {
    return this.page.locator('.quick-input-widget');
  }

  get webview(): FrameLocator {
    return this.page.frameLocator('iframe.webview').frameLocator('#active-frame');
  }

  pathOf(file: string): string {
    return join(this.folder, file);
  }

  lens(title: RegExp): Locator {
    return this.page.locator('.codelens-decoration a', { hasText: title }).first();
  }

  choice(text: string): Locator {
    return this.quickInput.locator('.monaco-list-row', { hasText: text }).first();
  }

  /** Types into the input box or list that shows `prompt`, and accepts. */
  async answer(prompt: string, text: string): Promise<void> {
    await this.quickInput.filter({ hasText: prompt }).waitFor();
    await this.quickInput.locator('.quick-input-box input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast', { hasText: text }).first();
  }

  async openFile(file: string): Promise<void> {
    await eventually(async () => {
      await this.leaveWebview();
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('ControlOrMeta+P');
      await this.quickInput.locator('input[type=text]').fill(file, ATTEMPT);
      await this.choice(basename(file))
        .filter({ hasText: dirname(file) })
        .click(ATTEMPT);
    });
    await this.expectActive(file);
  }

  async expectActive(file: string): Promise<void> {
    await this.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="/${file}"]`).waitFor();
  }

  async expectLine(line: number): Promise<void> {
    await this.page.locator('.statusbar-item', { hasText: `Ln ${line},` }).waitFor();
  }

  async chooseTheme(name: string): Promise<void> {
    await this.command('Preferences: Color Theme');
    await this.quickInput.getByPlaceholder(/Color Theme/).fill(name);
    await this.choice(name).click();
    await this.quickInput.waitFor({ state: 'hidden' });
  }

  /** A webview that is still loading may take the focus, which closes the palette. */
  async command(title: string): Promise<void> {
    await eventually(async () => {
      await this.leaveWebview();
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('input[type=text]').fill(`>${title}`, ATTEMPT);
      await this.choice(title).click(ATTEMPT);
    });
  }

  /** The middle of the first `word` in the editor. Tokens are no help: one element may hold several words. */
  pointAt(word: string): Promise<{ x: number; y: number }> {
    return eventually(async () => {
      const point = await this.page.evaluate((wanted) => {
        for (const token of document.querySelectorAll('.view-line > span > span')) {
          const start = token.textContent.indexOf(wanted);
          if (start < 0 || !token.firstChild) continue;
          const range = document.createRange();
          range.setStart(token.firstChild, start);
          range.setEnd(token.firstChild, start + wanted.length);
          const { x, y, width, height } = range.getBoundingClientRect();
          return { x: x + width / 2, y: y + height / 2 };
        }
        return undefined;
      }, word);
      assert.ok(point, `The editor does not show "${word}".`);
      return point;
    });
  }

  /** Rests the mouse on `word` until a hover with `text` shows. Lines move when lenses arrive, so it aims anew. */
  hover(word: string, text: string): Promise<Locator> {
    const hover = this.page.locator('.monaco-hover:visible', { hasText: text });
    return eventually(async () => {
      const { x, y } = await this.pointAt(word);
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(x, y, { steps: 2 });
      await hover.waitFor(ATTEMPT);
      return hover;
    });
  }

  /** Waits for the lenses first, since lines move when they arrive. */
  async putCursorOn(file: string, word: string): Promise<void> {
    await this.openFile(file);
    await this.lens(/upstream/).waitFor();
    const { x, y } = await this.pointAt(word);
    await this.page.mouse.click(x, y);
  }

  /** The directives of its content security policy that the webview's page has broken since it loaded. */
  policyViolations(): Promise<string[]> {
    return this.webview.locator('body').evaluate(() => {
      const observer = new ReportingObserver(() => undefined, { types: ['csp-violation'], buffered: true });
      observer.observe();
      const reports = observer.takeRecords();
      observer.disconnect();
      return reports.map(({ body }) => (body as { effectiveDirective: string }).effectiveDirective);
    });
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: `out/screenshots/${name}.png`, animations: 'disabled' });
  }

  async tidy(): Promise<void> {
    await this.page.keyboard.press('Escape');
    await this.command('View: Close All Editors');
    await this.page.locator('.tabs-container .tab').first().waitFor({ state: 'detached' });
  }

  /** Keys pressed while a webview has the focus do not reach the workbench reliably. */
  private async leaveWebview(): Promise<void> {
    if (await this.page.evaluate(() => document.activeElement instanceof HTMLIFrameElement))
      await this.page.locator('.sidebar .composite.title h2').click();
  }
}
