import { openWorkspace } from '../open-workspace';
import type { GraphOptions } from '../options';
import { graphLines } from '../output/graph-lines';
import { printGraphPage } from '../output/graph-page';
import { printJson } from '../output/json';
import { printReport } from '../output/text';

export async function printGraph(name: string | undefined, options: GraphOptions): Promise<void> {
  const service = await openWorkspace(options);
  if (options.format === 'html') return printGraphPage(service.completeView(name));
  const graph = service.graph(name);
  const { tables, queries, gaps } = graph;
  if (options.format === 'json') await printJson({ tables, queries }, gaps, service.basis());
  else await printReport(graphLines(graph), gaps, service.basis());
}
