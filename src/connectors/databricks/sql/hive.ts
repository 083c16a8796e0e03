// hive_metastore has no recorded lineage, so its statements are parsed.
import { HIVE } from '../lineage-rows';
import { readableText } from '../statement-effect';
import type { Reading } from './reading';
import type { Relation } from './relations';
import { jsonList, mentions, usesHive } from './scope';
import { SIGHTINGS, sightingsOf, startOf } from './sightings';
import { SIGNATURE } from './warehouse';

const REDACTED = `Statement text in the query history is redacted or empty, so lineage through ${HIVE} may be missing. Account admins and the group databricks_pii_access can read it.`;

/** Where `query_source` names each type of entity. The first that it has is the one that ran the statement. */
const ENTITY_FIELDS = {
  JOB: 'job_info.job_id',
  PIPELINE: 'pipeline_info.pipeline_id',
  DASHBOARD_V3: 'dashboard_id',
  DBSQL_DASHBOARD: 'legacy_dashboard_id',
  NOTEBOOK: 'notebook_id',
  DBSQL_QUERY: 'sql_query_id',
};
const WITHOUT_LINEAGE = ['SHOW', 'DESCRIBE', 'EXPLAIN', 'USE', 'SET', 'GRANT', 'REVOKE', 'ANALYZE', 'OPTIMIZE'];

export async function readHiveStatements(reading: Reading, history: Relation): Promise<void> {
  const { warehouse, bookmarks, scope, rows, collection } = reading;
  const parameters = {
    since: startOf(bookmarks.unread('statements').from),
    words: jsonList(wordsOf(reading)),
    signature: SIGNATURE,
  };
  const part = { relation: history.relation, loss: `lineage through ${HIVE} is missing` };
  const isWhole = await reading.read(part, warehouse.rows({ sql: statementsSql(history), parameters }), (row) => {
    if (readableText(row.statement_text) === undefined) collection.warn(REDACTED);
    else rows.addStatement(row, sightingsOf(row), reading.meet(row));
  });
  // Redacted days are read again, for when their text is granted.
  if (isWhole && !(collection.warnings.has(REDACTED) && usesHive(scope))) bookmarks.advance('statements');
}

/** A statement can matter only if it holds one of these. Every text holds the empty one. */
function wordsOf({ rows, scope }: Reading): string[] {
  if (!rows.assumesHive) return [HIVE];
  return scope.catalogs.length > 0 ? [''] : scope.tables.map(({ name }) => name);
}

function statementsSql(history: Relation): string {
  // By way of JSON, since the struct has gained fields over time.
  const source = history.has('query_source') ? 'to_json(query_source)' : "'{}'";
  const ids = Object.entries(ENTITY_FIELDS).map(([type, field]) => ({
    type,
    id: `get_json_object(source, '$.${field}')`,
  }));
  return `
WITH texts AS (
  SELECT statement_text, workspace_id, start_time, ${source} AS source,
    upper(trim(coalesce(statement_text, ''))) IN ('', '<REDACTED>') AS is_hidden
  FROM ${history.relation}
  WHERE start_time >= CAST(:since AS TIMESTAMP) AND execution_status = 'FINISHED'
    AND coalesce(upper(statement_type), '') NOT IN (${WITHOUT_LINEAGE.map((type) => `'${type}'`).join(', ')})
), by_day AS (
  SELECT statement_text, workspace_id,
    CASE WHEN is_hidden THEN NULL ${ids.map(({ type, id }) => `WHEN ${id} IS NOT NULL THEN '${type}'`).join(' ')} END AS entity_type,
    if(is_hidden, NULL, coalesce(${ids.map(({ id }) => id).join(', ')})) AS entity_id,
    date_from_unix_date(CAST(unix_seconds(start_time) DIV 86400 AS INT)) AS day,
    count(*) AS runs, min(start_time) AS first_seen, max(start_time) AS last_seen
  FROM texts
  WHERE is_hidden OR (${mentions('statement_text')} AND NOT startswith(statement_text, :signature))
  GROUP BY ALL
)
SELECT statement_text, workspace_id, entity_type, entity_id, ${SIGHTINGS}
FROM by_day
GROUP BY statement_text, workspace_id, entity_type, entity_id`;
}
