import type { Table } from '../graph/table';
import { locate } from '../model/location';
import { locationOfSupports, originsOf } from '../model/origins';
import type { Workspace } from '../workspace/workspace';
import { basisOf, blindSpots, whereSearched } from './basis';
import type { Branch } from './branches';
import { describeStep } from './computing-steps';
import { walkBranches } from './walk-branches';
import { reportGaps } from './findings';
import type { Named } from './find-name';
import { rootOf } from './surroundings';
import type { Direction, LineageTree, TreeNode } from './types';

export function lineageTree(workspace: Workspace, named: Named, direction: Direction, maxDepth: number): LineageTree {
  const { graph } = workspace;
  const { table, column } = named;
  const nodes: TreeNode[] = [];
  const seen = new Set<Table>();
  walkBranches([rootOf(graph, named, direction)], maxDepth, (branch, depth, cut) => {
    const node = nodeOf(branch, depth, cut);
    nodes.push(graph.evidence.isEmpty ? node : withOrigins(node, branch));
    if (branch.table) seen.add(branch.table);
  });

  const tables = [...seen];
  const isAssumed = column && !graph.columnsOf(table).has(column.key);
  const basis = [
    ...(isAssumed
      ? [`No code names ${column.name} in ${table.name.text}, whose columns are not all known, so it may not exist.`]
      : []),
    ...(nodes.some(({ cut }) => cut === 'depth')
      ? [
          `The lineage ${whereSearched(workspace, 'and')} goes on past depth ${maxDepth}.`,
          ...blindSpots(workspace, tables, direction),
        ]
      : [basisOf(workspace, direction, nodes.length > 1, tables)]),
  ];
  return { direction, nodes, gaps: reportGaps(graph.gapsTouching(tables)), basis: basis.join(' ') };
}

function nodeOf(branch: Branch, depth: number, cut: TreeNode['cut']): TreeNode {
  const { kind, name, note, table, declared, isDeclaredOnly = false } = branch;
  const propertyGraph = branch.query?.graphs?.declared?.name.text;
  const place = branch.place();
  return {
    depth,
    kind,
    name,
    layer: table?.layer.layer ?? null,
    external: table?.kind === 'external',
    note,
    steps: branch.steps().map((step) => describeStep(step)),
    location: place && locate(place),
    cut,
    ...(declared && { declared, declaredOnly: isDeclaredOnly }),
    ...(propertyGraph !== undefined && { propertyGraph }),
  };
}

function withOrigins(node: TreeNode, { table, runner, supports = [], isLinkOnly }: Branch): TreeNode {
  const isDeclared = supports.some(({ origin }) => origin === 'manual');
  return {
    ...node,
    location: node.location ?? (isDeclared ? locationOfSupports(supports) : undefined),
    origins: node.depth > 0 ? originsOf(!isLinkOnly, supports) : [],
    system: table?.name.system,
    entity: runner?.type,
  };
}
