import { Graph } from '../graph/graph';
import { LayerRules } from '../graph/layers';
import type { TableColumn } from '../model/column';
import type { Config } from '../model/config';
import type { ForeignParser } from '../model/dialect-name';
import { NO_EVIDENCE, type RecordedColumn } from '../model/evidence';
import type { FileContent } from '../model/file-content';
import type { StatementLineage } from '../model/lineage';
import { finish, type Steps } from '../model/steps';
import type { BoundStatement } from '../resolve';
import { isCode } from '../source/file-kinds';
import type { Dialect } from '../syntax/dialects';
import type { AnalysedFile } from './analysed-file';
import { evidenceSources, unreadableGap } from './evidence-sources';
import { Files } from './files';
import { type Change, IncrementalResolver } from './resolver';

/** The files of one root, and their lineage. Changes are cheap; the work is done when something is next asked. */
export class Workspace {
  private readonly currentGraph: Graph;
  private stalePaths = new Set<string>();
  private searched = 0;
  /** Replaced whenever a file or its lineage changes, so two revisions that share a stamp share both. */
  private stamps = new Map<string, symbol>();
  /** The update that `advance` has begun. */
  private update: Steps | undefined;
  /** The files that it has read anew, and the tables whose writes it has replaced so far. */
  private readonly edited = new Set<string>();
  private readonly rewritten = new Set<string>();
  /** While a question is answered in the middle of it: the files that it has yet to reach. */
  private behind: ReadonlySet<string> | undefined;

  constructor(
    readonly config: Config,
    foreignParser?: ForeignParser,
    stored = NO_EVIDENCE,
    private readonly evidence = evidenceSources(config, stored),
    private readonly files = new Files(config, foreignParser),
    private readonly resolver = new IncrementalResolver((key) => evidence.synced.columnsOf(key)),
  ) {
    this.currentGraph = new Graph((name) => this.resolver.entry(name).schema, new LayerRules(config.layers), evidence);
    for (const file of stored.unreadable) this.currentGraph.setFileGaps(file.path, [unreadableGap(file)]);
  }

  /** An empty workspace in which tables have the columns that `columnsOf` gives. */
  static over(columnsOf: (key: string) => readonly RecordedColumn[] | undefined, config: Config): Workspace {
    return new Workspace(config, undefined, NO_EVIDENCE, undefined, undefined, new IncrementalResolver(columnsOf));
  }

  /** Another revision, which shares every parse and result with this one until either is changed. */
  fork(): Workspace {
    this.settle();
    const fork = new Workspace(
      this.config,
      this.files.foreignParser,
      NO_EVIDENCE,
      this.evidence,
      this.files.copy(),
      this.resolver.copy(),
    );
    fork.currentGraph.copyFrom(this.currentGraph);
    fork.searched = this.searched;
    fork.stamps = new Map(this.stamps);
    return fork;
  }

  forkWithout(column: TableColumn): Workspace {
    const fork = this.fork();
    fork.resolver.assumeDropped(column);
    finish(fork.resolve());
    return fork;
  }

  get dialect(): Dialect {
    return this.files.dialect;
  }

  /** The dialect that a file was read in. */
  dialectOf(path: string): Dialect {
    return this.file(path)?.dialect ?? this.dialect;
  }

  get graph(): Graph {
    this.settle();
    return this.currentGraph;
  }

  file(path: string): AnalysedFile | undefined {
    this.settle();
    return this.files.all.get(path);
  }

  paths(): string[] {
    this.settle();
    return [...this.files.all.keys()].sort();
  }

  /** The files of either revision that the other may lack, or have with other text or lineage. */
  pathsUnlike(other: Workspace): string[] {
    this.settle();
    other.settle();
    const paths: string[] = [];
    let shared = 0;
    this.stamps.forEach((stamp, path) => {
      const theirs = other.stamps.get(path);
      if (theirs !== stamp) paths.push(path);
      if (theirs) shared++;
    });
    if (shared === other.stamps.size) return paths;
    return paths.concat([...other.stamps.keys()].filter((path) => !this.stamps.has(path)));
  }

  /** How many files were searched for lineage. Those that only hold settings are not counted. */
  get fileCount(): number {
    this.settle();
    return this.searched;
  }

  statementsOf(path: string): StatementLineage[] {
    return this.file(path)?.statements.flatMap((statement) => this.resolver.lineageOf(statement) ?? []) ?? [];
  }

  lineageOf(statement: BoundStatement): StatementLineage | undefined {
    this.settle();
    return this.resolver.lineageOf(statement);
  }

  /** Takes a file as another revision has it, and its analysis too if that holds here. */
  shareFile(path: string, from: Workspace): void {
    const file = from.file(path);
    this.files.set(path, file?.content, file);
  }

  setFile(path: string, content: FileContent): void {
    this.files.set(path, content);
  }

  removeFile(path: string): void {
    this.files.set(path, undefined);
  }

  /** The files whose statements, or whose tables' definitions, have changed since the last call. */
  takeStalePaths(): string[] {
    this.settle();
    const paths = [...this.stalePaths].sort();
    this.stalePaths = new Set();
    return paths;
  }

  markAllStale(): void {
    for (const path of this.files.all.keys()) this.stalePaths.add(path);
  }

  /** Does a little of the work that the next question would do at once. False when none is left. */
  advance(): boolean {
    if (!this.update && this.files.isFresh) return false;
    const update = this.update ?? this.catchUp();
    // An update that has thrown cannot go on.
    this.update = undefined;
    if (!update.next().done) this.update = update;
    return true;
  }

  /** In the middle of an update that is past the changed files: how many other statements it has yet to look at. */
  get backlog(): number {
    return this.files.isFresh ? (this.resolver.backlog?.size ?? 0) : 0;
  }

  /** Whether it is one of the changed files. */
  isEdited(path: string): boolean {
    return this.edited.has(path);
  }

  /** Whether a question is answered as it stands, while some of this file's statements are in the backlog. */
  isBehind(path: string): boolean {
    return this.behind?.has(path) === true;
  }

  /** Those of the statements whose files it is not behind with. */
  upToDate(statements: Iterable<StatementLineage>): StatementLineage[] {
    return [...statements].filter(({ source }) => !this.isBehind(source.path));
  }

  /** Answers a question without working off the backlog first. */
  asItStands<Answer>(ask: () => Answer): Answer {
    if (this.backlog > 0) this.behind = new Set(Array.from(this.resolver.backlog ?? [], ({ source }) => source.path));
    try {
      return ask();
    } finally {
      this.behind = undefined;
    }
  }

  private settle(): void {
    while (!this.behind && this.advance());
  }

  private *catchUp(): Steps {
    for (const { path, before, after } of yield* this.files.refresh()) {
      yield;
      for (const statement of before?.statements ?? []) this.resolver.delete(statement);
      for (const statement of after?.statements ?? []) this.resolver.add(statement);
      this.currentGraph.setFileGaps(path, after?.gaps ?? []);
      this.stalePaths.add(path);
      this.edited.add(path);
      if (after) this.stamps.set(path, Symbol());
      else this.stamps.delete(path);
      this.searched += Number(isSearched(after)) - Number(isSearched(before));
    }
    yield* this.resolve();
  }

  private *resolve(): Steps {
    const isFirst = this.currentGraph.allStatements().size === 0;
    const steps = this.resolver.settle((change) => this.apply(change));
    while (!steps.next().done) {
      yield;
      // The next edit need not wait for the readers of this one, which it may well reach again.
      if (this.files.isFresh || !this.resolver.backlog) continue;
      this.resolver.abandon();
      return;
    }
    // Every file of a first index is stale already.
    for (const key of isFirst ? [] : this.rewritten) {
      yield;
      // A table's layer, which its writers' findings depend on, can come from another file.
      for (const { source } of this.currentGraph.changersOf(key)) this.stalePaths.add(source.path);
      // A missing column's finding points at the table's definition, which may have moved.
      for (const { source, problems } of this.currentGraph.statementsNaming(key))
        if (problems.length > 0) this.stalePaths.add(source.path);
    }
    this.edited.clear();
    this.rewritten.clear();
  }

  private apply({ before, after }: Change): void {
    if (before) {
      this.currentGraph.delete(before);
      this.markStale(before);
    }
    if (after) {
      this.currentGraph.add(after);
      this.markStale(after);
      this.stamps.set(after.source.path, Symbol());
    }
  }

  private markStale({ source, writes, alterations }: StatementLineage): void {
    this.stalePaths.add(source.path);
    for (const { table } of writes) this.rewritten.add(table.key);
    for (const { table } of alterations) this.rewritten.add(table.key);
  }
}

function isSearched(file: AnalysedFile | undefined): boolean {
  return file !== undefined && (isCode(file.source.path) || file.statements.length > 0);
}
