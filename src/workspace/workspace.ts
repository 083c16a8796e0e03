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
import { IncrementalResolver } from './resolver';

/** The files of one root, and their lineage. Changes are cheap; the work is done when something is next asked. */
export class Workspace {
  private readonly currentGraph: Graph;
  private stalePaths = new Set<string>();
  private searched = 0;
  /** Replaced whenever a file or its lineage changes, so two revisions that share a stamp share both. */
  private stamps = new Map<string, symbol>();
  /** The update that `advance` has begun. */
  private update: Steps | undefined;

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

  private settle(): void {
    while (this.advance());
  }

  private *catchUp(): Steps {
    for (const { path, before, after } of yield* this.files.refresh()) {
      yield;
      for (const statement of before?.statements ?? []) this.resolver.delete(statement);
      for (const statement of after?.statements ?? []) this.resolver.add(statement);
      this.currentGraph.setFileGaps(path, after?.gaps ?? []);
      this.stalePaths.add(path);
      if (after) this.stamps.set(path, Symbol());
      else this.stamps.delete(path);
      this.searched += Number(isSearched(after)) - Number(isSearched(before));
    }
    yield* this.resolve();
  }

  private *resolve(): Steps {
    const written = new Set<string>();
    for (const { before, after } of yield* this.resolver.settle()) {
      yield;
      if (before) this.currentGraph.delete(before);
      if (after) {
        this.currentGraph.add(after);
        this.stamps.set(after.source.path, Symbol());
      }
      for (const statement of [before, after]) {
        if (statement) this.stalePaths.add(statement.source.path);
        for (const { table } of [...(statement?.writes ?? []), ...(statement?.alterations ?? [])])
          written.add(table.key);
      }
    }
    for (const key of written) {
      yield;
      // A table's layer, which its writers' findings depend on, can come from another file.
      for (const { source } of this.currentGraph.changersOf(key)) this.stalePaths.add(source.path);
      // A missing column's finding points at the table's definition, which may have moved.
      for (const { source, problems } of this.currentGraph.statementsNaming(key))
        if (problems.length > 0) this.stalePaths.add(source.path);
    }
  }
}

function isSearched(file: AnalysedFile | undefined): boolean {
  return file !== undefined && (isCode(file.source.path) || file.statements.length > 0);
}
