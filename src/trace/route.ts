// Which tables and edges a question concerns, whatever form its SQL takes.
import type { GraphElement } from '../model/property-graph';
import { UserError } from '../model/user-error';
import { nameOf } from './elements';
import { type Direction, type Hop, hopsBetween, hopsFrom, hopsOf, layersFrom } from './hops';
import type { PartKind, Trace } from './types';

const TITLES: Readonly<Record<PartKind, string>> = {
  chosen: 'Chosen rows',
  origin: 'Source rows',
  fed: 'Rows that they feed',
  stopped: 'Rows where the chain stops early',
  layer: 'Rows',
  link: 'Links',
  'broken-link': 'Links to rows that are missing',
  orphan: 'Orphans',
};

export function titleOf(kind: PartKind, element: GraphElement): string {
  return `${TITLES[kind]} in ${nameOf(element)}`;
}

/** The hops to follow from `start`. For an audit trail, one direction may have none. */
export function routeFrom({ graph, question, to }: Trace, start: GraphElement): Record<Direction, Hop[]> {
  const hops = (direction: Direction): Hop[] => hopsBetween(hopsOf(graph, direction), start, to);
  const upstream = question === 'origin' || question === 'audit-trail' ? hops('upstream') : [];
  const downstream = question === 'origin' ? [] : hops('downstream');
  return { upstream, downstream };
}

/** The tables that the question can be asked of, with an error if there is none. */
export function startsOf(trace: Trace): GraphElement[] {
  const { graph, question, starts, to } = trace;
  const usable = starts.filter((start) => {
    const { upstream, downstream } = routeFrom(trace, start);
    return upstream.length + downstream.length > 0 && (question !== 'orphans' || start !== to);
  });
  // A last layer has no next one, even if it feeds itself. It is searched only when nothing else can be.
  const hops = hopsOf(graph, 'downstream');
  const leaving = usable.filter((start) => hopsFrom(layersFrom([start], hops)[0] ?? [], hops).exits.length > 0);
  if (usable.length > 0) return leaving.length > 0 && !to ? leaving : usable;

  const [start] = starts;
  const from = start && starts.length === 1 ? nameOf(start) : 'any table';
  const way = { origin: 'back from', 'audit-trail': 'to or from', 'blast-radius': 'on from', orphans: 'on from' };
  const cure = 'Data flows from SOURCE to DESTINATION: origin goes back, and blast-radius and orphans go on.';
  throw new UserError(
    `No edge of ${graph.name} leads ${way[question]} ${from}${to ? ` to ${nameOf(to)}` : ''}. ${cure}`,
  );
}
