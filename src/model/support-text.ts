import { dayOf } from './evidence';
import type { Support } from './link';
import { count, listOf } from './text';

const HOW: Readonly<Record<Support['basis'], string>> = {
  recorded: '',
  history: ', from a statement that ran',
  definition: ', from its definition',
  declared: '',
};

/** `collected from Databricks lineage, 12 runs by job nightly, last seen 2026-03-01` */
export function describeSupport({ origin, label, basis, via, runs, by, lastSeen, stale, note }: Support): string {
  const source =
    origin === 'manual' ? 'manual' : `${origin === 'catalog' ? 'in' : 'collected from'} ${label}${HOW[basis]}`;
  const runners = by?.length ? ` by ${listOf(by, 2)}` : '';
  const facts = [
    source + (via === undefined ? '' : ` (${via})`) + (note === undefined ? '' : `: ${note}`),
    ...(runs === undefined ? [] : [count(runs, 'run') + runners]),
    ...(lastSeen === undefined ? [] : [`last seen ${dayOf(lastSeen)}`]),
  ];
  return facts.join(', ') + (stale === undefined ? '' : `; stale, since ${stale}`);
}
