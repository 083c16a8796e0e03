import type { ViewColumn } from '../../src/model/graph-view';
import { DIRECTIONS, farEnd, type Direction, type IndexedView, type NodeColumn } from './indexed-view';

export interface PathStep extends NodeColumn {
  /** How many steps it lies from the start of the path. */
  readonly hops: number;
}

/** Everything that a column's value comes from and goes into. */
export class ColumnPath {
  /** Nearest first, without the start. In a cycle a column is on both sides. */
  readonly steps: Readonly<Record<Direction, readonly PathStep[]>>;
  private readonly reached: Readonly<Record<Direction, Set<ViewColumn>>>;

  constructor(
    private readonly graph: IndexedView,
    readonly start: NodeColumn,
  ) {
    this.reached = { upstream: new Set([start.column]), downstream: new Set([start.column]) };
    this.steps = { upstream: this.walk('upstream'), downstream: this.walk('downstream') };
  }

  includes(column: ViewColumn): boolean {
    return DIRECTIONS.some((direction) => this.reached[direction].has(column));
  }

  /** A flow from an ancestor straight to a descendant bypasses the start, so it is not on the path. */
  includesFlow(from: ViewColumn, to: ViewColumn): boolean {
    return this.reached.upstream.has(to) || this.reached.downstream.has(from);
  }

  private walk(direction: Direction): PathStep[] {
    const reached = this.reached[direction];
    const steps: PathStep[] = [{ ...this.start, hops: 0 }];
    for (const { node, column, hops } of steps) {
      for (const edge of this.graph.edges(node.id, direction)) {
        for (const [from, to] of edge.columns) {
          const [near, far] = direction === 'upstream' ? [to, from] : [from, to];
          const next = near === column.id ? this.graph.column(farEnd(edge, direction), far) : undefined;
          if (!next || reached.has(next.column)) continue;
          reached.add(next.column);
          steps.push({ ...next, hops: hops + 1 });
        }
      }
    }
    return steps.slice(1);
  }
}
