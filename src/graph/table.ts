import { concatMap, joined, trimmed } from '../model/collections';
import { type Column, NOTHING, type TableColumn, tableColumn } from '../model/column';
import type { Alteration, Definition, ObjectKind, StatementLineage, Write } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import type { Schema } from '../model/schema';
import type { NamePart, TableName } from '../model/table-name';
import type { Evidence } from './evidence/evidence';
import { type LayerDecision, type LayerRules, qualityIn } from './layers';
import { carriedValue, compareStatements, withThoseBehind } from './statement-facts';

/** Below this many columns, a scan is quicker than building an index. */
const INDEXED_FROM = 48;

export interface TableWrite {
  readonly statement: StatementLineage;
  readonly write: Write;
}

interface TableDefinition {
  readonly statement: StatementLineage;
  readonly definition: Definition;
}

/** One value that a statement puts in a column. */
export interface ColumnWrite extends TableWrite {
  readonly value: Column;
}

/** A persistent table or a storage path, as all the statements that name it show it. It lives until the next change. */
export class Table {
  /** Spelled as its definition spells it, or else its first writer or reader. */
  readonly name: TableName;
  readonly writes: readonly TableWrite[];
  readonly definitions: readonly TableDefinition[];

  /** The statements that write or alter it, in order. */
  private readonly changers: readonly StatementLineage[];
  private knownSchema: Schema | undefined;
  private knownLayer: LayerDecision | undefined;
  private valuesByKey: ReadonlyMap<string, readonly ColumnWrite[]> | undefined;
  private columnsByKey: ReadonlyMap<string, TableColumn> | undefined;

  /** @param statements Those that name it, themselves or through a temporary view, in no order. */
  constructor(
    readonly key: string,
    readonly statements: ReadonlySet<StatementLineage>,
    changers: ReadonlySet<StatementLineage>,
    private readonly schemaOf: (name: TableName) => Schema,
    private readonly layers: LayerRules,
    private readonly evidence: Evidence,
  ) {
    this.changers = [...changers].sort(compareStatements);
    const writes: TableWrite[] = [];
    const definitions: TableDefinition[] = [];
    for (const statement of this.changers) {
      for (const write of statement.writes) if (write.table.key === key) writes.push({ statement, write });
      if (statement.definition?.table.key === key) definitions.push({ statement, definition: statement.definition });
    }
    this.writes = trimmed(writes);
    this.definitions = trimmed(definitions);
    this.name =
      this.definitions[0]?.definition.table ??
      this.writes[0]?.write.table ??
      (statements.size > 0 ? firstSpelling(key, statements) : (evidence.nameOf(key) as TableName));
  }

  get kind(): ObjectKind | 'external' | 'file' {
    return this.name.kind === 'file' ? 'file' : (this.definitions[0]?.definition.object ?? 'external');
  }

  get schema(): Schema {
    return (this.knownSchema ??= this.schemaOf(this.name));
  }

  get layer(): LayerDecision {
    return (this.knownLayer ??= this.layers.decide({
      name: this.name,
      quality: () => this.quality(),
      path: this.place?.source.path,
    }));
  }

  private quality(): string | undefined {
    const altered = concatMap(this.alterations(), ({ alteration }) =>
      alteration.kind === 'properties' ? [alteration.properties] : NOTHING,
    );
    const declared = this.definitions.map(({ definition }) => definition.properties);
    return qualityIn([...altered.toReversed(), ...declared]);
  }

  /** Its name in the statement that defines it, or else in the first that writes it. */
  get place(): Place | undefined {
    const [defined] = this.definitions;
    const [written] = this.writes;
    return defined
      ? placeIn(defined.statement.source, defined.definition)
      : written && placeIn(written.statement.source, written.write);
  }

  /** The jobs and pipelines that run its writes. */
  get runners(): string[] {
    const runners: string[] = [];
    for (const { statement } of this.writes) {
      const { runner } = statement.source;
      if (runner !== undefined && !runners.includes(runner)) runners.push(runner);
    }
    return runners;
  }

  alterations(): readonly { readonly statement: StatementLineage; readonly alteration: Alteration }[] {
    return concatMap(this.changers, (statement) =>
      statement.alterations
        .filter(({ table }) => table.key === this.key)
        .map((alteration) => ({ statement, alteration })),
    );
  }

  /** The table's comment, or with a key that column's. */
  comment(key?: string): string | undefined {
    const latest = this.alterations().findLast(
      ({ alteration }) => alteration.kind === 'comment' && alteration.key === key,
    )?.alteration;
    if (latest?.kind === 'comment') return latest.comment;
    return this.definitions
      .map(
        ({ definition }) =>
          (key === undefined ? definition : definition.declarations.find((column) => column.key === key))?.comment,
      )
      .find((comment) => comment !== undefined);
  }

  /** The columns that it declares, and if there may be more, those that its writes and links name. */
  get statedColumns(): ReadonlyMap<string, TableColumn> {
    if (this.columnsByKey) return this.columnsByKey;
    const { columns, openAt, absent } = this.schema;
    const stated = new Map<string, TableColumn>();
    for (const column of columns) stated.set(column.key, column);
    for (const { write } of openAt === undefined ? NOTHING : this.writes) {
      for (const { name, key } of write.columns) {
        if (!stated.has(key) && !absent.has(key)) stated.set(key, tableColumn(this.name, { text: name, key }));
      }
    }
    for (const name of openAt === undefined ? NOTHING : this.linkedColumns()) {
      if (name && !stated.has(name.key) && !absent.has(name.key)) stated.set(name.key, tableColumn(this.name, name));
    }
    return (this.columnsByKey = stated);
  }

  private linkedColumns(): (NamePart | undefined)[] {
    const { evidence, key } = this;
    return [
      ...evidence.into(key).map(({ toColumn }) => toColumn),
      ...evidence.outOf(key).map(({ fromColumn }) => fromColumn),
    ];
  }

  /** Whether it is for certain the very column that the table's only definition made, with no need to look it up. */
  isOwn(column: TableColumn): boolean {
    if (column.table !== this.name || this.changers.length !== 1) return false;
    const { columns } = this.schema;
    return columns.length < INDEXED_FROM && columns.includes(column);
  }

  /** A column by name. An open table has any that it is not known to lack. */
  column(name: NamePart): TableColumn | undefined {
    const { openAt, absent } = this.schema;
    return (
      this.statedColumns.get(name.key) ??
      (openAt === undefined || absent.has(name.key) ? undefined : tableColumn(this.name, name))
    );
  }

  /** Every value that any statement puts in a column, under its present name or an earlier one. */
  valuesOf(name: NamePart): readonly ColumnWrite[] {
    const plain = this.plainWrite();
    return plain ? valuesIn(plain, name.key) : this.valuesInAnyWrite(name);
  }

  private valuesInAnyWrite(name: NamePart): readonly ColumnWrite[] {
    this.valuesByKey ??= this.groupValues();
    const listed = this.valuesByKey.get(name.key) ?? NOTHING;
    if (!this.writes.some(hasRests)) return listed;
    const carried = this.writes.filter(hasRests).flatMap(({ statement, write }) => {
      const value = carriedValue(write, name);
      return value ? [{ statement, write, value }] : [];
    });
    return joined(listed, carried);
  }

  /** The one write of most tables, which is quicker to search than to index. */
  private plainWrite(): TableWrite | undefined {
    const only = this.changers.length === 1 && this.writes.length === 1 ? this.writes[0] : undefined;
    const isPlain =
      only?.statement.alterations.length === 0 && !hasRests(only) && only.write.columns.length < INDEXED_FROM;
    return isPlain ? only : undefined;
  }

  private groupValues(): Map<string, ColumnWrite[]> {
    const renamed = new Map<string, string>();
    for (const { alteration } of this.alterations())
      if (alteration.kind === 'rename') renamed.set(alteration.key, alteration.to.key);
    const presentKey = (key: string): string => {
      let present = key;
      for (let hops = renamed.size; hops > 0 && !this.statedColumns.has(present); hops--)
        present = renamed.get(present) ?? present;
      return present;
    };
    const groups = new Map<string, ColumnWrite[]>();
    for (const { statement, write } of this.writes) {
      for (const { key, value } of write.columns) {
        const present = presentKey(key);
        const written = { statement, write, value };
        if (!groups.get(present)?.push(written)) groups.set(present, [written]);
      }
    }
    return groups;
  }
}

function valuesIn({ statement, write }: TableWrite, key: string): readonly ColumnWrite[] {
  let values: readonly ColumnWrite[] = NOTHING;
  for (const column of write.columns) {
    if (column.key !== key) continue;
    const written = { statement, write, value: column.value };
    values = values.length === 0 ? [written] : [...values, written];
  }
  return values;
}

function hasRests({ write }: TableWrite): boolean {
  return write.rests.length > 0;
}

export function firstSpelling(key: string, statements: ReadonlySet<StatementLineage>): TableName {
  const first = [...statements].reduce((a, b) => (compareStatements(a, b) <= 0 ? a : b));
  const references = withThoseBehind(first).flatMap(({ tables }) => tables);
  return references.find(({ table }) => table.key === key)?.table as TableName;
}
