import { execFileSync, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import {
  CancellationToken,
  createMessageConnection,
  FileChangeType,
  type ClientCapabilities,
  type CodeAction,
  type CodeLens,
  type Diagnostic,
  type Hover,
  type InitializeParams,
  type MarkupContent,
  type MessageConnection,
  type Position,
  type PublishDiagnosticsParams,
  type SymbolInformation,
  type TextEdit,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { ANALYSIS_CHANGED, type Status } from '../../src/protocol/messages';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

const FULL_CAPABILITIES: ClientCapabilities = {
  textDocument: {
    hover: { contentFormat: ['markdown', 'plaintext'] },
    publishDiagnostics: { relatedInformation: true },
    rename: { prepareSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
  },
  workspace: {
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create'], changeAnnotationSupport: {} },
    configuration: true,
    codeLens: { refreshSupport: true },
    didChangeWatchedFiles: { dynamicRegistration: true },
  },
  window: { workDoneProgress: true },
};

interface Options {
  /** Relative to the temporary folder. The default is that folder itself. */
  readonly folders?: readonly string[];
  /** `extension` is VS Code with ours; `capable` is another good editor; `minimal` declares nothing at all. */
  readonly client?: 'extension' | 'capable' | 'minimal';
  readonly waitForIndex?: boolean;
  /** Commits the files to a new repository first. */
  readonly git?: boolean;
  /** For the command line, which runs in the temporary folder. */
  readonly flags?: readonly string[];
  readonly trusted?: boolean;
  /** Runs before the server learns of the folder. */
  readonly before?: (editor: Editor) => void;
}

export function eventually<T>(read: () => T): ReturnType<typeof expect.poll<T>> {
  return expect.poll(read, { timeout: 30_000, interval: 25 });
}

/** Plays an editor against the built `lineage-lens lsp`, on a temporary folder that ends with the test. */
export class Editor {
  /** Every message that the server sent unasked, in order. */
  readonly received: { method: string; params: unknown }[] = [];
  /** The `lineageLens` section, by folder. */
  readonly settings = new Map<string, unknown>();
  // Characters that a URI, a Markdown link or a glob must escape.
  readonly directory = mkdtempSync(join(tmpdir(), 'lens é #(100%25) '));
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly connection: MessageConnection;
  private readonly buffers = new Map<string, string>();
  private version = 0;

  private constructor(flags: readonly string[]) {
    this.process = spawn(process.execPath, [CLI, 'lsp', '--stdio', ...flags], { cwd: this.directory });
    this.connection = createMessageConnection(this.process.stdout, this.process.stdin);
  }

  static async start(files: Record<string, string>, options: Options = {}): Promise<Editor> {
    const editor = new Editor(options.flags ?? []);
    onTestFinished(() => editor.stop());
    editor.write(files);
    if (options.git) {
      editor.git('init', '--initial-branch=main');
      editor.commit();
    }
    options.before?.(editor);
    await editor.initialize(options);
    if (options.waitForIndex ?? true)
      await editor.request('workspace/executeCommand', { command: 'lineageLens.reindex' });
    return editor;
  }

  /** A name with a scheme is taken as it is. */
  uri(path: string): string {
    return path.includes(':') ? path : URI.file(join(this.directory, path)).toString();
  }

  folder(path: string): { uri: string; name: string } {
    return { uri: this.uri(path), name: basename(path) || 'root' };
  }

  write(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.directory, path)), { recursive: true });
      writeFileSync(join(this.directory, path), text);
    }
  }

  remove(path: string): void {
    rmSync(join(this.directory, path), { recursive: true });
  }

  git(...args: string[]): void {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    execFileSync('git', [...identity, ...args], { cwd: this.directory, stdio: 'pipe' });
  }

  commit(): void {
    this.git('add', '--all');
    this.git('commit', '--message=Change');
  }

  text(path: string): string {
    return this.buffers.get(path) ?? readFileSync(join(this.directory, path), 'utf8');
  }

  request<Result>(method: string, params: object = {}, token = CancellationToken.None): Promise<Result> {
    return this.connection.sendRequest(method, params, token);
  }

  notify(method: string, params: object): Promise<void> {
    return this.connection.sendNotification(method, params);
  }

  watcherSaw(type: keyof typeof FileChangeType, ...paths: string[]): Promise<void> {
    const changes = paths.map((path) => ({ uri: this.uri(path), type: FileChangeType[type] }));
    return this.notify('workspace/didChangeWatchedFiles', { changes });
  }

  open(path: string, text: string = this.text(path)): Promise<void> {
    this.buffers.set(path, text);
    const textDocument = { uri: this.uri(path), languageId: 'sql', version: ++this.version, text };
    return this.notify('textDocument/didOpen', { textDocument });
  }

  type(path: string, text: string): Promise<void> {
    this.buffers.set(path, text);
    const textDocument = { uri: this.uri(path), version: ++this.version };
    return this.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
  }

  apply(path: string, edits: TextEdit[]): Promise<void> {
    return this.type(path, TextDocument.applyEdits(this.document(path), edits));
  }

  close(path: string): Promise<void> {
    this.buffers.delete(path);
    return this.notify('textDocument/didClose', { textDocument: { uri: this.uri(path) } });
  }

  /** The parameters of a request about the first place where `word` stands. */
  at(path: string, word: string): { textDocument: { uri: string }; position: Position } {
    const offset = this.text(path).indexOf(word);
    if (offset < 0) throw new Error(`${path} has no "${word}"`);
    return { textDocument: { uri: this.uri(path) }, position: this.document(path).positionAt(offset) };
  }

  async hover(path: string, word: string): Promise<MarkupContent | undefined> {
    const hover = await this.request<Hover | null>('textDocument/hover', this.at(path, word));
    return hover?.contents as MarkupContent | undefined;
  }

  lenses(path: string): Promise<CodeLens[]> {
    return this.request('textDocument/codeLens', { textDocument: { uri: this.uri(path) } });
  }

  actions(path: string, word: string): Promise<CodeAction[]> {
    const { textDocument, position } = this.at(path, word);
    const range = { start: position, end: position };
    return this.request('textDocument/codeAction', { textDocument, range, context: { diagnostics: [] } });
  }

  async symbolUris(query: string): Promise<string[]> {
    const symbols = await this.request<SymbolInformation[]>('workspace/symbol', { query });
    return symbols.filter(({ name }) => name.endsWith(query)).map(({ location }) => location.uri);
  }

  sent<Params>(method: string): Params[] {
    return this.received.filter((message) => message.method === method).map(({ params }) => params as Params);
  }

  publications(path: string): Diagnostic[][] {
    return this.sent<PublishDiagnosticsParams>('textDocument/publishDiagnostics')
      .filter(({ uri }) => uri === this.uri(path))
      .map(({ diagnostics }) => diagnostics);
  }

  diagnostics(path: string): Diagnostic[] {
    return this.publications(path).at(-1) ?? [];
  }

  codes(path: string): Diagnostic['code'][] {
    return this.diagnostics(path).map(({ code }) => code);
  }

  status(): Status | undefined {
    return this.sent<Status>(ANALYSIS_CHANGED).at(-1);
  }

  private document(path: string): TextDocument {
    return TextDocument.create(this.uri(path), 'sql', 0, this.text(path));
  }

  private async initialize({ folders = [''], client = 'extension', trusted = true }: Options): Promise<void> {
    this.connection.onNotification((method, params) => void this.received.push({ method, params }));
    this.connection.onUnhandledProgress(({ value }) => this.received.push({ method: '$/progress', params: value }));
    this.connection.onRequest((method, params) => {
      this.received.push({ method, params });
      if (method !== 'workspace/configuration') return null;
      const { items } = params as { items: { scopeUri: string }[] };
      return items.map(({ scopeUri }) => this.settings.get(scopeUri) ?? null);
    });
    this.connection.listen();
    const params: InitializeParams =
      client === 'minimal'
        ? { processId: null, rootUri: this.uri(''), capabilities: {} }
        : {
            processId: null,
            rootUri: null,
            workspaceFolders: folders.map((path) => this.folder(path)),
            capabilities: FULL_CAPABILITIES,
            initializationOptions: { editorCommands: client === 'extension', trusted },
          };
    await this.request('initialize', params);
    await this.notify('initialized', {});
  }

  private async stop(): Promise<void> {
    const exit = once(this.process, 'exit');
    try {
      await this.connection.sendRequest('shutdown');
      await this.connection.sendNotification('exit');
      expect((await exit)[0]).toBe(0);
      expect(this.sent('window/logMessage')).toEqual([]);
    } finally {
      this.process.kill();
      this.connection.dispose();
      rmSync(this.directory, { recursive: true, force: true });
    }
  }
}
