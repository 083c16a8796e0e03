// What the syncs of warehouses that are read over HTTP, or from their exports, have in common.
import { setTimeout as sleep } from 'node:timers/promises';
import { dayOf } from '../../model/evidence';
import { UserError } from '../../model/user-error';
import type { Collection } from './collection';
import { HttpError } from './http-error';
import type { Row } from './information-schema';
import type { Sightings } from './sightings';

/** Of a row that stands for one day's `runs`, with `first_seen` and `last_seen` in milliseconds. */
export function sightingsOf({ first_seen, last_seen, runs }: Row): Sightings {
  const [firstSeen, lastSeen] = [new Date(Number(first_seen)).toISOString(), new Date(Number(last_seen)).toISOString()];
  return { firstSeen, lastSeen, days: { [dayOf(lastSeen)]: Number(runs) } };
}

/** The failure of a step that others can do without. A failed sign-in would fail them all, so it is thrown. */
export async function failureOf(step: () => Promise<void>): Promise<HttpError | undefined> {
  try {
    await step();
    return undefined;
  } catch (error) {
    if (error instanceof HttpError && error.failure.status !== 401) return error;
    throw error;
  }
}

/** Waits longer before each further look at a statement that is still running. */
export function pause(look: number, signal: AbortSignal): Promise<void> {
  return sleep(Math.min(50 * 2 ** look, 2000), undefined, { signal });
}

/** `checkThese` names the relations and grants. If failures are why nothing was read, the sync fails. */
export function explainIfEmpty(collection: Collection, checkThese: string): void {
  const { observations, tables, skipped, windows, isComplete, previous, warnings } = collection;
  if (observations.size + skipped > 0) return;
  if (!isComplete && tables.size + windows.length === 0) throw new UserError([...warnings].join(' '));
  if (!previous?.edges.length) collection.warn(`No lineage was found. ${checkThese}`);
}
