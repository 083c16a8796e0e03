import type { TableName } from '../model/table-name';

const DAYS = 90;
const PARTS = ['catalog', 'schema', 'name'];

/** Asks Unity Catalog what it recorded into and out of a table or column. It selects no user's name. */
export function systemTableQuery(table: TableName, column: string | undefined): string {
  const perSide = ['table_full_name', 'path', ...(column === undefined ? [] : ['column_name'])];
  const keys = [
    ...['source', 'target'].map((side) => perSide.map((field) => `${side}_${field}`).join(', ')),
    'entity_type, entity_id',
  ];
  return [
    'SELECT',
    ...keys.map((line) => `  ${line},`),
    '  count(DISTINCT event_id) AS runs,',
    '  max(event_time) AS last_seen',
    `FROM system.access.${column === undefined ? 'table' : 'column'}_lineage`,
    `WHERE event_date >= date_sub(current_date(), ${DAYS})`,
    '  AND (',
    `    (${isAt('target', table, column)})`,
    `    OR (${isAt('source', table, column)})`,
    '  )',
    'GROUP BY ALL',
    'ORDER BY last_seen DESC;',
    '',
  ].join('\n');
}

/** A part that the code leaves out, or fills in only when it runs, may be anything. */
function isAt(side: string, { kind, parts, text }: TableName, column: string | undefined): string {
  const equals = (field: string, value: string): string => `lower(${side}_${field}) = ${literal(value.toLowerCase())}`;
  const known = PARTS.flatMap((field, index) => {
    const part = parts.at(index - PARTS.length);
    return part === undefined || (part.includes('${') && field !== 'name') ? [] : equals(`table_${field}`, part);
  });
  return [
    ...(kind === 'file' ? [`${side}_path = ${literal(text)}`] : known),
    ...(column === undefined ? [] : [equals('column_name', column)]),
  ].join('\n      AND ');
}

function literal(text: string): string {
  return `'${text.replace(/[\\']/g, '\\$&')}'`;
}
