import type { StatementLineage } from '../model/lineage';
import { runsEarlier } from '../workspace/run-order';
import { lacks } from '../workspace/schemas';
import type { TableDifference } from './table-difference';

/** A definition that the change adds beside the older ones. It is `certain` if it surely replaces what they made. */
export interface Redefinition {
  readonly statement: StatementLineage;
  readonly certain: boolean;
}

/** Files have no order, so the table's schema keeps a column while any definition has it. Readers may lose it anyway. */
export function redefinitionWithout(key: string, difference: TableDifference): Redefinition | undefined {
  const { before: table, after, edits } = difference;
  const added = edits.flatMap((pair) =>
    pair.after?.definition?.table.key === table.key && pair.before?.definition?.table.key !== table.key
      ? pair.after
      : [],
  );
  const statement = added.findLast(({ definition }) => definition?.schema && lacks(definition.schema, key));
  if (!statement || !after || statement.broken) return undefined;

  const holders = after.definitions
    .filter(({ definition }) => definition.schema && !lacks(definition.schema, key))
    .map((holder) => holder.statement);
  const isRestored =
    holders.some((holder) => runsEarlier(statement, holder)) ||
    difference.newAlterations().some(({ alteration }) => alteration.kind === 'add' && alteration.column.key === key);
  const followsDrop = after
    .alterations()
    .some((drop) => drop.alteration.kind === 'drop-table' && runsEarlier(drop.statement, statement));
  if (isRestored || (statement.definition?.ifNotExists && !followsDrop)) return undefined;
  const isLater = holders.every((holder) => runsEarlier(holder, statement));
  return { statement, certain: followsDrop || isLater || statement.verb.startsWith('ALTER') };
}
