import type { WorkspaceFolder } from 'vscode-languageserver';
import { UserError } from '../model/user-error';
import { type GapReport, isAnalysable } from '../service';
import { FolderProject } from './folder-project';
import type { IndexMonitor } from './index-monitor';
import { LoneProject } from './lone-project';
import { isJupyter } from './notebooks/nbformat';
import type { Project, Settings } from './project';
import type { Session } from './session';
import { canonicalUri, parseUri } from './uris';

/** `files`: the services know which files are stale. `everything`: a file's owner or its settings may differ too. */
export type Change = 'files' | 'everything';

export interface ProjectFile {
  readonly project: Project;
  readonly path: string;
  /** Set if the document is one cell of that file. */
  readonly cell?: number;
}

/**
 * Decides which project answers for each document. A folder analyses everything below it, as the command
 * line does there; where folders nest, the innermost one that takes a file in answers for it.
 */
export class Projects {
  /** Innermost first. */
  private folderProjects: FolderProject[] = [];
  private readonly loneProjects = new Map<string, LoneProject>();
  private readonly openTexts = new Map<string, string>();
  private readonly changeListeners: ((change: Change) => void)[] = [];
  private readonly waiting: (() => void)[] = [];
  private readonly addListeners: ((project: Project) => void)[] = [];

  constructor(
    private readonly monitor: IndexMonitor,
    private readonly session: Session,
  ) {}

  get folders(): readonly FolderProject[] {
    return this.folderProjects;
  }

  all(): Project[] {
    return [...this.folderProjects, ...this.loneProjects.values()];
  }

  /** The projects that count in lists and totals over the whole workspace. */
  reporting(): Project[] {
    return this.all().filter((project) => project.reports);
  }

  withRoot(root: string): Project | undefined {
    const wanted = canonicalUri(root);
    return this.all().find((project) => project.root === wanted);
  }

  /** For answers that would mislead if a file were missing. Throws a UserError. */
  indexed(root: string): Project {
    const project = this.withRoot(root);
    if (!project) throw new UserError('That folder or file is no longer open.');
    if (project.indexing)
      throw new UserError('The workspace is still being indexed. Try again when that has finished.');
    return project;
  }

  fileAt(uri: string): ProjectFile | undefined {
    const lone = this.loneProjects.get(canonicalUri(uri));
    return lone ? { project: lone, path: lone.path } : this.folderFileAt(uri);
  }

  /** For a request, which may name a cell. The JSON of a notebook that is open gets no answers, since its cells count. */
  documentAt(uri: string): ProjectFile | undefined {
    const cell = this.session.cells.cellAt(uri);
    if (!cell) return this.isOpenNotebook(uri) ? undefined : this.fileAt(uri);
    const file = this.fileAt(cell.notebook);
    return file && { ...file, cell: cell.index };
  }

  isOpenNotebook(uri: string): boolean {
    return this.session.cells.isOpen(canonicalUri(uri));
  }

  /** With no cells, the notebook is closed. */
  setCells(notebookUri: string, cells: readonly string[] | undefined): void {
    this.session.cells.setCells(canonicalUri(notebookUri), cells);
    this.announce('everything');
  }

  setOpenAsText(uri: string, isOpen: boolean): void {
    if (!isJupyter(parseUri(uri).path)) return;
    this.session.cells.setOpenAsJson(canonicalUri(uri), isOpen);
    this.announce('everything');
  }

  /** Lists over all projects keep only what passes this, so that nothing in a nested folder shows twice. */
  answersFor(project: Project, path: string): boolean {
    return !this.hasNested(project) || this.fileAt(project.uriOf(path))?.project === project;
  }

  gapsOf(project: Project): GapReport[] {
    return project.service.gaps().filter(({ location }) => this.answersFor(project, location.file));
  }

  /** Only a folder has a configuration. */
  isFolder(project: Project): boolean {
    return this.folderProjects.some((folder) => folder === project);
  }

  /** Whether a folder holds the file, and no other could. */
  isSoleOwner(project: Project, path: string): boolean {
    return this.isFolder(project) && !this.hasNested(project) && project.service.holds(path);
  }

  hasNested(project: Project): boolean {
    return this.folderProjects.some((inner) => inner !== project && inner.root.startsWith(project.root));
  }

  onChange(listener: (change: Change) => void): void {
    this.changeListeners.push(listener);
  }

  nextChange(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  openUris(): Iterable<string> {
    return this.openTexts.keys();
  }

  onAdd(listener: (project: Project) => void): void {
    this.addListeners.push(listener);
  }

  changeFolders(added: readonly WorkspaceFolder[], removed: readonly WorkspaceFolder[]): void {
    const goneRoots = new Set([...removed, ...added].map(({ uri }) => canonicalUri(uri)));
    for (const folder of this.folderProjects) if (goneRoots.has(folder.root)) folder.dispose();
    const kept = this.folderProjects.filter((folder) => !goneRoots.has(folder.root));
    const fresh = added.filter(({ uri }) => parseUri(uri).scheme === 'file').map((folder) => this.openFolder(folder));
    this.folderProjects = [...kept, ...fresh].sort((a, b) => b.root.length - a.root.length);
    this.reassignDocuments();
  }

  setDocument(documentUri: string, text: string): void {
    const uri = canonicalUri(documentUri);
    this.openTexts.set(uri, text);
    for (const { project, path } of this.foldersAround(uri)) project.setBuffer(path, text);
    this.assignDocument(uri, text);
    this.announce('files');
  }

  closeDocument(documentUri: string): void {
    const uri = canonicalUri(documentUri);
    this.openTexts.delete(uri);
    for (const { project, path } of this.foldersAround(uri)) project.closeBuffer(path);
    this.announce(this.loneProjects.delete(uri) ? 'everything' : 'files');
  }

  changedOnDisk(uris: readonly string[]): void {
    for (const folder of this.folderProjects) {
      void folder.changedOnDisk(uris.flatMap((uri) => folder.pathOf(uri) ?? []));
    }
  }

  applySettings(project: Project, settings: Settings): void {
    project.applySettings(settings);
    this.announce('everything');
  }

  async reindex(): Promise<void> {
    for (const folder of this.folderProjects) folder.resetBaselines();
    await Promise.all(this.folderProjects.map((folder) => folder.reindex()));
  }

  private openFolder({ uri, name }: WorkspaceFolder): FolderProject {
    const folder = new FolderProject(canonicalUri(uri), name, this.session, this.monitor, {
      filesChanged: () => this.announce('files'),
      setupChanged: () => this.reassignDocuments(),
    });
    for (const [documentUri, text] of this.openTexts) {
      const path = folder.pathOf(documentUri);
      if (path !== undefined) folder.setBuffer(path, text);
    }
    for (const listener of this.addListeners) listener(folder);
    void folder.reindex();
    return folder;
  }

  private foldersAround(uri: string): { project: FolderProject; path: string }[] {
    return this.folderProjects.flatMap((project) => {
      const path = project.pathOf(uri);
      return path === undefined ? [] : [{ project, path }];
    });
  }

  private folderFileAt(uri: string): ProjectFile | undefined {
    return this.foldersAround(uri).find(({ project, path }) => project.accepts(path));
  }

  private reassignDocuments(): void {
    for (const [uri, text] of this.openTexts) this.assignDocument(uri, text);
    this.announce('everything');
  }

  private assignDocument(uri: string, text: string): void {
    if (this.folderFileAt(uri) || !canStandAlone(parseUri(uri).path)) {
      this.loneProjects.delete(uri);
      return;
    }
    const reports = this.deservesReports(uri);
    let lone = this.loneProjects.get(uri);
    if (lone?.reports !== reports) {
      lone = new LoneProject(uri, reports, this.session);
      this.loneProjects.set(uri, lone);
      for (const listener of this.addListeners) listener(lone);
    }
    lone.setText(text);
  }

  /** An old revision in a diff cannot be mended, and a file that the user excluded should not be warned about. */
  private deservesReports(uri: string): boolean {
    const isEditable = ['file', 'untitled'].includes(parseUri(uri).scheme);
    return isEditable && !this.foldersAround(uri).some(({ path }) => isAnalysable(path));
  }

  private announce(change: Change): void {
    for (const listener of this.changeListeners) listener(change);
    for (const resolve of this.waiting.splice(0)) resolve();
  }
}

/** Python and YAML have tools of their own, and say little about lineage without the files around them. */
function canStandAlone(path: string): boolean {
  return !isAnalysable(path) || /\.(?:sql|ipynb|lvdash\.json)$/i.test(path);
}
