// Values written so that PostgreSQL and Spark read them alike.
import { printableLines } from '../../../model/printable';
import { shorten } from '../../../model/text';

export type Value = string | number | boolean | null | undefined;

const LONGEST_TEXT = 65_535;

/** Neither `TEXT` nor `STRING` is a type in both. */
export const TEXT = `VARCHAR(${LONGEST_TEXT})`;

/** The two escape quotes and backslashes differently, Databricks fills in `${x}` and `{{x}}`, and tools split at `;`. */
const UNPORTABLE = /['\\${;\t\r\n]/;
const ENCODED = new RegExp(`${UNPORTABLE.source}|%`, 'g');

export function literal(value: Value): string {
  if (typeof value !== 'string') return String(value ?? null).toUpperCase();
  const text = shorten(printableLines(value), LONGEST_TEXT);
  if (!UNPORTABLE.test(text)) return `'${text}'`;
  const encode = (character: string): string => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  // `%` comes back last, or it would start codes of its own.
  const characters = [...new Set(text.match(ENCODED))].sort((a, b) => Number(a === '%') - Number(b === '%'));
  return characters.reduce(
    (sql, character) => `replace(${sql}, '${encode(character)}', chr(${character.charCodeAt(0)}))`,
    `'${text.replace(ENCODED, encode)}'`,
  );
}
