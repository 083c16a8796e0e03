import { Graph } from '../graph/graph';
import { LayerRules } from '../graph/layers';
import type { TableColumn } from '../model/column';
import type { Config } from '../model/config';
import type { FileContent } from '../model/file-content';
import type { StatementLineage } from '../model/lineage';
import type { NamePart } from '../model/table-name';
import { UserError } from '../model/user-error';
import type { BoundStatement, FileDefaults } from '../resolve';
import { type Dialect, DIALECT_NAMES, dialectNamed } from '../syntax/dialects';
import { parseName } from '../syntax/parse';
import { type AnalysedFile, analyseFile } from './analysed-file';
import { IncrementalResolver } from './resolver';

/** The files of one root, and their lineage. Changes are cheap; the work is done when something is next asked. */
export class Workspace {
  private readonly defaults: FileDefaults;
  private readonly currentGraph: Graph;
  private unsettled = false;
  private stalePaths = new Set<string>();

  constructor(
    readonly config: Config,
    private readonly files = new Map<string, AnalysedFile>(),
    private readonly resolver = new IncrementalResolver(),
  ) {
    this.defaults = defaultsOf(config);
    this.currentGraph = new Graph((name) => this.resolver.entry(name).schema, new LayerRules(config.layers));
  }

  /** Another revision, which shares every parse and result with this one until either is changed. */
  fork(): Workspace {
    this.settle();
    const fork = new Workspace(this.config, new Map(this.files), this.resolver.copy());
    fork.currentGraph.copyFrom(this.currentGraph);
    return fork;
  }

  forkWithout(column: TableColumn): Workspace {
    const fork = this.fork();
    fork.resolver.assumeDropped(column);
    fork.unsettled = true;
    return fork;
  }

  get dialect(): Dialect {
    return this.defaults.dialect;
  }

  get graph(): Graph {
    this.settle();
    return this.currentGraph;
  }

  file(path: string): AnalysedFile | undefined {
    return this.files.get(path);
  }

  paths(): string[] {
    return [...this.files.keys()].sort();
  }

  unsortedPaths(): Iterable<string> {
    return this.files.keys();
  }

  get fileCount(): number {
    return this.files.size;
  }

  statementsOf(path: string): StatementLineage[] {
    this.settle();
    return this.files.get(path)?.statements.flatMap((statement) => this.resolver.lineageOf(statement) ?? []) ?? [];
  }

  lineageOf(statement: BoundStatement): StatementLineage | undefined {
    this.settle();
    return this.resolver.lineageOf(statement);
  }

  /** Takes a file as another revision has analysed it. */
  shareFile(path: string, from: Workspace): void {
    if (this.files.get(path) !== from.files.get(path)) this.replace(path, from.files.get(path));
  }

  setFile(path: string, content: FileContent): void {
    if (this.files.get(path)?.content !== content) this.replace(path, analyseFile(path, content, this.defaults));
  }

  removeFile(path: string): void {
    if (this.files.has(path)) this.replace(path, undefined);
  }

  /** The files whose statements, or whose tables' definitions, have changed since the last call. */
  takeStalePaths(): string[] {
    this.settle();
    const paths = [...this.stalePaths].sort();
    this.stalePaths = new Set();
    return paths;
  }

  markAllStale(): void {
    for (const path of this.files.keys()) this.stalePaths.add(path);
  }

  private replace(path: string, file: AnalysedFile | undefined): void {
    for (const statement of this.files.get(path)?.statements ?? []) this.resolver.delete(statement);
    for (const statement of file?.statements ?? []) this.resolver.add(statement);
    if (file) this.files.set(path, file);
    else this.files.delete(path);
    this.currentGraph.setFileGaps(path, file?.gaps ?? []);
    this.stalePaths.add(path);
    this.unsettled = true;
  }

  private settle(): void {
    if (!this.unsettled) return;
    this.unsettled = false;
    const written = new Set<string>();
    for (const { before, after } of this.resolver.settle()) {
      if (before) this.currentGraph.delete(before);
      if (after) this.currentGraph.add(after);
      for (const statement of [before, after]) {
        if (statement) this.stalePaths.add(statement.source.path);
        for (const { table } of [...(statement?.writes ?? []), ...(statement?.alterations ?? [])])
          written.add(table.key);
      }
    }
    // A table's layer, which its writers' findings depend on, can come from another file.
    for (const key of written) {
      for (const { source } of this.resolver.directory.holding(key, ['define', 'write', 'evolve']))
        this.stalePaths.add(source.path);
      // A missing column's finding points at the table's definition, which may have moved.
      for (const reader of this.resolver.directory.needing(key)) {
        if (this.resolver.lineageOf(reader)?.problems.length) this.stalePaths.add(reader.source.path);
      }
    }
  }
}

function defaultsOf({ dialect: wanted = 'databricks', defaultCatalog, defaultSchema }: Config): FileDefaults {
  const name = DIALECT_NAMES.find((known) => known === wanted.toLowerCase());
  if (!name) throw new UserError(`There is no dialect "${wanted}". Choose from: ${DIALECT_NAMES.join(', ')}.`);
  const dialect = dialectNamed(name);
  const part = (text: string | undefined): NamePart | undefined =>
    text === undefined ? undefined : (parseName(text, dialect)?.at(-1) ?? { text, key: dialect.fold(text, false) });
  return { dialect, catalog: part(defaultCatalog), schema: part(defaultSchema) };
}
