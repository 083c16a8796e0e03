import { SetMap } from '../model/collections';
import { NOTHING, type TableColumn } from '../model/column';
import type { Gap } from '../model/gap';
import type { StatementLineage } from '../model/lineage';
import type { Schema } from '../model/schema';
import { encloses } from '../model/span';
import { isPersistent, type TableName } from '../model/table-name';
import { compareText } from '../model/text';
import { demandColumns } from './demand';
import { Evidence, type EvidenceSources } from './evidence/evidence';
import type { SyncedEvidence } from './evidence/synced';
import { gapMentions } from './gaps';
import type { LayerRules } from './layers';
import { PropertyGraphs } from './property-graphs';
import { compareStatements, withThoseBehind } from './statement-facts';
import { firstSpelling, Table } from './table';

/** The lineage of all statements, indexed by table. Anything derived is worked out when asked for. */
export class Graph {
  /** Goes up with every change, for those who keep answers. */
  version = 0;

  private naming = new SetMap<string, StatementLineage>();
  private changing = new SetMap<string, StatementLineage>();
  private lookingThrough = new SetMap<StatementLineage, StatementLineage>();
  private statements = new Set<StatementLineage>();
  private withGaps = new Set<StatementLineage>();
  private withGraphs = new Set<StatementLineage>();
  private fileGaps = new Map<string, readonly Gap[]>();

  /** The keys of the tables that take part in lineage, by their last word. Those in `unsorted` are yet to be looked at. */
  private keysByWord = new SetMap<string, string>();
  private bystanders = new Set<string>();
  private unsorted = new Set<string>();

  private isHistoryShown = false;
  private knownEvidence: Evidence | undefined;
  private knownGraphs: PropertyGraphs | undefined;
  private readonly tablesByKey = new Map<string, Table>();
  private readonly demanded = new Map<Table, ReadonlyMap<string, TableColumn>>();

  constructor(
    private readonly schemaOf: (name: TableName) => Schema,
    private readonly layers: LayerRules,
    private readonly sources: EvidenceSources,
  ) {}

  get synced(): SyncedEvidence {
    return this.sources.synced;
  }

  /** The manual and synced links. Stale ones are among them only while history is shown. */
  get evidence(): Evidence {
    return (this.knownEvidence ??= new Evidence(this.sources, this.isHistoryShown, (ending) =>
      this.namesInCode(ending),
    ));
  }

  get propertyGraphs(): PropertyGraphs {
    return (this.knownGraphs ??= new PropertyGraphs(this.withGraphs));
  }

  get showsHistory(): boolean {
    return this.isHistoryShown;
  }

  showHistory(isShown: boolean): void {
    if (isShown !== this.isHistoryShown) this.invalidate();
    this.isHistoryShown = isShown;
  }

  /** Fills an empty graph with everything in another. */
  copyFrom(other: Graph): void {
    this.isHistoryShown = other.isHistoryShown;
    this.naming = other.naming.copy();
    this.changing = other.changing.copy();
    this.lookingThrough = other.lookingThrough.copy();
    this.statements = new Set(other.statements);
    this.withGaps = new Set(other.withGaps);
    this.withGraphs = new Set(other.withGraphs);
    this.fileGaps = new Map(other.fileGaps);
    this.keysByWord = other.keysByWord.copy();
    this.bystanders = new Set(other.bystanders);
    this.unsorted = new Set(other.unsorted);
  }

  /** Forgets what was derived. */
  private invalidate(): void {
    this.version++;
    this.knownEvidence = this.knownGraphs = undefined;
    if (this.tablesByKey.size === 0) return;
    this.tablesByKey.clear();
    this.demanded.clear();
  }

  add(statement: StatementLineage): void {
    this.index(statement, 'add');
  }

  delete(statement: StatementLineage): void {
    this.index(statement, 'delete');
  }

  private index(statement: StatementLineage, change: 'add' | 'delete'): void {
    this.invalidate();
    this.statements[change](statement);
    if (statement.gaps.length > 0) this.withGaps[change](statement);
    if (statement.graphs) this.withGraphs[change](statement);
    for (const other of statement.through) this.lookingThrough[change](other, statement);
    for (const { table } of statement.writes) this.changing[change](table.key, statement);
    for (const { table } of statement.alterations) this.changing[change](table.key, statement);
    for (const part of withThoseBehind(statement)) {
      for (const { table } of part.tables) {
        if (!isPersistent(table)) continue;
        this.naming[change](table.key, statement);
        this.unsorted.add(table.key);
        if (change === 'delete' && !this.isInCode(table.key)) this.forget(table.key);
      }
    }
  }

  private forget(key: string): void {
    this.unsorted.delete(key);
    this.bystanders.delete(key);
    this.keysByWord.delete(lastWord(key), key);
  }

  setFileGaps(path: string, gaps: readonly Gap[]): void {
    this.version++;
    if (gaps.length > 0) this.fileGaps.set(path, gaps);
    else this.fileGaps.delete(path);
  }

  table(key: string): Table | undefined {
    let table = this.tablesByKey.get(key);
    if (!table && (this.isInCode(key) || this.evidence.nameOf(key))) {
      table = new Table(key, this.naming.get(key), this.changing.get(key), this.schemaOf, this.layers, this.evidence);
      this.tablesByKey.set(key, table);
    }
    return table;
  }

  /** The table that a statement or a link in the graph names. */
  tableOf(name: TableName): Table {
    return this.table(name.key) as Table;
  }

  /** Every table that is defined, written or read, by name. Storage paths are not among them. `ending` narrows by key. */
  tables(ending = ''): Table[] {
    return this.tableKeys(ending)
      .sort(compareText)
      .map((key) => this.table(key) as Table);
  }

  tableKeys(ending = ''): string[] {
    const linked = this.evidence.names().filter(({ kind, key }) => kind === 'table' && key.endsWith(ending));
    const inCode = this.keysInCode(ending);
    return linked.length > 0 ? [...new Set([...inCode, ...linked.map(({ key }) => key)])] : inCode;
  }

  /** Itself, or through a synonym, a wildcard or a temporary view. */
  statementsNaming(key: string): ReadonlySet<StatementLineage> {
    return this.naming.get(key);
  }

  /** The statements that define, write or alter it. */
  changersOf(key: string): ReadonlySet<StatementLineage> {
    return this.changing.get(key);
  }

  /** Whether any statement names it. */
  isInCode(key: string): boolean {
    return this.naming.has(key);
  }

  namesInCode(ending = ''): TableName[] {
    return this.keysInCode(ending).map((key) => firstSpelling(key, this.naming.get(key)));
  }

  /** The tables whose names have this last part, and perhaps others, found without a search of the code. */
  tablesCalled(part: string): Table[] {
    this.sortKeys();
    const linked = this.evidence.names().filter(({ kind, key }) => kind === 'table' && key.endsWith(part));
    const keys = new Set([...this.keysByWord.get(lastWord(part)), ...linked.map(({ key }) => key)]);
    return [...keys].sort(compareText).map((key) => this.table(key) as Table);
  }

  private keysInCode(ending: string): string[] {
    this.sortKeys();
    const keys = [...this.naming.keys()];
    if (ending === '' && this.bystanders.size === 0) return keys;
    return keys.filter((key) => key.endsWith(ending) && !this.bystanders.has(key));
  }

  private sortKeys(): void {
    for (const key of this.unsorted) {
      const takesPart = this.takesPart(key);
      this.keysByWord[takesPart ? 'add' : 'delete'](lastWord(key), key);
      this.bystanders[takesPart ? 'delete' : 'add'](key);
    }
    this.unsorted.clear();
  }

  /** A table that is only dropped or commented on, or named by a foreign key, takes no part in any lineage. */
  private takesPart(key: string): boolean {
    for (const { tables } of this.naming.get(key))
      for (const { table, role } of tables)
        if (table.key === key && table.kind === 'table' && role !== 'mention') return true;
    return false;
  }

  /** A table's columns in order: those stated, then for an open one those that something asks of it. */
  columnsOf(table: Table): ReadonlyMap<string, TableColumn> {
    if (table.schema.openAt === undefined) return table.statedColumns;
    if (!this.demanded.has(table)) demandColumns(table, this, this.demanded);
    return this.demanded.get(table) ?? table.statedColumns;
  }

  /** The column as its table spells it. */
  asSpelled(column: TableColumn, table = this.tableOf(column.table)): TableColumn {
    return table.isOwn(column) ? column : (this.columnsOf(table).get(column.key) ?? column);
  }

  allStatements(): ReadonlySet<StatementLineage> {
    return this.statements;
  }

  /** The statements that read the temporary view, variable or function which this one fills, in order. */
  readersThrough(statement: StatementLineage): ReadonlySet<StatementLineage> {
    return new Set([...this.lookingThrough.get(statement)].sort(compareStatements));
  }

  isLookedThrough(statement: StatementLineage): boolean {
    return this.lookingThrough.has(statement);
  }

  gaps(): Gap[] {
    return [...[...this.fileGaps.values()].flat(), ...this.statementGaps()];
  }

  private statementGaps(): Gap[] {
    return [...this.withGaps].flatMap(({ gaps }) => gaps);
  }

  /** The gaps in text that we could not follow to its tables, and can only search for words. */
  unparsedGaps(): Gap[] {
    return [...this.fileGaps.values()].flat().concat(this.statementGaps().filter(({ hidesName }) => hidesName));
  }

  /** Files of which nothing was seen. They might name any table. */
  skippedFiles(): number {
    return [...this.fileGaps.values()].filter(([first]) => first?.source.sql === '').length;
  }

  /** The gaps in statements that name any of the tables. Each may hide some of their lineage. */
  gapsTouching(tables: Iterable<Table>): Gap[] {
    const found = new Set<Gap>();
    const unparsed = this.unparsedGaps();
    for (const table of unparsed.length + this.withGaps.size > 0 ? tables : []) {
      const word = table.name.parts.at(-1);
      for (const gap of unparsed) if (word !== undefined && gapMentions(gap, word)) found.add(gap);
      for (const statement of table.statements) {
        for (const part of withThoseBehind(statement)) {
          for (const gap of part.gaps) found.add(gap);
          // A syntax error need not spell a table that its statement reads through a view.
          for (const gap of this.syntaxGapsOf(part)) found.add(gap);
        }
      }
    }
    return [...found];
  }

  /** What did not parse in a statement. These gaps are its file's, and not among its own. */
  syntaxGapsOf(statement: StatementLineage): readonly Gap[] {
    const { source, broken } = statement;
    const inFile = broken ? this.fileGaps.get(source.path) : undefined;
    return inFile?.filter((gap) => gap.source === source && encloses(statement, gap.statement)) ?? NOTHING;
  }
}

function lastWord(key: string): string {
  return key.slice(key.lastIndexOf('.') + 1);
}
