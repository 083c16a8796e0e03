import { isDeepStrictEqual } from 'node:util';
import { isMap, type YAMLMap } from 'yaml';
import type { Config } from '../model/config';
import { addInFlow, addLines, closeYaml, indentAt, inline, openYaml, pairOf, rangeOf, scalar } from './yaml-splice';

/**
 * A valid configuration's text with the dialect set for a pattern, or as the default if there is none. Undefined if that
 * cannot be done without changing the rest.
 */
export function withDialect(original: string, name: string, pattern: string | undefined): string | undefined {
  const { text, top, value } = openYaml(original);
  const before = value as Config;
  const byPath = top && pairOf(top, 'dialects')?.value;

  let edited: string;
  if (pattern === undefined) edited = withEntry(text, top, 'dialect', name);
  else if (isMap(byPath)) edited = withEntry(text, byPath, pattern, name);
  else if (top?.flow) edited = addInFlow(text, top, `dialects: ${inline({ [pattern]: name })}`);
  else edited = appended(text, top, ['dialects:', `  ${scalar(pattern)}: ${name}`]);

  const change = pattern === undefined ? { dialect: name } : { dialects: { ...before.dialects, [pattern]: name } };
  return closeYaml(original, edited, (after) => isDeepStrictEqual(after, { ...before, ...change }));
}

function withEntry(text: string, map: YAMLMap | undefined, key: string, value: string): string {
  const pair = map && pairOf(map, key);
  if (pair) return text.slice(0, rangeOf(pair.value)[0]) + value + text.slice(rangeOf(pair.value)[1]);
  return map?.flow
    ? addInFlow(text, map, `${JSON.stringify(key)}: ${value}`)
    : appended(text, map, [`${scalar(key)}: ${value}`]);
}

function appended(text: string, map: YAMLMap | undefined, lines: readonly string[]): string {
  if (!map) return `${text.replace(/(?<=[^\n])$/, '\n')}${lines.join('\n')}\n`;
  const [start, end] = rangeOf(map);
  return addLines(text, end, lines.map((line) => indentAt(text, start) + line).join('\n'));
}
