// Spark has no UNION in a recursion, so each view drops the repeats within a level, and stops at a known depth.
import type { Depths, Direction } from './depths';

const ENDS = { upstream: ['target', 'source'], downstream: ['source', 'target'] } as const;

function tableView(direction: Direction, deepest: number): string {
  const [near, far] = ENDS[direction];
  return `CREATE OR REPLACE VIEW lineage_lens_${direction} AS
WITH RECURSIVE walk (table_name, reached, depth) AS (
  SELECT ${near}_name, ${far}_name, 1 FROM lineage_lens_edges
  UNION ALL
  SELECT DISTINCT w.table_name, e.${far}_name, w.depth + 1
  FROM walk w JOIN lineage_lens_edges e ON e.${near}_name = w.reached
  WHERE w.depth < ${deepest}
)
SELECT table_name, reached AS ${direction}_name, min(depth) AS depth
FROM walk GROUP BY table_name, reached;`;
}

/** A read ends the trail, and shows only where the column gives that consumer no value. */
const READS = `  SELECT r.source_name, r.source_column, r.target_name, '', r.kind = 'possible'
  FROM lineage_lens_column_edges r
  WHERE r.target_column IS NULL AND NOT EXISTS (
    SELECT 1 FROM lineage_lens_column_edges v
    WHERE v.source_name = r.source_name AND v.source_column = r.source_column
      AND v.target_name = r.target_name AND v.target_column IS NOT NULL AND r.kind <> 'possible')`;

function columnView(direction: Direction, deepest: number): string {
  const [near, far] = ENDS[direction];
  const steps = [
    `  SELECT ${near}_name, '', ${far}_name, '', TRUE FROM lineage_lens_edges`,
    `  SELECT ${near}_name, ${near}_column, ${far}_name, coalesce(${far}_column, ''), TRUE
  FROM lineage_lens_column_edges
  WHERE ${near}_column IS NOT NULL AND target_column IS NOT NULL
    AND (source_name <> target_name OR source_column <> target_column)`,
    ...(direction === 'downstream' ? [READS] : []),
  ];
  return `CREATE OR REPLACE VIEW lineage_lens_column_${direction} AS
WITH RECURSIVE steps (near_name, near_column, far_name, far_column, goes_on) AS (
${steps.join('\n  UNION ALL\n')}
), walk (table_name, column_name, far_name, far_column, goes_on, depth) AS (
  SELECT near_name, near_column, far_name, far_column, goes_on, 1 FROM steps WHERE near_column <> ''
  UNION ALL
  SELECT DISTINCT w.table_name, w.column_name, s.far_name, s.far_column, s.goes_on, w.depth + 1
  FROM walk w JOIN steps s ON s.near_name = w.far_name AND s.near_column = w.far_column
  WHERE w.goes_on AND w.depth < ${deepest}
)
SELECT table_name, column_name, far_name AS ${direction}_name, nullif(far_column, '') AS ${direction}_column,
  min(depth) AS depth
FROM walk GROUP BY table_name, column_name, far_name, far_column;`;
}

const NO_CONSUMER = `CREATE OR REPLACE VIEW lineage_lens_no_consumer_appears AS
WITH defined AS (
  SELECT name FROM lineage_lens_vertices WHERE file IS NOT NULL AND kind NOT IN ('query', 'file') AND NOT is_cut
)
SELECT d.name AS table_name, NULL AS column_name, x.basis
FROM defined d CROSS JOIN lineage_lens_export x
WHERE NOT EXISTS (SELECT 1 FROM lineage_lens_edges e WHERE e.source_name = d.name)
UNION ALL
SELECT c.table_name, c.column_name, x.basis
FROM lineage_lens_columns c JOIN defined d ON d.name = c.table_name CROSS JOIN lineage_lens_export x
WHERE EXISTS (SELECT 1 FROM lineage_lens_edges e WHERE e.source_name = d.name)
  AND NOT EXISTS (
    SELECT 1 FROM lineage_lens_column_edges e
    WHERE e.source_name = c.table_name AND e.source_column = c.column_name
      AND (e.target_name <> e.source_name OR e.target_column <> e.source_column));`;

export function viewsOf(depths: Depths): string[] {
  const directions = ['upstream', 'downstream'] as const;
  return [
    ...directions.map((direction) => tableView(direction, depths.deepest(direction, false))),
    ...directions.map((direction) => columnView(direction, depths.deepest(direction, true))),
    NO_CONSUMER,
  ];
}
