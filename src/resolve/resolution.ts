import { type Column, type Dataset, NOTHING, type Rest } from '../model/column';
import type { StructField } from '../model/data-type';
import type { TableKey } from '../model/declared-graph';
import { materialise } from '../model/flow';
import type { Gap, GapKind } from '../model/gap';
import type {
  Alignment,
  Alteration,
  ColumnReference,
  CteReference,
  Definition,
  GraphFacts,
  Output,
  Problem,
  ReferenceRole,
  StarReference,
  StatementLineage,
  TableReference,
  Write,
} from '../model/lineage';
import type { SqlSource } from '../model/location';
import type { Span } from '../model/span';
import { isPersistent, type NamePart, type TableName } from '../model/table-name';
import type { Window } from '../syntax/ast';
import type { BoundStatement } from './bind/bound-statement';
import type { Environment } from './bind/environment';
import type { Catalog, CatalogEntry } from './catalog';
import { compact, type Draft } from './draft';

const PROCEDURAL = new Set(['set-variables', 'create-function', 'evaluate']);
const MAX_DOUBTS = 3;

/** The record of one statement while it is being resolved. */
export class Resolution {
  readonly source: SqlSource;
  readonly environment: Environment;

  definition: Definition | undefined;
  result: Output | undefined;
  droppedSchema: readonly string[] | undefined;
  graphs: GraphFacts | undefined;
  /** The named windows that a call has used. */
  usedWindows: Set<Window> | undefined;
  readonly keys: TableKey[] = [];
  readonly alterations: Alteration[] = [];
  readonly writes: Write[] = [];
  readonly tables: TableReference[] = [];
  readonly references: Draft<ColumnReference>[] = [];
  readonly stars: Draft<StarReference>[] = [];
  readonly ctes: CteReference[] = [];
  readonly unfollowed: StarReference[] = [];

  private readonly through: StatementLineage[] = [];
  private readonly alignments: Alignment[] = [];
  private readonly problems: Problem[] = [];
  private readonly gaps: Gap[] = [];
  private privateReads: Set<TableReference> | undefined;
  private fields: Map<StructField, Column> | undefined;
  private gapMessages: Set<string> | undefined;
  /** For each name asked of an open relation, the columns made for it. */
  private demanded: Map<string, Map<Rest, Column>> | undefined;

  constructor(
    readonly statement: BoundStatement,
    private readonly catalog: Catalog,
  ) {
    this.source = statement.source;
    this.environment = statement.environment;
  }

  lookUp(name: TableName): CatalogEntry {
    return this.catalog.lookUp(name);
  }

  passThrough(statements: readonly StatementLineage[]): void {
    for (const statement of statements) if (!this.through.includes(statement)) this.through.push(statement);
  }

  dataset(kind: Dataset['kind'], name: string | undefined, { start, end }: Span): Dataset {
    return { kind, name, source: this.source, start, end };
  }

  /** A column as a field of its whole row, which can be told again from the others for the rest of the statement. */
  fieldOf(column: Column): StructField {
    const field = { name: column.name, key: column.key, type: column.type };
    (this.fields ??= new Map()).set(field, column);
    return field;
  }

  columnBehind(field: StructField): Column | undefined {
    return this.fields?.get(field);
  }

  demand(rest: Rest, name: NamePart): Column {
    this.demanded ??= new Map();
    let made = this.demanded.get(name.key);
    if (!made) this.demanded.set(name.key, (made = new Map<Rest, Column>()));
    return materialise(rest, name, made);
  }

  /** Whether the statement has already shown, by naming it, that this rest holds such a column. */
  hasDemanded(rest: Rest, key: string): boolean {
    const made = this.demanded?.get(key);
    if (!made) return false;
    let current: Rest | undefined = rest;
    while (current && !made.has(current)) current = current.kind === 'star' ? current.inputs[0] : undefined;
    return current !== undefined;
  }

  referTo(column: Column, { start, end }: Span, role: ReferenceRole, outer?: Column): void {
    if (outer) this.references.push({ start, end, column, role, names: undefined, outer });
    else this.referAt(column, start, end, role);
  }

  referAt(column: Column, start: number, end: number, role: ReferenceRole): void {
    this.references.push({ start, end, column, role, names: undefined });
  }

  referToTable(table: TableName, { start, end }: Span, role: TableReference['role'], isIndirect = false): void {
    this.tables.push(isIndirect ? { start, end, table, role, isIndirect } : { start, end, table, role });
  }

  /** What has been read since the `first` reference goes into an inner write alone, and into none after it. */
  keepPrivate(first: number): void {
    for (const reference of this.tables.slice(first)) (this.privateReads ??= new Set()).add(reference);
  }

  feedsWrites(reference: TableReference): boolean {
    return reference.role === 'read' && !this.privateReads?.has(reference);
  }

  align(slots: readonly Column[], values: readonly Column[], { start, end }: Span): void {
    this.alignments.push({ start, end, slots, values });
  }

  alignWithUnknown(known: readonly Column[], unknown: readonly Rest[], { start, end }: Span): void {
    this.alignments.push({ start, end, slots: NOTHING, values: known, unknown });
  }

  /** Notes that the name just resolved is data too, if it ends in a column and not in a field of one. */
  noteLabel({ end }: Span, label: ColumnReference['label']): void {
    const reference = this.references.at(-1);
    if (reference?.end === end) reference.label = label;
  }

  /** Notes where the star just expanded stands. */
  noteStar({ start }: Span, within: StarReference['within']): void {
    const star = this.stars.at(-1);
    if (star?.start === start) star.within = within;
  }

  gap({ start, end }: Span, message: string, kind: GapKind = 'unresolved'): void {
    const { syntax } = this.statement;
    // The syntax error already stands for everything else that is unclear in a broken statement.
    if (syntax.broken || this.gapMessages?.has(message)) return;
    // A name that is unclear is so wherever the statement uses it, and once is enough to say it.
    (this.gapMessages ??= new Set()).add(message);
    this.gaps.push({
      kind,
      source: this.source,
      start,
      end,
      message,
      statement: { start: syntax.start, end: syntax.end },
    });
  }

  /** A gap at a name that may mean any table which is spelled so. */
  hiddenName(span: Span, message: string): void {
    const { length } = this.gaps;
    this.gap(span, message);
    const gap = this.gaps[length];
    if (gap) this.gaps[length] = { ...gap, hidesName: true };
  }

  problem(kind: Problem['kind'], { start, end }: Span, message: string, among: readonly Column[], key?: string): void {
    if (!this.statement.syntax.broken) this.problems.push({ kind, start, end, message, key, among });
    if (kind === 'ambiguous' || kind === 'misaligned') this.gap({ start, end }, message);
  }

  /** The names so far that no column answers to. */
  missingColumns(): (NamePart & Span)[] {
    return this.problems.flatMap(({ kind, key, start, end }) =>
      kind === 'missing-column' && key !== undefined
        ? { start, end, key, text: this.source.sql.slice(start, end) }
        : [],
    );
  }

  /** Most of a procedural language's values never reach a table, and a gap for each would bury those that do. */
  private settleDoubts(): readonly string[] | undefined {
    if (this.environment.dialect.semantics.variables !== 'likely') return undefined;
    const { syntax } = this.statement;
    const inherited = this.through.flatMap(({ doubts }) => doubts ?? NOTHING);
    const isProcedural = PROCEDURAL.has(syntax.body.kind) && !this.tables.some(({ table }) => isPersistent(table));
    if (isProcedural && this.gaps.every(({ kind, hidesName }) => kind === 'unresolved' && !hidesName))
      return [...new Set([...this.gaps.splice(0).map(({ message }) => message), ...inherited])].slice(0, MAX_DOUBTS);
    for (const doubt of inherited) this.gap(syntax, `A variable or function here is not fully followed. ${doubt}`);
    return undefined;
  }

  finish(verb: string): StatementLineage {
    const { start, end, broken, body } = this.statement.syntax;
    const doubts = this.settleDoubts();
    return {
      source: this.source,
      start,
      end,
      verb,
      broken,
      passedOver: body.kind === 'ignored' && !broken,
      droppedSchema: this.droppedSchema,
      definition: this.definition,
      alterations: compact(this.alterations),
      writes: compact(this.writes),
      result: this.result,
      tables: compact(this.tables),
      references: compact(this.references),
      stars: compact(this.stars),
      ctes: compact(this.ctes),
      through: compact(this.through),
      unfollowed: compact(this.unfollowed),
      alignments: compact(this.alignments),
      problems: compact(this.problems),
      gaps: compact(this.gaps),
      doubts,
      keys: this.keys.length > 0 ? compact(this.keys) : undefined,
      graphs: this.graphs,
    };
  }
}
