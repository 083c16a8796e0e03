import { sourcesOfValues } from '../../graph/edges';
import { usageOf } from '../../graph/statement-facts';
import { getOrAdd } from '../../model/collections';
import type { ViewEdge } from '../../model/graph-view';
import type { ReferenceRole } from '../../model/lineage';
import type { Node, NodeColumn, Nodes } from './nodes';
import { RecordedConsumer } from './recorded';

interface Draft {
  readonly columns: Map<string, readonly [string, string]>;
  readonly reads: Map<string, Set<string>>;
}

/** Gathers what passes between pairs of nodes. */
export class EdgeList {
  private readonly drafts = new Map<string, Map<string, Draft>>();

  link(from: string, to: string): Draft {
    return getOrAdd(
      getOrAdd(this.drafts, from, () => new Map<string, Draft>()),
      to,
      () => ({ columns: new Map(), reads: new Map() }),
    );
  }

  flow(from: string, fromColumn: string, to: string, toColumn: string): void {
    this.link(from, to).columns.set(`${fromColumn}\u0000${toColumn}`, [fromColumn, toColumn]);
  }

  read(from: string, column: string, to: string, role: ReferenceRole): void {
    if (role === 'value' || role === 'target' || role === 'declaration') return;
    getOrAdd(this.link(from, to).reads, column, () => new Set()).add(role);
  }

  all(): ViewEdge[] {
    return [...this.drafts].flatMap(([from, targets]) =>
      [...targets].flatMap(([to, { columns, reads }]) =>
        from === to
          ? []
          : [
              {
                from,
                to,
                columns: [...columns.values()],
                reads: [...reads].map(([column, roles]) => [column, [...roles].join(', ')] as const),
              },
            ],
      ),
    );
  }
}

/** The values that pass between two columns of one table, which no edge can carry. */
export function flowsWithin(all: Nodes, id: string, columns: readonly NodeColumn[]): ViewEdge['columns'] | undefined {
  const flows = columns.flatMap(({ key, values }) =>
    sourcesOfValues(all.graph, values)
      .filter((source) => source.table.key === id && source.key !== key)
      .map((source) => [source.key, key] as const),
  );
  return flows.length > 0 ? flows : undefined;
}

/** The code's edges from tables into a node. */
export function edgesInto(all: Nodes, node: Node, id: string, columns: readonly NodeColumn[]): ViewEdge[] {
  if (node instanceof RecordedConsumer) return [];
  const edges = new EdgeList();
  const sources = new Set(all.sourcesInCode(node).map(({ key }) => key));
  for (const key of sources) edges.link(key, id);
  for (const { key, values } of columns) {
    for (const source of sourcesOfValues(all.graph, values)) edges.flow(source.table.key, source.key, id, key);
  }
  for (const statement of all.statementsOf(node)) {
    for (const { column, mentions } of usageOf(statement).values()) {
      if (sources.has(column.table.key))
        for (const { reference } of mentions) edges.read(column.table.key, column.key, id, reference.role);
    }
  }
  return edges.all();
}
