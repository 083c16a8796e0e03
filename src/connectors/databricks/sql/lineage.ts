// Recorded lineage. The warehouse adds up the events, and sends one row for each edge.
import { addDays, dayOf, type Window } from '../../../model/evidence';
import type { Stream } from '../../core/bookmarks';
import { latest } from '../../core/sightings';
import { isFailure } from './failure';
import type { Reading } from './reading';
import { IN_WINDOW, optional, type Relation } from './relations';
import { inScope, nearScope } from './scope';
import { SIGHTINGS, sightingsOf } from './sightings';
import type { Row } from './warehouse';

const MAX_RUNNERS = 20;
const RETENTION_SEARCH_DAYS = 3650;

/** The days that it read in full, if it did. */
export async function readLineage(reading: Reading, relation: Relation, stream: Stream): Promise<Window | undefined> {
  const { warehouse, bookmarks, scope, rows } = reading;
  const window = bookmarks.unread(stream);
  const query = { sql: edgesSql(relation), parameters: { ...window, ...scope.parameters } };
  const isWhole = await reading.read(relation, warehouse.rows(query), (row) => {
    const seen = sightingsOf(row);
    for (const [index, runner] of (JSON.parse(row.runners ?? '[{}]') as Row[]).entries()) {
      reading.meet(runner);
      rows.addLineage({ ...row, ...runner }, index === 0 ? seen : { ...seen, days: {} });
    }
  });
  if (!isWhole) return undefined;
  bookmarks.advance(stream);
  return window;
}

/** Days from before the oldest row that the platform still holds have not been read, whatever was asked for. */
export async function coverRetained(reading: Reading, { relation }: Relation, window: Window): Promise<void> {
  const { warehouse, collection, sync } = reading;
  const sql = `SELECT CAST(min(event_date) AS STRING) AS day FROM ${relation} WHERE ${IN_WINDOW}`;
  const parameters = { from: addDays(dayOf(sync.now), -RETENTION_SEARCH_DAYS), to: window.to };
  delete collection.state.retainedFrom;
  try {
    for await (const { day } of warehouse.rows({ sql, parameters })) if (day) collection.state.retainedFrom = day;
  } catch (error) {
    // A very large account may refuse so wide a query. No lineage is lost by that.
    if (!isFailure(error)) throw error;
  }
  collection.cover({ from: latest(window.from, collection.state.retainedFrom ?? ''), to: window.to });
}

function edgesSql(relation: Relation): string {
  const hasColumns = relation.has('source_column_name');
  const names = ['source', 'target'].flatMap((side) =>
    ['table_catalog', 'table_schema', 'table_name', ...(hasColumns ? ['column_name'] : [])].map(
      (column) => `${side}_${column}`,
    ),
  );
  const edge = [...names, 'unnamed_source', 'unnamed_target', 'target_type', 'consumer'].join(', ');
  const asked = hasColumns ? inScope : nearScope;
  // An end with no name may be the location of a wanted table, which only that table's own rows tell.
  const conditions = [
    IN_WINDOW,
    hasColumns ? 'source_column_name IS NOT NULL' : 'coalesce(source_table_name, source_path) IS NOT NULL',
    ...(relation.has('direct_access') ? ['direct_access IS NOT FALSE'] : []),
    `(${asked('source_table')} OR ${asked('target_table')} OR source_type = 'PATH' OR target_type = 'PATH')`,
  ];
  return `
WITH by_runner AS (
  SELECT ${names.join(', ')}, source_path, target_path, target_type, entity_type, entity_id, workspace_id,
    event_date AS day, min(event_time) AS first_seen, max(event_time) AS last_seen,
    count(DISTINCT coalesce(${optional(relation, 'event_id')}, CAST(event_time AS STRING))) AS runs
  FROM ${relation.relation}
  WHERE ${conditions.join('\n    AND ')}
  GROUP BY ALL
), by_day AS (
  SELECT ${names.join(', ')}, day,
    if(source_table_name IS NULL, source_path, NULL) AS unnamed_source,
    if(target_table_name IS NULL, target_path, NULL) AS unnamed_target,
    if(target_table_name IS NULL, target_type, NULL) AS target_type,
    if(coalesce(target_table_name, target_path) IS NULL, concat_ws(':', entity_type, entity_id), NULL) AS consumer,
    max(source_path) AS source_path, max(target_path) AS target_path,
    min(first_seen) AS first_seen, max(last_seen) AS last_seen, sum(runs) AS runs,
    collect_set(struct(entity_type, entity_id, workspace_id)) AS runners
  FROM by_runner
  GROUP BY ALL
)
SELECT ${names.join(', ')}, target_type, ${latestPath('source_path')}, ${latestPath('target_path')}, ${SIGHTINGS},
  to_json(slice(sort_array(array_distinct(flatten(collect_list(runners)))), 1, ${MAX_RUNNERS})) AS runners
FROM by_day
GROUP BY ${edge}`;
}

/** A table moves when it is dropped and made again. */
function latestPath(column: string): string {
  return `max_by(${column}, if(${column} IS NULL, NULL, day)) AS ${column}`;
}
