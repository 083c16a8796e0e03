import type { Config } from '../model/config';
import type { ForeignParser } from '../model/dialect-name';
import type { FileContent } from '../model/file-content';
import type { Steps } from '../model/steps';
import { dbtFacet, dbtProjectOf } from '../source/dbt';
import { isSupport } from '../source/file-kinds';
import { isPlainSql, runTargetsIn } from '../source/read-source';
import { type Dialect, dialectNamed } from '../syntax/dialects';
import { type AnalysedFile, analyseFile, type Analyser } from './analysed-file';
import { DialectSettings } from './dialect-settings';
import { FolderDialects } from './folder-dialects';
import { type Hint, holdsUnder } from './parse-file';
import { type FileContext, Project } from './project';
import { RunGraph } from './run-graph';

export interface FileChange {
  readonly path: string;
  readonly before: AnalysedFile | undefined;
  readonly after: AnalysedFile | undefined;
}

/** Keeps each file's analysis in step with its text, its project's settings, its folder's dialect and the notebooks that it runs. */
export class Files implements Analyser {
  readonly dialect: Dialect;
  private folders = new FolderDialects([]);
  private contents = new Map<string, FileContent>();
  private analysed = new Map<string, AnalysedFile>();
  private project: Project;
  private isProjectStale = false;
  /** The targets of every file that has a `%run`. */
  private runs = new Map<string, readonly string[]>();
  private runGraph = new RunGraph([], this.runs);
  private isRunGraphStale = false;
  private isChanged = false;
  private areFoldersStale = false;
  private readonly unchecked = new Set<string>();
  /** Analyses made ahead of time or by another revision, to be used if they still hold. */
  private readonly offers = new Map<string, AnalysedFile>();
  private readonly changes = new Map<string, FileChange>();

  constructor(
    readonly config: Config,
    readonly foreignParser: ForeignParser | undefined,
    readonly settings = new DialectSettings(config),
  ) {
    this.dialect = dialectNamed(settings.default?.name ?? 'databricks');
    this.project = new Project(this.contents, config);
  }

  /** Call it after `refresh`. */
  copy(): Files {
    const copy = new Files(this.config, this.foreignParser, this.settings);
    copy.folders = this.folders;
    copy.contents = new Map(this.contents);
    copy.analysed = new Map(this.analysed);
    copy.runs = new Map(this.runs);
    copy.project = this.project;
    copy.runGraph = this.runGraph;
    return copy;
  }

  /** As of the last `refresh`. */
  get all(): ReadonlyMap<string, AnalysedFile> {
    return this.analysed;
  }

  get isFresh(): boolean {
    return !this.isChanged;
  }

  set(path: string, content: FileContent | undefined, offer?: AnalysedFile): void {
    const old = this.contents.get(path);
    if (old === content && (!offer || offer === this.analysed.get(path))) return;
    if (content === undefined) this.contents.delete(path);
    else this.contents.set(path, content);
    this.unchecked.add(path);
    this.isChanged = true;
    this.isProjectStale ||= old !== content && this.bearsOnProject(path, old, content);

    const targets = typeof content === 'string' ? runTargetsIn(path, content) : [];
    const comesOrGoes = old === undefined || content === undefined;
    this.isRunGraphStale ||= comesOrGoes || targets.join('\n') !== (this.runs.get(path) ?? []).join('\n');
    if (targets.length > 0) this.runs.set(path, targets);
    else this.runs.delete(path);
    // Most files depend on no other, and parsing those at once lets a caller spread the work of a first index.
    const isAlone = !offer && typeof content === 'string' && isPlainSql(path, content);
    const ready = isAlone ? analyseFile(path, content, this.contextOf(path), this) : offer;
    if (ready) this.offers.set(path, ready);
  }

  private bearsOnProject(path: string, old: FileContent | undefined, content: FileContent | undefined): boolean {
    if (isSupport(path)) return true;
    if (!dbtProjectOf(this.project.dbtProjects, path)) return false;
    return typeof old !== 'string' || typeof content !== 'string' || dbtFacet(path, old) !== dbtFacet(path, content);
  }

  /** Analyses whatever is out of date, and returns what was replaced. A file may be set between two steps. */
  *refresh(): Steps<FileChange[]> {
    while (this.isChanged) {
      this.isChanged = false;
      this.followProject();
      yield* this.ensureAll();
      yield* this.followFolders();
    }
    this.offers.clear();
    const changes = [...this.changes.values()].filter(({ before, after }) => before !== after);
    this.changes.clear();
    return changes;
  }

  private followProject(): void {
    if (this.isProjectStale) this.project = new Project(this.contents, this.config);
    for (const path of (this.isProjectStale ? this.contents : this.runs).keys()) this.unchecked.add(path);
    if (this.isRunGraphStale) {
      const old = this.runGraph;
      this.runGraph = new RunGraph(this.contents.keys(), this.runs);
      for (const path of [...old.called(), ...this.runGraph.called()]) this.unchecked.add(path);
    }
    this.isProjectStale = this.isRunGraphStale = false;
  }

  private *ensureAll(): Steps {
    for (const path of this.unchecked) {
      // What is left must wait for the settings and the runs that the change may have brought.
      if (this.isChanged) return;
      this.ensure(path);
      yield;
    }
  }

  /** A file's own signs depend on no other file, so one more pass settles those that follow their folder. */
  private *followFolders(): Steps {
    if (this.isChanged) return;
    this.areFoldersStale ||= [...this.changes.values()].some(({ before, after }) =>
      this.folders.isOutdatedBy(before, after),
    );
    if (!this.areFoldersStale) return;
    this.folders = new FolderDialects([...this.analysed.values()]);
    for (const path of this.analysed.keys()) this.unchecked.add(path);
    yield* this.ensureAll();
    this.areFoldersStale = this.isChanged;
  }

  hintFor(path: string): Hint | undefined {
    return this.folders.hintFor(path);
  }

  private ensure(path: string): AnalysedFile | undefined {
    const before = this.analysed.get(path);
    if (!this.unchecked.delete(path)) return before;
    const content = this.contents.get(path);
    const after = content === undefined ? undefined : this.analyse(path, content, [this.offers.get(path), before]);
    if (after) this.analysed.set(path, after);
    else this.analysed.delete(path);
    const pending = this.changes.get(path);
    if (after !== before) this.changes.set(path, { path, before: pending ? pending.before : before, after });
    return after;
  }

  private contextOf(path: string): FileContext {
    return this.project.contextOf(path, this.runGraph.callersOf(path));
  }

  private analyse(path: string, content: FileContent, candidates: readonly (AnalysedFile | undefined)[]): AnalysedFile {
    const context = this.contextOf(path);
    const alike = candidates.filter(
      (file): file is AnalysedFile =>
        file?.content === content &&
        file.context.key === context.key &&
        file.context.dbt === context.dbt &&
        [...file.included].every(([target, included]) => this.include(path, target) === included),
    );
    const hint = this.hintFor(path);
    const holding = alike.find(({ reading }) => holdsUnder(reading, hint));
    return holding ?? analyseFile(path, content, context, this, alike[0]?.reading);
  }

  include(from: string, target: string): AnalysedFile | undefined {
    const path = this.runGraph.follow(from, target);
    return path === undefined ? undefined : this.ensure(path);
  }
}
