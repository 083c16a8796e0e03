import type { ExportFormat, GraphExport } from '../../model/graph-export';
import { atlasLines } from './atlas';
import { csvLines } from './csv';
import { dotLines, mermaidLines } from './drawing';
import { defaultNamespace, openLineageLines, type OpenLineageOptions } from './openlineage';
import { gapLine } from './shared';
import { pgqLines, sqlLines } from './sql/script';

export interface WrittenExport {
  readonly lines: Iterable<string>;
  /** What the reader must know and the format has no place for. */
  readonly warnings: readonly string[];
  readonly basis?: string;
}

export function writeExport(graph: GraphExport, format: ExportFormat, options: OpenLineageOptions): WrittenExport {
  const unseen = { warnings: graph.gaps.map(gapLine), basis: graph.basis };
  switch (format) {
    case 'atlas':
      return { ...unseen, lines: atlasLines(graph) };
    case 'csv':
      return { ...unseen, lines: csvLines(graph) };
    case 'openlineage': {
      const namespace = options.namespace ?? defaultNamespace(graph.dialect);
      const guess = `The tables are in the namespace ${namespace}. Give --namespace the one that your catalog has.`;
      const warnings = [...(namespace.endsWith('://unknown') ? [guess] : []), ...unseen.warnings];
      // An event holds only the gaps that name its table.
      return { ...unseen, warnings, lines: openLineageLines(graph, options) };
    }
    default:
      return {
        warnings: [],
        lines: { mermaid: mermaidLines, dot: dotLines, sql: sqlLines, pgq: pgqLines }[format](graph),
      };
  }
}
