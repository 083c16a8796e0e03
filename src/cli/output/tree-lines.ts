import { fileAndLine } from '../../model/location';
import type { TreeNode, TreeStep } from '../../service';
import { style } from './style';
import { originsNote, place, remarks } from './text';

/** Deeper nodes give their depth as a number, so that a chain of thousands of tables prints in linear space. */
const DEEPEST_INDENT = 20;

const CUT_REMARKS = { repeated: 'expanded above', depth: 'goes on beyond --depth' } as const;

export function* treeLines(nodes: readonly TreeNode[]): Generator<string> {
  const lastChildren = findLastChildren(nodes);
  /** For each depth, the lines that run down past the children of the latest node there. */
  const guides = [''];
  for (const [index, node] of nodes.entries()) {
    const { depth } = node;
    const outer = guides[Math.min(depth - 1, DEEPEST_INDENT)] ?? '';
    let branch = '';
    if (depth > DEEPEST_INDENT) {
      branch = `${outer}[${depth}] `;
    } else if (depth > 0) {
      const isLast = lastChildren.has(index);
      branch = outer + (isLast ? '└─ ' : '├─ ');
      guides[depth] = outer + (isLast ? '   ' : '│  ');
    }
    yield style.quiet(branch) + describeNode(node);

    const hasChildren = (nodes[index + 1]?.depth ?? 0) > depth;
    const margin = style.quiet((guides[depth] ?? outer) + (hasChildren ? '│  ' : '   '));
    for (const step of node.steps) yield margin + describeStep(step, node);
  }
}

/** The indexes of the nodes that no sibling follows. */
function findLastChildren(nodes: readonly TreeNode[]): Set<number> {
  const lastChildren = new Set<number>();
  const latestAtDepth: number[] = [];
  for (const [index, { depth }] of nodes.entries()) {
    const elderSibling = latestAtDepth[depth];
    if (elderSibling !== undefined) lastChildren.delete(elderSibling);
    lastChildren.add(index);
    latestAtDepth.length = depth;
    latestAtDepth.push(index);
  }
  return lastChildren;
}

function describeNode(node: TreeNode): string {
  const { kind, name, layer, external, note, cut, location, origins, system, entity, propertyGraph } = node;
  const isQuery = kind === 'query' && propertyGraph === undefined;
  // A query's name is its place, and the line that reads the parent says more.
  const title =
    kind === 'literal' ? style.literal(name) : style.name(isQuery && location && entity === undefined ? 'query' : name);
  const layerIsInName = layer !== null && name.toLowerCase().includes(layer);
  return (
    title +
    remarks(
      kind === 'literal' && 'hard-coded',
      kind === 'file' && 'storage path',
      isQuery && 'writes no table',
      !layerIsInName && layer,
      external && (system === undefined ? 'not defined in these files' : 'outside system'),
      note,
      cut && CUT_REMARKS[cut],
    ) +
    place(location) +
    originsNote(origins)
  );
}

function describeStep({ expression, within, location }: TreeStep, node: TreeNode): string {
  const isOnNodesLine = node.location !== undefined && fileAndLine(node.location) === fileAndLine(location);
  return style.expression(expression) + remarks(within && `in ${within}`) + (isOnNodesLine ? '' : place(location));
}
