import { getOrAdd } from '../../../model/collections';
import type { EdgeRow } from '../rows';

export type Direction = 'upstream' | 'downstream';

/** Gathers the steps that the recursive views take, to find how deep they must go. */
export class Depths {
  private readonly numbers = new Map<string, number>();
  private readonly columns = new Set<number>();
  private readonly steps = { upstream: new Map<number, number[]>(), downstream: new Map<number, number[]>() };

  add({ source, sourceColumn, target, targetColumn, kind }: EdgeRow): void {
    const isRead = sourceColumn !== undefined && targetColumn === undefined;
    const from = this.numberOf(source.name, sourceColumn);
    // A read ends the trail, as a column with no name would.
    const to = this.numberOf(target.name, isRead && kind !== 'possible' ? '' : targetColumn);
    if (!isRead) getOrAdd(this.steps.upstream, to, () => []).push(from);
    if (sourceColumn !== undefined || targetColumn === undefined)
      getOrAdd(this.steps.downstream, from, () => []).push(to);
  }

  /** The longest of the shortest ways from a table, or from a column, to anything that it reaches. */
  deepest(direction: Direction, ofColumns: boolean): number {
    const steps = this.steps[direction];
    const reachedFrom = new Int32Array(this.numbers.size).fill(-1);
    let deepest = 1;
    for (const start of steps.keys()) {
      if (this.columns.has(start) !== ofColumns) continue;
      for (let level = [start], depth = 0; level.length > 0; depth++) {
        deepest = Math.max(deepest, depth);
        const further: number[] = [];
        for (const next of level.flatMap((near) => steps.get(near) ?? [])) {
          if (reachedFrom[next] !== start) further.push(next);
          reachedFrom[next] = start;
        }
        level = further;
      }
    }
    return deepest;
  }

  private numberOf(name: string, column: string | undefined): number {
    const number = getOrAdd(this.numbers, JSON.stringify([name, column]), () => this.numbers.size);
    if (column !== undefined) this.columns.add(number);
    return number;
  }
}
