import type { Change } from '../model/impact';
import type { Effect } from '../model/impact-report';
import type { StatementLineage } from '../model/lineage';
import type { Place } from '../model/location';
import type { TableName } from '../model/table-name';

/** One reason why a statement is affected. Of several, the most serious is reported. */
export interface Hit {
  readonly statement: StatementLineage;
  readonly effect: Effect;
  readonly reason: string;
  readonly places: readonly Place[];
  /** The differences in the tables that it names, whether made there or carried from upstream. */
  readonly changes: readonly Change[];
  /** Set when only one of the statement's writes is affected. */
  readonly target?: TableName;
  /** The column at fault, if it is one column. */
  readonly key?: string;
}

/** `names unit_price, which is dropped` */
export function fateOf({ kind, renamedTo, certain }: Change): string {
  const fate = renamedTo ? `renamed to ${renamedTo.text}` : kind === 'column-added' ? 'added' : 'dropped';
  return `${certain ? 'is' : 'may be'} ${fate}`;
}
