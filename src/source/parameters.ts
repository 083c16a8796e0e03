import type { MappedText } from './mapped-text';

/** `{{day}}` is a job's or a query's parameter. It is spelled `${day}` from here on, like every other placeholder. */
export function withParameters(sql: MappedText): MappedText {
  if (!sql.text.includes('{{')) return sql;
  return sql.replace(
    /\{\{\s*(?:job\.parameters\.)?([\p{L}_][\p{L}\p{N}_.-]*(?: [\p{L}\p{N}_.-]+)*)\s*\}\}/gu,
    ([, name = '']) => `\${${name.replaceAll(' ', '_')}}`,
  );
}
