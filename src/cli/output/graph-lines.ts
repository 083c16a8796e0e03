import { describeOrigins, type EdgeOrigin } from '../../model/origins';
import { describeDeclaration } from '../../model/property-graph';
import type { ColumnReport, GraphReport, QueryReport, TableReport } from '../../service';
import { style } from './style';
import { originsNote, remarks } from './text';

const SCHEMA_REMARKS = { known: undefined, partial: 'may have more columns', unknown: 'columns unknown' } as const;

/** One paragraph for each table, and for each query that writes none. */
export function* graphLines({ tables, queries }: GraphReport): Generator<string> {
  let separator = '';
  for (const table of tables) {
    yield separator + tableHeading(table);
    yield* listLine('written by', table.writers);
    yield* readLines(table);
    for (const edge of table.declared ?? [])
      yield listLine('edge from', [edge.source]).join('') + remarks(describeDeclaration(edge));
    for (const column of table.columns) yield columnLine(column);
    separator = '\n';
  }
  for (const query of queries) {
    yield separator + queryHeading(query);
    yield* listLine('run by', query.runner === undefined ? [] : [query.runner]);
    yield* listLine('reads', query.sources);
    separator = '\n';
  }
}

/** Where any edge has more to say than that the code makes it, each gets a line. */
function readLines({ sources, files, edges = [], recordedConsumers = [] }: TableReport): string[] {
  const reads = edges.some(({ origins }) => describeOrigins(origins) !== undefined)
    ? edges.map(({ source, origins }) => listLine('reads', [source]).join('') + originsNote(origins))
    : listLine('reads', [...sources, ...files]);
  return [
    ...reads,
    ...recordedConsumers.map(({ name, origins }) => listLine('read by', [name]).join('') + originsNote(origins)),
  ];
}

function tableHeading({ name, kind, layer, schema, system, ...table }: TableReport): string {
  return (
    style.name(name) +
    remarks(system === undefined ? kind : 'outside system', layer, SCHEMA_REMARKS[schema]) +
    placeOf(table)
  );
}

function queryHeading(query: QueryReport): string {
  return `${style.name('query')}${remarks('writes no table')}${placeOf(query)}`;
}

function placeOf({ file, line, cell }: Pick<TableReport, 'file' | 'line' | 'cell'>): string {
  if (file === null || line === null) return '';
  return `  ${style.quiet(`${file}:${line}${cell === undefined ? '' : ` (cell ${cell})`}`)}`;
}

function listLine(label: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`  ${style.quiet(label)} ${style.plain(names.join(', '))}`] : [];
}

function columnLine({ name, type, sources, literal }: ColumnReport): string {
  const origins = sources.map(
    (source) => style.plain(`${source.table}.${source.column}`) + originsInBrief(source.origins),
  );
  if (literal) origins.push(style.literal('a hard-coded value'));
  const typed = style.plain(name) + (type === undefined ? '' : ` ${style.quiet(type)}`);
  return `  - ${typed}${origins.length > 0 ? ` ← ${origins.join(', ')}` : ''}`;
}

function originsInBrief(origins: readonly EdgeOrigin[] = []): string {
  const words = origins.map(
    (entry) => entry.origin + ('stale' in entry && entry.stale ? ` (stale, since ${entry.stale})` : ''),
  );
  return words.every((word) => word === 'code') ? '' : ` ${style.quiet(`[${[...new Set(words)].join(', ')}]`)}`;
}
