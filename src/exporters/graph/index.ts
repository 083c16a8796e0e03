import type { ExportFormat, GraphExport } from '../../model/graph-export';
import { atlasLines } from './atlas';
import { csvLines } from './csv';
import { dotLines, mermaidLines } from './drawing';
import { defaultNamespace, openLineageLines, type OpenLineageOptions } from './openlineage';
import { gapLine } from './shared';
import { pgqLines, sqlLines } from './sql/script';

interface WrittenExport {
  readonly lines: Iterable<string>;
  /** What the reader must know and the format has no place for. Whole only once the lines have been taken. */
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
    case 'mermaid': {
      const warnings: string[] = [];
      return { warnings, lines: withinMermaidLimits(mermaidLines(graph), warnings) };
    }
    default:
      return {
        warnings: [],
        lines: { dot: dotLines, sql: sqlLines, pgq: pgqLines }[format](graph),
      };
  }
}

const MERMAID_LIMITS = { edges: 500, characters: 50_000 };

function* withinMermaidLimits(lines: Iterable<string>, warnings: string[]): Generator<string> {
  let [edges, characters] = [0, 0];
  for (const line of lines) {
    if (/^ {2}n\d+ -/.test(line)) edges++;
    characters += line.length + 1;
    yield line;
  }
  if (edges > MERMAID_LIMITS.edges || characters > MERMAID_LIMITS.characters)
    warnings.push('This is more than Mermaid draws by default. Give a name to export less, or use --format dot.');
}
