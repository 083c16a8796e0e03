import type { Graph } from '../../graph/graph';
import { describeMember } from '../../graph/property-graphs';
import { Table } from '../../graph/table';
import type { Gap } from '../../model/gap';
import type { GraphFocus, GraphView, NodeKind, ViewEdge, ViewNode, ViewScope } from '../../model/graph-view';
import { type Impact, linkedReason, NO_IMPACT, summariseEffects } from '../../model/impact';
import { EFFECTS } from '../../model/impact-report';
import type { StatementLineage } from '../../model/lineage';
import { placeLabel, locate, type Place } from '../../model/location';
import type { TableName } from '../../model/table-name';
import { count } from '../../model/text';
import type { Workspace } from '../../workspace/workspace';
import { blindSpots, whatWasSearched } from '../basis';
import { QueryIds, queryWithId } from '../focus';
import { gapsOfQuery } from '../query-gaps';
import { MAX_DETAILS, viewColumn } from './columns';
import { edgesInto, flowsWithin } from './edges';
import { addedByHistory, hasHistory, inHistory } from './history';
import { innerOf } from './inner';
import { withLinks } from './linked-edges';
import { LiteralReach } from './literal-reach';
import { looseEndsOf } from './loose-ends';
import { type Node, Nodes } from './nodes';
import { RecordedConsumer } from './recorded';
import { type Limits, type Selection, selectNodes } from './selection';

/** Far more than the panel draws at once, and few enough to send on every change. */
const LIMITS: Limits = { nodes: 600, withNeighbours: 5000, unopened: 100 };
const NO_LIMITS: Limits = { nodes: Infinity, withNeighbours: Infinity, unopened: Infinity };

/** What the panel needs for one focus. Undefined when there is no such node. */
export function graphView(
  workspace: Workspace,
  focus: GraphFocus,
  scope: ViewScope,
  impact: Impact,
): GraphView | undefined {
  const { graph } = workspace;
  const view = (): GraphView | undefined => {
    const all = new Nodes(graph);
    const find = (id: string): Node | undefined => graph.table(id) ?? queryWithId(workspace, id) ?? all.recorded(id);
    if (!find(focus.node)) return undefined;
    const painted = scope.impact ? impact : undefined;
    const selection = selectNodes(all, find, focus, scope, painted ?? NO_IMPACT, LIMITS);
    return {
      ...viewOf(workspace, all, focus, selection, scope.inner ?? false, painted),
      ...(hasHistory(graph) && { hasHistory: true }),
    };
  };
  return scope.history ? inHistory(graph, view) : view();
}

/** Everything that a page with no host can need: a focus's whole lineage and that lineage's other sources, or with no focus all. */
export function completeView(workspace: Workspace, wanted: GraphFocus | undefined): GraphView | undefined {
  const { graph } = workspace;
  const view = wholeLineage(workspace, wanted);
  if (!view || graph.showsHistory || !hasHistory(graph)) return view;
  const past = inHistory(graph, () => wholeLineage(workspace, wanted));
  const history = past && addedByHistory(view, past);
  return history ? { ...view, hasHistory: true, history } : view;
}

function wholeLineage(workspace: Workspace, wanted: GraphFocus | undefined): GraphView | undefined {
  const { graph } = workspace;
  const all = new Nodes(graph);
  const tables = wanted ? [] : graph.tables();
  const focus = wanted ?? centreOf(all, tables);
  if (!focus) return undefined;
  const { nodes: lineage } = selectNodes(
    all,
    (id) => graph.table(id),
    focus,
    { depth: Infinity },
    NO_IMPACT,
    NO_LIMITS,
  );
  const nodes = new Set([...lineage, ...tables.flatMap((table) => [table, ...all.consumersOf(table)])]);
  for (const node of [...nodes]) for (const source of all.sourcesOf(node)) nodes.add(source);
  return viewOf(workspace, all, focus, { nodes, isCut: false }, true, undefined);
}

/** The table to open on when none is named: the gold one, or else any, with the most sources. */
function centreOf(all: Nodes, tables: readonly Table[]): GraphFocus | undefined {
  const weight = (table: Table): number => (table.layer.layer === 'gold' ? 1e6 : 0) + all.sourcesOf(table).length;
  const [centre] = tables.toSorted((a, b) => weight(b) - weight(a));
  return centre && { node: centre.key };
}

function viewOf(
  workspace: Workspace,
  all: Nodes,
  focus: GraphFocus,
  selection: Selection,
  withInner: boolean,
  impact: Impact | undefined,
): GraphView {
  const { graph } = workspace;
  const queryIds = new QueryIds(workspace);
  const reach = new LiteralReach(graph);
  const tables = [...selection.nodes].filter((node) => node instanceof Table);
  const keys = new Set(tables.map(({ key }) => key));

  const nodes: ViewNode[] = [];
  const edges: ViewEdge[] = [];
  for (const node of selection.nodes) {
    const id = node instanceof Table ? node.key : node instanceof RecordedConsumer ? node.id : queryIds.of(node);
    if (id === undefined) continue;
    const columns = all.columnsOf(node);
    const gaps = gapsOf(graph, node);
    const loops = graph.propertyGraphs.into(id).filter(({ from }) => from.key === id);
    nodes.push({
      id,
      ...describe(node),
      columns: columns.map((column) => viewColumn(column, reach)),
      ownFlows: flowsWithin(all, id, columns),
      ...(loops.length > 0 && { ownDeclared: loops.map(describeMember) }),
      looseEnds: looseEndsOf(all, node, columns),
      upstream: all.sourcesOf(node).length,
      downstream: all.consumersOf(node).length,
      gaps: gaps.length,
      gapNotes: gaps.slice(0, MAX_DETAILS).map((gap) => ({ message: gap.message, location: locate(gap) })),
      inner: withInner ? innerOf(id, all.statementsOf(node), columns, reach) : undefined,
      ...(impact && paint(node, impact)),
    });
    for (const edge of withLinks(all, node, id, edgesInto(all, node, id, columns)))
      if (keys.has(edge.from)) edges.push(edge);
  }

  const cut = selection.isCut ? [`Only ${count(selection.nodes.size, 'node')} are loaded at a time.`] : [];
  const basis = [whatWasSearched(workspace), ...cut, ...blindSpots(workspace, tables)].join(' ');
  return { focus, nodes, edges, basis, impact: impact && summaryOf(impact) };
}

type Description = Pick<ViewNode, 'name' | 'kind' | 'layer' | 'complete' | 'location' | 'recordedAs' | 'system'>;

function describe(node: Node): Description {
  if (!(node instanceof RecordedConsumer)) return node instanceof Table ? describeTable(node) : describeQuery(node);
  return { name: node.runner.name, kind: node.kind, recordedAs: node.runner.type, layer: null, complete: false };
}

function describeTable({ name, kind, layer, schema, place }: Table): Description {
  const { system } = name;
  if (system !== undefined) return { name: name.text, kind: 'outside', system, layer: null, complete: false };
  return {
    name: name.text,
    kind,
    layer: layer.layer,
    complete: schema.openAt === undefined,
    location: place && locate(place),
  };
}

function describeQuery(query: StatementLineage): Description {
  const location = locate(query);
  const isComplete = [query.result, ...query.writes].every((output) => !output?.rests.length);
  return { name: placeLabel(location), kind: kindOfQuery(query), layer: null, complete: isComplete, location };
}

function kindOfQuery({ source }: Place): NodeKind {
  return /\.lvdash\.json$/i.test(source.path) ? 'dashboard' : source.isNotebook ? 'notebook' : 'query';
}

function gapsOf(graph: Graph, node: Node): Gap[] {
  if (node instanceof Table) return graph.gapsTouching([node]);
  return node instanceof RecordedConsumer ? [] : gapsOfQuery(graph, node);
}

function paint(node: Node, impact: Impact): Pick<ViewNode, 'changes' | 'effect'> {
  const key = node instanceof Table ? node.key : undefined;
  const changes = impact.changes
    .filter(({ table }) => table.key === key)
    .map(({ kind, column, description }) => ({ kind, column: column?.key, description }));
  return { changes: changes.length > 0 ? changes : undefined, effect: effectOn(node, impact) };
}

function effectOn(node: Node, { affected, linked }: Impact): ViewNode['effect'] {
  const isNode = (target: TableName): boolean => node instanceof Table && node.key === target.key;
  // The most serious effect comes first.
  const inCode = affected.find(({ target, statement }) => (target ? isNode(target) : statement === node));
  const recorded = linked.find(({ target, runner }) =>
    target ? isNode(target) : node instanceof RecordedConsumer && node.runner.key === runner?.key,
  );
  const [worst] = [
    ...(inCode ? [{ ...inCode, place: inCode.places[0] }] : []),
    ...(recorded ? [{ ...recorded, reason: linkedReason(recorded), place: undefined }] : []),
  ].sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));
  if (!worst) return undefined;
  const { effect, reason, place, acknowledged } = worst;
  return { effect, reason, location: place && locate(place), acknowledged: acknowledged !== undefined };
}

function summaryOf({ changes, affected, linked }: Impact): string {
  if (changes.length === 0) return 'No table differs from the base revision.';
  return `${count(changes.length, 'change')}: ${summariseEffects([...affected, ...linked]) || 'no affected consumer appears'}.`;
}
