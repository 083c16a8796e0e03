import { addDays, dayOf, type StoredEdge, type TableFacts } from '../../model/evidence';
import { count } from '../../model/text';

export const DEFAULT_FRESHNESS_DAYS = 30;

/** Why a collected edge is no longer current, given what is known of its target. Silence alone is never a reason. */
export function staleness(
  { runs, version }: StoredEdge,
  target: TableFacts | undefined,
  days: number,
): string | undefined {
  if (!target) return undefined;
  const { table, recreatedAt, lastUntypedWrite } = target;
  const name = table.parts.join('.');
  if (version !== undefined && target.version !== undefined && version !== target.version)
    return `${name} has been redefined since`;
  if (!runs) return undefined;
  if (recreatedAt !== undefined && runs.lastSeen < recreatedAt)
    return `${name} was re-created on ${dayOf(recreatedAt)}`;
  if (lastUntypedWrite !== undefined && runs.lastSeen < addDays(lastUntypedWrite, -days))
    return `${name} got new lineage on ${dayOf(lastUntypedWrite)}, more than ${count(days, 'day')} later`;
  return undefined;
}
