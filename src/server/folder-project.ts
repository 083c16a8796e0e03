import { URI } from 'vscode-uri';
import { neededText, readContent } from '../host';
import type { FileContent } from '../model/file-content';
import { isDbtArtifact, isSupport, type LineageService } from '../service';
import { Baselines } from './baselines';
import { affectedFiles, changesSetup, entryKind } from './disk-changes';
import { defaultSetup, loadSetup, type FolderSetup } from './folder-setup';
import type { IndexMonitor } from './index-monitor';
import { haveSameCells, isJupyter } from './notebooks/nbformat';
import { DEFAULT_SETTINGS, type Project, type Settings } from './project';
import { ReadQueue, type Progress } from './read-queue';
import type { Session } from './session';
import { FolderUris } from './uris';

export interface FolderListener {
  filesChanged(): void;
  /** The folder has a new service, and may take in other files than before. */
  setupChanged(): void;
}

interface OpenBuffer {
  readonly text: string;
  /** The file as last seen on disk. */
  onDisk: FileContent | undefined;
  /** Its tab outlived its file, as after a switch of branch. It counts again once it is edited or the file returns. */
  deleted: boolean;
}

/** Keeps one workspace folder's service in step with the disk and with the editor's buffers, which win. */
export class FolderProject implements Project {
  readonly reports = true;
  settings = DEFAULT_SETTINGS;

  private readonly directory: string;
  private readonly uris: FolderUris;
  private readonly buffers = new Map<string, OpenBuffer>();
  private readonly queue = new ReadQueue(
    (path) => this.read(path),
    () => this.setup.service.advance(),
  );
  private readonly baselines: Baselines;
  private setup: FolderSetup;
  /** The latest load of the configuration, while it lasts. An earlier one that ends later is dropped. */
  private loading: Promise<FolderSetup> | undefined;

  constructor(
    readonly root: string,
    readonly name: string,
    private readonly session: Session,
    private readonly monitor: IndexMonitor,
    private readonly listener: FolderListener,
  ) {
    this.directory = URI.parse(root).fsPath;
    this.uris = new FolderUris(root);
    this.setup = defaultSetup(this.directory, session.overrides);
    this.baselines = new Baselines(this.directory, {
      service: () => this.setup.service,
      // What dbt generated belongs to no revision, so it is the same in both.
      accepts: (path) => !isDbtArtifact(path) && this.setup.filter.accepts(path),
      mayRunGit: () => session.trusted,
      reread: (paths) => this.readFiles(paths.filter((path) => this.accepts(path))),
      settled: () => listener.filesChanged(),
      failed: (error) => monitor.failed(`compare ${name} with HEAD`, error),
    });
  }

  get service(): LineageService {
    return this.setup.preview ?? this.setup.service;
  }

  get configProblem(): string | undefined {
    return this.setup.problem;
  }

  get indexing(): boolean {
    return this.loading !== undefined || this.setup.preview !== undefined || this.queue.busy;
  }

  get caveat(): string | undefined {
    return this.indexing ? 'The workspace is still being indexed, so this may be incomplete.' : undefined;
  }

  isSettled(): boolean {
    return !this.indexing && this.baselines.isSettled();
  }

  catchUp(): Promise<void> {
    return this.baselines.catchUp();
  }

  pathOf(uri: string): string | undefined {
    return this.uris.pathOf(uri);
  }

  uriOf(path: string): string {
    return this.uris.uriOf(path);
  }

  cellUri(path: string, index: number): string | undefined {
    return this.session.cells.uriOf(this.uriOf(path), index);
  }

  accepts(path: string): boolean {
    return standsForFolder(path) || this.setup.filter.accepts(path);
  }

  applySettings(settings: Settings): void {
    this.settings = settings;
    this.setup.service.setRuleSettings(settings.rules);
  }

  setBuffer(path: string, wholeText: string): void {
    const text = neededText(path, wholeText);
    const known = this.buffers.get(path);
    const onDisk = known ? known.onDisk : this.contentOnDisk(path);
    this.buffers.set(path, { text, onDisk, deleted: false });
    if (!known) this.baselines.opened(path, onDisk);
    this.baselines.setSuspended(path, false);
    if (this.accepts(path)) this.store(path, text);
  }

  closeBuffer(path: string): void {
    this.buffers.delete(path);
    this.setup.preview?.removeFile(path);
    this.baselines.setSuspended(path, false);
    if (this.accepts(path)) this.read(path);
  }

  /** Where git has no say, later edits are compared with the files as they are now saved. */
  resetBaselines(): void {
    this.baselines.forgetOpened();
    for (const path of this.buffers.keys()) this.baselines.opened(path, this.contentOnDisk(path));
  }

  reindex(): Promise<void> {
    return this.withProgress(async (progress) => {
      progress.report(0, 0);
      if (!(await this.replaceSetup())) return;
      await Promise.all([this.readAll(progress), this.baselines.restart()]);
    });
  }

  changedOnDisk(paths: string[]): Promise<void> {
    if (paths.some(changesSetup)) return this.reindex();
    const files = affectedFiles(this.directory, this.setup, paths);
    if (files.length > 0) this.baselines.track(files);
    return this.readFiles(files);
  }

  dispose(): void {
    this.loading = undefined;
    this.queue.clear();
    this.baselines.dispose();
  }

  private async readAll(progress: Progress): Promise<void> {
    const { setup } = this;
    try {
      await this.queue.add(setup.filter.list(), progress.report);
    } finally {
      setup.preview = undefined;
      this.listener.filesChanged();
    }
  }

  private async readFiles(files: string[]): Promise<void> {
    if (files.length > 0) await this.withProgress((progress) => this.queue.add(files, progress.report));
  }

  private async withProgress(work: (progress: Progress) => Promise<void>): Promise<void> {
    const progress = this.monitor.progress(this.name);
    try {
      await work(progress);
    } catch (error) {
      this.monitor.failed(`index ${this.name}`, error);
    } finally {
      progress.end();
      this.listener.filesChanged();
    }
  }

  private async replaceSetup(): Promise<boolean> {
    const loading = (this.loading = loadSetup(this.directory, this.session.overrides));
    try {
      const setup = await loading;
      if (this.loading !== loading) return false;
      this.setup = setup;
    } catch (error) {
      this.setup.preview = undefined;
      throw error;
    } finally {
      if (this.loading === loading) this.loading = undefined;
    }
    this.queue.clear();
    this.applySettings(this.settings);
    // Open files go first, so that they get answers while the rest is read.
    for (const [path, { text, deleted }] of this.buffers) {
      if (!deleted && this.accepts(path)) this.store(path, text);
    }
    this.listener.setupChanged();
    return true;
  }

  private read(path: string): void {
    const buffer = this.buffers.get(path);
    const onDisk = this.contentOnDisk(path);
    if (buffer) this.compareWithDisk(path, buffer, onDisk);
    if (onDisk === undefined) for (const service of this.servicesOf(path)) service.removeFile(path);
    else this.store(path, buffer?.text ?? onDisk);
  }

  /** A saved buffer whose file changed under it, as in a switch of branch, is about to be reloaded. It is no edit. */
  private compareWithDisk(path: string, buffer: OpenBuffer, onDisk: FileContent | undefined): void {
    if (onDisk === undefined || shows(path, buffer.text, onDisk)) this.baselines.setSuspended(path, false);
    else if (shows(path, buffer.text, buffer.onDisk)) this.baselines.setSuspended(path, true);
    buffer.onDisk = onDisk ?? buffer.onDisk;
    buffer.deleted = onDisk === undefined;
  }

  private contentOnDisk(path: string): FileContent | undefined {
    const exists = entryKind(this.directory, path) === (standsForFolder(path) ? 'folder' : 'file');
    return exists ? readContent(this.directory, path) : undefined;
  }

  /** An open file cannot be read rightly without its project's settings, so the preview takes those too. */
  private servicesOf(path: string): LineageService[] {
    const { service, preview } = this.setup;
    return preview && (this.buffers.has(path) || isSupport(path)) ? [service, preview] : [service];
  }

  /** A fault in reading one file must not cost the user the rest. */
  private store(path: string, content: FileContent): void {
    for (const service of this.servicesOf(path)) {
      try {
        service.setFile(path, content);
      } catch (error) {
        this.monitor.failed(`analyse ${path}`, error);
        service.setFile(path, { kind: 'unreadable', message: 'Lineage Lens failed on this file. See its log.' });
      }
    }
  }
}

/** An open notebook's JSON is built from its cells, so it never equals the file's. */
function shows(path: string, text: string, onDisk: FileContent | undefined): boolean {
  return text === onDisk || (isJupyter(path) && typeof onDisk === 'string' && haveSameCells(text, onDisk));
}

/** The host lists a folder that it could not read among the files, so that it becomes a gap. */
function standsForFolder(path: string): boolean {
  return path.endsWith('/');
}
