import type { Direction, TreeNode } from '../../service';
import { openWorkspace } from '../open-workspace';
import type { TreeOptions } from '../options';
import { printJson, withFlatPlace } from '../output/json';
import { printReport } from '../output/text';
import { treeLines } from '../output/tree-lines';

export async function printTree(name: string, direction: Direction, options: TreeOptions): Promise<void> {
  const service = await openWorkspace(options);
  const { nodes, gaps, basis } = service.tree(name, direction, options.depth);
  if (options.format === 'json') await printJson({ direction, nodes: nodes.map(nodeJson) }, gaps, basis);
  else await printReport(treeLines(nodes), gaps, basis);
}

function nodeJson(node: TreeNode): object {
  const steps = node.steps.map((step) => withFlatPlace({ ...step, within: step.within ?? null }));
  return withFlatPlace({ ...node, note: node.note ?? null, cut: node.cut ?? null, steps });
}
