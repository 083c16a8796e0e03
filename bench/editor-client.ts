import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, on, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, type MessageConnection } from 'vscode-languageserver/node';
import { ANALYSIS_CHANGED, type Status } from '../src/protocol/messages';

/** Plays VS Code against the built server, over its standard input and output. */
export class EditorClient {
  /** The rules of the diagnostics last published, by URI. */
  readonly codes = new Map<string, string[]>();
  /** When each URI's diagnostics have arrived since this was last cleared. */
  readonly arrivals = new Map<string, number[]>();
  private readonly server: ChildProcess;
  private readonly connection: MessageConnection;
  private readonly events = new EventEmitter();
  private version = 0;

  /** @param nodeFlags For the server's process, such as `--cpu-prof`. */
  constructor(
    private readonly root: string,
    nodeFlags: readonly string[],
  ) {
    const probe = resolve('bench/editor-probe.mjs');
    this.server = spawn(
      process.execPath,
      ['--expose-gc', '--import', pathToFileURL(probe).href, ...nodeFlags, 'dist/server.js', '--stdio'],
      {
        stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
      },
    );
    this.connection = createMessageConnection(this.server.stdout as Readable, this.server.stdin as Writable);
    this.connection.onRequest(() => null);
    this.connection.onNotification(ANALYSIS_CHANGED, (status: Status) => void this.events.emit('status', status));
    this.connection.onNotification(
      'textDocument/publishDiagnostics',
      ({ uri, diagnostics }: { uri: string; diagnostics: { code: string }[] }) => {
        this.arrivals.set(uri, [...(this.arrivals.get(uri) ?? []), performance.now()]);
        this.codes.set(
          uri,
          diagnostics.map(({ code }) => code),
        );
      },
    );
    this.connection.listen();
  }

  async start(): Promise<void> {
    await this.connection.sendRequest('initialize', {
      processId: null,
      rootUri: pathToFileURL(this.root).href,
      capabilities: {
        textDocument: { hover: { contentFormat: ['markdown'] }, publishDiagnostics: { relatedInformation: true } },
      },
      initializationOptions: { editorCommands: true, trusted: true },
    });
    await this.connection.sendNotification('initialized', {});
  }

  uri(path: string): string {
    return pathToFileURL(join(this.root, path)).href;
  }

  async open(path: string): Promise<string> {
    const text = readFileSync(join(this.root, path), 'utf8');
    const textDocument = { uri: this.uri(path), languageId: 'sql', version: ++this.version, text };
    await this.connection.sendNotification('textDocument/didOpen', { textDocument });
    return text;
  }

  type(path: string, text: string): Promise<void> {
    const textDocument = { uri: this.uri(path), version: ++this.version };
    return this.connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
  }

  hover(path: string, text: string, offset: number): Promise<unknown> {
    const lines = text.slice(0, offset).split('\n');
    const position = { line: lines.length - 1, character: lines.at(-1)?.length };
    return this.connection.sendRequest('textDocument/hover', { textDocument: { uri: this.uri(path) }, position });
  }

  lenses(path: string): Promise<unknown> {
    return this.connection.sendRequest('textDocument/codeLens', { textDocument: { uri: this.uri(path) } });
  }

  /** Resolves at the next status of a complete index, which the server sends after the last diagnostic. */
  async published(): Promise<void> {
    for await (const [status] of on(this.events, 'status')) if (!(status as Status).indexing) return;
  }

  /** The heap in megabytes after a full collection, or the processor time of all threads so far in milliseconds. */
  async probe(question: 'heap' | 'cpu'): Promise<number> {
    this.server.send(question);
    const [answer] = (await once(this.server, 'message')) as [number];
    return answer;
  }

  async stop(): Promise<void> {
    await this.connection.sendRequest('shutdown');
    await Promise.all([once(this.server, 'exit'), this.connection.sendNotification('exit')]);
    this.connection.dispose();
  }
}
