import { supportsOf } from '../../graph/evidence/neighbours';
import { describeMember } from '../../graph/property-graphs';
import { groupBy } from '../../model/collections';
import type { ViewEdge } from '../../model/graph-view';
import type { Link } from '../../model/link';
import { idOfRead, type Node, type Nodes } from './nodes';

/** A source says that a column was read, and not what for. */
const UNKNOWN_ROLE = 'recorded';

/** The code's edges into a node, joined with what every other origin says. */
export function withLinks(all: Nodes, node: Node, id: string, inCode: readonly ViewEdge[]): ViewEdge[] {
  const edges = new Map(inCode.map((edge) => [edge.from, edge]));
  for (const [from, links] of groupBy(all.linksInto(node), (link) => link.from.key))
    edges.set(from, joined(all, { from, to: id }, edges.get(from), links));
  for (const [from, alike] of groupBy(all.declaredInto(node), (edge) => edge.from.key)) {
    const edge = edges.get(from);
    const origins = { inCode: edge !== undefined, supports: [], ...edge?.origins, declared: alike.map(describeMember) };
    edges.set(from, { from, to: id, columns: [], reads: [], ...edge, origins });
  }
  return [...edges.values()];
}

function joined(
  all: Nodes,
  ends: Pick<ViewEdge, 'from' | 'to'>,
  inCode: ViewEdge | undefined,
  links: readonly Link[],
): ViewEdge {
  const reads = new Map(inCode?.reads);
  const flows: { readonly pair: readonly [string, string]; readonly link: Link }[] = [];
  for (const link of links) {
    const { from, fromColumn, to, toColumn } = link;
    if (!fromColumn) continue;
    const source = all.linkedColumn(from, fromColumn);
    if (to && toColumn) flows.push({ link, pair: [source.key, all.linkedColumn(to, toColumn).key] });
    // Where the code has the edge, it says better what each column is read for.
    else if (inCode) continue;
    else if (to) reads.set(source.key, UNKNOWN_ROLE);
    else flows.push({ link, pair: [source.key, idOfRead(source)] });
  }

  const columns = new Map(inCode?.columns.map((pair) => [JSON.stringify(pair), pair]));
  const columnOrigins = [...groupBy(flows, ({ pair }) => JSON.stringify(pair))].map(([key, alike]) => {
    const { pair } = alike[0] as (typeof flows)[number];
    const origins = { inCode: columns.has(key), supports: supportsOf(alike.map(({ link }) => link)) };
    columns.set(key, pair);
    return [...pair, origins] as const;
  });
  return {
    ...ends,
    columns: [...columns.values()],
    reads: [...reads],
    origins: { inCode: inCode !== undefined, supports: supportsOf(links) },
    ...(columnOrigins.length > 0 && { columnOrigins }),
    ...(!inCode && columns.size + reads.size === 0 && { isTableLevel: true }),
  };
}
