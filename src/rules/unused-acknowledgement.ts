import { RULE_NAMES } from '../model/finding';
import { placeIn } from '../model/location';
import { nearMatches } from '../model/similarity';
import { type Acknowledgement, lineAround } from '../model/acknowledgement';
import type { CheckedFile, Fix, Rule, Violation } from './rule';

/** It runs last, on what the other rules left unused, so it has no `check` of its own. */
export const unusedAcknowledgement: Omit<Rule, 'check'> = {
  name: 'unused-acknowledgement',
  severity: 'warning',
  summary: 'An acknowledgement covers no finding, names no rule, or gives no reason.',
};

export function* checkUnused(unused: readonly Acknowledgement[], { gaps }: CheckedFile): Iterable<Violation> {
  for (const acknowledgement of unused) {
    const { rule, reason, covers } = acknowledgement;
    const place = placeIn(acknowledgement.source, acknowledgement);
    if (!RULE_NAMES.some((name) => name === rule)) {
      const [nearest] = nearMatches(rule, RULE_NAMES, (name) => name);
      yield {
        place,
        message: `There is no rule "${rule}". ${nearest ? `Did you mean ${nearest}?` : `The rules are ${RULE_NAMES.join(', ')}.`}`,
      };
    } else if (reason === '') {
      yield { place, message: `Give a reason after "allow ${rule}". Without one, nothing is acknowledged.` };
    } else if (!gaps.some(({ statement }) => statement.start <= covers.end && covers.start <= statement.end)) {
      // In a half-typed statement the finding may only be out of sight.
      yield {
        place,
        message: `This acknowledgement no longer applies: there is no ${rule} finding here.`,
        fix: removal(acknowledgement),
      };
    }
  }
}

function removal({ source, start, end }: Acknowledgement): Fix | undefined {
  const { sql } = source;
  const line = lineAround(sql, start);
  const before = sql.slice(line.start, start);
  const isAlone = before.trim() === '' && sql.slice(end, line.end).trim() === '';
  const lineBreak = sql.startsWith('\r\n', line.end) ? 2 : 1;
  const span =
    isAlone && end <= line.end
      ? { start: line.start, end: Math.min(sql.length, line.end + lineBreak) }
      : { start: line.start + before.trimEnd().length, end };
  const removed = [span, { start, end }].find((candidate) => source.isVerbatim(candidate));
  return removed && { title: 'Remove the acknowledgement', place: placeIn(source, removed), newText: '' };
}
