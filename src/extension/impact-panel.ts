import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import type { ImpactTarget } from '../protocol/commands';
import { reasonFor } from './failure';
import { COPY_IMPACT, GRAPH_IMPACT, impactBody, impactPage, OPEN_LOCATION, refusalBody } from './impact-html';
import type { LineageClient } from './lineage-client';

/** The one impact report of a window. It follows the code as that changes. */
export class ImpactPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private target: ImpactTarget | undefined;
  /** The report on the page. */
  private markdown: string | undefined;
  private latestRequest = 0;
  private readonly nonce = randomBytes(16).toString('hex');

  constructor(private readonly server: LineageClient) {}

  get viewColumn(): vscode.ViewColumn | undefined {
    return this.panel?.viewColumn;
  }

  async show(target: ImpactTarget): Promise<void> {
    this.target = target;
    if (this.panel) this.panel.reveal(undefined, true);
    else this.panel = this.createPanel();
    this.panel.title = target.drop === undefined ? 'Impact of the change' : `Impact of dropping ${target.drop}`;
    await this.load();
  }

  /** A hidden panel catches up when it is shown again. */
  async refresh(): Promise<void> {
    if (this.panel?.visible) await this.load();
  }

  async copy(): Promise<void> {
    if (this.markdown === undefined) return;
    await vscode.env.clipboard.writeText(this.markdown);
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
      { enableCommandUris: [OPEN_LOCATION, COPY_IMPACT, GRAPH_IMPACT], enableFindWidget: true, localResourceRoots: [] },
    );
    const listener = panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => {
      listener.dispose();
      this.panel = undefined;
    });
    return panel;
  }

  private async load(): Promise<void> {
    const { target } = this;
    if (!target) return;
    const request = ++this.latestRequest;
    const { body, markdown } = await this.server.request('lineageLens/impact', target).then(
      (view) => ({ body: impactBody(view.report, target), markdown: view.markdown }),
      (error: unknown) => ({ body: refusalBody(reasonFor(error)), markdown: undefined }),
    );
    // Answers can overtake each other; only the newest request speaks for the panel.
    if (request !== this.latestRequest || !this.panel) return;
    this.markdown = markdown;
    this.panel.webview.html = impactPage(this.panel.title, body, this.nonce);
  }
}
