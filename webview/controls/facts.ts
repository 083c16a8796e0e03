import type { Origins, ViewColumn, ViewNode, ViewStep } from '../../src/model/graph-view';
import { fileAndLine, type Location } from '../../src/model/location';
import { count } from '../../src/model/text';
import { describeOrigins } from '../state/origins';
import { describeMoreSteps, GAP_MARK, PAINTS } from '../state/wording';
import type { Commands } from './commands';
import { type Child, element, link } from './dom';

/** The tooltip, the details and the list tell the same facts. Without `reveal`, a place is plain text. */
type Reveal = Commands['reveal'];

export function place(location: Location | undefined, reveal: Reveal): Child {
  if (!location) return undefined;
  const text = fileAndLine(location);
  return element('p', 'place', reveal ? link(text, () => reveal(location), JSON.stringify(location)) : text);
}

export function originFacts(origins: Origins | undefined): HTMLElement[] {
  return (origins ? describeOrigins(origins) : []).map((text) => element('p', 'muted origin', text));
}

export function stepFacts(column: ViewColumn, steps: readonly ViewStep[], reveal: Reveal): HTMLElement[] {
  const more = describeMoreSteps(column);
  const facts = steps.map(({ expression, within, location }) =>
    element(
      'div',
      'fact',
      within !== undefined && element('p', 'muted', `in ${within}`),
      element('pre', '', expression),
      place(location, reveal),
    ),
  );
  return more === undefined || steps.length === 0 ? facts : [...facts, element('p', 'muted', more)];
}

export function gapFacts({ gaps, gapNotes }: ViewNode, reveal: Reveal): HTMLElement[] {
  if (gaps === 0) return [];
  return [
    element('p', 'gap', `${GAP_MARK} ${count(gaps, 'gap')}: some of its lineage may be missing.`),
    ...gapNotes.map(({ message, location }) =>
      element('div', 'fact', element('p', '', message), place(location, reveal)),
    ),
    ...(gaps > gapNotes.length ? [element('p', 'muted', `and ${gaps - gapNotes.length} more`)] : []),
  ];
}

export function impactFacts({ effect, changes = [] }: ViewNode, reveal: Reveal): HTMLElement[] {
  const verdict = (paint: keyof typeof PAINTS, text: string): HTMLElement =>
    element('p', '', element('strong', paint, `${PAINTS[paint].sign} ${PAINTS[paint].word}: `), text);
  const facts = changes.map(({ description }) => verdict('edited', description));
  if (!effect) return facts;
  const reason = effect.acknowledged ? `${effect.reason} (allowed)` : effect.reason;
  return [element('div', 'fact', verdict(effect.effect, reason), place(effect.location, reveal)), ...facts];
}
