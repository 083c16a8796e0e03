import * as vscode from 'vscode';
import type { Position } from '../../model/location';
import type { GraphTarget } from '../../protocol/commands';
import { cursor } from '../cursor';
import type { LineageClient } from '../lineage-client';

/** Longer than a held arrow key's repeat, so that only where the cursor comes to rest counts. */
const DEBOUNCE_MS = 250;

/** Tells what the user has moved the cursor to. Typing is no move, and neither is a jump that the graph asked for. */
export class CursorFollower implements vscode.Disposable {
  private readonly listeners: vscode.Disposable;
  private readonly versions = new WeakMap<vscode.TextDocument, number>();
  private timer: NodeJS.Timeout | undefined;
  private latestMove = 0;
  /** The last target told, as JSON. */
  private told: string | undefined;
  private ownJump: Position | undefined;

  constructor(
    private readonly server: LineageClient,
    private readonly tell: (target: GraphTarget) => void,
  ) {
    for (const document of vscode.workspace.textDocuments) this.versions.set(document, document.version);
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeTextEditorSelection((event) => this.selectionChanged(event)),
      vscode.window.onDidChangeActiveTextEditor(() => this.moved()),
    );
  }

  ignoreJumpTo(position: Position): void {
    this.ownJump = position;
  }

  dispose(): void {
    this.cancel();
    this.listeners.dispose();
  }

  private selectionChanged({ textEditor, kind }: vscode.TextEditorSelectionChangeEvent): void {
    if (textEditor !== vscode.window.activeTextEditor) return;
    const { document } = textEditor;
    const wasEdited = (this.versions.get(document) ?? document.version) !== document.version;
    this.versions.set(document, document.version);
    if (kind === vscode.TextEditorSelectionChangeKind.Mouse) {
      // A click is always meant: it brings the graph back from wherever the user has taken it since.
      this.told = this.ownJump = undefined;
      this.moved();
    } else if (!wasEdited) {
      this.moved();
    }
  }

  private moved(): void {
    this.cancel();
    this.timer = setTimeout(() => void this.settle(), DEBOUNCE_MS);
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.latestMove++;
  }

  private async settle(): Promise<void> {
    const at = cursor();
    if (!at) return;
    if (at.position.line === this.ownJump?.line && at.position.character === this.ownJump.character) return;
    this.ownJump = undefined;
    const move = this.latestMove;
    // The status bar says so if the server has stopped; a message for each move would only be noise.
    const target = await this.server.request('lineageLens/focusAt', at).catch(() => null);
    if (!target || move !== this.latestMove || JSON.stringify(target) === this.told) return;
    this.told = JSON.stringify(target);
    this.tell(target);
  }
}
