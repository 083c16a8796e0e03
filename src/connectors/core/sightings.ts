// When an edge ran. Times and days sort as text.
import { dayOf, type Window } from '../../model/evidence';

export interface Sightings {
  readonly firstSeen: string;
  readonly lastSeen: string;
  /** Runs by day. Two observations of one edge in one sync are added up, so they must be of different runs. */
  readonly days: Readonly<Record<string, number>>;
}

export function seenOnce(time: string): Sightings {
  return { firstSeen: time, lastSeen: time, days: { [dayOf(time)]: 1 } };
}

export function summed(a: Sightings, b: Sightings): Sightings {
  const days = { ...a.days };
  for (const [day, runs] of Object.entries(b.days)) days[day] = (days[day] ?? 0) + runs;
  return { firstSeen: earliest(a.firstSeen, b.firstSeen), lastSeen: latest(a.lastSeen, b.lastSeen), days };
}

export function widened(window: Window | undefined, time: string): Window {
  const day = dayOf(time);
  return { from: earliest(window?.from ?? day, day), to: latest(window?.to ?? day, day) };
}

export function earliest(a: string, b: string): string {
  return a < b ? a : b;
}

export function latest(a: string, b: string): string {
  return a > b ? a : b;
}
