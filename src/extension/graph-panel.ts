import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import type { GraphFocus, GraphView } from '../model/graph-view';
import type { Location } from '../model/location';
import type { HostMessage, PanelMessage } from '../protocol/panel';
import { reasonFor } from './failure';
import { panelHtml } from './panel-html';

interface GraphSource {
  view(root: string, focus: GraphFocus): Promise<GraphView | undefined>;
  reveal(root: string, location: Location): Promise<void>;
}

interface Subject {
  readonly root: string;
  readonly focus: GraphFocus;
}

/** The one graph panel of a window. It is created on first use, and again after the user closes it. */
export class GraphPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private subject: Subject | undefined;
  /** The last message sent to the page, as JSON. */
  private sent: string | undefined;
  private latestRequest = 0;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly source: GraphSource,
  ) {}

  async show(root: string, focus: GraphFocus): Promise<void> {
    this.subject = { root, focus };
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
    if (!this.subject) return;
    const { root } = this.subject;
    switch (message.type) {
      case 'ready':
        this.sent = undefined;
        return this.load();
      case 'focus':
        return this.show(root, message.focus);
      case 'reveal':
        return this.source.reveal(root, message.location).catch((error: unknown) => {
          void vscode.window.showErrorMessage(`Could not open ${message.location.file}: ${reasonFor(error)}`);
        });
    }
  }

  private async load(): Promise<void> {
    if (!this.subject) return;
    const request = ++this.latestRequest;
    const message = await this.messageFor(this.subject);
    // Answers can overtake each other; only the newest request speaks for the panel.
    if (request !== this.latestRequest || !this.panel) return;
    const json = JSON.stringify(message);
    if (json === this.sent) return;
    this.sent = json;
    if (message.type === 'view') this.panel.title = titleOf(message.view);
    void this.panel.webview.postMessage(message);
  }

  private async messageFor({ root, focus }: Subject): Promise<HostMessage> {
    try {
      const view = await this.source.view(root, focus);
      return view ? { type: 'view', root, view } : { type: 'missing' };
    } catch (error) {
      return { type: 'failed', reason: reasonFor(error) };
    }
  }
}

function titleOf({ nodes, focus }: GraphView): string {
  const name = nodes.find((node) => node.id === focus.node)?.name;
  return name === undefined ? 'Lineage' : `Lineage: ${name}`;
}
