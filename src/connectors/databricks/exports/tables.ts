// The exported tables, with the columns that are read. User names are not among them.
import type { ExportedTable } from '../../core/exported-rows';
import { COLUMNS, VIEWS } from '../../core/information-schema';

function table<const Column extends string>(shape: ExportedTable<Column>): ExportedTable<Column> {
  return shape;
}

export const END_COLUMNS = (['source', 'target'] as const).flatMap((side) =>
  (['table_full_name', 'table_catalog', 'table_schema', 'table_name', 'path', 'type', 'column_name'] as const).map(
    (column) => `${side}_${column}` as const,
  ),
);

export const TABLE_LINEAGE = table({
  name: 'table_lineage',
  columns: [
    ...END_COLUMNS,
    'entity_type',
    'entity_id',
    'entity_run_id',
    'entity_metadata',
    'event_time',
    'event_date',
    'event_id',
    'statement_id',
    'direct_access',
  ],
  required: [
    ['source_table_full_name', 'source_table_name', 'source_path'],
    ['event_time', 'event_date'],
  ],
  requiredInHeader: [['target_table_full_name', 'target_table_name']],
  times: ['event_time', 'event_date'],
});

export type LineageColumn = (typeof TABLE_LINEAGE.columns)[number];

export const COLUMN_LINEAGE = table<LineageColumn>({
  ...TABLE_LINEAGE,
  name: 'column_lineage',
  required: [...TABLE_LINEAGE.required, ['source_column_name']],
  requiredInHeader: [...(TABLE_LINEAGE.requiredInHeader ?? []), ['target_column_name']],
});

export const QUERY_HISTORY = table({
  name: 'query_history',
  columns: [
    'statement_id',
    'statement_type',
    'statement_text',
    'execution_status',
    'start_time',
    'end_time',
    'query_source',
  ],
  required: [['statement_type', 'statement_text']],
  times: ['start_time', 'end_time'],
});

/** By the type of the entities that they name. */
export const NAMES = ['job', 'pipeline', 'dashboard', 'notebook'].map((type) => {
  const ids = [`${type}_id`, 'object_id', 'id'];
  const names = ['name', 'display_name', 'path'];
  const columns = [...ids, ...names, 'change_time'];
  return {
    type,
    ids,
    names,
    table: table({ name: `${type}s`, columns, required: [ids, names], times: ['change_time'] }),
  };
});

export const TABLES = [
  TABLE_LINEAGE,
  COLUMN_LINEAGE,
  QUERY_HISTORY,
  COLUMNS,
  VIEWS,
  ...NAMES.map((names) => names.table),
];
