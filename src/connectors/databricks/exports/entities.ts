import type { LineageRow } from '../lineage-rows';

type EntityColumns = Pick<LineageRow, 'entity_type' | 'entity_id'>;

/** Where `entity_metadata` and `query_source` keep each type's id. A job that runs a notebook has both, and comes first. */
const ID_PATHS: readonly (readonly [type: string, ...path: string[]])[] = [
  ['JOB', 'job_info', 'job_id'],
  ['PIPELINE', 'dlt_pipeline_info', 'dlt_pipeline_id'],
  ['PIPELINE', 'pipeline_info', 'pipeline_id'],
  ['DASHBOARD_V3', 'dashboard_id'],
  ['DBSQL_DASHBOARD', 'legacy_dashboard_id'],
  ['ALERT', 'alert_id'],
  ['GENIE_SPACE', 'genie_space_id'],
  ['NOTEBOOK', 'notebook_id'],
  ['DBSQL_QUERY', 'sql_query_id'],
];

/** The entity that such a struct names: of this type, or else the outermost. */
export function entityIn(struct: unknown, type?: string): EntityColumns {
  for (const [entity_type, ...path] of ID_PATHS) {
    if (type !== undefined && type.toUpperCase() !== entity_type) continue;
    const id = path.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], struct);
    if (typeof id === 'string' && id !== '') return { entity_type, entity_id: id };
  }
  return {};
}
