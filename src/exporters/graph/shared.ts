import { uniqueBy } from '../../model/collections';
import type { ColumnEdge, ExportNode, GraphExport, SourceEdge } from '../../model/graph-export';
import type { GapReport } from '../../model/impact-report';
import { fileAndLine } from '../../model/location';
import { type EdgeOrigin, originsOf } from '../../model/origins';

interface NodeEdge extends SourceEdge {
  /** What property graphs say of it. */
  readonly note: string | undefined;
  readonly isDeclaredOnly: boolean;
}

/** The edges into a node from the others in the export. */
export function lineageWithin(
  graph: GraphExport,
  node: ExportNode,
): { readonly edges: NodeEdge[]; readonly columnEdges: ColumnEdge[] } {
  const { sources, columnEdges, declared } = graph.lineageOf(node);
  const notes = new Map(declared.map(({ from, note }) => [from, note]));
  const edges = uniqueBy(
    [
      ...sources.map((edge) => ({ ...edge, note: notes.get(edge.from), isDeclaredOnly: false })),
      ...declared.map((link) => ({ ...link, origins: originsOf(true, []), isDeclaredOnly: true })),
    ],
    ({ from }) => from,
  );
  return {
    edges: edges.filter(({ from }) => from.isInScope),
    columnEdges: columnEdges.filter(({ from }) => from.isInScope),
  };
}

/** `code, manual, databricks`. A source whose word is no longer current is marked `(stale)`. */
export function originNames(origins: readonly EdgeOrigin[]): string {
  const names = origins.map((entry) =>
    entry.origin === 'code' ? 'code' : entry.source + (entry.stale === undefined ? '' : ' (stale)'),
  );
  return [...new Set(names)].join(', ');
}

export function gapLine({ kind, message, location }: GapReport): string {
  return `${fileAndLine(location)}: ${kind} gap: ${message}`;
}

export function gapJson({ kind, message, location }: GapReport): object {
  return { kind, file: location.file, line: location.range.start.line + 1, message };
}

/** Each item on a line, with a comma after all but the last. */
export function* withCommas(items: Iterable<string>): Generator<string> {
  let held: string | undefined;
  for (const item of items) {
    if (held !== undefined) yield `${held},`;
    held = item;
  }
  if (held !== undefined) yield held;
}
