import { printableLines } from './printable';

/** A spreadsheet runs what starts as a formula does, and turns `007`, `1-2` or `true` into a value. */
const NOT_TEXT = /^\s*(?:[=+\-@＝＋－＠']|[\d.][\d\s.,:/%e+-]*$|(?:true|false)$)/i;

export function asText(cell = ''): string {
  return (NOT_TEXT.test(cell) ? "'" : '') + printableLines(cell);
}

/** For csv-stringify. Where the list separator is a semicolon or a tab, an unquoted one would start a cell. */
export const ONE_RECORD = { eof: false, quoted_match: /[;\t\r]/ };
