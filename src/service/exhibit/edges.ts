// Who vouches for each hop, and whether the code and the record agree on it.
import { type Drift, driftOf, isOnRecord, isRecord } from '../../graph/drift';
import { sourcesOfTable } from '../../graph/edges';
import { supportsOf } from '../../graph/evidence/neighbours';
import type { Graph } from '../../graph/graph';
import type { Table } from '../../graph/table';
import { uniqueBy } from '../../model/collections';
import { type Agreement, isDifference, type PathEdge, type Side, type Stop } from '../../model/exhibit';
import type { Link } from '../../model/link';
import { locate, placeLabel } from '../../model/location';
import { pathWithoutSecrets } from '../../model/redact';
import { type End, type Hop, hopsInto, idOf, isStored, type Stored } from './hops';

export function stopOf(end: End): Stop {
  if (!isStored(end)) {
    const name = end.name === end.type ? `${end.type} with no recorded name` : end.name;
    return { key: end.key, kind: 'consumer', name, column: undefined, label: end.type, layer: undefined };
  }
  const { key, name, kind, layer } = end.table;
  return {
    key,
    kind: name.system !== undefined ? 'outside' : kind === 'file' ? 'file' : 'table',
    name: kind === 'file' ? pathWithoutSecrets(name.text) : name.text,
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
  return (
    from.column !== undefined && code.length > 0 && links.length > 0 && !links.some(({ fromColumn }) => fromColumn)
  );
}

function hasRun({ support }: Link): boolean {
  return isRecord(support) && support.stale === undefined;
}

function agreementOn(graph: Graph, hop: Hop, ofTables: readonly Link[]): Agreement {
  const { from, to, code, links, use } = hop;
  const ran = links.some(hasRun);
  if (code.length > 0 && ran) return isOnlyForTables(hop) || use === 'table' ? 'tables-agree' : 'agree';
  if (code.length === 0 && !ran) return 'not-compared';
  if (ran && (!isStored(to) || to.table.writes.length === 0)) return 'beyond-code';
  if (!isStored(to)) return 'not-compared';
  // The drift report decides what is a difference, so that the two never contradict each other.
  const drifts = driftInto(graph, to.table).some(
    ({ kind, from: source, fromColumn, toColumn }) =>
      kind === (ran ? 'not-in-code' : 'not-recorded') &&
      source === from.table &&
      (!fromColumn ||
        (idOf({ table: source, column: fromColumn }) === idOf(from) &&
          idOf({ table: to.table, column: toColumn }) === idOf(to))),
  );
  if (drifts) return ran ? 'record-only' : 'code-only';
  if (ran)
    return sourcesOfTable(graph, to.table).some(({ table }) => table === from.table) ? 'tables-agree' : 'not-compared';
  if (ofTables.some(hasRun)) return 'tables-agree';
  const hasRecord = graph.synced.sets.some(({ origin }) => origin === 'collected');
  return hasRecord && !isOnRecord(graph, to.table) ? 'off-record' : 'not-compared';
}

/** A table lives until the graph next changes, and so does this. */
const knownDrift = new WeakMap<Table, readonly Drift[]>();

function driftInto(graph: Graph, table: Table): readonly Drift[] {
  const drift = knownDrift.get(table) ?? driftOf(graph, table).filter(({ to }) => to === table);
  knownDrift.set(table, drift);
  return drift;
}

/** Two tables can agree while their columns do not. */
export function columnDifferences(graph: Graph, tables: readonly Stored[], edges: readonly PathEdge[]): PathEdge[] {
  const pairOf = ({ from, to }: PathEdge): string => `${from.key}\n${to.key}`;
  const agreed = new Set(edges.filter(({ agreement }) => agreement === 'agree').map(pairOf));
  return tables
    .filter(({ table }) => driftInto(graph, table).some(({ toColumn }) => toColumn))
    .flatMap(({ table }) =>
      [...graph.columnsOf(table).values()].flatMap((column) => hopsInto(graph, { table, column })),
    )
    .map((hop) => edgeOf(graph, hop, 'upstream'))
    .filter((edge) => isDifference(edge) && agreed.has(pairOf(edge)));
}
