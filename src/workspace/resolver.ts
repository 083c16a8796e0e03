import type { TableColumn } from '../model/column';
import { componentsOf } from '../model/components';
import type { RecordedColumn } from '../model/evidence';
import type { StatementLineage } from '../model/lineage';
import { sameSchema } from '../model/schema';
import type { Steps } from '../model/steps';
import { isWildcard, type TableName } from '../model/table-name';
import { type BoundStatement, type CatalogEntry, resolveStatement, SchemaWatch } from '../resolve';
import { entryOf, type LineageOf, sameEntry } from './catalog-entry';
import { contributorsOf } from './contributors';
import { Directory } from './directory';
import { withRecordedColumns } from './recorded-schema';
import { compareStatements } from './run-order';
import { withoutColumn } from './schemas';

interface Answer {
  readonly name: TableName;
  readonly entry: CatalogEntry;
  readonly watch: SchemaWatch | undefined;
}

interface Resolved {
  readonly lineage: StatementLineage;
  /** What the catalog answered, misses included. While it would answer the same, `lineage` holds. */
  readonly seen: readonly Answer[];
  /** A result reached inside a cycle depends on the whole cycle, so it is never reused. */
  readonly cyclic: boolean;
  /** The result that it replaced, which holds again in the base revision, or once the edit is undone. */
  readonly previous: Resolved | undefined;
}

export interface Change {
  readonly before: StatementLineage | undefined;
  readonly after: StatementLineage | undefined;
}

/** Each round carries columns at least one step further round a cycle. */
const MAX_ROUNDS = 8;

/** Keeps every statement's lineage up to date, resolving again only those whose view of the catalog has changed. */
export class IncrementalResolver {
  /** The new statements that have no result yet. */
  private readonly added = new Set<BoundStatement>();
  private readonly removed: BoundStatement[] = [];
  /** The objects that may have changed since all was last settled. */
  private readonly changedKeys = new Set<string>();
  private waiting = new Set<BoundStatement>();
  private assumedDropped: TableColumn | undefined;

  constructor(
    private readonly recordedColumns: (key: string) => readonly RecordedColumn[] | undefined,
    private readonly directory = new Directory(),
    private readonly results = new Map<BoundStatement, Resolved>(),
  ) {}

  /** Call it after `settle`. The copy shares every result until it is changed. */
  copy(): IncrementalResolver {
    return new IncrementalResolver(this.recordedColumns, this.directory.copy(), new Map(this.results));
  }

  readonly lineageOf: LineageOf = (statement) => this.results.get(statement)?.lineage;

  add(statement: BoundStatement): void {
    this.directory.add(statement);
    this.added.add(statement);
  }

  delete(statement: BoundStatement): void {
    this.directory.delete(statement);
    if (!this.added.delete(statement)) this.removed.push(statement);
  }

  entry(name: TableName, reader?: BoundStatement): CatalogEntry {
    const entry = entryOf(name, contributorsOf(this.directory, name, reader), this.lineageOf, reader);
    const referral = this.directory.referral(name, reader);
    if (referral) return { ...entry, referral };
    let { schema } = entry;
    const recorded = this.recordedColumns(name.key);
    if (recorded)
      schema = withRecordedColumns(
        name,
        schema,
        recorded,
        this.directory.holding(name.key, ['define', 'alter', 'evolve']).length > 0,
      );
    if (this.assumedDropped?.table.key === name.key) schema = withoutColumn(schema, this.assumedDropped.key);
    return schema === entry.schema ? entry : { ...entry, schema };
  }

  /** From now on, every reader finds the column gone. */
  assumeDropped(column: TableColumn): void {
    this.assumedDropped = column;
    this.changedKeys.add(column.table.key);
  }

  /** While `settle` runs, and once it is past the new statements: the others that it has yet to look at. */
  get backlog(): ReadonlySet<BoundStatement> | undefined {
    return this.added.size === 0 && this.waiting.size > 0 ? this.waiting : undefined;
  }

  /**
   * Brings the results up to date, the new statements' first, and tells of each that it replaces. No statement may come
   * or go until it has ended or been abandoned.
   */
  *settle(tell: (change: Change) => void): Steps {
    for (const statement of this.removed.splice(0)) {
      tell({ before: this.lineageOf(statement), after: undefined });
      this.results.delete(statement);
      this.addKeysOf(statement, this.changedKeys);
    }
    for (const statement of this.added) this.addKeysOf(statement, this.changedKeys);

    const waiting = (this.waiting = this.affected());
    for (const component of componentsOf(waiting, (statement) => this.dependencies(statement, waiting))) {
      const only = component.length === 1 ? component[0] : undefined;
      if (!only || !this.stillHolds(only)) this.replace(component, tell);
      for (const statement of component) {
        waiting.delete(statement);
        this.added.delete(statement);
      }
      yield;
    }
    this.changedKeys.clear();
  }

  /** For one who drops the steps of `settle` that are left. The next call makes up for them. */
  abandon(): void {
    this.waiting = new Set();
  }

  private replace(component: readonly BoundStatement[], tell: (change: Change) => void): void {
    const before = component.map(this.lineageOf);
    if (component.length === 1) this.update(component[0] as BoundStatement);
    else this.resolveCycle(component.toSorted(compareStatements));
    component.forEach((statement, index) => {
      const change = { before: before[index], after: this.lineageOf(statement) };
      if (change.before === change.after) return;
      tell(change);
      // The keys of a new statement are among the changed ones from the start.
      if (change.before && !definesSameTable(change)) this.addKeysOf(statement, this.changedKeys);
    });
  }

  private addKeysOf(statement: BoundStatement, keys: Set<string>): void {
    for (const role of statement.roles) if (this.directory.matters(role)) keys.add(role.table.key);
  }

  /** The new statements, and all that might see a difference because of the changed objects, however indirectly. */
  private affected(): Set<BoundStatement> {
    const affected = new Set(this.added);
    if (this.results.size === 0) return affected;
    // A set's iterator also visits what is added to it on the way.
    const keys = new Set(this.changedKeys);
    for (const key of keys) {
      for (const statement of this.directory.needing(key)) {
        affected.add(statement);
        this.addKeysOf(statement, keys);
      }
    }
    return affected;
  }

  private dependencies(statement: BoundStatement, among: ReadonlySet<BoundStatement>): BoundStatement[] {
    const dependencies: BoundStatement[] = [];
    const needs = [...statement.needs];
    const need = (other: TableName): void => {
      if (!needs.some(({ key }) => key === other.key)) needs.push(other);
    };
    const writes = statement.roles.some(({ kind }) => kind === 'write' || kind === 'evolve');
    for (const name of needs) {
      this.directory.referral(name, statement)?.names.forEach(need);
      // An ALTER of a graph looks up tables that only the statements before it name.
      if (name.kind === 'graph' && statement.syntax.body.kind === 'alter-property-graph')
        for (const other of this.directory.holding(name.key, ['define', 'alter'])) other.needs.forEach(need);
      const { variants, writers } = contributorsOf(this.directory, name, statement);
      for (const group of [...variants, writers]) {
        for (const other of group) {
          if (among.has(other)) dependencies.push(other);
          const behind = writes ? other.roles[0]?.passesWritesTo : undefined;
          if (behind) need(behind);
        }
      }
    }
    return dependencies;
  }

  private stillHolds(statement: BoundStatement): boolean {
    const result = this.results.get(statement);
    if (!result || result.cyclic) return false;
    return result.seen.every(
      (answer) =>
        (!this.changedKeys.has(answer.name.key) && !isWildcard(answer.name)) || this.stands(answer, statement),
    );
  }

  private stands({ name, entry, watch }: Answer, reader: BoundStatement): boolean {
    return sameEntry(entry, this.entry(name, reader), watch);
  }

  private update(statement: BoundStatement): void {
    const current = this.results.get(statement);
    const earlier = current?.previous;
    const holdsAgain = earlier?.cyclic === false && earlier.seen.every((answer) => this.stands(answer, statement));
    // A watch has a cost, so it is kept only by statements that an edit has already reached.
    const result = holdsAgain ? earlier : this.resolve(statement, false, current !== undefined);
    if (!current) this.results.set(statement, result);
    else if (isNoNews(result, current)) this.results.set(statement, { ...current, seen: result.seen });
    else this.results.set(statement, { ...result, previous: { ...current, previous: undefined } });
  }

  private resolve(statement: BoundStatement, cyclic: boolean, watches = false): Resolved {
    const seen: Answer[] = [];
    const answer = (name: TableName): Answer => {
      const entry = this.entry(name, statement);
      const canWatch = watches && name.kind === 'table' && entry.schema.openAt === undefined;
      const made = { name, entry, watch: canWatch ? new SchemaWatch(entry.schema) : undefined };
      seen.push(made);
      return made;
    };
    const lookUp = (name: TableName): CatalogEntry => {
      const { entry, watch } =
        seen.find((other) => other.name.key === name.key && other.name.text === name.text) ?? answer(name);
      return watch ? { ...entry, schema: watch.guarded, watch } : entry;
    };
    return { lineage: resolveStatement(statement, { lookUp }), seen: seen.slice(), cyclic, previous: undefined };
  }

  /** Starts from nothing, so that the outcome does not depend on what was edited before. */
  private resolveCycle(cycle: readonly BoundStatement[]): void {
    const round = (fresh: boolean): void => {
      if (fresh) for (const statement of cycle) this.results.delete(statement);
      for (const statement of cycle) this.results.set(statement, this.resolve(statement, true));
    };
    const isStable = (statement: BoundStatement): boolean =>
      this.results
        .get(statement)
        ?.seen.every(({ name, entry }) => sameSchema(entry.schema, this.entry(name, statement).schema)) ?? false;

    for (let rounds = 0; rounds < MAX_ROUNDS; rounds++) {
      round(rounds === 0);
      if (cycle.every(isStable)) return;
    }
    // Stars that feed each other widen on every round. One pass leaves the cycle's start unknown, as it truly is.
    round(true);
  }
}

/** Whether a result would have come out the same from the answers that an older one got, which then still holds. */
function isNoNews({ seen }: Resolved, older: Resolved): boolean {
  return (
    !older.cyclic &&
    seen.length === older.seen.length &&
    seen.every(({ name, entry, watch }, index) => {
      const old = older.seen[index] as Answer;
      return name.key === old.name.key && name.text === old.name.text && sameEntry(entry, old.entry, watch);
    })
  );
}

/** Where this holds, an edit's effects stop. */
function definesSameTable({ before, after }: Change): boolean {
  const [old, current] = [before?.definition, after?.definition];
  return (
    old?.schema !== undefined &&
    current?.schema !== undefined &&
    current.table.kind === 'table' &&
    sameSchema(old.schema, current.schema)
  );
}
