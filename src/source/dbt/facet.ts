import { splitTags } from './jinja/tags';

/**
 * The part of a .sql file that other files depend on: all of a macro file, and of any other the tags that can settle
 * its configuration. The project is built from this alone, so an edit elsewhere in the file cannot leave it stale.
 */
export function dbtFacet(path: string, text: string): string {
  if (!/\.sql$/i.test(path) || !/\{[{%]/.test(text)) return '';
  if (/\{%[-+]?\s*macro\b/.test(text)) return text;
  if (!/\bconfig\s*\(|\bsnapshot\b/.test(text)) return '';
  const tags = splitTags(text)
    .filter(({ kind, closed }) => kind !== 'text' && closed)
    .map(({ start, end }) => text.slice(start, end))
    .filter((tag) => tag.startsWith('{%') || SETTLES.test(tag));
  return tags.slice(0, tags.findLastIndex((tag) => SETTLES.test(tag)) + 1).join('');
}

const SETTLES = /^\{[{%][-+]?\s*(?:(?:do\s+)?config\s*\(|snapshot\b)/;
