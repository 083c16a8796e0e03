import type { Graph } from '../graph/graph';
import { type Direction, joinedEdges } from '../graph/joined';
import { placeOfColumn } from '../graph/places';
import type { Table } from '../graph/table';
import type { TableColumn } from '../model/column';
import { LAYERS } from '../model/layer';
import { locate, type Place } from '../model/location';
import { count } from '../model/text';
import type { Workspace } from '../workspace/workspace';
import { overallBasis, whereSearched } from './basis';
import { reportGaps } from './findings';
import type { DeadEnd, DeadEnds } from './types';

/** Where the lineage stops short. That is a fact about what was searched, and no proof that anything is unused. */
export function deadEnds(workspace: Workspace): DeadEnds {
  const { graph } = workspace;
  const searched = whereSearched(workspace);
  const items = graph.tables().flatMap((table) => (table.place ? endsOf(graph, table, table.place, searched) : []));
  return {
    items: items.sort((a, b) => rankOf(a) - rankOf(b)),
    gaps: reportGaps(graph.gaps()),
    basis: overallBasis(workspace),
  };
}

/** Whole tables come first, and gold before the layers that feed it. */
function rankOf({ column, layer }: DeadEnd): number {
  return (column === undefined ? 0 : LAYERS.length + 1) - (layer ? LAYERS.indexOf(layer) : -1);
}

function endsOf(graph: Graph, table: Table, place: Place, searched: string): DeadEnd[] {
  const gaps = graph.gapsTouching([table]).length;
  const caveat = gaps > 0 ? ` ${count(gaps, 'gap')} may hide one.` : '';
  const item = (kind: DeadEnd['kind'], column?: TableColumn): DeadEnd => ({
    kind,
    table: table.name.text,
    column: column?.name,
    layer: table.layer.layer,
    message: `No ${kind === 'no-source' ? 'source' : 'consumer'} of ${table.name.text}${column ? `.${column.name}` : ''} appears ${searched}.${caveat}`,
    location: locate((column && placeOfColumn(graph, column)) ?? place),
  });

  const ends = (direction: Direction, column?: TableColumn): boolean =>
    joinedEdges(graph, table, column, direction).length === 0;
  const unsourced = table.layer.layer === 'gold' && ends('upstream') ? [item('no-source')] : [];
  // A property graph offers the table and its columns to whoever queries it.
  if (graph.propertyGraphs.membershipsOf(table.key).length > 0) return unsourced;
  if (ends('downstream')) return [...unsourced, item('no-consumer')];
  const unread = [...table.statedColumns.values()].filter((column) => ends('downstream', column));
  return [...unsourced, ...unread.map((column) => item('no-consumer', column))];
}
