import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import type { GraphFocus, GraphView } from '../model/graph-view';
import type { Location } from '../model/location';
import {
  type HostMessage,
  matchTables,
  type PanelMessage,
  type TableMatch,
  type ViewOutcome,
  type ViewRequest,
} from '../protocol/panel';
import { reasonFor } from './failure';
import { panelHtml } from './panel-html';

interface GraphSource {
  view(request: ViewRequest): Promise<GraphView | undefined>;
  tables(root: string): Promise<readonly TableMatch[]>;
  reveal(root: string, location: Location): Promise<void>;
}

/** The one graph panel of a window. It is created on first use, and again after the user closes it. */
export class GraphPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private request: ViewRequest | undefined;
  /** The page has not been told of the subject yet. */
  private isOpening = false;
  /** The last outcome sent to the page, as JSON. */
  private sent: string | undefined;
  private latestRequest = 0;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly source: GraphSource,
  ) {}

  async show(root: string, focus: GraphFocus): Promise<void> {
    this.request = { root, focus, scope: {} };
    this.isOpening = true;
    if (this.panel) this.panel.reveal(undefined, true);
    else this.panel = this.createPanel();
    await this.load();
  }

  /** A hidden panel catches up when it is shown again. */
  async refresh(): Promise<void> {
    if (this.panel?.visible) await this.load();
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const dist = vscode.Uri.joinPath(this.extensionUri, 'dist');
    const panel = vscode.window.createWebviewPanel(
      'lineageLens.graph',
      'Lineage',
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [dist] },
    );
    const { webview } = panel;
    const listeners = vscode.Disposable.from(
      webview.onDidReceiveMessage((message: PanelMessage) => this.receive(message)),
      panel.onDidChangeViewState(() => this.refresh()),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.panel = undefined;
      this.sent = undefined;
    });
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'icon.png');
    webview.html = panelHtml({
      scriptUri: webview.asWebviewUri(vscode.Uri.joinPath(dist, 'webview.js')).toString(),
      styleUri: webview.asWebviewUri(vscode.Uri.joinPath(dist, 'webview.css')).toString(),
      cspSource: webview.cspSource,
      nonce: randomBytes(16).toString('hex'),
    });
    return panel;
  }

  private async receive(message: PanelMessage): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.sent = undefined;
        this.isOpening = true;
        return this.load();
      case 'load':
        // The page has yet to hear of a newer subject, and will ask again when it does.
        if (this.isOpening) return;
        this.request = { root: message.root, focus: message.focus, scope: message.scope };
        this.sent = undefined;
        return this.load();
      case 'search': {
        const tables = await this.source.tables(message.root).catch(() => []);
        void this.panel?.webview.postMessage(matchTables(tables, message.text));
        return;
      }
      case 'reveal':
        return this.source.reveal(message.root, message.location).catch((error: unknown) => {
          void vscode.window.showErrorMessage(`Could not open ${message.location.file}: ${reasonFor(error)}`);
        });
    }
  }

  private async load(): Promise<void> {
    const { request } = this;
    if (!request) return;
    const turn = ++this.latestRequest;
    const outcome = await this.outcomeOf(request);
    // Answers can overtake each other; only the newest request speaks for the panel.
    if (turn !== this.latestRequest || !this.panel) return;
    const json = JSON.stringify(outcome);
    if (json === this.sent && !this.isOpening) return;
    const message: HostMessage = { ...outcome, cause: this.isOpening ? 'open' : 'update', request };
    this.sent = json;
    this.isOpening = false;
    if (outcome.type === 'view') this.panel.title = titleOf(outcome.view);
    void this.panel.webview.postMessage(message);
  }

  private async outcomeOf(request: ViewRequest): Promise<ViewOutcome> {
    try {
      const view = await this.source.view(request);
      return view ? { type: 'view', view } : { type: 'missing' };
    } catch (error) {
      return { type: 'failed', reason: reasonFor(error) };
    }
  }
}

function titleOf({ nodes, focus }: GraphView): string {
  const name = nodes.find((node) => node.id === focus.node)?.name;
  return name === undefined ? 'Lineage' : `Lineage: ${name}`;
}
