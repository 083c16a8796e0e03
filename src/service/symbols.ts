import type { Graph } from '../graph/graph';
import { placeOfColumn } from '../graph/places';
import { locate } from '../model/location';
import type { WorkspaceSymbol } from './types';

const MAX_SYMBOLS = 200;

/** Tables and columns whose names hold the query's letters in order, as editors match them. The closest come first. */
export function findSymbols(graph: Graph, query: string): WorkspaceSymbol[] {
  const wanted = query.toLowerCase().replace(/[\s`"]/g, '');
  const matches: { readonly rank: number; readonly symbol: () => WorkspaceSymbol | undefined }[] = [];
  for (const table of graph.tables()) {
    const { name, place } = table;
    if (!place) continue;
    const rank = rankOf(wanted, name.parts.at(-1) ?? '', name.key);
    if (rank < Infinity) {
      matches.push({
        rank,
        symbol: () => ({
          kind: 'table',
          name: name.text,
          container: table.layer.layer ?? undefined,
          location: locate(place),
        }),
      });
    }
    for (const column of wanted === '' ? [] : table.statedColumns.values()) {
      const columnRank =
        rankOf(wanted, column.key, wanted.includes('.') ? `${name.key}.${column.key}` : column.key) + 0.5;
      if (columnRank === Infinity) continue;
      const label = wanted.includes('.') ? `${name.text}.${column.name}` : column.name;
      matches.push({
        rank: columnRank,
        symbol: () => ({
          kind: 'column',
          name: label,
          container: name.text,
          location: locate(placeOfColumn(graph, column) ?? place),
        }),
      });
    }
  }
  return matches
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_SYMBOLS)
    .flatMap(({ symbol }) => symbol() ?? []);
}

function rankOf(wanted: string, shortKey: string, fullKey: string): number {
  const [short, full] = [shortKey.toLowerCase(), fullKey.toLowerCase()];
  if (short === wanted || full === wanted) return 0;
  if (short.startsWith(wanted)) return 1;
  if (full.includes(wanted)) return 2;
  let at = 0;
  for (const letter of wanted) {
    at = full.indexOf(letter, at) + 1;
    if (at === 0) return Infinity;
  }
  return 3;
}
