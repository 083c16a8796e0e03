import type { DataType } from '../../model/data-type';
import type { Span } from '../../model/span';
import type { Expression, Star } from './expressions';
import type { Identifier, ObjectName, Path } from './names';
import type { GraphStatement } from './property-graphs';
import type { Assignment, Cte, Query, Relation, Row, SelectItem } from './queries';

export interface Script {
  readonly statements: readonly Statement[];
  readonly errors: readonly ParseError[];
  readonly comments: readonly Span[];
}

export interface ParseError extends Span {
  /** `limit` is for nesting deeper than the parser follows. */
  readonly kind: 'syntax' | 'limit';
  readonly message: string;
  /** The statement that the error spoils. */
  readonly statement: Span;
}

/** Its span runs from its first token to its last, without the semicolon. */
export interface Statement extends Span {
  readonly body: StatementBody;
  /** The WITH clause before an INSERT, MERGE, UPDATE or DELETE. A query keeps its own. */
  readonly ctes: readonly Cte[];
  /** The name of every TableRelation inside it, of a change feed, and of the source of LIKE or CLONE. A block has none. */
  readonly tables: readonly ObjectName[];
  /** Every subquery in parentheses inside it, even in a clause that `body` leaves out. */
  readonly subqueries?: readonly Span[];
  /** The distinct `name` of every call inside it. */
  readonly functions: readonly string[];
  /** The name of every property graph inside it. */
  readonly graphs?: readonly ObjectName[];
  /** The write of every Returning inside it. */
  readonly changes?: readonly Change[];
  /** It has an error, so `body` is only what could be recovered, and `tables` may name more than it does. */
  readonly broken: boolean;
}

export type StatementBody =
  | QueryStatement
  | CreateTable
  | CreateFunction
  | CreateSynonym
  | GraphStatement
  | Change
  | JoinedChange
  | ApplyChanges
  | AlterTable
  | DropTable
  | DropSchema
  | CommentOn
  | Use
  | SetVariables
  | SetOption
  | Evaluate
  | ExecuteImmediate
  | Block
  | UnfollowedStatement
  | Ignored;

export type Change = Insert | Merge | Update | Delete;

/** A query that writes no table. INSERT OVERWRITE DIRECTORY is one, with the place it writes to. */
export interface QueryStatement {
  readonly kind: 'query';
  readonly query: Query;
  readonly directory?: string;
}

/** Every kind of table and view. `CACHE TABLE t AS …` makes a temporary view. */
export interface CreateTable {
  readonly kind: 'create';
  /** A LIVE TABLE is a materialized view, and a STREAMING LIVE TABLE a streaming table. */
  readonly object: 'table' | 'view' | 'materialized view' | 'streaming table' | 'dynamic table' | 'stream';
  /** `session` for TEMPORARY; `global` for GLOBAL TEMPORARY; `pipeline` for a LIVE VIEW. */
  readonly lifetime: 'persistent' | 'session' | 'global' | 'pipeline';
  /** Written with OR REFRESH, LIVE, STREAMING or PRIVATE: the file is part of a pipeline. */
  readonly declarative: boolean;
  readonly ifNotExists: boolean;
  /** `ALTER VIEW v AS …`: the view keeps the lifetime that it has. */
  readonly alters?: boolean;
  readonly name: ObjectName;
  /** Typed partition columns come last, as they do in the table. */
  readonly columns: readonly ColumnDefinition[];
  /** The tables whose columns it has as well as its own, as by INHERITS or a LIKE among the columns. */
  readonly inherited?: readonly Inheritance[];
  /** It is a partition's, and so sees its table as every later ALTER leaves it. */
  readonly followsTable?: boolean;
  /** The table that keeps the rows which are written to this one. */
  readonly passesWritesTo?: ObjectName | undefined;
  /** The query fills the listed columns by name, and adds its others after them. */
  readonly byName?: boolean;
  /** Checks, expectations, keys, masks, and partition and cluster keys: all read the table's own columns. */
  readonly constraints: readonly Expression[];
  readonly primaryKey?: readonly Identifier[];
  readonly foreignKeys: readonly ForeignKey[];
  readonly comment: string | undefined;
  /** TBLPROPERTIES, with lower-case keys. */
  readonly properties: ReadonlyMap<string, string>;
  /** WITH SCHEMA EVOLUTION. */
  readonly evolves: boolean;
  readonly source: TableSource | undefined;
}

export interface Inheritance {
  readonly table: ObjectName;
  /** How many of the table's own columns come before them. */
  readonly at: number;
}

/** Another name for a table, or for another synonym. */
export interface CreateSynonym {
  readonly kind: 'create-synonym';
  readonly name: ObjectName;
  /** It belongs to no schema. */
  readonly isPublic: boolean;
  readonly target: ObjectName;
}

export type TableSource =
  | { readonly kind: 'query'; readonly query: Query }
  | { readonly kind: 'like' | 'clone'; readonly table: ObjectName }
  /** A body that is not SQL, such as a metric view's YAML. */
  | { readonly kind: 'opaque'; readonly language: string };

export interface ColumnDefinition extends Span {
  readonly name: Identifier;
  readonly type: DataType | undefined;
  readonly comment: string | undefined;
  readonly generated: Expression | undefined;
  readonly default: Expression | undefined;
  readonly identity: boolean;
}

export interface ForeignKey {
  /** The columns of the table that has the key. */
  readonly from?: readonly Identifier[];
  readonly table: ObjectName;
  readonly columns: readonly Identifier[];
}

export interface CreateFunction {
  readonly kind: 'create-function';
  readonly name: ObjectName;
  readonly temporary: boolean;
  readonly parameters: readonly Identifier[];
  /** The columns of RETURNS TABLE, if it lists any. */
  readonly columns: readonly ColumnDefinition[];
  /** A query is a Subquery. Absent when the body is not SQL. */
  readonly body: Expression | undefined;
  /** Its body is SQL in a string with escapes, which was not read. */
  readonly escaped?: boolean;
}

/** Also COPY INTO (by name), a flow's INSERT, and `FROM t INSERT … INSERT …`, whose queries share one `from` node. */
export interface Insert {
  readonly kind: 'insert';
  readonly targets: readonly InsertTarget[];
  /** It is a partition's, and so sees its table as every later ALTER leaves it. */
  readonly followsTable?: boolean;
  /** The query of INSERT ALL or FIRST. The conditions and the targets' VALUES read it; a target with none takes it whole. */
  readonly shared?: { readonly query: Query; readonly conditions: readonly Expression[] };
}

export interface InsertTarget extends Span {
  readonly table: ObjectName;
  readonly alias: Identifier | undefined;
  readonly columns: readonly Identifier[];
  readonly byName: boolean;
  /** The query is all of a file, whose fields `$1`, `$2`, … fill the columns in order. */
  readonly byFieldNumber?: boolean;
  /** The entries of PARTITION that have a value. */
  readonly partition: readonly Assignment[];
  /** REPLACE WHERE, ON and USING, and PARTITION entries with no value: they read the target's columns. */
  readonly conditions: readonly Expression[];
  /** The name that REPLACE ON gives the query. */
  readonly queryAlias: Identifier | undefined;
  /** WITH SCHEMA EVOLUTION, or COPY INTO's mergeSchema: the write may add columns. */
  readonly evolves: boolean;
  /** Absent only in a broken statement. DEFAULT VALUES is one row of no items. */
  readonly query: Query | undefined;
  readonly conflict?: Conflict;
}

/** ON CONFLICT and ON DUPLICATE KEY UPDATE. A bare name is a column of the row that is there already. */
export interface Conflict {
  /** The keys, and any WHERE. */
  readonly conditions: readonly Expression[];
  readonly assignments: readonly Assignment[];
  /** The keys of the qualifiers, such as `excluded`, of the row that was to be inserted. */
  readonly incoming: readonly string[];
  /** Other names for that row's values, by position. */
  readonly incomingColumns?: readonly Identifier[];
  /** The assignments can name the relations in the FROM clause of the query, too. */
  readonly seesSource?: boolean;
}

/** The table that a MERGE, UPDATE or DELETE changes. A path is a name of two parts: delta.`/path`. */
export interface Target {
  readonly table: ObjectName;
  readonly alias: Identifier | undefined;
}

export interface Merge {
  readonly kind: 'merge';
  readonly target: Target;
  readonly evolves: boolean;
  /** Absent only in a broken statement. */
  readonly source: Relation | undefined;
  readonly on: Expression | undefined;
  readonly clauses: readonly MergeClause[];
}

export interface MergeClause extends Span {
  readonly when: 'matched' | 'not matched' | 'not matched by source';
  readonly condition: Expression | undefined;
  /** The conditions that come after the action. */
  readonly filters?: readonly Expression[];
  readonly action: MergeAction;
}

export type MergeAction =
  | { readonly kind: 'update'; readonly assignments: readonly Assignment[] }
  | { readonly kind: 'insert'; readonly columns: readonly Path[]; readonly row: Row }
  /** `UPDATE SET *` and `INSERT *`. `INSERT ROW` goes by position, into the columns that it lists or else all. */
  | { readonly kind: 'star'; readonly star: Star; readonly byPosition?: readonly Path[] }
  /** Also DO NOTHING: it puts no value anywhere. */
  | { readonly kind: 'delete' };

export interface Update {
  readonly kind: 'update';
  readonly target: Target;
  readonly assignments: readonly Assignment[];
  readonly from: Relation | undefined;
  readonly where: Expression | undefined;
}

/** TRUNCATE is a DELETE with no condition. */
export interface Delete {
  readonly kind: 'delete';
  readonly target: Target;
  readonly using: Relation | undefined;
  readonly where: Expression | undefined;
}

/** An UPDATE or DELETE of a join, which may change several of its tables. */
export interface JoinedChange {
  readonly kind: 'joined-change';
  readonly from: Relation | undefined;
  readonly assignments: readonly Assignment[];
  /** The names or aliases of the tables that lose rows. */
  readonly deleted: readonly Path[];
  readonly conditions: readonly Expression[];
}

/** APPLY CHANGES and AUTO CDC, alone or as a flow. */
export interface ApplyChanges {
  readonly kind: 'apply-changes';
  readonly table: ObjectName;
  /** Absent only in a broken statement. */
  readonly source: Relation | undefined;
  /** The COLUMNS clause. Without one, a star whose span is empty, at the statement's start. */
  readonly items: readonly SelectItem[];
  readonly sequenceBy: Expression | undefined;
  /** Keys, conditions and the columns that other clauses name: all read the source. */
  readonly reads: readonly Expression[];
  /** STORED AS SCD TYPE 2. */
  readonly keepsHistory: boolean;
}

/** ALTER TABLE, VIEW and their kin. `ALTER VIEW v AS …` is a CreateTable. With no action here, it is Ignored. */
export interface AlterTable {
  readonly kind: 'alter';
  readonly table: ObjectName;
  readonly actions: readonly AlterAction[];
}

export type ColumnPosition = 'first' | Identifier | undefined;

export type AlterAction =
  | { readonly kind: 'add'; readonly column: ColumnDefinition; readonly position: ColumnPosition }
  | { readonly kind: 'drop'; readonly column: Identifier }
  | { readonly kind: 'rename'; readonly column: Identifier; readonly to: Identifier }
  | {
      readonly kind: 'change';
      readonly column: Identifier;
      readonly type: DataType | undefined;
      readonly comment: string | undefined;
      readonly position: ColumnPosition;
    }
  /** A field somewhere inside the column is added, dropped, renamed, moved or given another type. */
  | { readonly kind: 'change-fields'; readonly column: Identifier }
  | { readonly kind: 'replace-columns'; readonly columns: readonly ColumnDefinition[] }
  | { readonly kind: 'rename-table'; readonly to: ObjectName }
  | { readonly kind: 'properties'; readonly properties: ReadonlyMap<string, string> }
  /** A new constraint, row filter, mask or cluster key. */
  | {
      readonly kind: 'read';
      readonly expressions: readonly Expression[];
      readonly primaryKey?: readonly Identifier[];
      readonly foreignKey?: ForeignKey;
    };

/** DROP TABLE, VIEW and MATERIALIZED VIEW. */
export interface DropTable {
  readonly kind: 'drop';
  readonly tables: readonly ObjectName[];
}

/** DROP SCHEMA with CASCADE. Without it the schema must be empty, and the statement is Ignored. */
export interface DropSchema {
  readonly kind: 'drop-schema';
  readonly name: ObjectName;
}

/** COMMENT ON TABLE, VIEW or COLUMN. */
export interface CommentOn {
  readonly kind: 'comment';
  readonly table: ObjectName;
  readonly column: Identifier | undefined;
  readonly comment: string | undefined;
}

/** Also SET CATALOG and SET SCHEMA. A bare `USE x` names a schema. */
export interface Use {
  readonly kind: 'use';
  readonly level: 'catalog' | 'schema';
  /** Absent where the session goes back to having no schema chosen. */
  readonly name: ObjectName | undefined;
  /** The rest of a search path: where to look for a table that the first schema lacks. */
  readonly fallbacks?: readonly Identifier[];
}

/** DECLARE, SET VARIABLE, a script's SET, and the row variable of a FOR loop. */
export interface SetVariables {
  readonly kind: 'set-variables';
  readonly declares: boolean;
  readonly assignments: readonly VariableAssignment[];
}

export interface VariableAssignment extends Span {
  /**
   * Several names take the columns of one query or row variable by position. A FOR loop's row may have none. A field
   * of a row variable is one name with a dot in it.
   */
  readonly names: readonly Identifier[];
  /** `row`: the value is a query or another row variable, whose columns can be named. One declared so stays a row. */
  readonly shape: 'value' | 'row';
  readonly value: Expression | undefined;
  /** On a declared row: a query whose columns name its fields, and give them no values. Rows fill those by position. */
  readonly layout?: Query;
  /** The values that it had before stay possible, as when a function has several RETURNs. */
  readonly adds?: boolean;
}

/** `SET key = value` and `CREATE WIDGET … DEFAULT value`: both give `${key}` a value. */
export interface SetOption {
  readonly kind: 'set-option';
  readonly key: string;
  readonly value: string;
  /** A widget's. */
  readonly isDefault?: boolean;
}

/** Expressions that are only read: the condition of an IF or WHILE, or the arguments of a CALL. */
export interface Evaluate {
  readonly kind: 'evaluate';
  readonly expressions: readonly Expression[];
  readonly outputs?: Outputs;
}

/** The variables that FETCH, GET DIAGNOSTICS or an assignment inside a query sets, or that a CALL may set. */
export interface Outputs {
  readonly from: 'cursor' | 'statement' | 'diagnostics' | 'procedure';
  readonly names: readonly Identifier[];
}

export interface ExecuteImmediate {
  readonly kind: 'execute';
  readonly text: Expression;
  readonly into: readonly Identifier[];
  readonly using: readonly Expression[];
  /** The language of a procedure's body, where that is not SQL. */
  readonly foreign?: string;
}

/**
 * BEGIN…END, a procedure, a handler, a loop, or an IF or CASE. A branching statement is a block that holds an
 * Evaluate for each condition and a block for each branch. An error inside spoils only the inner statement.
 */
export interface Block {
  readonly kind: 'block';
  /** How its statements run, once it is reached. A handler's and a procedure's are `maybe`. */
  readonly runs: 'once' | 'maybe' | 'one branch' | 'repeatedly';
  readonly procedure: ObjectName | undefined;
  readonly parameters: readonly Identifier[];
  /** Whose schema a routine's unqualified names are in, where that is not the session's that makes it. */
  readonly schema?: Identifier | 'caller';
  /** It is the body of a package or type, and has the rights that a specification elsewhere gives it. */
  readonly isSpecifiedElsewhere?: boolean;
  /** It can name variables that are declared elsewhere, as a package's body can those of its specification. */
  readonly seesOuterNames?: boolean;
  readonly statements: readonly Statement[];
}

/** Valid SQL that bears on lineage, but is not followed. It is a gap, and reads the tables that it names. */
export interface UnfollowedStatement {
  readonly kind: 'unfollowed';
  readonly message: string;
}

/** A statement with no bearing on lineage, or a broken one of which nothing could be recovered. */
export interface Ignored {
  readonly kind: 'ignored';
  readonly mention?: Mention;
  /** The package or type of which it says that its body runs with the caller's rights. */
  readonly runsAsCaller?: ObjectName;
}

/** The table that OPTIMIZE, GRANT and their kin are about, and the columns of it that they read. */
export interface Mention {
  readonly verb: string;
  readonly table: ObjectName;
  readonly columns: readonly Expression[];
}
