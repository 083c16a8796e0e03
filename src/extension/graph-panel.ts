import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import type { PanelSubject, SavedPanel } from '../protocol/panel';
import { PageSession } from './graph/page-session';
import { GRAPH_VIEW_TYPE } from './graph/view-type';
import type { LineageClient } from './lineage-client';
import { panelHtml } from './panel-html';

interface Opening {
  readonly impact?: boolean;
  /** Where a new panel goes. One that is open stays where the user has put it. */
  readonly viewColumn?: vscode.ViewColumn;
}

/** The one graph panel of a window. It is created on first use, and comes back after the window is reloaded. */
export class GraphPanel implements vscode.Disposable {
  private session: PageSession | undefined;
  private readonly serializer: vscode.Disposable;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly server: LineageClient,
  ) {
    this.serializer = vscode.window.registerWebviewPanelSerializer(GRAPH_VIEW_TYPE, {
      deserializeWebviewPanel: (panel, saved: Partial<SavedPanel> | undefined) => {
        this.restore(panel, saved);
        return Promise.resolve();
      },
    });
  }

  async show(subject: PanelSubject, { impact = false, viewColumn = freeColumn() }: Opening = {}): Promise<void> {
    this.session?.panel.reveal(undefined, true);
    await (this.session ?? this.adopt(createPanel(viewColumn), subject)).open(subject, impact);
  }

  async refresh(): Promise<void> {
    await this.session?.refresh();
  }

  /** Leaves the panel open, or VS Code would have nothing to restore. */
  dispose(): void {
    this.serializer.dispose();
  }

  private restore(panel: vscode.WebviewPanel, { root, focus }: Partial<SavedPanel> = {}): void {
    // VS Code restores a panel only when its tab is first shown, and by then the user may have opened another.
    if (this.session || root === undefined || !focus) panel.dispose();
    // With half an index the page would drop the pins on tables that are yet to be read.
    else this.adopt(panel, { root, focus }, this.server.firstIndex);
  }

  private adopt(panel: vscode.WebviewPanel, subject: PanelSubject, mayLoad?: Promise<void>): PageSession {
    const session = (this.session = new PageSession(panel, this.server, subject, mayLoad));
    panel.onDidDispose(() => (this.session = undefined));
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'icon.png');

    const { webview } = panel;
    const dist = vscode.Uri.joinPath(this.extensionUri, 'dist');
    // Set for a restored panel too: an update of the extension moves its folder.
    webview.options = { enableScripts: true, localResourceRoots: [dist] };
    webview.html = panelHtml({
      scriptUri: webview.asWebviewUri(vscode.Uri.joinPath(dist, 'webview.js')).toString(),
      styleUri: webview.asWebviewUri(vscode.Uri.joinPath(dist, 'webview.css')).toString(),
      cspSource: webview.cspSource,
      nonce: randomBytes(16).toString('hex'),
    });
    return session;
  }
}

function createPanel(viewColumn: vscode.ViewColumn): vscode.WebviewPanel {
  const placing = { viewColumn, preserveFocus: true };
  return vscode.window.createWebviewPanel(GRAPH_VIEW_TYPE, 'Lineage', placing, { retainContextWhenHidden: true });
}

/** Only code is worth keeping in sight. Beside a report or an empty group, the graph would have too little room. */
function freeColumn(): vscode.ViewColumn {
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  const takesOver = !activeTab || activeTab.input instanceof vscode.TabInputWebview;
  return takesOver ? vscode.ViewColumn.Active : vscode.ViewColumn.Beside;
}
