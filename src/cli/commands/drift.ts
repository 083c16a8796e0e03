import { openWorkspace } from '../open-workspace';
import type { CommonOptions } from '../options';
import { driftLines } from '../output/drift-lines';
import { printJson, withFlatPlace } from '../output/json';
import { printReport } from '../output/text';

export async function printDrift(options: CommonOptions): Promise<void> {
  const { edges, gaps, basis } = (await openWorkspace(options)).drift();
  if (options.format === 'json') await printJson({ edges: edges.map(withFlatPlace) }, gaps, basis);
  else await printReport(driftLines(edges), gaps, basis);
}
