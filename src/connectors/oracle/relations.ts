// The dictionary views that are read. Lasting history needs the Diagnostics Pack, so none of its views is here.

/** NULL is undefined. */
export type Row = Readonly<Record<string, string | undefined>>;

export interface Relation {
  /** What its exported file is called, with or without `dba_` or `all_`. */
  readonly name: string;
  /** The first that the user may read is used. */
  readonly views: readonly [string, ...string[]];
  readonly required: readonly string[];
  /** Columns that must be in an export, and may be NULL. */
  readonly nullable?: readonly string[];
  readonly optional?: readonly string[];
  /** What is lost without it, as a clause. */
  readonly loss: string;
}

/** Some of a relation's rows. A source may give more than these, so the reader checks each again. */
export interface Selection {
  readonly relation: Relation;
  /** What to select in place of the relation's columns. */
  readonly select?: string;
  readonly where?: string;
  readonly binds?: readonly (string | number)[];
}

export interface Reading {
  /** The view that gave the rows. */
  readonly view: string;
  readonly isWhole: boolean;
}

export interface RowSource {
  /** An export is read whole. A live database is spared. */
  readonly isLive: boolean;
  /** Undefined if the relation could not be read at all. It reports what it misses. */
  read(selection: Selection, use: (row: Row) => void): Promise<Reading | undefined>;
}

function inDictionary(name: string, loss: string, columns: Omit<Relation, 'name' | 'views' | 'loss'>): Relation {
  return { name, views: [`DBA_${name.toUpperCase()}`, `ALL_${name.toUpperCase()}`], loss, ...columns };
}

export const COLUMNS = inDictionary('tab_columns', 'no column list is stored', {
  required: ['owner', 'table_name', 'column_name'],
  nullable: ['column_id'],
  optional: ['data_type'],
});

export const SYNONYMS = inDictionary('synonyms', 'a synonym is taken for a table', {
  required: ['owner', 'synonym_name', 'table_name'],
  nullable: ['table_owner'],
  optional: ['db_link'],
});

export const VIEWS = inDictionary('views', 'the definitions of views are missing', {
  required: ['owner', 'view_name'],
  nullable: ['text'],
  optional: ['text_length'],
});

export const MVIEWS = inDictionary('mviews', 'the definitions of materialized views are missing', {
  required: ['owner', 'mview_name'],
  nullable: ['query'],
  optional: ['query_len'],
});

export const DEPENDENCIES = inDictionary('dependencies', 'stored code is found only if it runs dynamic SQL', {
  required: ['owner', 'name', 'type', 'referenced_name', 'referenced_type'],
  nullable: ['referenced_owner'],
  optional: ['referenced_link_name'],
});

export const PROCEDURES = inDictionary('procedures', "only a unit's own text tells whose rights it has", {
  required: ['owner', 'object_name'],
  nullable: ['authid'],
});

export const SOURCE = inDictionary('source', 'the sync went on without stored code', {
  required: ['owner', 'name', 'type', 'line'],
  nullable: ['text'],
});

export const CACHE: Relation = {
  name: 'gv_sql',
  views: ['GV$SQL'],
  required: ['parsing_schema_name', 'executions', 'first_load_time', 'last_active_time'],
  nullable: ['sql_fulltext'],
  optional: ['inst_id', 'child_number'],
  loss: 'the statements that ran are missing',
};

export const RELATIONS = [COLUMNS, SYNONYMS, VIEWS, MVIEWS, DEPENDENCIES, PROCEDURES, SOURCE, CACHE];

export function columnsOf({ required, nullable = [], optional = [] }: Relation): string[] {
  return [...required, ...nullable, ...optional];
}

/** Leaves out Oracle's own schemas. */
export function isOfUsers(column = 'owner'): string {
  return `${column} NOT IN (SELECT username FROM all_users WHERE oracle_maintained = 'Y')`;
}
