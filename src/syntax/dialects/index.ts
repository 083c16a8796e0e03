import { getOrAdd } from '../../model/collections';
import type { DialectName } from '../../model/dialect-name';
import { UNFOLLOWED } from '../../model/lineage';
import { bigquery } from './bigquery';
import { clickhouse } from './clickhouse';
import { cockroachdb } from './cockroachdb';
import { databricks } from './databricks';
import type { Dialect } from './dialect';
import { mysql } from './mysql';
import { oracle } from './oracle';
import { postgres } from './postgres';
import { snowflake } from './snowflake';
import { tableLevel } from './table-level';

export type { Dialect } from './dialect';

export { DIALECT_NAMES } from '../../model/dialect-name';

const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  databricks,
  snowflake,
  bigquery,
  clickhouse,
  cockroachdb,
  mysql,
  oracle,
  postgres,
  ...tableLevel,
};

export const DEFAULT_DIALECT: Dialect = databricks;

const templated = new Map<Dialect, Dialect>();

/**
 * The dialect for what a dbt file stands for. Its queries are the dialect's own, but the reader writes the statements
 * round them, and UNFOLLOWED, for the shared grammar, and puts backticks round a name whose case does not matter.
 */
export function forTemplates(dialect: Dialect): Dialect {
  if (dialect === databricks) return dialect;
  const { lexical, grammar } = dialect;
  return getOrAdd(templated, dialect, () => ({
    ...dialect,
    lexical: { ...lexical, nameQuotes: lexical.nameQuotes.replace(/`|$/, '`') },
    statements: databricks.statements,
    grammar: {
      ...grammar,
      statement: undefined,
      mergeAction: undefined,
      relation: (p) => (p.token.key === UNFOLLOWED ? undefined : grammar.relation?.(p)),
      callArguments: (p, word) => (p.peek(-2).key === UNFOLLOWED ? undefined : grammar.callArguments?.(p, word)),
      isQuery: (p, ahead) => (p.peek(ahead).tag === 'TABLE' ? undefined : grammar.isQuery?.(p, ahead)),
    },
  }));
}

export function dialectNamed(name: DialectName): Dialect {
  return DIALECTS[name];
}
