import type { Config } from '../model/config';
import type { FileContent } from '../model/file-content';
import { dbtFacet, dbtProjectOf } from '../source/dbt';
import { isSupport } from '../source/file-kinds';
import { isPlainSql, runTargetsIn } from '../source/read-source';
import type { Dialect } from '../syntax/dialects';
import { type AnalysedFile, analyseFile, type Analyser } from './analysed-file';
import { type FileContext, Project } from './project';
import { RunGraph } from './run-graph';

export interface FileChange {
  readonly path: string;
  readonly before: AnalysedFile | undefined;
  readonly after: AnalysedFile | undefined;
}

/** Keeps each file's analysis in step with its text, its project's settings and the notebooks that it runs. */
export class Files implements Analyser {
  private contents = new Map<string, FileContent>();
  private analysed = new Map<string, AnalysedFile>();
  private project: Project;
  private isProjectStale = false;
  /** The targets of every file that has a `%run`. */
  private runs = new Map<string, readonly string[]>();
  private runGraph = new RunGraph([], this.runs);
  private isRunGraphStale = false;
  private readonly unchecked = new Set<string>();
  /** Analyses made ahead of time or by another revision, to be used if they still hold. */
  private readonly offers = new Map<string, AnalysedFile>();
  private changes: FileChange[] = [];

  constructor(
    readonly config: Config,
    readonly dialect: Dialect,
  ) {
    this.project = new Project(this.contents, config);
  }

  /** Call it after `refresh`. */
  copy(): Files {
    const copy = new Files(this.config, this.dialect);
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
    return this.unchecked.size === 0;
  }

  set(path: string, content: FileContent | undefined, offer?: AnalysedFile): void {
    const old = this.contents.get(path);
    if (old === content && (!offer || offer === this.analysed.get(path))) return;
    if (content === undefined) this.contents.delete(path);
    else this.contents.set(path, content);
    this.unchecked.add(path);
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

  /** Analyses whatever is out of date, and returns what was replaced. */
  refresh(): FileChange[] {
    if (this.isProjectStale) this.project = new Project(this.contents, this.config);
    for (const path of (this.isProjectStale ? this.contents : this.runs).keys()) this.unchecked.add(path);
    if (this.isRunGraphStale) {
      const old = this.runGraph;
      this.runGraph = new RunGraph(this.contents.keys(), this.runs);
      for (const path of [...old.called(), ...this.runGraph.called()]) this.unchecked.add(path);
    }
    this.isProjectStale = this.isRunGraphStale = false;
    for (const path of this.unchecked) this.ensure(path);
    this.offers.clear();
    const { changes } = this;
    this.changes = [];
    return changes;
  }

  private ensure(path: string): AnalysedFile | undefined {
    const before = this.analysed.get(path);
    if (!this.unchecked.delete(path)) return before;
    const content = this.contents.get(path);
    const after = content === undefined ? undefined : this.analyse(path, content, [this.offers.get(path), before]);
    if (after) this.analysed.set(path, after);
    else this.analysed.delete(path);
    if (after !== before) this.changes.push({ path, before, after });
    return after;
  }

  private contextOf(path: string): FileContext {
    return this.project.contextOf(path, this.runGraph.callersOf(path));
  }

  private analyse(path: string, content: FileContent, candidates: readonly (AnalysedFile | undefined)[]): AnalysedFile {
    const context = this.contextOf(path);
    const holds = (file: AnalysedFile | undefined): boolean =>
      file?.content === content &&
      file.context.key === context.key &&
      file.context.dbt === context.dbt &&
      [...file.included].every(([target, included]) => this.include(path, target) === included);
    return candidates.find(holds) ?? analyseFile(path, content, context, this);
  }

  include(from: string, target: string): AnalysedFile | undefined {
    const path = this.runGraph.follow(from, target);
    return path === undefined ? undefined : this.ensure(path);
  }
}
