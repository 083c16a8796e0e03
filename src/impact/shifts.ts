import { tablesBehind } from '../graph/statement-facts';
import type { Column } from '../model/column';
import type { Change } from '../model/impact';
import type { Alignment, StatementLineage } from '../model/lineage';
import { count } from '../model/text';
import type { Hit } from './hit';
import { type Found, within } from './within';

/** A positional match that has no problem that we can see, but now pairs its columns differently. */
export function shifts(
  before: StatementLineage,
  after: StatementLineage,
  edited: boolean,
  changes: readonly Change[],
): Hit[] {
  const [old, current] = [
    within(before, ({ alignments }) => alignments),
    within(after, ({ alignments }) => alignments),
  ];
  if (old.length !== current.length) return [];
  return current.flatMap((alignment, index): Hit[] => {
    if (alignment.unknown) return againstUnknown(old[index] as Alignment, alignment, after, edited, changes);
    const moved = movedIn(old[index] as Alignment, alignment);
    if (!moved) return [];
    const reason = `matches columns by position, and now puts ${moved.value.name} into ${moved.slot.name}`;
    // In an edited statement, the swap may be the very fix that was meant.
    return [{ statement: after, effect: edited ? 'possible' : 'breaks', reason, places: [alignment.place], changes }];
  });
}

function movedIn(old: Alignment, current: Alignment): { readonly slot: Column; readonly value: Column } | undefined {
  const slotOf = new Map(old.values.map((value, index) => [value.key, old.slots[index]?.key]));
  const valueOf = new Map(old.slots.map((slot, index) => [slot.key, old.values[index]?.key]));
  const index = current.slots.findIndex(({ key }, at) => {
    const value = current.values[at]?.key;
    if (value === undefined || value === key || valueOf.get(key) === value) return false;
    // A column that is new on its side is a rename in place, unless its partner had another that is still there.
    const lostItsValue = current.values.some((other) => other.key === valueOf.get(key));
    return lostItsValue || (slotOf.has(value) && current.slots.some((other) => other.key === slotOf.get(value)));
  });
  const [slot, value] = [current.slots[index], current.values[index]];
  return slot && value ? { slot, value } : undefined;
}

/** Whatever the unknown side has, it lined up with the known side as that was. */
function againstUnknown(
  old: Alignment,
  current: Found<Alignment>,
  statement: StatementLineage,
  edited: boolean,
  changes: readonly Change[],
): Hit[] {
  const tablesOf = ({ unknown = [] }: Alignment): string[] => unknown.flatMap(tablesBehind).map(({ key }) => key);
  const tables = tablesOf(current);
  if (!old.unknown || tablesOf(old).join() !== tables.join() || (!edited && changes.length === 0)) return [];
  const [was, is] = [old.values.map(({ key }) => key), current.values.map(({ key }) => key)];
  const moved = current.values.find(({ key }, at) => key !== was[at] && was.includes(key));
  if (was.length === is.length && !moved) return [];
  const how =
    was.length === is.length
      ? `${moved?.name ?? ''} has moved`
      : `now has ${count(is.length, 'column')} for ${was.length}`;
  // The other side may have been changed to match.
  const isSure = !edited && !changes.some(({ table }) => tables.includes(table.key));
  const reason = `matches columns by position, and ${how}`;
  return [{ statement, effect: isSure ? 'breaks' : 'possible', reason, places: [current.place], changes }];
}
