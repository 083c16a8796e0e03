import { DEFAULT_DAYS } from '../model/sync';
import type { Named } from './find-name';

/** Databricks SQL that lists what Unity Catalog recorded around a table or column. Undefined for an outside object. */
export function systemTableQuery({ table: { name }, column }: Named): string | undefined {
  if (name.system !== undefined) return undefined;
  // A part that is still a placeholder has no value to compare, so any will do.
  const parts = ['name', 'schema', 'catalog'].flatMap((field, index) => {
    const part = name.parts.at(-1 - index);
    return part === undefined || part.includes('${') ? [] : [[`table_${field}`, part] as const];
  });
  if (name.kind === 'file' ? name.text.includes('${') : parts[0]?.[0] !== 'table_name') return undefined;
  const tests = [
    ...(name.kind === 'file' ? [['path', name.text] as const] : parts.reverse()),
    ...(column ? [['column_name', column.name] as const] : []),
  ];
  const isIt = (side: string): string =>
    tests.map(([field, value]) => `lower(${side}_${field}) = ${stringLiteral(value.toLowerCase())}`).join(' AND ');
  const ends = ['source', 'target'].map((side) =>
    ['table_full_name', 'path', ...(column ? ['column_name'] : [])].map((field) => `${side}_${field}`).join(', '),
  );
  const keys = [...ends, 'entity_type, entity_id'].join(',\n  ');
  return [
    `SELECT\n  ${keys},`,
    '  count(DISTINCT event_id) AS runs, min(event_time) AS first_seen, max(event_time) AS last_seen',
    `FROM system.access.${column ? 'column' : 'table'}_lineage`,
    `WHERE event_date >= date_sub(current_date(), ${DEFAULT_DAYS})`,
    `  AND ((${isIt('source')})`,
    `    OR (${isIt('target')}))`,
    'GROUP BY ALL',
    'ORDER BY last_seen DESC;\n',
  ].join('\n');
}

/** Databricks fills in `$name` and `{{name}}` even inside a string, so those signs are written as escapes too. */
function stringLiteral(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `'${text.replace(/['\\]/g, '\\$&').replace(/[\p{Cc}${]/gu, escape)}'`;
}
