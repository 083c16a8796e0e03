import type { ChangeKind, Effect } from './impact-report';
import type { StatementLineage } from './lineage';
import type { Place } from './location';
import type { TableName } from './table-name';

/** The difference between two revisions, and what follows from it. */
export interface Impact {
  /** Only those made by an edit. What follows from them downstream is in `affected`. */
  readonly changes: readonly Change[];
  readonly affected: readonly Affected[];
}

export interface Change {
  readonly kind: ChangeKind;
  readonly table: TableName;
  readonly column: { readonly name: string; readonly key: string } | undefined;
  /** The new name of what was renamed. */
  readonly renamedTo?: { readonly text: string; readonly key: string };
  readonly description: string;
  readonly place: Place | undefined;
  /** False where the table may be as it was all the same: a half-typed definition, or one of several. */
  readonly certain: boolean;
}

export interface Affected {
  readonly statement: StatementLineage;
  readonly target: TableName | undefined;
  readonly effect: Effect;
  readonly reason: string;
  /** Never empty. */
  readonly places: readonly Place[];
  readonly causes: readonly Change[];
  readonly via: readonly TableName[];
  readonly acknowledged: string | undefined;
}

export const NO_IMPACT: Impact = { changes: [], affected: [] };
