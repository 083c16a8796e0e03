import type { GraphFocus } from '../../src/model/graph-view';
import type { Exploration } from './exploration';
import { columnKey, type ColumnRef, DIRECTIONS, type IndexedView, type Wiring } from './indexed-view';

export type Emphasis = 'traced' | 'pinned';

/** Where a path leaves the known columns. One end is a whole node. */
export interface LooseHop {
  readonly from: GraphFocus;
  readonly to: GraphFocus;
  readonly emphasis: Emphasis;
}

/** The lineage of the marked columns: what feeds each, and what each feeds. */
export class Paths {
  readonly nodes = new Set<string>();
  /** Each two nodes that a path runs between. */
  readonly hops: (readonly [from: string, to: string])[] = [];
  readonly loose: LooseHop[] = [];
  private readonly columns = new Map<string, Emphasis>();
  private readonly flows = new Map<string, Emphasis>();

  constructor(graph: IndexedView, wiring: Wiring, { marks, removed }: Pick<Exploration, 'marks' | 'removed'>) {
    const cut = new Set(removed.map(columnKey));
    // Pins go last, so that they win where paths meet.
    for (const mark of marks.toSorted((a, b) => Number(a.pinned) - Number(b.pinned))) {
      const emphasis = mark.pinned ? 'pinned' : 'traced';
      for (const direction of DIRECTIONS) {
        const reached = new Map<string, ColumnRef>([[columnKey(mark), mark]]);
        for (const [key, column] of reached) {
          this.nodes.add(column.node);
          this.columns.set(key, emphasis);
          for (const node of graph.looseEnds(column, direction)) {
            const [from, to] = direction === 'upstream' ? [{ node }, column] : [column, { node }];
            this.nodes.add(node);
            this.hops.push([from.node, to.node]);
            this.loose.push({ from, to, emphasis });
          }
          for (const next of wiring.flows(column, direction)) {
            if (cut.has(columnKey(next))) continue;
            const [from, to] = direction === 'upstream' ? [next, column] : [column, next];
            this.flows.set(flowKey(from, to), emphasis);
            this.hops.push([from.node, to.node]);
            if (!reached.has(columnKey(next))) reached.set(columnKey(next), next);
          }
        }
      }
    }
  }

  column(column: ColumnRef): Emphasis | undefined {
    return this.columns.get(columnKey(column));
  }

  flow(from: ColumnRef, to: ColumnRef): Emphasis | undefined {
    return this.flows.get(flowKey(from, to));
  }
}

function flowKey(from: ColumnRef, to: ColumnRef): string {
  return `${columnKey(from)}\u0000${columnKey(to)}`;
}
