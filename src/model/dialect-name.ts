/** Those that our own parser reads, column by column. */
export const DIALECT_NAMES = [
  'databricks',
  'snowflake',
  'bigquery',
  'clickhouse',
  'cockroachdb',
  'mysql',
  'oracle',
  'postgres',
] as const;

/** Those that node-sql-parser reads, for their tables alone. */
export const TABLE_LEVEL_NAMES = [
  'athena',
  'db2',
  'flink',
  'hive',
  'redshift',
  'sqlite',
  'transactsql',
  'trino',
] as const;

export type ColumnLevelName = (typeof DIALECT_NAMES)[number];
export type TableLevelName = (typeof TABLE_LEVEL_NAMES)[number];
export type DialectName = ColumnLevelName | TableLevelName;

export const ALL_DIALECT_NAMES: readonly DialectName[] = [...DIALECT_NAMES, ...TABLE_LEVEL_NAMES];

const OTHER_SPELLINGS: Readonly<Partial<Record<DialectName, readonly string[]>>> = {
  databricks: ['spark', 'sparksql'],
  bigquery: ['bq', 'googlesql'],
  cockroachdb: ['cockroach', 'crdb'],
  mysql: ['mariadb'],
  oracle: ['plsql'],
  postgres: ['postgresql', 'pg', 'pgsql', 'plpgsql'],
  flink: ['flinksql'],
  hive: ['hiveql'],
  sqlite: ['sqlite3'],
  transactsql: ['tsql', 'mssql', 'sqlserver'],
  trino: ['presto'],
};

export const DIALECT_SPELLINGS: ReadonlyMap<string, DialectName> = new Map([
  ...ALL_DIALECT_NAMES.map((name) => [name, name] as const),
  ...ALL_DIALECT_NAMES.flatMap((name) => (OTHER_SPELLINGS[name] ?? []).map((other) => [other, name] as const)),
]);

export const DIALECT_TITLES: Readonly<Record<DialectName, string>> = {
  databricks: 'Databricks SQL',
  snowflake: 'Snowflake',
  bigquery: 'BigQuery',
  clickhouse: 'ClickHouse',
  cockroachdb: 'CockroachDB',
  mysql: 'MySQL',
  oracle: 'Oracle',
  postgres: 'PostgreSQL',
  athena: 'Athena',
  db2: 'Db2',
  flink: 'Flink SQL',
  hive: 'Hive',
  redshift: 'Redshift',
  sqlite: 'SQLite',
  transactsql: 'Transact-SQL',
  trino: 'Trino',
};

/** Letter case and punctuation do not count, so `T-SQL` and `PL/SQL` are names. */
export function dialectSpelled(text: string): DialectName | undefined {
  return DIALECT_SPELLINGS.get(text.toLowerCase().replace(/[-_/ ]/g, ''));
}

export function isTableLevel(name: DialectName): name is TableLevelName {
  return TABLE_LEVEL_NAMES.some((known) => known === name);
}

export interface DialectChoice {
  readonly name: DialectName;
  /** Why the file is read so, as a clause that can follow "because". */
  readonly reason: string;
}

/** node-sql-parser's tree for one statement, or the offset at which it gave up. The fronts load it on first use. */
export type ForeignParser = (
  sql: string,
  dialect: TableLevelName,
) => { readonly tree: unknown } | { readonly failedAt: number };
