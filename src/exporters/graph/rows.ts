import type { ColumnUse, ExportNode, GraphExport, StepKind } from '../../model/graph-export';
import { lineageWithin, originNames } from './shared';

/** An edge as CSV and SQL hold it. One between tables has no columns, and its `kind` is its step. */
export interface EdgeRow {
  readonly source: ExportNode;
  readonly sourceColumn?: string | undefined;
  readonly target: ExportNode;
  readonly targetColumn?: string | undefined;
  readonly kind: StepKind | ColumnUse;
  readonly expression?: string | undefined;
  readonly origins: string;
}

export function* edgeRows(graph: GraphExport): Generator<EdgeRow> {
  for (const target of graph.nodes) {
    const { edges, columnEdges } = lineageWithin(graph, target);
    for (const { from, origins, note, isDeclaredOnly } of edges) {
      const kind = isDeclaredOnly ? 'declared' : graph.stepBetween(from, target);
      yield { source: from, target, kind, expression: note, origins: originNames(origins) };
    }
    for (const { from, fromColumn, toColumn, use, expression, origins } of columnEdges) {
      const columns = { sourceColumn: fromColumn, targetColumn: toColumn };
      yield { source: from, target, ...columns, kind: use, expression, origins: originNames(origins) };
    }
  }
}
