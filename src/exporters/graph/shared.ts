import type { ExportNode, GraphExport, NodeLineage } from '../../model/graph-export';
import type { GapReport } from '../../model/impact-report';
import { fileAndLine } from '../../model/location';
import type { EdgeOrigin } from '../../model/origins';

/** The edges into a node from the others in the export. */
export function lineageWithin(graph: GraphExport, node: ExportNode): NodeLineage {
  const { sources, columnEdges } = graph.lineageOf(node);
  return {
    sources: sources.filter(({ from }) => from.isInScope),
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
