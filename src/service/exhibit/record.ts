// How far back each source's record reaches, and why no further.
import { addDays, dayOf, type EvidenceSet } from '../../model/evidence';
import type { RecordSummary, Shortfall } from '../../model/exhibit';

export function summariseRecord(set: EvidenceSet, since: string | undefined, touchesPath: boolean): RecordSummary {
  const { source, label, origin, lastSync, windows, state } = set;
  const retainedFrom = /^\d{4}-\d\d-\d\d$/.test(state.retainedFrom ?? '') ? state.retainedFrom : undefined;
  const reachesBackTo = reachOf(set, retainedFrom);
  const shortfalls =
    since === undefined || reachesBackTo === undefined
      ? []
      : shortfallsOf(set, since, reachesBackTo, retainedFrom).filter(({ from, to }) => from <= to);
  return { source, label, origin, lastSync, windows, reachesBackTo, retainedFrom, shortfalls, touchesPath };
}

/** A window says what was asked for, which may be more than the platform still had. */
function reachOf({ windows, edges }: EvidenceSet, retainedFrom: string | undefined): string | undefined {
  const [first] = windows;
  if (!first) return undefined;
  let earliest = retainedFrom;
  for (const { runs } of edges)
    if (runs && (earliest === undefined || dayOf(runs.firstSeen) < earliest)) earliest = dayOf(runs.firstSeen);
  return later(first.from, earliest ?? addDays((windows.at(-1) ?? first).to, 1));
}

function shortfallsOf(
  { windows }: EvidenceSet,
  since: string,
  reach: string,
  retainedFrom: string | undefined,
): Shortfall[] {
  const stretch = (from: string, until: string, cause: Shortfall['cause']): Shortfall => ({
    from: later(from, since),
    to: addDays(until, -1),
    cause,
  });
  const unread = (from: string, until: string): Shortfall[] =>
    retainedFrom === undefined
      ? [stretch(from, until, 'not-read')]
      : [
          stretch(from, earlier(until, retainedFrom), 'not-retained'),
          stretch(later(from, retainedFrom), until, 'not-synced'),
        ];
  const asked = windows[0]?.from ?? reach;
  return [
    ...(retainedFrom === undefined ? [...unread(since, asked), stretch(asked, reach, 'empty')] : unread(since, reach)),
    ...windows.flatMap(({ to }, index) => {
      const next = windows[index + 1];
      return next ? unread(later(addDays(to, 1), reach), next.from) : [];
    }),
  ];
}

const earlier = (a: string, b: string): string => (a < b ? a : b);
const later = (a: string, b: string): string => (a > b ? a : b);
