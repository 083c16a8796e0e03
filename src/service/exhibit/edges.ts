// Who vouches for each hop, and whether the code and the record agree on it.
import { supportsOf } from '../../graph/evidence/neighbours';
import type { Graph } from '../../graph/graph';
import { uniqueBy } from '../../model/collections';
import { type Agreement, isDifference, type PathEdge, type Side, type Stop } from '../../model/exhibit';
import type { Link } from '../../model/link';
import { locate, placeLabel } from '../../model/location';
import { type End, type Hop, hopsInto, isStored, type Stored } from './hops';

export function stopOf(end: End): Stop {
  if (!isStored(end))
    return { key: end.key, kind: 'consumer', name: end.name, column: undefined, label: end.type, layer: undefined };
  const { key, name, kind, layer } = end.table;
  return {
    key,
    kind: name.system !== undefined ? 'outside' : kind === 'file' ? 'file' : 'table',
    name: name.text,
    column: end.column?.name,
    label: name.system,
    layer: name.system === undefined ? (layer.layer ?? undefined) : undefined,
  };
}

export function edgeOf(graph: Graph, hop: Hop, side: Side): PathEdge {
  const ofTables = hop.links.length === 0 ? linksOfTables(graph, hop) : [];
  return {
    from: stopOf(hop.from),
    to: stopOf(hop.to),
    side,
    use: hop.use,
    code: uniqueBy(hop.code.map(locate), placeLabel),
    supports: supportsOf([...hop.links, ...ofTables]),
    supportsAreForTables: ofTables.length > 0 || isOnlyForTables(hop),
    agreement: agreementOn(graph, hop, ofTables),
  };
}

/** A record's word for the two tables, where it cannot have one for this hop. */
function linksOfTables(graph: Graph, { from, to, use }: Hop): Link[] {
  if (!isStored(to)) return [];
  const links = graph.evidence.into(to.table.key).filter((link) => link.from.key === from.table.key);
  const knowsColumns = use === 'value' && links.some(({ toColumn }) => toColumn);
  return knowsColumns ? [] : links.filter(({ fromColumn }) => !fromColumn);
}

function isOnlyForTables({ from, links, code }: Hop): boolean {
  return from.column !== undefined && code.length > 0 && links.length > 0 && !links.some(({ fromColumn }) => fromColumn);
}

function hasRun({ support }: Link): boolean {
  return support.origin === 'collected' && support.stale === undefined;
}

function agreementOn(graph: Graph, hop: Hop, ofTables: readonly Link[]): Agreement {
  const { from, to, code, links, use } = hop;
  if (code.length > 0 && links.some(hasRun)) return isOnlyForTables(hop) || use === 'table' ? 'tables-agree' : 'agree';
  // Consumers are paired by name alone, so one without a partner is no difference.
  if (!isStored(to) || [from, to].some(({ table }) => table.name.system !== undefined)) return 'not-compared';
  if (code.length > 0) {
    if (ofTables.some(hasRun)) return 'tables-agree';
    const hasRecord = graph.synced.sets.some(({ origin }) => origin === 'collected');
    // A platform keeps no lineage of a filter on its own, nor of a load from a table into itself.
    return hasRecord && use !== 'read' && from.table !== to.table ? 'code-only' : 'not-compared';
  }
  if (!links.some(hasRun)) return 'not-compared';
  if (to.table.writes.length === 0) return 'beyond-code';
  const isCoarse = ({ from: source, code, use }: Hop): boolean =>
    source.table === from.table && code.length > 0 && (use === 'table' || !to.column);
  return hopsInto(graph, to).some(isCoarse) ? 'tables-agree' : 'record-only';
}

/** Two tables can agree while their columns do not. */
export function columnDifferences(graph: Graph, tables: readonly Stored[], edges: readonly PathEdge[]): PathEdge[] {
  const pairOf = ({ from, to }: PathEdge): string => `${from.key}\n${to.key}`;
  const agreed = new Set(edges.filter(({ agreement }) => agreement === 'agree').map(pairOf));
  return tables
    .filter(({ table }) => graph.evidence.into(table.key).some(({ toColumn }) => toColumn))
    .flatMap(({ table }) =>
      [...graph.columnsOf(table).values()].flatMap((column) => hopsInto(graph, { table, column })),
    )
    .map((hop) => edgeOf(graph, hop, 'upstream'))
    .filter((edge) => isDifference(edge) && agreed.has(pairOf(edge)));
}
