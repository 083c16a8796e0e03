// How far earlier syncs have read, so that this one reads only the rest.
import { createHash } from 'node:crypto';
import { addDays, dayOf, type Window } from '../../model/evidence';
import { LATE_DAYS } from './merge';
import { earliest, latest } from './sightings';

/** A name for something that is read. Each has its own bookmark, since one may be readable while another is not. */
export type Stream = string;

const BOOKMARK = /^\d{4}-\d\d-\d\d\/\d{4}-\d\d-\d\d$/;
const MAX_DAYS = 36_500;

export function windowEnding(now: string, days: number): Window {
  return { from: addDays(dayOf(now), -Math.min(days, MAX_DAYS)), to: dayOf(now) };
}

/** They are kept in a set's state and not in its windows, which an export of a few tables adds to as well. */
export class Bookmarks {
  /** `subjects` name all that decides which rows are kept. If one is new, earlier syncs skipped rows that count now. */
  constructor(
    private readonly state: Record<string, string>,
    private readonly asked: Window,
    subjects: readonly string[],
  ) {
    const before = new Set(state.scope?.split(' '));
    const digests = subjects.map((subject) => createHash('sha256').update(subject).digest('base64url').slice(0, 8));
    if (digests.some((digest) => !before.has(digest)))
      for (const [stream, value] of Object.entries(state)) if (BOOKMARK.test(value)) state[stream] = '';
    state.scope = digests.sort().join(' ');
  }

  unread(stream: Stream): Window {
    const { from, to } = this.asked;
    const read = this.adjoining(stream);
    if (!read || from < read.from) return this.asked;
    return { from: latest(from, addDays(earliest(read.to, to), -LATE_DAYS)), to };
  }

  /** Says that all of `unread` has been read. */
  advance(stream: Stream): void {
    const { from, to } = this.asked;
    const read = this.adjoining(stream);
    // Rows that came late for the earlier stretch's last days were missed, unless this one went back over them.
    const isJoined = read && from <= addDays(read.to, -LATE_DAYS);
    this.state[stream] = `${isJoined ? earliest(read.from, from) : from}/${to}`;
  }

  private adjoining(stream: Stream): Window | undefined {
    const [from = '', to = ''] = this.state[stream]?.split('/') ?? [];
    return Number.isNaN(Date.parse(from) + Date.parse(to)) || to < this.asked.from ? undefined : { from, to };
  }
}
