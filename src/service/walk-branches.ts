import { NOTHING } from '../model/column';
import type { TreeNode } from './types';

interface Walkable<Branch> {
  readonly id: string | undefined;
  children(): readonly Branch[];
}

/** Visits each branch once, depth first, with a stack of its own because chains can be thousands long. */
export function walkBranches<Branch extends Walkable<Branch>>(
  roots: readonly Branch[],
  maxDepth: number,
  visit: (branch: Branch, depth: number, cut: TreeNode['cut'], children: readonly Branch[]) => void,
): void {
  const pending = roots.map((branch) => ({ branch, depth: 0 })).reverse();
  const expandedAt = new Map<string | undefined, number>();
  const barren = new Set<string | undefined>([undefined]);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { branch, depth } = next;
    // Under a depth limit, a branch met again nearer the root has more to show than it had.
    const earlier = expandedAt.get(branch.id);
    if (earlier !== undefined && (maxDepth === Infinity || earlier <= depth)) {
      visit(branch, depth, 'repeated', NOTHING);
      continue;
    }
    const children = barren.has(branch.id) ? NOTHING : branch.children();
    if (children.length === 0) barren.add(branch.id);
    visit(branch, depth, children.length > 0 && depth >= maxDepth ? 'depth' : undefined, children);
    if (children.length === 0 || depth >= maxDepth) continue;
    expandedAt.set(branch.id, depth);
    for (const child of children.toReversed()) pending.push({ branch: child, depth: depth + 1 });
  }
}
