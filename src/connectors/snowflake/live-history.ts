// Reads ACCESS_HISTORY and QUERY_HISTORY side by side, so that each statement comes once.
import { addDays, dayOf } from '../../model/evidence';
import { Bookmarks, windowEnding } from '../core/bookmarks';
import type { Collection } from '../core/collection';
import type { Sync } from '../core/connector';
import { failureOf, sightingsOf } from '../core/history-reading';
import { parsedJson } from '../core/http-error';
import type { Row } from '../core/information-schema';
import type { NameScope } from '../core/name-scope';
import { ACCESS_COLUMNS, accessRecordOf } from './access-record';
import { type History, isParsable, kindOf, RECORD_LAG_MS } from './history';
import { isRefusal, type SqlApi } from './sql-api';

const RETAINED_DAYS = 364;
const CURE = 'Grant the role the database role SNOWFLAKE.GOVERNANCE_VIEWER.';
const QUERY_COLUMNS = ['query_type', 'query_text', 'database_name', 'schema_name'];

const RECORDS = `SELECT query_id, query_start_time AS started,
    ${ACCESS_COLUMNS.map((column) => `TO_JSON(${column}) AS ${column}`).join(', ')}
  FROM SNOWFLAKE.ACCOUNT_USAGE.ACCESS_HISTORY WHERE query_start_time >= TO_TIMESTAMP_LTZ(?)`;

const QUERIES = `SELECT query_id, start_time AS started, ${QUERY_COLUMNS.join(', ')}
  FROM SNOWFLAKE.ACCOUNT_USAGE.QUERY_HISTORY WHERE start_time >= TO_TIMESTAMP_LTZ(?)
    AND UPPER(execution_status) = 'SUCCESS' AND query_tag IS DISTINCT FROM 'lineage-lens'
    AND RLIKE(query_type, 'SELECT|.*INSERT|MERGE|UPDATE|DELETE|COPY|UNLOAD|CREATE.*(TABLE|VIEW).*')`;

function nothing(columns: readonly string[]): string {
  const texts = ['query_id', ...columns].map((column) => `NULL::VARCHAR AS ${column}`);
  return `SELECT ${texts.join(', ')}, NULL::TIMESTAMP_LTZ AS started WHERE FALSE`;
}

/** A day's equal runs are one row. Oldest first, so that a result that breaks off has no later re-creation in it. */
function historySql(hasRecords: boolean, hasQueries: boolean): string {
  const searched = ['query_text', 'database_name', 'schema_name', ...ACCESS_COLUMNS];
  const kept = `query_type, sql_text, database_name, schema_name, is_recorded, ${ACCESS_COLUMNS.join(', ')}`;
  return `WITH records AS (${hasRecords ? RECORDS : nothing(ACCESS_COLUMNS)}),
queries AS (${hasQueries ? QUERIES : nothing(QUERY_COLUMNS)}),
joined AS (
  SELECT query_type, database_name, schema_name, ${ACCESS_COLUMNS.join(', ')},
    DATE_PART(EPOCH_MILLISECOND, COALESCE(r.started, q.started)) AS milliseconds, r.query_id IS NOT NULL AS is_recorded,
    IFF(query_type LIKE 'CREATE%' OR NOT CONTAINS(COALESCE(direct_objects_accessed, ''), 'objectName')
      OR CONTAINS(direct_objects_accessed || COALESCE(objects_modified, ''), '"TRUNCATED"'), query_text, NULL) AS sql_text
  FROM records r FULL JOIN queries q ON q.query_id = r.query_id
  WHERE ${searched.map((column) => `REGEXP_INSTR(LOWER(${column}), ?) > 0`).join(' OR ')})
SELECT ${kept}, COUNT(*) AS runs, MIN(milliseconds) AS first_seen, MAX(milliseconds) AS last_seen
FROM joined WHERE is_recorded OR milliseconds < TO_NUMBER(?)
GROUP BY ${kept}, FLOOR(milliseconds / 86400000)
ORDER BY last_seen`;
}

export interface HistoryReading {
  readonly api: SqlApi;
  readonly sync: Sync;
  readonly scope: NameScope;
  readonly collection: Collection;
  readonly history: History;
  /** Tells this account from another that the same workspace was synced with. */
  readonly address: string;
}

export async function readHistory(reading: HistoryReading): Promise<void> {
  const { api, sync, scope, collection, history, address } = reading;
  const hasRecords = await isReadable(reading, 'ACCESS_HISTORY');
  const hasQueries = await isReadable(reading, 'QUERY_HISTORY');
  // After a passing failure, text would be parsed for runs that the next sync finds recorded.
  if (hasRecords === undefined || hasQueries === undefined || !(hasRecords || hasQueries)) return;

  const asked = windowEnding(sync.now, Math.min(sync.options.days, RETAINED_DAYS));
  // Once the texts can be read, the days that were read without them are read again.
  const subjects = [address, ...scope.subjects, ...(hasQueries ? ['QUERY_HISTORY'] : [])];
  const bookmarks = new Bookmarks(collection.state, asked, subjects);
  const window = bookmarks.unread('history');
  sync.progress(`Reading the history from ${window.from}`);
  const sql = historySql(hasRecords, hasQueries);
  const values = [
    ...[hasRecords, hasQueries].filter(Boolean).map(() => `${window.from}T00:00:00+00:00`),
    ...Array.from(sql.matchAll(/REGEXP_INSTR/g), () => scope.pattern),
    String(hasRecords ? Date.parse(sync.now) - RECORD_LAG_MS : Date.parse(addDays(dayOf(sync.now), 1))),
  ];
  const error = await failureOf(() => api.each({ sql, values, cure: CURE }, (row) => addRow(history, row)));
  if (error) {
    collection.miss(`The history was not read in full. ${error.message}`);
    return;
  }
  bookmarks.advance('history');
  collection.cover(window);
}

/** Undefined if that could not be found out. */
async function isReadable({ api, collection }: HistoryReading, view: string): Promise<boolean | undefined> {
  const sql = `SELECT query_id FROM SNOWFLAKE.ACCOUNT_USAGE.${view} LIMIT 0`;
  const cure = view === 'ACCESS_HISTORY' ? `${CURE} The view also needs Enterprise Edition.` : CURE;
  const error = await failureOf(() => api.each({ sql, cure }, () => undefined));
  if (!error) return true;
  collection.miss(`SNOWFLAKE.ACCOUNT_USAGE.${view} was not read. ${error.message}`);
  return isRefusal(error) ? false : undefined;
}

function addRow(history: History, row: Row): void {
  const { sql_text: sql, database_name: catalog, schema_name: schema } = row;
  const seen = sightingsOf(row);
  if (/^(true|1)$/i.test(row.is_recorded ?? '')) {
    const record = accessRecordOf(ACCESS_COLUMNS.map((column) => parsedJson(row[column] ?? 'null') ?? undefined));
    if (history.addRecord(record, kindOf(row.query_type, sql), isParsable(sql), seen)) return;
  }
  history.addText({ sql, catalog, schema }, seen);
}
