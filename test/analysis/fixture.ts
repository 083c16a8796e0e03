import type { Config } from '../../src/model/config';
import type { ForeignParser } from '../../src/model/dialect-name';
import type { EvidenceSet } from '../../src/model/evidence';
import { fileAndLine, type Location } from '../../src/model/location';
import { LineageService } from '../../src/service';

/**
 * A workspace written as one string. A line `--- path` starts a file, and `‸` marks the cursor.
 * Text before the first such line is `main.sql`.
 */
export function workspace(
  text: string,
  config: Config = {},
  foreignParser?: ForeignParser,
  sets: readonly EvidenceSet[] = [],
) {
  const service = new LineageService(config, foreignParser, { sets, unreadable: [] });
  const files = splitFiles(text);
  let cursor = { path: '', position: { line: 0, character: 0 } };
  for (const [path, marked] of files) {
    const before = marked.slice(0, Math.max(0, marked.indexOf('‸'))).split('\n');
    if (marked.includes('‸'))
      cursor = { path, position: { line: before.length - 1, character: before.at(-1)?.length ?? 0 } };
    files.set(path, marked.replace('‸', ''));
    service.setFile(path, files.get(path) ?? '');
  }

  const table = (name: string) => [...service.graph().tables].find((candidate) => candidate.name === name);
  const textAt = ({ file, range: { start, end } }: Location) => {
    const lines = (files.get(file) ?? '').split(/\r\n?|\n/).slice(start.line, end.line + 1);
    const last = lines.length - 1;
    return lines
      .map((line, index) => line.slice(index === 0 ? start.character : 0, index === last ? end.character : undefined))
      .join('\n');
  };
  return {
    service,
    files,
    cursor,
    table,
    textAt,
    /** `column: table.column table.column`, for each column in order. */
    lineage: (name: string) =>
      table(name)?.columns.map(({ name: column, sources }) =>
        [`${column}:`, ...sources.map((source) => `${source.table}.${source.column}`)].join(' '),
      ),
    gaps: () => service.gaps().map(({ kind, message }) => `${kind}: ${message}`),
    findings: (rule?: string) =>
      service
        .findings()
        .filter((finding) => rule === undefined || finding.rule === rule)
        .map(({ location, message }) => `${fileAndLine(location)} ${message}`),
    literals: (all = false) =>
      service.literals({ all }).map(({ column, text: value, kind }) => `${kind} ${column} = ${value}`),
    hover: () =>
      service.hover(cursor.path, cursor.position, { place: fileAndLine, graph: () => undefined })?.markdown ?? '',
    places: (locations: Location[]) => locations.map((location) => `${fileAndLine(location)} ${textAt(location)}`),
  };
}

export function splitFiles(text: string) {
  const [first = '', ...named] = text.split(/^[ \t]*--- (.+)\n/m);
  const files = new Map<string, string>(first.trim() === '' ? [] : [['main.sql', first.replace(/^\n/, '')]]);
  for (let index = 0; index < named.length; index += 2) files.set(named[index] ?? '', named[index + 1] ?? '');
  return files;
}
