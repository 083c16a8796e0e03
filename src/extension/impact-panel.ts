import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import type { ImpactTarget } from '../protocol/commands';
import { reasonFor } from './failure';
import {
  COPY_IMPACT,
  GRAPH_IMPACT,
  impactBody,
  impactPage,
  MORE_IMPACT,
  OPEN_LOCATION,
  refusalBody,
} from './impact-html';
import type { LineageClient } from './lineage-client';
import { oneAtATime } from './one-at-a-time';

/** The one impact report of a window. It follows the code as that changes. */
export class ImpactPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private target: ImpactTarget | undefined;
  /** Lists start short, since the page is rebuilt after each edit. */
  private scale = 1;
  private readonly load = oneAtATime(() => this.draw());
  private readonly nonce = randomBytes(16).toString('hex');

  constructor(private readonly server: LineageClient) {}

  get viewColumn(): vscode.ViewColumn | undefined {
    return this.panel?.viewColumn;
  }

  async show(target: ImpactTarget): Promise<void> {
    this.target = target;
    this.scale = 1;
    if (this.panel) this.panel.reveal(undefined, true);
    else this.panel = this.createPanel();
    this.panel.title = target.drop === undefined ? 'Impact of the change' : `Impact of dropping ${target.drop}`;
    await this.load();
  }

  /** A hidden panel catches up when it is shown again. */
  async refresh(): Promise<void> {
    if (this.panel?.visible) await this.load();
  }

  async showMore(): Promise<void> {
    this.scale *= 2;
    await this.refresh();
  }

  async copy(): Promise<void> {
    if (!this.target) return;
    await vscode.env.clipboard.writeText(await this.server.request('lineageLens/impactMarkdown', this.target));
    void vscode.window.showInformationMessage('The report is on the clipboard, as Markdown.');
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      'lineageLens.impact',
      'Impact',
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      {
        enableCommandUris: [OPEN_LOCATION, COPY_IMPACT, GRAPH_IMPACT, MORE_IMPACT],
        enableFindWidget: true,
        localResourceRoots: [],
      },
    );
    const listener = panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => {
      listener.dispose();
      this.panel = undefined;
    });
    return panel;
  }

  private async draw(): Promise<void> {
    const { target, scale } = this;
    if (!target) return;
    const body = await this.server.request('lineageLens/impact', { ...target, scale }).then(
      (view) => impactBody(view, target),
      (error: unknown) => refusalBody(reasonFor(error)),
    );
    // The panel may have turned to another target, whose own turn comes next.
    if (target !== this.target || !this.panel) return;
    this.panel.webview.html = impactPage(this.panel.title, body, this.nonce);
  }
}
