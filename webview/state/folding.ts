import type { ViewColumn, ViewNode } from '../../src/model/graph-view';
import type { ColumnPath } from './column-path';
import { DIRECTIONS, farEnd, type IndexedView } from './indexed-view';

export const FOLDED_ROWS = 6;
const FOLDED_FOCUS_ROWS = 14;
/** What a card shows when none of its columns matters more than another. */
const SAMPLE_ROWS = 3;
/** The most rows that a selected column's path adds to one card. */
const MAX_PATH_ROWS = 20;

/** The columns that a folded card keeps, in table order. A path only adds rows, so none vanishes under a click. */
export function columnsThatMatter(
  graph: IndexedView,
  node: ViewNode,
  shown: ReadonlySet<string>,
  path: ColumnPath | undefined,
): readonly ViewColumn[] {
  const flows = flowWeights(graph, node, shown);
  const weight = (column: ViewColumn): number => (flows.get(column.id) ?? 0) + (column.literals.length > 0 ? 2 : 0);
  const ranked = node.columns.toSorted((a, b) => weight(b) - weight(a));
  const relevant = ranked.filter((column) => weight(column) > 0).length;
  const limit = node === graph.focus ? FOLDED_FOCUS_ROWS : Math.min(FOLDED_ROWS, relevant || SAMPLE_ROWS);
  // Folding away one column would save nothing: the row that says so takes its place.
  if (node.columns.length <= limit + 1) return node.columns;

  const kept = new Set([
    ...ranked.slice(0, limit),
    ...node.columns.filter((column) => path?.includes(column)).slice(0, MAX_PATH_ROWS),
    path?.start.column,
  ]);
  return node.columns.filter((column) => kept.has(column));
}

/** A column that exchanges values with the focus outweighs one that does so with another drawn card. */
function flowWeights(graph: IndexedView, node: ViewNode, shown: ReadonlySet<string>): Map<string, number> {
  const weights = new Map<string, number>();
  for (const direction of DIRECTIONS) {
    for (const edge of graph.edges(node.id, direction)) {
      const other = farEnd(edge, direction);
      if (other === node.id || !shown.has(other)) continue;
      const weight = other === graph.view.focus.node ? 8 : 4;
      for (const [from, to] of edge.columns) {
        const column = direction === 'upstream' ? to : from;
        weights.set(column, Math.max(weight, weights.get(column) ?? 0));
      }
    }
  }
  return weights;
}
