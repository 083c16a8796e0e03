// For freshness: when each table was last written by each kind of statement.
import { addDays, endKey } from '../../../model/evidence';
import { datasetOf } from '../lineage-rows';
import { kindOf } from '../statement-effect';
import type { Reading } from './reading';
import { IN_WINDOW, type Relation } from './relations';
import { milliseconds, startOf, timeOf } from './sightings';

export interface WriteSources {
  readonly tables: Relation;
  readonly columns: Relation | undefined;
  readonly history: Relation | undefined;
}

const TARGET = 'target_table_catalog, target_table_schema, target_table_name';
/** Enough of a statement to show its kind. */
const OPENING_LENGTH = 200;

/** Call it after the edges are read. It is not held to the scope: a table outside it may be made anew from others. */
export async function readWrites(reading: Reading, sources: WriteSources): Promise<void> {
  const { warehouse, bookmarks, collection, rows, sync } = reading;
  const { tables, history } = sources;
  const { from, to } = bookmarks.unread('writes');
  const isTyped = history !== undefined && tables.has('statement_id');
  const parameters = {
    // A day more, so that a statement that ran over midnight is not dated by its second half.
    from: addDays(from, -1),
    to,
    since: startOf(from),
    historySince: startOf(addDays(from, -3)),
    settled: addDays(sync.now, -1),
    comments: String.raw`(?s)--[^\n]*|/\*.*?\*/`,
    spaces: String.raw`\s+`,
  };
  const edges = [...collection.observations.values(), ...(collection.previous?.edges ?? [])];
  const targets = new Set(edges.map((edge) => endKey(edge.to)));
  const isWhole = await reading.read(
    { relation: (isTyped ? history : tables).relation, loss: 'stale lineage may show as current' },
    warehouse.rows({ sql: isTyped ? typedSql(sources, history) : untypedSql(tables), parameters }),
    (row) => {
      const target = datasetOf(row, 'target');
      if (target && (targets.has(endKey(target)) || sync.workspace.wants(target)))
        rows.addWrite(row, kindOf(row), timeOf(row.written));
    },
  );
  // Without the history these days are read again, for when it is granted.
  if (isWhole && history) bookmarks.advance('writes');
}

/** Any one source will do, so long as it is not the target itself. */
const OTHER_SOURCE = 'nullif(coalesce(source_table_full_name, source_path), target_table_full_name)';
const IS_WRITE = `${IN_WINDOW} AND target_table_name IS NOT NULL`;

function untypedSql({ relation }: Relation): string {
  return `
SELECT ${TARGET}, max(${OTHER_SOURCE}) AS source_table_full_name, ${milliseconds('max(event_time)')} AS written
FROM ${relation}
WHERE ${IS_WRITE} AND ${OTHER_SOURCE} IS NOT NULL
GROUP BY ALL`;
}

/** A statement that the history lacks is of unknown type, but not on its first day: its row may still be on the way. */
function typedSql({ tables, columns }: WriteSources, history: Relation): string {
  const events = ({ relation }: Relation): string =>
    `SELECT ${TARGET}, ${OTHER_SOURCE} AS source, workspace_id, statement_id, event_time FROM ${relation} WHERE ${IS_WRITE}`;
  const opening = `left(trim(regexp_replace(regexp_replace(statement_text, :comments, ' '), :spaces, ' ')), ${OPENING_LENGTH})`;
  return `
WITH events AS (
  ${events(tables)}
  ${columns?.has('statement_id') ? `UNION ALL ${events(columns)} AND statement_id IS NOT NULL` : ''}
), writes AS (
  SELECT ${TARGET}, workspace_id, statement_id, max(source) AS source,
    if(statement_id IS NULL, max(if(source IS NULL, NULL, event_time)), min(event_time)) AS written
  FROM events
  GROUP BY ${TARGET}, workspace_id, statement_id
), statements AS (
  SELECT workspace_id, statement_id, statement_type, execution_status,
    if(upper(statement_type) IN ('INSERT', 'UPDATE', 'DELETE', 'MERGE'), NULL, ${opening}) AS statement_text
  FROM ${history.relation}
  WHERE start_time >= CAST(:historySince AS TIMESTAMP)
)
SELECT ${TARGET}, statement_type, execution_status, statement_text,
  max(source) AS source_table_full_name, ${milliseconds('max(written)')} AS written
FROM writes
LEFT JOIN statements ON statements.statement_id = writes.statement_id AND statements.workspace_id = writes.workspace_id
WHERE written >= CAST(:since AS TIMESTAMP)
  AND (writes.statement_id IS NULL OR statements.statement_id IS NOT NULL OR written < CAST(:settled AS TIMESTAMP))
GROUP BY ${TARGET}, statement_type, execution_status, statement_text, source IS NULL`;
}
