import type { Graph } from '../../graph/graph';
import type { GraphView } from '../../model/graph-view';

export function hasHistory({ synced }: Graph): boolean {
  return synced.stale.all.length > 0;
}

/** Shows stale lineage to one answer alone, so that hovers and findings stay as they are. */
export function inHistory<Answer>(graph: Graph, answer: () => Answer): Answer {
  if (graph.showsHistory || !hasHistory(graph)) return answer();
  graph.showHistory(true);
  try {
    return answer();
  } finally {
    graph.showHistory(false);
  }
}

/** History only adds, so a file need hold no more of it than what differs. */
export function addedByHistory(current: GraphView, { nodes, edges, basis }: GraphView): GraphView['history'] {
  const held = new Set([...current.nodes, ...current.edges].map((part) => JSON.stringify(part)));
  const isNew = (part: object): boolean => !held.has(JSON.stringify(part));
  const added = { nodes: nodes.filter(isNew), edges: edges.filter(isNew), basis };
  return added.nodes.length + added.edges.length > 0 ? added : undefined;
}
