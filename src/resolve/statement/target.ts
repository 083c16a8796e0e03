import { type Column, nameOf, NOTHING, type Rest, tableColumn } from '../../model/column';
import type { OutputColumn, TableReference } from '../../model/lineage';
import type { Schema } from '../../model/schema';
import type { Span } from '../../model/span';
import type { NamePart, TableName } from '../../model/table-name';
import { count } from '../../model/text';
import type { Identifier, ObjectName } from '../../syntax/ast';
import type * as ast from '../../syntax/ast';
import { compact } from '../draft';
import { columnIn } from '../query/bind-name';
import { findTable, type FoundTable } from '../query/find-table';
import { reportMisaligned } from '../query/misaligned';
import { describeRest } from '../query/missing-column';
import { shapeOfSchema, shapeOfTable } from '../query/tables';
import { type Input, inputOf, type Scope } from '../scope';
import { Shape } from '../shape';
import { opaqueShape } from '../steps';

/** The table that a statement writes, and the values matched to its columns so far. */
export class Target {
  private readonly columns: OutputColumn[] = [];
  private readonly rests: Rest[] = [];
  private readonly unplaced: Column[] = [];
  private readonly declared: Shape;

  private constructor(
    private readonly table: FoundTable,
    private readonly span: Span,
    private readonly scope: Scope,
    /** Whether the write may add columns. */
    private readonly evolves: boolean,
  ) {
    this.declared = shapeOfSchema(table.name, table.entry.schema);
  }

  /** Undefined when the name is only known at run time, which is reported as a gap. */
  static named(written: ObjectName, scope: Scope): Target | undefined {
    const table = findTable(written, 'write', scope.run);
    if (table?.name.kind === 'file') {
      scope.run.gap(written, `This writes to the path ${table.name.text}. Any table stored there is not linked to it.`);
    }
    if (table?.name.kind === 'table' && table.entry.isView)
      scope.run.gap(written, `${table.name.text} is a view, and this write is not followed to the table under it.`);
    const evolves = scope.run.statement.roles.some(
      (role) => role.kind === 'evolve' && role.table.key === table?.name.key,
    );
    return table && new Target(table, written, scope, evolves);
  }

  /** The table that the statement itself creates. */
  static created(name: TableName, schema: Schema, span: Span, scope: Scope): Target {
    return new Target({ name, entry: { schema, defined: 'here', through: NOTHING } }, span, scope, false);
  }

  /** The present rows of a target, of which nothing is known if its name is not. */
  static rowsOf(target: Target | undefined, { table, alias }: ast.Target, scope: Scope): Input {
    return target?.input(alias) ?? inputOf(opaqueShape(NOTHING, scope.dataset, table), alias && [alias.key]);
  }

  get name(): TableName {
    return this.table.name;
  }

  get schema(): Schema {
    return this.table.entry.schema;
  }

  /** The table's present rows, which a condition or an assignment may read. */
  input(alias: Identifier | undefined): Input {
    return inputOf(
      shapeOfTable(this.table, this.span, this.scope),
      alias ? [alias.key] : this.name.parts,
      alias ? undefined : this.name,
    );
  }

  /** The values that have been matched to columns so far. */
  get filled(): readonly OutputColumn[] {
    return this.columns;
  }

  put(name: NamePart, value: Column, byName = false): void {
    this.columns.push({ name: name.text, key: name.key, value, byName });
  }

  putAll(columns: readonly OutputColumn[]): void {
    for (const column of columns) this.columns.push(column);
  }

  /** Fills a column that the statement names. A value that we cannot place is undefined. */
  assign(name: Identifier, value: Column | undefined): void {
    const isNew = this.evolves && this.declared.find(name.key).length === 0;
    const column = isNew ? undefined : columnIn(this.declared, name, this.scope);
    if (column) this.scope.run.referTo(column, name, 'target');
    if (value) this.put(column ? nameOf(column) : name, value);
  }

  fillListed(names: readonly Identifier[], values: Shape, at: Span): void {
    const aligned = this.linesUp(
      names.map((name) => tableColumn(this.name, name)),
      values,
      at,
      'The column list',
    );
    names.forEach((name, index) => {
      this.assign(name, index < aligned ? values.columns[index] : undefined);
    });
    this.leaveUnplaced(values, aligned);
  }

  /** `skipped` are the keys of the columns that get their values elsewhere. */
  fillByPosition(values: Shape, at: Span, skipped: ReadonlySet<string>): void {
    const { columns, openAt, computed } = this.schema;
    // A row of no values takes the default of every column.
    if (values.columns.length === 0 && !values.open) return;
    const mayBeShort = this.scope.run.environment.dialect.semantics.shortLists === true && !values.open;
    const listed = columns.slice(0, openAt).filter(({ key }) => !skipped.has(key));
    const all = mayBeShort ? listed.slice(0, values.columns.length) : listed;
    if (openAt !== undefined && (values.open || values.columns.length > all.length)) {
      this.fillUnknownPositions(all, values, at);
      return;
    }
    const writable = all.filter(({ key }) => !computed.has(key));
    const slots = !values.open && values.columns.length === writable.length ? writable : all;
    const grows = this.evolves && values.columns.length > slots.length;
    const aligned =
      grows || openAt !== undefined
        ? Math.min(slots.length, values.placed)
        : this.linesUp(slots, values, at, this.name.text);
    slots.slice(0, aligned).forEach((slot, index) => {
      this.put(nameOf(slot), values.columns[index] as Column);
    });
    if (grows) this.keepNames(values, aligned);
    else this.leaveUnplaced(values, aligned);
  }

  private fillUnknownPositions(known: readonly Column[], values: Shape, at: Span): void {
    const aligned = Math.min(known.length, values.placed);
    if (!values.open && !this.evolves) this.scope.run.alignWithUnknown(values.columns, this.declared.rests, at);
    for (let index = 0; index < aligned; index++)
      this.put(nameOf(known[index] as Column), values.columns[index] as Column);
    this.keepNames(values, aligned);
    const assumes = values.open || values.columns.slice(aligned).some(isNamed);
    const outcome = assumes ? "they are assumed to have the query's names" : 'these values are not linked to them';
    this.scope.run.gap(at, `The order of the columns of ${this.name.text} is not known, so ${outcome}.`);
  }

  /** `required` is for MERGE's stars, which fail unless the source has every column of the table. */
  fillByName(values: Shape, at: Span, required: boolean, skipped: ReadonlySet<string>): void {
    const { run } = this.scope;
    const { computed } = this.schema;
    const wanted = this.declared.columns.filter(({ key }) => !skipped.has(key));
    for (const slot of wanted) {
      const [rest, other] = computed.has(slot.key) ? NOTHING : values.restsHolding(slot.key);
      const value = values.find(slot.key)[0] ?? (rest && !other ? run.demand(rest, nameOf(slot)) : undefined);
      if (value) this.put(nameOf(slot), value, true);
      else if (other)
        run.gap(at, 'The source joins tables whose columns are not known, so some columns are not linked.');
      else if (required && !this.evolves && !computed.has(slot.key)) {
        run.problem('unmatched', at, `The source has no column ${slot.name} for ${this.name.text}.`, [slot], slot.key);
      }
    }

    const extra = values.filter(({ key }) => this.declared.find(key).length === 0 && !skipped.has(key));
    if (this.evolves || this.declared.open) this.keepNames(extra, 0);
    else if (!required) {
      for (const column of extra.columns) {
        run.problem('unmatched', at, `${this.name.text} has no column ${column.name}.`, [column], column.key);
      }
    }
  }

  /** The values from `from` on go into columns of their own names. */
  keepNames(values: Shape, from: number): void {
    for (const value of values.columns.slice(from)) {
      if (isNamed(value)) this.put(nameOf(value), value, true);
      else this.unplaced.push(value);
    }
    this.passRests(values);
  }

  passRests({ rests }: Shape): void {
    for (const rest of rests) {
      this.rests.push(rest);
      if (rest.kind === 'star') for (const stray of rest.strays) this.unplaced.push(stray);
    }
  }

  /** How many of the values can be matched by position to the slots. */
  private linesUp(slots: readonly Column[], values: Shape, at: Span, subject: string): number {
    const { run } = this.scope;
    const width = slots.length;
    const [rest] = values.rests;
    if (rest) {
      run.alignWithUnknown(slots, values.rests, at);
      run.gap(
        at,
        `The order of the columns of ${describeRest(rest)} is not known, so they are not linked to those of ${this.name.text}.`,
      );
      return Math.min(width, values.placed);
    }
    if (values.columns.length === width) {
      run.align(slots, values.columns, at);
      return width;
    }
    const message = `${subject} has ${count(width, 'column')}, but is given ${count(values.columns.length, 'value')}.`;
    reportMisaligned(at, message, this.declared.columns.concat(values.columns), [values], run);
    // Up to the first pair whose names differ, nothing can have slipped.
    const differsAt = slots.findIndex(({ key }, index) => values.columns[index]?.key !== key);
    return differsAt < 0 ? width : differsAt;
  }

  private leaveUnplaced(values: Shape, from: number): void {
    for (const value of values.columns.slice(from)) this.unplaced.push(value);
  }

  /** Records the write. It reads every table named since `firstReference`, and those in `shared`. */
  finish(firstReference = 0, shared: readonly TableReference[] = NOTHING): void {
    const { run } = this.scope;
    const write = {
      start: this.span.start,
      end: this.span.end,
      table: this.name,
      columns: compact(this.columns),
      rests: compact(this.rests),
      unplaced: compact(this.unplaced),
      reads: shared.concat(run.tables.slice(firstReference)).filter((reference) => run.feedsWrites(reference)),
    };
    run.writes.push(write);
    for (const table of this.tablesBehind()) {
      run.referToTable(table, this.span, 'write', true);
      // A child table may have columns that its parent lacks.
      const known = shapeOfSchema(table, run.lookUp(table).schema);
      const columns = write.columns.filter(({ key }) => known.open || known.find(key).length > 0);
      run.writes.push({ ...write, table, columns });
    }
  }

  /** A Buffer table may stand before a Distributed one, and that before the table which keeps the rows. */
  private tablesBehind(): TableName[] {
    const chain = [this.name];
    let next = this.table.entry.passesWritesTo;
    while (next && !chain.some(({ key }) => key === next?.key)) {
      chain.push(next);
      next = this.scope.run.lookUp(next).passesWritesTo;
    }
    return chain.slice(1);
  }
}

function isNamed(column: Column): boolean {
  return column.kind === 'table' || column.naming !== 'none';
}
