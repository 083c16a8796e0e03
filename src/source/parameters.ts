import type { MappedText } from './mapped-text';

const DOUBLE_BRACES = /\{\{\s*(?:job\.parameters\.)?([\p{L}_][\p{L}\p{N}_.-]*(?: [\p{L}\p{N}_.-]+)*)\s*\}\}/gu;

/**
 * Inside a string or a comment, single braces are far more often a pattern or JSON. The loops are lazy, because a greedy
 * one over escapes runs out of stack in a long string.
 */
const QUOTED_OR_SINGLE_BRACES =
  /(?<!\\)(['"])[^]*?(?<!\\)(?:\\\\)*\1|--.*|\/\*[^]*?(?:\*\/|$)|(?<![${])\{([A-Za-z_]\w*)\}/g;

/** Whether a text may hold a template's tag, or a placeholder that is not spelled `${name}`. */
export function hasBraces(text: string): boolean {
  return text.includes('{') && /\{[{%#]|(?<!\$)\{[A-Za-z_]\w*\}/.test(text);
}

/**
 * `{{day}}` is a job's or a query's parameter, and `{day}` is one that Python's `format` fills in. Both are spelled
 * `${day}` from here on, like every other placeholder.
 */
export function withParameters(sql: MappedText): MappedText {
  if (!hasBraces(sql.text)) return sql;
  return sql
    .replace(DOUBLE_BRACES, ([, name = '']) => `\${${name.replaceAll(' ', '_')}}`)
    .replace(QUOTED_OR_SINGLE_BRACES, ([, , name]) => (name === undefined ? undefined : `\${${name}}`));
}
