import type { ColumnReport, GraphReport, QueryReport, TableReport } from '../../service';
import { style } from './style';
import { remarks } from './text';

const SCHEMA_REMARKS = { known: undefined, partial: 'may have more columns', unknown: 'columns unknown' } as const;

/** One paragraph for each table, and for each query that writes none. */
export function* graphLines({ tables, queries }: GraphReport): Generator<string> {
  let separator = '';
  for (const table of tables) {
    yield separator + tableHeading(table);
    yield* listLine('written by', table.writers);
    yield* listLine('reads', [...table.sources, ...table.files]);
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

function tableHeading({ name, kind, layer, schema, ...table }: TableReport): string {
  return style.name(name) + remarks(kind, layer, SCHEMA_REMARKS[schema]) + placeOf(table);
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
  const origins = sources.map(({ table, column }) => style.plain(`${table}.${column}`));
  if (literal) origins.push(style.literal('a hard-coded value'));
  const typed = style.plain(name) + (type === undefined ? '' : ` ${style.quiet(type)}`);
  return `  - ${typed}${origins.length > 0 ? ` ← ${origins.join(', ')}` : ''}`;
}
