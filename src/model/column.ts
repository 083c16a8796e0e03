import { emptyList } from './collections';
import type { DataType } from './data-type';
import type { Place } from './location';
import type { Span } from './span';
import type { NamePart, TableName } from './table-name';

/** A node in one statement's flow of values. The flow has cycles only through recursive CTEs. */
export type Column = TableColumn | Step;

/** A column of a persistent table or a file: where a statement's own lineage ends. */
export interface TableColumn {
  readonly kind: 'table';
  readonly table: TableName;
  readonly name: string;
  readonly key: string;
  readonly type: DataType | undefined;
}

/** A column that the statement computes. Its span is the whole projection, as written. */
export interface Step extends Span {
  readonly kind: 'step';
  readonly dataset: Dataset;
  readonly name: string;
  readonly key: string;
  /** `inherited` is the name of its input. `none` is made up, as for `sum(x)` with no alias. */
  readonly naming: 'own' | 'inherited' | 'none';
  readonly derivation: Derivation;
  /** The projection without its alias. */
  readonly expression: Span;
  readonly inputs: readonly Column[];
  readonly type: DataType | undefined;
  readonly constancy: Constancy;
  readonly literals: readonly Literal[];
  readonly unfollowed?: Unfollowed;
}

/** Code that we follow only at table level. Its text in the SQL is generated, so it is shown by its label. */
export interface Unfollowed {
  /** `DataFrame code`, `the macro star`. */
  readonly label: string;
  readonly tables: readonly TableName[];
}

/** `combination` merges the branches of a UNION, the sides of a USING, or the writes to a temporary table. */
export type Derivation = 'star' | 'copy' | 'combination' | 'expression' | 'window' | 'aggregate' | 'generator';

/** The query that a step belongs to. Its place is that of its name, if it has one. */
export interface Dataset extends Place {
  readonly kind: 'result' | 'cte' | 'subquery' | 'temporary view' | 'function' | 'variable';
  readonly name: string | undefined;
}

/** Ordered, so that an expression's is the highest of its parts'. A clock or a parameter is `Ambient`. */
export const Constancy = { Null: 0, Constant: 1, Ambient: 2, Varying: 3 } as const;
export type Constancy = (typeof Constancy)[keyof typeof Constancy];

export type LiteralKind = 'row' | 'constant' | 'default' | 'case';

export interface Literal extends Place {
  readonly kind: LiteralKind;
  /** The constant row that it is part of. */
  readonly row: Span | undefined;
}

/** Whether it is a column's whole value in some write, and not only a fallback or one outcome. */
export function isWhole(literal: Pick<Literal, 'kind'>): boolean {
  return literal.kind === 'row' || literal.kind === 'constant';
}

/** The columns that `*` stands for beyond those we know. Each becomes a Column when something names it. */
export type Rest = TableRest | StarRest | OpaqueRest;

export interface TableRest {
  readonly kind: 'table';
  readonly table: TableName;
  /** The keys that it is known not to hold. */
  readonly except: ReadonlySet<string>;
}

/** Passes on the column of the same name from each input. */
export interface StarRest extends Span {
  readonly kind: 'star';
  readonly dataset: Dataset;
  readonly inputs: readonly Rest[];
  /** Values that a UNION put among these columns, at positions whose names we cannot know. */
  readonly strays: readonly Column[];
  readonly except: ReadonlySet<string>;
}

/** Every one of its columns is computed from the same inputs, as the fields of an untyped struct are. */
export interface OpaqueRest extends Span {
  readonly kind: 'opaque';
  readonly dataset: Dataset;
  readonly inputs: readonly Column[];
  readonly except: ReadonlySet<string>;
  readonly unfollowed?: Unfollowed;
}

export const NO_KEYS: ReadonlySet<string> = new Set();
export const NOTHING: readonly never[] = emptyList();

export function tableColumn(table: TableName, name: NamePart, type?: DataType): TableColumn {
  return { kind: 'table', table, name: name.text, key: name.key, type };
}

export function constancyOf(column: Column): Constancy {
  return column.kind === 'step' ? column.constancy : Constancy.Varying;
}

export function literalsOf(column: Column): readonly Literal[] {
  return column.kind === 'step' ? column.literals : NOTHING;
}

export function nameOf(column: Column): NamePart {
  return { text: column.name, key: column.key };
}

/** One string for a table's column, to key maps by. */
export function columnId(table: string, column: string): string {
  return `${table}\u0000${column}`;
}
