import * as vscode from 'vscode';
import { LanguageClient, State, TransportKind, type Disposable } from 'vscode-languageclient/node';
import { LINK_COMMANDS } from '../protocol/commands';
import {
  ANALYSIS_CHANGED,
  TRUST_GRANTED,
  type InitializationOptions,
  type Requests,
  type Status,
} from '../protocol/messages';
import { DOCUMENTS } from './documents';
import { renameMiddleware } from './rename';

/** The language server's process, and typed access to its own messages. */
export class LineageClient {
  private readonly client: LanguageClient;
  private readonly analysisChanged = new vscode.EventEmitter<Status>();
  readonly onAnalysisChanged = this.analysisChanged.event;
  /** Resolves when every file has been read for the first time, or when the server stops before that. */
  readonly firstIndex: Promise<void>;

  constructor(serverModule: string) {
    // A function, so that a server that is restarted learns of trust granted since.
    const initializationOptions = (): InitializationOptions => ({
      editorCommands: true,
      trusted: vscode.workspace.isTrusted,
    });
    this.client = new LanguageClient(
      'lineageLens',
      'Lineage Lens',
      { module: serverModule, transport: TransportKind.stdio },
      {
        documentSelector: DOCUMENTS,
        initializationOptions,
        markdown: { isTrusted: { enabledCommands: LINK_COMMANDS } },
        middleware: renameMiddleware(() => this.client),
      },
    );
    this.client.onNotification(ANALYSIS_CHANGED, (status: Status) => this.analysisChanged.fire(status));
    this.firstIndex = new Promise((resolve) => {
      this.onAnalysisChanged(({ indexing }) => {
        if (!indexing) resolve();
      });
      this.onStopped(resolve);
    });
  }

  start(): Promise<void> {
    return this.client.start();
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop();
  }

  request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    return this.client.sendRequest(method, params);
  }

  grantTrust(): Promise<void> {
    return this.client.sendNotification(TRUST_GRANTED);
  }

  onStopped(listener: () => void): Disposable {
    return this.client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped || newState === State.StartFailed) listener();
    });
  }
}
