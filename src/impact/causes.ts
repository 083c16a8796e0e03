import { keysNamedBy } from '../graph/statement-facts';
import { concatMap, groupBy } from '../model/collections';
import { NOTHING } from '../model/column';
import { componentsOf } from '../model/components';
import type { Change } from '../model/impact';
import type { ChangeKind } from '../model/impact-report';
import type { StatementLineage } from '../model/lineage';

/** A change that reached a table from upstream, through the statements that define it. */
export interface Carried {
  readonly change: Change;
  readonly carriers: readonly StatementLineage[];
}

const SHIFTS: readonly ChangeKind[] = ['column-dropped', 'column-added', 'columns-reordered', 'column-renamed'];

/** Traces each difference in a table back to the edits that made it. */
export class Causes {
  private byTable: ReadonlyMap<string, readonly Change[]>;
  private readonly roots = new Map<Change, readonly Change[]>();
  private readonly doubtful = new Set<Change>();

  constructor(made: readonly Change[], carried: readonly Carried[]) {
    this.byTable = groupBy([...made, ...carried.map(({ change }) => change)], ({ table }) => table.key);
    for (const change of made) this.roots.set(change, [change]);

    const carriers = new Map(carried.map((entry) => [entry.change, entry.carriers]));
    const parentsOf = (change: Change): Change[] => {
      const kinds = change.kind === 'column-retyped' ? [change.kind] : SHIFTS;
      const nearby = (carriers.get(change) ?? [])
        .flatMap((statement) => this.near(statement, kinds))
        .filter(({ table }) => table.key !== change.table.key);
      return preferring(nearby, change.column?.key);
    };
    for (const change of [...componentsOf(carriers.keys(), parentsOf)].flat()) {
      if (!carriers.has(change)) continue;
      const parents = parentsOf(change);
      this.roots.set(change, this.rootsOf(parents));
      // A stored view shows a new column, or a new order, only once it is created again.
      const isDeferred =
        (change.kind === 'column-added' || change.kind === 'columns-reordered') &&
        carriers.get(change)?.some(({ definition }) => definition?.bindsStar);
      if (isDeferred === true || !this.isCertain(parents)) this.doubtful.add(change);
    }
    // A difference that no edit explains is one in what we know, as when a column list upstream becomes a `*`.
    this.byTable = groupBy(
      this.all().filter((change) => this.roots.get(change)?.length),
      ({ table }) => table.key,
    );
  }

  all(): Change[] {
    return [...this.byTable.values()].flat();
  }

  /** The changes of these kinds in any table that a statement names. */
  near(statement: StatementLineage, kinds: readonly ChangeKind[] = SHIFTS): Change[] {
    const changes = concatMap([...new Set(keysNamedBy(statement))], (key) => this.byTable.get(key) ?? NOTHING);
    return changes.filter(({ kind }) => kinds.includes(kind));
  }

  rootsOf(changes: readonly Change[]): Change[] {
    return [...new Set(concatMap(changes, (change) => this.roots.get(change) ?? NOTHING))];
  }

  isCertain(changes: readonly Change[]): boolean {
    return changes.some((change) => change.certain && !this.doubtful.has(change));
  }
}

export function concerning(changes: readonly Change[], key: string | undefined): Change[] {
  return changes.filter(
    ({ column, renamedTo }) => key !== undefined && (column?.key === key || renamedTo?.key === key),
  );
}

/** The changes to one column if there are any, and otherwise all of them. */
export function preferring(changes: readonly Change[], key: string | undefined): Change[] {
  const particular = concerning(changes, key);
  return particular.length > 0 ? particular : [...changes];
}
