import { groupBy } from '../../src/model/collections';
import type { ViewEdge, ViewNode } from '../../src/model/graph-view';
import { compareText, count } from '../../src/model/text';
import { type Card, groupId, type Handle } from './card';
import { GROUP_STEP } from './exploration';
import { DIRECTIONS, type IndexedView, type Wiring } from './indexed-view';
import { type Link, linksOf } from './links';
import { type Group, Neighbourhood } from './neighbourhood';
import { isCompact, isLoading, type PanelState } from './panel-state';
import { Paths } from './paths';
import { paintOf, rowsOf } from './rows';
import { describeMembers, headingOf, NEIGHBOUR, PAINTS } from './wording';

/** Everything that is drawn, with no coordinates. The canvas, the list and the export all show this. */
export interface Scene {
  readonly graph: IndexedView;
  readonly wiring: Wiring;
  readonly focus: string;
  readonly cards: readonly Card[];
  readonly links: readonly Link[];
  readonly isCompact: boolean;
  readonly canDeepen: boolean;
}

const FOCUS_ROWS = 14;
const LINE_LENGTH = { compact: 22, roomy: 29 };

/** Undefined while there is no view of the subject. */
export function sceneOf(state: PanelState): Scene | undefined {
  const { loaded, subject, exploration, switches } = state;
  if (!loaded || loaded.request.root !== subject?.root || loaded.graph.view.focus.node !== subject.focus.node)
    return undefined;
  const { graph } = loaded;
  const focus = subject.focus.node;
  const wiring = graph.wiring(switches.stages);
  const paths = new Paths(graph, wiring, exploration);
  const onPath = new Set([...paths.nodes].map((node) => graph.ownerOf(node)));
  const hops = new Set(paths.hops.map(([from, to]) => JSON.stringify([graph.ownerOf(from), graph.ownerOf(to)])));
  const around = new Neighbourhood(graph, {
    exploration,
    onPath,
    carriesPath: (from, to) => hops.has(JSON.stringify([from, to])),
    impact: switches.impact,
    isLoading: isLoading(state),
  });

  // In a fixed order, so that the layout does not depend on how a card came to be drawn.
  const tables = around.nodes.sort(compareText).flatMap((id) => graph.node(id) ?? []);
  const stagesOf = (node: ViewNode): readonly ViewNode[] => {
    const isFed = node.upstream === 0 || around.hidden({ node: node.id, direction: 'upstream' }) < node.upstream;
    return switches.stages && isFed ? (node.inner?.nodes ?? []) : [];
  };
  const nodes = tables.flatMap((node) => [node, ...stagesOf(node)]);
  const drawn = new Set(nodes.map(({ id }) => id));
  const edges = nodes.flatMap(({ id }) => wiring.edges(id, 'upstream')).filter(({ from }) => drawn.has(from));
  const touching = (id: string): ViewEdge[] => edges.filter(({ from, to }) => from === id || to === id);

  const cards = nodes.map((node): Card => ({
    type: 'node',
    id: node.id,
    node,
    ...headingOf(node),
    paint: switches.impact ? paintOf(node) : undefined,
    handles: around.has(node.id) ? handlesOf(node.id, around) : [],
    rows: rowsOf(node, {
      exploration,
      paths,
      focus,
      edges: touching(node.id),
      room: node.id === focus ? FOCUS_ROWS : roomFor(graph.ownerOf(node.id), around),
      stages: stagesOf(node).map(({ name }) => name),
      hasSource: (column) => !graph.hasAllSources(node.id) || wiring.flows(column, 'upstream').length > 0,
      reads: switches.reads,
      impact: switches.impact,
      lineLength: isCompact(state) ? LINE_LENGTH.compact : LINE_LENGTH.roomy,
    }),
  }));
  cards.push(...around.groups.map((group) => groupCard(graph, group, around.membersOnPath(group), switches.impact)));
  const links = linksOf(cards, edges, paths, graph, wiring, switches.reads);
  return { graph, wiring, focus, cards, links, isCompact: isCompact(state), canDeepen: around.canDeepen() };
}

/** The more cards stand one above another, the fewer columns each shows. */
function roomFor(node: string, around: Neighbourhood): number {
  const siblings = around.isNear(node) ? around.siblings(node) : Infinity;
  return siblings <= 3 ? 5 : siblings <= 5 ? 3 : 0;
}

function handlesOf(node: string, around: Neighbourhood): Handle[] {
  return DIRECTIONS.flatMap((direction): Handle[] => {
    const hidden = around.hidden({ node, direction });
    const isGrouped = around.groups.some((group) => group.node === node && group.direction === direction);
    if (hidden > 0 && !isGrouped)
      return [{ direction, opens: true, hidden, hidesPath: around.hidesPath({ node, direction }) }];
    return isGrouped || around.holdsCards({ node, direction })
      ? [{ direction, opens: false, hidden, hidesPath: false }]
      : [];
  });
}

function groupCard(graph: IndexedView, group: Group, onPath: number, impact: boolean): Card {
  const members = group.members.flatMap((id) => graph.node(id) ?? []);
  const unloaded = group.count - members.length;
  // A tally of only some members would pass for a tally of all.
  const subtitle = unloaded > 0 ? `of ${graph.nameOf(group)}` : describeMembers(members);
  const effects = [...groupBy(impact ? members : [], ({ effect }) => effect?.effect)].flatMap(([effect, { length }]) =>
    effect ? `${length.toLocaleString('en')} ${effect} ${PAINTS[effect].sign}` : [],
  );
  // One lit line into the group would otherwise speak for all of it.
  const tallies = [...(onPath > 0 ? [`${onPath.toLocaleString('en')} on the path`] : []), ...effects];
  return {
    type: 'group',
    id: groupId(group),
    group,
    title: count(group.count, `more ${NEIGHBOUR[group.direction]}`),
    subtitle,
    handles: [],
    rows: [
      ...tallies.map((text) => ({ type: 'remark', text: unloaded > 0 ? `At least ${text}` : text }) as const),
      ...(members.length === 0
        ? []
        : ([
            { type: 'members', text: 'Choose from a list' },
            { type: 'more', text: `Show ${Math.min(GROUP_STEP, members.length)} more` },
          ] as const)),
    ],
  };
}
