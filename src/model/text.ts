import type { Place } from './location';

/** The text at a place on one line, without its comments, and cut to `limit` characters. */
export function excerpt(place: Place, limit = Infinity): string {
  // Twenty times the limit leaves room for indentation, and spares reading a very long expression.
  const written = place.source.sql.slice(place.start, Math.min(place.end, place.start + limit * 20));
  const text = written.replace(STRING_OR_SPACE, (_, string?: string) => string?.replace(/[\r\n]+\s*/g, ' ') ?? ' ');
  return shorten(text.trim(), limit);
}

const STRING_OR_SPACE = /('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`)|(?:\s|--[^\r\n]*|\/\*[^]*?\*\/)+/g;

/** The text at a place with layout, comments and the case of everything but strings taken out. */
export function fingerprint(place: Place): string {
  const written = place.source.sql.slice(place.start, place.end);
  return written.replace(STRING_SPACE_OR_WORD, (match, string?: string, word?: string) => {
    if (string !== undefined) return match.startsWith('`') ? match.slice(1, -1).toLowerCase() : match;
    return word?.toLowerCase() ?? '';
  });
}

const STRING_SPACE_OR_WORD = new RegExp(`${STRING_OR_SPACE.source}|(\\p{L}+)`, 'gu');

export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** `1 file`, `1,200 files`. */
export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${String(number).replace(/\B(?=(\d{3})+$)/g, ',')} ${number === 1 ? noun : plural}`;
}

/** `a, b and c`, or `a, b and 4 more` past `limit`. */
export function listOf(items: readonly string[], limit = Infinity, conjunction = 'and'): string {
  const shown = items.length > limit ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1) ?? ''}`;
}

/** By UTF-16 unit, so that the order is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}
