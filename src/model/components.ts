interface Visit<Node> {
  readonly node: Node;
  readonly order: number;
  readonly successors: readonly Node[];
  next: number;
  lowest: number;
  open: boolean;
}

/**
 * The strongly connected components of a graph, each after all those that it leads to, and as soon as it is found.
 * Tarjan's algorithm, with its own stack because a chain can be thousands long.
 */
export function* componentsOf<Node>(
  nodes: Iterable<Node>,
  successorsOf: (node: Node) => readonly Node[],
): Generator<Node[]> {
  const visits = new Map<Node, Visit<Node>>();
  const path: Visit<Node>[] = [];
  const unassigned: Visit<Node>[] = [];

  const enter = (node: Node): void => {
    const visit = {
      node,
      order: visits.size,
      successors: successorsOf(node),
      next: 0,
      lowest: visits.size,
      open: true,
    };
    visits.set(node, visit);
    path.push(visit);
    unassigned.push(visit);
  };

  const leave = (visit: Visit<Node>): Node[] | undefined => {
    path.pop();
    const parent = path.at(-1);
    if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
    if (visit.lowest !== visit.order) return undefined;
    const members = unassigned.splice(unassigned.lastIndexOf(visit));
    for (const member of members) member.open = false;
    return members.map((member) => member.node);
  };

  for (const root of nodes) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      if (visit.next === visit.successors.length) {
        const component = leave(visit);
        if (component) yield component;
        continue;
      }
      const successor = visit.successors[visit.next++] as Node;
      const known = visits.get(successor);
      if (!known) enter(successor);
      else if (known.open) visit.lowest = Math.min(visit.lowest, known.order);
    }
  }
}
