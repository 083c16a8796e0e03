import { getOrAdd } from '../../model/collections';
import { bigquery } from './bigquery';
import { clickhouse } from './clickhouse';
import { cockroachdb } from './cockroachdb';
import { databricks } from './databricks';
import type { Dialect } from './dialect';
import { mysql } from './mysql';
import { oracle } from './oracle';
import { postgres } from './postgres';
import { snowflake } from './snowflake';

export type { Dialect } from './dialect';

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

export type DialectName = (typeof DIALECT_NAMES)[number];

const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  databricks,
  snowflake,
  bigquery,
  clickhouse,
  cockroachdb,
  mysql,
  oracle,
  postgres,
};

export const DEFAULT_DIALECT: Dialect = databricks;

const backticked = new Map<Dialect, Dialect>();

/** The dialect for a template's output, in which the readers put backticks round a name whose case does not matter. */
export function withBackticks(dialect: Dialect): Dialect {
  const { lexical } = dialect;
  if (lexical.nameQuotes.includes('`')) return dialect;
  return getOrAdd(backticked, dialect, () => ({
    ...dialect,
    lexical: { ...lexical, nameQuotes: `${lexical.nameQuotes}\`` },
  }));
}

export function dialectNamed(name: DialectName): Dialect {
  return DIALECTS[name];
}
