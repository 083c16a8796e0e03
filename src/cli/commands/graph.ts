import { UserError } from '../../model/user-error';
import { openWorkspace } from '../open-workspace';
import type { GraphOptions } from '../options';
import { printExport } from '../output/graph-export';
import { graphLines } from '../output/graph-lines';
import { printGraphPage } from '../output/graph-page';
import { printJson } from '../output/json';
import { printReport } from '../output/text';

export async function printGraph(name: string | undefined, options: GraphOptions): Promise<void> {
  const { format, namespace } = options;
  if (namespace !== undefined && format !== 'openlineage')
    throw new UserError('--namespace is for OpenLineage. Add --format openlineage, or leave it out.');
  const service = await openWorkspace(options);
  if (format === 'html') return printGraphPage(service.completeView(name));
  if (format !== 'text' && format !== 'json') return printExport(service.graphExport(name), format, options);
  const graph = service.graph(name);
  const { tables, queries, gaps } = graph;
  if (format === 'json') await printJson({ tables, queries }, gaps, service.basis());
  else await printReport(graphLines(graph), gaps, service.basis());
}
