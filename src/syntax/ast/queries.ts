import type { Span } from '../../model/span';
import type { NamePart } from '../../model/table-name';
import type { Call, Expression, Name, Renaming, Window } from './expressions';
import type { Identifier, ObjectName, Path } from './names';
import type { GraphTableRelation } from './property-graphs';
import type { Change } from './statements';

export type Query = Select | SetOperation | Values | With | Ordered | Pipe | Returning;

/** `TABLE t` and a bare `FROM t` are a Select of one star, whose span is that of the keyword. */
export interface Select extends Span {
  readonly kind: 'select';
  readonly distinct: boolean;
  /** The keys of DISTINCT ON, which see the output first, as those of ORDER BY do. */
  readonly distinctOn?: readonly Expression[];
  readonly items: readonly SelectItem[];
  /** The values that are given an alias inside an expression. A Name of that alias stands in each one's place. */
  readonly inlineAliases?: readonly SelectItem[];
  readonly from: Relation | undefined;
  readonly where: Expression | undefined;
  /** The conditions of START WITH and CONNECT BY. */
  readonly hierarchy?: readonly Expression[];
  /** ROLLUP, CUBE and GROUPING SETS are flattened to their keys. Empty for GROUP BY ALL. */
  readonly groupBy: readonly Expression[] | undefined;
  /** HAVING and QUALIFY, which see the output's aliases as well as the input. */
  readonly postFilters: readonly Expression[];
  readonly windows: readonly NamedWindow[];
}

/** Its span is the whole projection, alias included. A script TRANSFORM is a call to `transform using`. */
export interface SelectItem extends Span {
  readonly expression: Expression;
  /** None, one, or several for a generator: `explode(m) AS (k, v)`. */
  readonly aliases: readonly Identifier[];
}

export interface NamedWindow {
  readonly name: Identifier;
  readonly window: Window;
}

/** A run of one precedence, applied left to right. */
export interface SetOperation extends Span {
  readonly kind: 'set-operation';
  readonly first: Query;
  readonly rest: readonly SetBranch[];
}

/** Its span is that of the operator's keywords. */
export interface SetBranch extends Span {
  readonly operator: 'union' | 'intersect' | 'except';
  readonly byName: boolean;
  /** The columns that a match by name keeps, where that is not all of both sides'. */
  readonly kept?: 'left' | 'common' | readonly Identifier[];
  readonly query: Query;
}

export interface Values extends Span {
  readonly kind: 'values';
  readonly rows: readonly Row[];
}

export interface Row extends Span {
  readonly items: readonly Expression[];
}

export interface With extends Span {
  readonly kind: 'with';
  readonly ctes: readonly Cte[];
  /** `WITH sum(x) AS total`: each is worked out in the query that names it. */
  readonly expressions?: readonly SelectItem[];
  readonly body: Query;
}

/** A write that stands as a query, alone or as a CTE. With no RETURNING it has no items. */
export interface Returning extends Span {
  readonly kind: 'returning';
  readonly change: Change;
  /** Stars are expanded here, and `old` and `new` qualify the target's columns. */
  readonly items: readonly SelectItem[];
}

export interface Cte extends Span {
  readonly name: Identifier;
  readonly columns: readonly Identifier[];
  /** True for every CTE under WITH RECURSIVE. */
  readonly recursive: boolean;
  /** Under WITH RECURSIVE, the keys of the unqualified tables in it, any of which may be a later CTE. */
  readonly reads?: readonly string[];
  readonly query: Query;
}

/** A query with ORDER, SORT, CLUSTER or DISTRIBUTE BY, LIMIT or OFFSET. `ORDER BY ALL` adds no key. */
export interface Ordered extends Span {
  readonly kind: 'ordered';
  readonly query: Query;
  readonly keys: readonly Expression[];
}

export interface Pipe extends Span {
  readonly kind: 'pipe';
  readonly input: Query;
  readonly stages: readonly PipeStage[];
}

export type PipeStage = Span &
  (
    | {
        readonly kind: 'select' | 'extend';
        readonly items: readonly SelectItem[];
        readonly windows: readonly NamedWindow[];
      }
    | { readonly kind: 'aggregate'; readonly items: readonly SelectItem[]; readonly groupBy: readonly SelectItem[] }
    | { readonly kind: 'set'; readonly assignments: readonly Assignment[] }
    | { readonly kind: 'drop'; readonly columns: readonly Path[] }
    | { readonly kind: 'rename'; readonly renamed: readonly Renaming[] }
    | { readonly kind: 'as'; readonly alias: Identifier }
    /** WHERE, ORDER BY, LIMIT and TABLESAMPLE: they read, and change no column. */
    | { readonly kind: 'filter'; readonly expressions: readonly Expression[] }
    | { readonly kind: 'combine'; readonly branch: SetBranch }
    | { readonly kind: 'extension'; readonly extension: Extension }
  );

/** `a = 1`, or `(a, b) = (SELECT …)`. */
export interface Assignment extends Span {
  readonly targets: readonly Path[];
  /** Those of the targets that have a subscript. */
  readonly elements?: readonly Path[];
  readonly value: Expression;
}

export type Relation =
  | TableRelation
  | FileRelation
  | DerivedRelation
  | FunctionRelation
  | GeneratedRelation
  | GraphTableRelation
  | JoinedRelation;

export interface Alias {
  readonly name: Identifier | undefined;
  readonly columns: readonly Identifier[];
  /** The list may name only the first of a function's columns. */
  readonly mayBeShort?: boolean;
}

/** A table, view or CTE. STREAM, time travel, sampling and options leave no trace. */
export interface TableRelation extends Span {
  readonly kind: 'table';
  readonly name: ObjectName;
  readonly alias: Alias | undefined;
}

/** A path table such as json.`/landing/orders`, or the quoted source of COPY INTO. */
export interface FileRelation extends Span {
  readonly kind: 'file';
  readonly path: string;
  readonly alias: Alias | undefined;
}

/** A subquery or VALUES. An aliased join in parentheses is a subquery that selects its star. */
export interface DerivedRelation extends Span {
  readonly kind: 'derived';
  readonly query: Query;
  readonly lateral: boolean;
  readonly alias: Alias | undefined;
}

/** A table-valued function: `explode(…)`, `range(…)`, `read_files(…)` or the workspace's own. */
export interface FunctionRelation extends Span {
  readonly kind: 'function';
  readonly call: Call;
  /** The table that `table_changes` names in its first argument, or that a stream is on. */
  readonly changesOf?: ObjectName;
  readonly alias: Alias | undefined;
}

/** Rows that are made from values, as by UNNEST, JSON_TABLE or ARRAY JOIN. It sees the relations before it. */
export interface GeneratedRelation extends Span {
  readonly kind: 'generated';
  readonly columns: readonly GeneratedColumn[];
  /** What any further columns come from, where not all can be told from the text. */
  readonly others?: readonly Expression[];
  readonly alias: Alias | undefined;
}

export interface GeneratedColumn extends Span {
  /** Its span is empty where the name is implied, and not written. */
  readonly name: Identifier | undefined;
  /** Columns may share one list, which is then read once. */
  readonly from: readonly Expression[];
  /** An `element` is one of an array's. A `spread` is too, but gives its fields as columns if it is a struct. */
  readonly is: 'element' | 'spread' | 'computed';
  /** A star leaves it out. */
  readonly hidden?: boolean;
}

/** A relation, and what is applied to it from left to right. */
export interface JoinedRelation extends Span {
  readonly kind: 'joined';
  readonly first: Relation;
  readonly extensions: readonly Extension[];
}

export type Extension = Join | Pivot | Unpivot | Unfollowed;

/** A clause whose columns are not worked out. */
export interface Unfollowed extends Span {
  readonly kind: 'unfollowed';
  readonly label: string;
  readonly alias: Alias | undefined;
}

/** A comma is a cross join, and LATERAL VIEW is a cross join with a function. */
export interface Join extends Span {
  readonly kind: 'join';
  readonly type: 'inner' | 'left' | 'right' | 'full' | 'cross' | 'semi' | 'anti';
  readonly natural: boolean;
  readonly relation: Relation;
  readonly on: Expression | undefined;
  readonly using: readonly Identifier[];
  /** `USING (id) AS j`: it qualifies the shared columns alone. */
  readonly usingAlias?: Identifier | undefined;
}

export interface Pivot extends Span {
  readonly kind: 'pivot';
  readonly aggregates: readonly SelectItem[];
  readonly keys: readonly Expression[];
  readonly values: readonly SelectItem[];
  /** The columns, value by value and then aggregate by aggregate, in a dialect that names them its own way. */
  readonly names?: readonly NamePart[];
  /** Where the values come from the data, what picks or orders them. */
  readonly chosenBy?: readonly Expression[];
  readonly alias: Alias | undefined;
}

export interface Unpivot extends Span {
  readonly kind: 'unpivot';
  readonly valueColumns: readonly Identifier[];
  readonly nameColumn: Identifier;
  /** It comes after the value columns. */
  readonly nameLast?: boolean;
  /** One list for each entry of IN, as long as `valueColumns`. */
  readonly groups: readonly (readonly Name[])[];
  /** The groups with no alias, whose rows are labelled with their columns' names. */
  readonly unlabelled: readonly (readonly Name[])[];
  readonly alias: Alias | undefined;
}
