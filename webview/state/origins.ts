import type { Origins } from '../../src/model/graph-view';
import { describeDeclaration } from '../../src/model/property-graph';
import { describeSupport } from '../../src/model/support-text';

/** What a line's label can say, and what that means. A line that only the code gives has none. */
export const TAGS = {
  '✓': 'in the code, and in another origin',
  collected: 'from the warehouse, not in the code',
  manual: 'declared by hand',
  catalog: 'from a catalog, not in the code',
  stale: 'no longer current',
} as const;

export type Tag = keyof typeof TAGS;

export function tagsOf(origins: Origins | undefined): Tag[] {
  if (!origins?.supports.length) return [];
  const current = origins.supports.filter(({ stale }) => stale === undefined);
  if (origins.inCode) return current.length > 0 ? ['✓'] : [];
  return current.length > 0 ? [...new Set(current.map(({ origin }) => origin))] : ['stale'];
}

/** One line for each origin. */
export function describeOrigins({ inCode, supports, declared = [] }: Origins): string[] {
  return [
    ...(inCode ? ['in the code'] : []),
    ...supports.map(describeSupport),
    ...declared.map((edge) => `${describeDeclaration(edge)}, by the edge table ${edge.table}`),
  ];
}

/** What property graphs call the edge. */
export function labelsOf(declared: Origins['declared']): string[] {
  return [...new Set(declared?.flatMap(({ labels }) => labels))];
}
