// Each database's columns and views.
import { endKey, type TableEnd } from '../../model/evidence';
import { failureOf } from '../core/history-reading';
import { addColumns, COLUMN_FIELDS, type SchemaReading, tableOf, VIEW_FIELDS } from '../core/information-schema';
import type { NameScope } from '../core/name-scope';
import { isBare, quoted, type SqlApi } from './sql-api';

const FALLBACK = 'ACCOUNT_USAGE.VIEWS, which lags by up to 90 minutes';
const CURE =
  'Check that the database exists, and grant the role USAGE on it and its schemas, and REFERENCES on its tables.';

interface Reading extends SchemaReading {
  readonly api: SqlApi;
  readonly scope: NameScope;
}

function relation(database: string, view: string): string {
  return `${isBare(database) ? database : quoted(database)}.INFORMATION_SCHEMA.${view}`;
}

export async function readColumns(reading: Reading, database: string): Promise<void> {
  const { api, scope, collection } = reading;
  const isWhole = scope.isWhole(database);
  const sql = `SELECT ${COLUMN_FIELDS.join(', ')} FROM IDENTIFIER(?) WHERE ${
    isWhole
      ? "table_schema <> 'INFORMATION_SCHEMA'"
      : 'ARRAY_CONTAINS(LOWER(table_schema)::VARIANT, PARSE_JSON(?)::ARRAY)'
  }`;
  const values = [relation(database, 'COLUMNS'), ...(isWhole ? [] : [JSON.stringify(scope.schemasIn(database))])];
  const error = await failureOf(() => addColumns(reading, (use) => api.each({ sql, values, cure: CURE }, use)));
  if (error) collection.miss(`The columns of ${database} were not read. ${error.message}`);
}

export async function readViews({ api, statements, collection }: Reading, database: string): Promise<void> {
  const select = `SELECT ${VIEW_FIELDS.join(', ')} FROM`;
  const read = new Set<string>();
  const hidden = new Map<string, TableEnd>();
  const sql = `${select} IDENTIFIER(?) WHERE table_schema <> 'INFORMATION_SCHEMA'`;
  const error = await failureOf(() =>
    api.each({ sql, values: [relation(database, 'VIEWS')], cure: CURE }, (row) => {
      const table = tableOf(row);
      if (row.view_definition) {
        read.add(endKey(table));
        statements.addView({ table, text: row.view_definition });
      } else hidden.set(endKey(table), table);
    }),
  );
  if (!error && hidden.size === 0) return;

  const fallback = {
    sql: `${select} SNOWFLAKE.ACCOUNT_USAGE.VIEWS WHERE deleted IS NULL AND UPPER(table_catalog) = UPPER(?)`,
    values: [database],
    cure: 'Grant the role the database role SNOWFLAKE.OBJECT_VIEWER.',
  };
  const fallbackError = await failureOf(() =>
    api.each(fallback, (row) => {
      const table = tableOf(row);
      const isLacking = hidden.delete(endKey(table)) || (error !== undefined && !read.has(endKey(table)));
      if (isLacking) statements.addView({ table, text: row.view_definition, via: FALLBACK });
    }),
  );
  for (const table of hidden.values()) statements.addView({ table, text: undefined });
  if (fallbackError)
    collection.miss(
      `Views of ${database} were read from neither its INFORMATION_SCHEMA nor ACCOUNT_USAGE.VIEWS. ${fallbackError.message}`,
    );
  else if (error) collection.warn(`The views of ${database} came from ${FALLBACK}. ${error.message}`);
}
