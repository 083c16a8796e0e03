// An edge's runs, as the warehouse adds them up and as we read them back.
import type { Sightings } from '../../core/sightings';
import type { Row } from './warehouse';

/** Aggregates over rows that have `day`, `runs`, `first_seen` and `last_seen`, one for each day. */
export const SIGHTINGS = `${milliseconds('min(first_seen)')} AS first_seen, ${milliseconds('max(last_seen)')} AS last_seen,
  to_json(map_from_entries(collect_list(struct(CAST(day AS STRING), runs)))) AS days`;

export function sightingsOf(row: Row): Sightings {
  const days = JSON.parse(row.days ?? '{}') as Record<string, number>;
  return { firstSeen: timeOf(row.first_seen), lastSeen: timeOf(row.last_seen), days };
}

/** A time in a form that depends neither on the session's zone nor on the result's format. */
export function milliseconds(time: string): string {
  return `CAST(unix_millis(${time}) AS STRING)`;
}

export function timeOf(milliseconds: string | undefined): string {
  return new Date(Number(milliseconds)).toISOString();
}

export function startOf(day: string): string {
  return `${day}T00:00:00Z`;
}
