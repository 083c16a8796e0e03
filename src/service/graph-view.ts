import { consumersOfTable, sourcesOfStatement, sourcesOfTable, sourcesOfValues } from '../graph/edges';
import type { Graph } from '../graph/graph';
import { placeOfColumn, placeOfWritten } from '../graph/places';
import { outputsOf, withThoseBehind } from '../graph/statement-facts';
import { Table } from '../graph/table';
import { getOrAdd } from '../model/collections';
import { type Column, isWhole, literalsOf, nameOf } from '../model/column';
import type { GraphFocus, GraphView, ViewColumn, ViewEdge, ViewNode } from '../model/graph-view';
import type { StatementLineage } from '../model/lineage';
import { fileAndLine, locate, type Place, placeIn } from '../model/location';
import { count, excerpt } from '../model/text';
import type { Workspace } from '../workspace/workspace';
import { blindSpots } from './basis';
import { stepsOf } from './branches';
import { QueryIds, queryWithId } from './focus';

type Node = Table | StatementLineage;

/** Far more than the panel draws at once, and few enough to send on every change. */
const MAX_NODES_PER_SIDE = 1000;
const MAX_DETAILS = 8;

/** A column of a table or a query, with the values that go into it. */
interface NodeColumn {
  readonly key: string;
  readonly name: string;
  readonly type: string | undefined;
  readonly values: readonly Column[];
  readonly place: Place | undefined;
}

export function graphView(workspace: Workspace, focus: GraphFocus): GraphView | undefined {
  const { graph } = workspace;
  const centre = graph.table(focus.node) ?? queryWithId(workspace, focus.node);
  if (!centre) return undefined;

  const upstream = distancesFrom(centre, (node) => sourcesOf(graph, node));
  const downstream = distancesFrom(centre, (node) => consumersOf(graph, node));
  const distances = new Map([...[...upstream].map(([node, steps]) => [node, -steps || 0] as const)]);
  for (const [node, steps] of downstream) if (steps < (upstream.get(node) ?? Infinity)) distances.set(node, steps);

  const queryIds = new QueryIds(workspace);
  const idOf = (node: Node): string => (node instanceof Table ? node.key : (queryIds.of(node) ?? ''));
  const nodes: ViewNode[] = [];
  const edges: ViewEdge[] = [];
  for (const [node, distance] of distances) {
    const columns = columnsOf(graph, node);
    nodes.push({ id: idOf(node), distance, columns: columns.map(viewColumn), ...describe(graph, node) });
    const flows = flowsInto(graph, columns);
    for (const source of sourcesOf(graph, node)) {
      if (distances.has(source)) edges.push({ from: source.key, to: idOf(node), columns: flows.get(source.key) ?? [] });
    }
  }

  const tables = [...distances.keys()].filter((node) => node instanceof Table);
  const isCut = Math.max(upstream.size, downstream.size) >= MAX_NODES_PER_SIDE;
  const basis = [
    `Based on the code in ${count(workspace.fileCount, 'file')}; whatever runs from elsewhere is not seen.`,
    ...(isCut ? [`Only the nearest ${count(MAX_NODES_PER_SIDE, 'table')} on each side are loaded.`] : []),
    ...blindSpots(workspace, tables),
  ];
  return { focus, nodes, edges, basis: basis.join(' ') };
}

function distancesFrom(centre: Node, neighbours: (node: Node) => readonly Node[]): Map<Node, number> {
  const distances = new Map([[centre, 0]]);
  for (const [node, distance] of distances) {
    for (const next of neighbours(node)) {
      if (distances.size >= MAX_NODES_PER_SIDE) return distances;
      if (!distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return distances;
}

function sourcesOf(graph: Graph, node: Node): Table[] {
  return (node instanceof Table ? sourcesOfTable(graph, node) : sourcesOfStatement(graph, node)).map(
    ({ table }) => table,
  );
}

function consumersOf(graph: Graph, node: Node): Node[] {
  return node instanceof Table ? consumersOfTable(graph, node).map(({ target, statement }) => target ?? statement) : [];
}

function describe(graph: Graph, node: Node): Omit<ViewNode, 'id' | 'distance' | 'columns'> {
  if (node instanceof Table) {
    const { name, kind, layer, schema, place } = node;
    const gaps = graph.gapsTouching([node]).length;
    return {
      name: name.text,
      kind,
      layer: layer.layer,
      complete: schema.openAt === undefined,
      gaps,
      location: place && locate(place),
    };
  }
  const location = locate(node);
  const gaps = withThoseBehind(node).reduce((sum, part) => sum + part.gaps.length + Number(part.broken), 0);
  return {
    name: fileAndLine(location),
    kind: 'query',
    layer: null,
    complete: outputsOf(node).every(({ rests }) => rests.length === 0),
    gaps,
    location,
  };
}

function columnsOf(graph: Graph, node: Node): NodeColumn[] {
  if (!(node instanceof Table)) {
    const columns = outputsOf(node)[0]?.columns ?? [];
    return columns.map(({ key, name, value }) => ({
      key,
      name,
      type: value.type?.text,
      values: [value],
      place: placeOfWritten(value, node),
    }));
  }
  return [...graph.columnsOf(node).values()].map((column) => {
    const written = node.valuesOf(nameOf(column));
    const place = written[0] ? placeOfWritten(written[0].value, written[0].statement) : placeOfColumn(graph, column);
    return {
      key: column.key,
      name: column.name,
      type: column.type?.text,
      values: written.map(({ value }) => value),
      place,
    };
  });
}

function viewColumn({ key, name, type, values, place }: NodeColumn): ViewColumn {
  const literals = values.flatMap(literalsOf).filter(isWhole).slice(0, MAX_DETAILS);
  return {
    id: key,
    name,
    type,
    expressions: stepsOf(values)
      .slice(0, MAX_DETAILS)
      .map((step) => excerpt(placeIn(step.dataset.source, step), 400)),
    literals: [...new Set(literals.map((literal) => excerpt(literal, 60)))],
    location: place && locate(place),
  };
}

/** For each source table's key, the pairs of columns between it and these. */
function flowsInto(graph: Graph, columns: readonly NodeColumn[]): Map<string, [string, string][]> {
  const flows = new Map<string, [string, string][]>();
  for (const { key, values } of columns) {
    for (const source of sourcesOfValues(graph, values))
      getOrAdd(flows, source.table.key, () => []).push([source.key, key]);
  }
  return flows;
}
