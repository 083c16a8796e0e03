import type { Column, Dataset, Rest, Step, TableColumn } from './column';
import type { DataType } from './data-type';
import type { DeclaredGraph, TableKey } from './declared-graph';
import type { Gap } from './gap';
import type { Place } from './location';
import type { Schema } from './schema';
import type { Span } from './span';
import type { NamePart, TableName } from './table-name';

/** Everything that one statement does. Its spans lie in `source`. It is never changed once made. */
export interface StatementLineage extends Place {
  /** What a person would call it: `INSERT`, `MERGE`, `CREATE VIEW`. */
  readonly verb: string;
  readonly broken: boolean;
  /** It has no bearing on lineage, so it may name more than `tables` and `references` list. */
  readonly passedOver: boolean;
  readonly definition: Definition | undefined;
  readonly alterations: readonly Alteration[];
  /** The keys of the name of a schema that it drops along with its tables. */
  readonly droppedSchema: readonly string[] | undefined;
  readonly writes: readonly Write[];
  /** The output of a query that writes no table. */
  readonly result: Output | undefined;
  readonly tables: readonly TableReference[];
  readonly references: readonly ColumnReference[];
  readonly stars: readonly StarReference[];
  readonly ctes: readonly CteReference[];
  /** The statements behind the temporary views, variables and functions that it names itself. */
  readonly through: readonly StatementLineage[];
  /** Code that we follow only at table level, with the columns that go into it. */
  readonly unfollowed: readonly StarReference[];
  readonly alignments: readonly Alignment[];
  readonly problems: readonly Problem[];
  readonly gaps: readonly Gap[];
  /** What is unclear about a variable or a function's result. It is a gap only where that value goes into a query. */
  readonly doubts?: readonly string[];
  /** The primary and foreign keys that it declares. */
  readonly keys?: readonly TableKey[];
  /** Set if it declares, changes or queries a property graph. */
  readonly graphs?: GraphFacts;
}

export interface GraphFacts {
  /** The whole graph, as this CREATE or ALTER leaves it. */
  readonly declared: DeclaredGraph | undefined;
  /** The statements whose graphs it alters, replaces or drops. */
  readonly supersedes: readonly StatementLineage[];
  readonly queries: readonly GraphQuery[];
}

/** Its span is that of the whole GRAPH_TABLE. */
export interface GraphQuery extends Span {
  readonly graph: TableName;
  readonly nameSpan: Span;
  /** Undefined if no statement declares the graph. */
  readonly declaration: StatementLineage | undefined;
}

export type ObjectKind = 'table' | 'view' | 'materialized view' | 'streaming table' | 'dynamic table' | 'stream';

/** Its span is that of the name. */
export interface Definition extends Span {
  readonly table: TableName;
  readonly object: ObjectKind;
  /** Undefined for a table declared with no columns, which takes them from whatever fills it. */
  readonly schema: Schema | undefined;
  readonly declarations: readonly ColumnDeclaration[];
  readonly comment: string | undefined;
  readonly properties: ReadonlyMap<string, string>;
  readonly ifNotExists: boolean;
  /** A stored view keeps the columns that its `*` meant on the day it was made. */
  readonly bindsStar: boolean;
  /** So do its names, which never come to mean another column. */
  readonly bindsNames?: boolean;
}

/** A column as a column list or an ALTER names it. Its span is that of the name. */
export interface ColumnDeclaration extends Span {
  readonly key: string;
  readonly comment: string | undefined;
}

/** The key of the column that it follows, `true` for first, or undefined to leave it or put it last. */
export type ColumnOrder = string | true | undefined;

/** A change made by ALTER, COMMENT or DROP. Its span is that of the name it brings in or takes away. */
export type Alteration = Span & { readonly table: TableName } & (
    | { readonly kind: 'add'; readonly column: TableColumn; readonly order: ColumnOrder; readonly isComputed: boolean }
    | { readonly kind: 'drop'; readonly key: string }
    | { readonly kind: 'rename'; readonly key: string; readonly to: NamePart }
    | {
        readonly kind: 'change';
        /** A field inside the column has changed, so its type is no longer known. */
        readonly nested?: boolean;
        readonly key: string;
        readonly type: DataType | undefined;
        readonly order: ColumnOrder;
      }
    | { readonly kind: 'replace-columns'; readonly columns: readonly TableColumn[] }
    | { readonly kind: 'comment'; readonly key: string | undefined; readonly comment: string | undefined }
    | { readonly kind: 'properties'; readonly properties: ReadonlyMap<string, string> }
    | { readonly kind: 'drop-table'; readonly renamedTo: TableName | undefined }
  );

export interface Output {
  readonly columns: readonly OutputColumn[];
  readonly rests: readonly Rest[];
}

export interface OutputColumn {
  readonly name: string;
  readonly key: string;
  readonly value: Column;
  /** It is this column because of the name that its value has, and not by position or by a column list. */
  readonly byName: boolean;
}

/** Its span is that of the target's name. A MERGE may list one column once for each clause. */
export interface Write extends Span, Output {
  readonly table: TableName;
  /** Values that go into the table, but into columns that we cannot name. */
  readonly unplaced: readonly Column[];
  /** What this write reads. Only a multi-table INSERT has writes that differ in this. */
  readonly reads: readonly TableReference[];
}

export interface TableReference extends Span {
  readonly table: TableName;
  /**
   * `shape` copies the columns but no rows, as LIKE does. `mention` is an ALTER, DROP, GRANT, foreign key or the like.
   * `qualifier` is the table's own name before one of its columns.
   */
  readonly role: 'read' | 'write' | 'shape' | 'mention' | 'qualifier';
  /** The text is a synonym, a wildcard, or a name that another reference stands for. It is not to be edited for this one. */
  readonly isIndirect?: boolean;
}

export type ReadRole =
  'filter' | 'join' | 'natural join' | 'grouping' | 'ordering' | 'constraint' | 'CDC' | 'exclusion';

/** `target` is a column that is assigned or altered; `declaration` is an alias or an entry of a column list. */
export type ReferenceRole = 'value' | ReadRole | 'target' | 'declaration';

/** Its span is that of the one word that names the column. */
export interface ColumnReference extends Span {
  readonly column: Column;
  readonly role: ReferenceRole;
  /** The output column that takes its name from this word, as in `SELECT amount`. */
  readonly names: Step | undefined;
  /** The word is data too: a struct's field name or an UNPIVOT's label. A `fixed` one can take no alias. */
  readonly label?: 'aliasable' | 'fixed';
  /** The outer query's column that it means instead, should the subquery's unknown table lack one of this name. */
  readonly outer?: Column;
}

export interface StarReference extends Span {
  readonly columns: readonly Column[];
  readonly rests: readonly Rest[];
  /** Where it stands, if a list of its columns could stand there instead. */
  readonly within?: 'select list' | 'struct';
}

/** The name of a CTE, where it is declared or read. */
export interface CteReference extends StarReference {
  readonly dataset: Dataset;
  /** Its whole text, where this is its declaration. */
  readonly body?: Span;
}

/** Columns that are matched by position, as in an INSERT or a UNION: each value goes to the slot at its index. */
export interface Alignment extends Span {
  readonly slots: readonly Column[];
  readonly values: readonly Column[];
  /** Set when one side's columns are not known, to the rests of that side. `values` is then the other side. */
  readonly unknown?: readonly Rest[];
}

/** A reason why the statement would fail, given the schemas that we know. */
export interface Problem extends Span {
  /** `misaligned` is a positional match of unequal lengths; `unmatched` is a match by name with no partner. */
  readonly kind: 'missing-column' | 'ambiguous' | 'misaligned' | 'unmatched';
  readonly message: string;
  /** The column at fault, if it is one column. */
  readonly key: string | undefined;
  /** The columns among which it was looked for, or that failed to line up. */
  readonly among: readonly Column[];
}

/**
 * The one function that the readers add to SQL, for code that we follow only at table level:
 * `SELECT * FROM _unfollowed('DataFrame code', TABLE(a), TABLE(b))` reads a and b, has columns that are not known, and
 * is a gap that names its first argument.
 */
export const UNFOLLOWED = '_unfollowed';

/** `IDENTIFIER(_run_time())` is how the readers spell a table whose name is not known. */
export const RUN_TIME = '_run_time';

/** With a function's name after it, the table function that gives the rows of every table whose trigger runs it. */
export const TRIGGER_ROWS = 'the rows that trigger ';
