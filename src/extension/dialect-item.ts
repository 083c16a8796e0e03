import * as vscode from 'vscode';
import { DIALECT_TITLES, isTableLevel } from '../model/dialect-name';
import type { FileDialect } from '../protocol/messages';
import type { LineageClient } from './lineage-client';
import { SET_DIALECT_COMMAND } from './set-dialect';

/** Tells which dialect the active file is read in, and why. A click sets it. */
export class DialectItem implements vscode.Disposable {
  /** Just left of the language mode. */
  private readonly item = vscode.window.createStatusBarItem('dialect', vscode.StatusBarAlignment.Right, 100.15);
  private readonly subscriptions: readonly { dispose(): unknown }[];
  private latestRequest = 0;

  constructor(private readonly server: LineageClient) {
    this.item.name = 'Lineage Lens Dialect';
    this.subscriptions = [
      this.item,
      vscode.window.onDidChangeActiveTextEditor(() => this.refresh()),
      server.onAnalysisChanged(() => this.refresh()),
      server.onStopped(() => this.item.hide()),
    ];
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async refresh(): Promise<void> {
    const request = ++this.latestRequest;
    const uri = vscode.window.activeTextEditor?.document.uri.toString();
    // The other status item tells of a server that has stopped.
    const file =
      uri === undefined ? null : await this.server.request('lineageLens/dialectOf', { uri }).catch(() => null);
    if (request !== this.latestRequest) return;
    if (file) this.show(file);
    else this.item.hide();
  }

  private show({ name, reason, configUri }: FileDialect): void {
    const title = DIALECT_TITLES[name];
    const sentences = [
      `Lineage Lens reads this file as ${title}, because ${reason}.`,
      isTableLevel(name) && 'Only its tables are followed, and not its columns.',
      configUri !== undefined && 'Click to set the dialect.',
    ];
    this.item.text = `$(database) ${title}${isTableLevel(name) ? ' (tables only)' : ''}`;
    this.item.tooltip = sentences.filter(Boolean).join('\n');
    this.item.command = configUri === undefined ? undefined : SET_DIALECT_COMMAND;
    this.item.show();
  }
}
