import * as vscode from 'vscode';
import type { GraphView } from '../../model/graph-view';
import type { Location } from '../../model/location';
import type { HostMessage, PanelMessage, PanelSubject, ViewOutcome, ViewRequest } from '../../protocol/panel';
import { reasonFor, showFailure } from '../failure';
import type { LineageClient } from '../lineage-client';
import { openLocation } from '../places';
import { CursorFollower } from './cursor-follower';
import { savePng } from './save-png';

/** The host's side of the conversation with one panel's page. It ends when the panel is closed. */
export class PageSession {
  private request: ViewRequest;
  private isReady = false;
  /** The page has not been told of the subject yet. */
  private isOpening = true;
  private opensInImpactMode = false;
  /** The last outcome sent to the page, as JSON. */
  private sent: string | undefined;
  private latestRequest = 0;
  private follower: CursorFollower | undefined;

  /** No view is asked for until `mayLoad` resolves. */
  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly server: LineageClient,
    { root, focus }: PanelSubject,
    private readonly mayLoad: Promise<void> = Promise.resolve(),
  ) {
    this.request = { root, focus, scope: {} };
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: PanelMessage) => this.receive(message).catch(showFailure)),
      panel.onDidChangeViewState(() => this.refresh()),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.follow(false);
      this.isReady = false;
      this.latestRequest++;
    });
  }

  async open({ root, focus }: PanelSubject, impact: boolean): Promise<void> {
    this.request = { root, focus, scope: impact ? { impact } : {} };
    this.isOpening = true;
    this.opensInImpactMode = impact;
    await this.load();
  }

  /** A hidden panel catches up when it is shown again. */
  async refresh(): Promise<void> {
    if (this.panel.visible) await this.load();
  }

  private async receive(message: PanelMessage): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.isReady = this.isOpening = true;
        this.follow(false);
        return this.load();
      case 'load':
        // The page has yet to hear of a newer subject, and will ask again when it does.
        if (this.isOpening) return;
        this.request = { root: message.root, focus: message.focus, scope: message.scope };
        this.sent = undefined;
        return this.load();
      case 'follow':
        this.follow(message.on);
        return;
      case 'search':
        this.post(await this.server.request('lineageLens/searchTables', { root: message.root, text: message.text }));
        return;
      case 'reveal':
        return this.reveal(message.root, message.location);
      case 'save png':
        return savePng(this.request.root, message.fileName, message.base64);
    }
  }

  private follow(on: boolean): void {
    this.follower?.dispose();
    this.follower = on
      ? new CursorFollower(this.server, ({ root, focus }) => {
          if (this.panel.visible && !this.isOpening) this.post({ type: 'cursor', root, focus });
        })
      : undefined;
  }

  private async reveal(root: string, location: Location): Promise<void> {
    this.follower?.ignoreJumpTo((location.cell ?? location).range.start);
    await openLocation(this.server, root, location).catch((error: unknown) =>
      showFailure(`Could not open ${location.file}: ${reasonFor(error)}`),
    );
  }

  private async load(): Promise<void> {
    if (!this.isReady) return;
    const turn = ++this.latestRequest;
    const { request } = this;
    await this.mayLoad;
    const outcome = await this.outcomeOf(request);
    // Answers can overtake each other; only the newest request speaks for the panel.
    if (turn !== this.latestRequest) return;
    const json = JSON.stringify(outcome);
    if (json === this.sent && !this.isOpening) return;
    this.post({ ...outcome, cause: this.isOpening ? 'open' : 'update', request });
    if (this.opensInImpactMode) this.post({ type: 'impact', on: true });
    this.sent = json;
    this.isOpening = this.opensInImpactMode = false;
    if (outcome.type === 'view') this.panel.title = titleOf(outcome.view);
  }

  private async outcomeOf(request: ViewRequest): Promise<ViewOutcome> {
    try {
      const view = await this.server.request('lineageLens/graphView', request);
      return view ? { type: 'view', view } : { type: 'missing' };
    } catch (error) {
      return { type: 'failed', reason: reasonFor(error) };
    }
  }

  private post(message: HostMessage): void {
    if (this.isReady) void this.panel.webview.postMessage(message);
  }
}

function titleOf({ nodes, focus }: GraphView): string {
  const name = nodes.find((node) => node.id === focus.node)?.name;
  return name === undefined ? 'Lineage' : `Lineage: ${name}`;
}
