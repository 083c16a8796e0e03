import { groupBy } from '../../src/model/collections';
import type { ViewEdge } from '../../src/model/graph-view';
import { shorten } from '../../src/model/text';
import { type Card, groupId } from './card';
import type { IndexedView, Wiring } from './indexed-view';
import type { Group } from './neighbourhood';
import { labelsOf, type Tag, tagsOf } from './origins';
import type { Emphasis, LooseHop, Paths } from './paths';

const MAX_LABELS = 3;
const MAX_LABEL_LENGTH = 24;

export interface LinkEnd {
  readonly card: string;
  readonly row: number | 'header';
}

export interface Link {
  readonly from: LinkEnd;
  readonly to: LinkEnd;
  /** A loose link may carry a value, but has a known column at one end at most. A declared one carries none. */
  readonly kind: 'value' | 'read' | 'loose' | 'declared';
  readonly emphasis: Emphasis | undefined;
  readonly tags?: readonly Tag[];
  readonly labels?: readonly string[];
}

/** One line for each pair of cards. Where a path or a read runs between them, lines between rows take its place. */
export function linksOf(
  cards: readonly Card[],
  edges: readonly ViewEdge[],
  paths: Paths,
  graph: IndexedView,
  wiring: Wiring,
  showReads: boolean,
): Link[] {
  const byId = new Map(cards.map((card) => [card.id, card]));
  const endAt = (card: string, column?: string): LinkEnd => {
    const rows = column === undefined ? [] : (byId.get(card)?.rows ?? []);
    const own = rows.findIndex((row) => row.type === 'column' && row.column.id === column);
    const row = own >= 0 ? own : rows.findIndex(({ type }) => type === 'fold');
    return { card, row: row >= 0 ? row : 'header' };
  };

  const between = (edge: ViewEdge, from = edge.from, to = edge.to): Link[] => {
    const flows = edge.columns.flatMap(([source, target]): Link[] => {
      const ends = [
        { node: edge.from, column: source },
        { node: edge.to, column: target },
      ] as const;
      const emphasis = paths.flow(...ends);
      if (!emphasis) return [];
      const tags = tagsOf(graph.originsOf(...ends));
      return [{ from: endAt(from, source), to: endAt(to, target), kind: 'value', emphasis, tags }];
    });
    const tags = tagsOf(graph.originsOf({ node: edge.from }, { node: edge.to }));
    const reads = (showReads ? edge.reads : []).map(([column]): Link => {
      const emphasis = paths.column({ node: edge.from, column }) && 'traced';
      return {
        from: endAt(from, column),
        to: endAt(to),
        kind: 'read',
        emphasis,
        tags: edge.origins?.inCode === false ? tags : [],
      };
    });
    const kind = kindOf(edge, graph);
    const isLoosePath =
      edge.isTableLevel && paths.loose.some((hop) => hop.from.node === edge.from && hop.to.node === edge.to);
    const isShown = flows.length > 0 || (kind === 'read' && reads.length > 0) || isLoosePath;
    const labels = labelsOf(graph.originsOf({ node: edge.from }, { node: edge.to })?.declared);
    const line = { from: endAt(from), to: endAt(to), emphasis: undefined, labels };
    const whole: Link[] = !isShown
      ? [{ ...line, kind, tags }]
      : labels.length > 0
        ? [{ ...line, kind: 'declared' }]
        : [];
    return [...whole, ...reads, ...flows];
  };

  const loose = ({ from, to, emphasis }: LooseHop, fromCard = from.node, toCard = to.node): Link => ({
    from: endAt(fromCard, from.column),
    to: endAt(toCard, to.column),
    kind: 'loose',
    emphasis,
    tags: tagsOf(graph.originsOf(from, to)).filter((tag) => tag !== '✓'),
  });

  const intoGroup = (group: Group): Link[] => {
    const isUpstream = group.direction === 'upstream';
    const [from, to] = isUpstream ? [groupId(group), group.node] : [group.node, groupId(group)];
    const members = new Set(group.members);
    // A path may enter a table through one of its CTEs, whether or not that has a card.
    const stages = isUpstream ? (graph.node(group.node)?.inner?.nodes ?? []) : [];
    const lit = [group.node, ...stages.map(({ id }) => id)]
      .flatMap((id) => wiring.edges(id, group.direction))
      .filter((edge) => members.has(graph.ownerOf(isUpstream ? edge.from : edge.to)))
      .flatMap((edge) => between(edge, from, isUpstream && byId.has(edge.to) ? edge.to : to))
      .filter(({ emphasis }) => emphasis);
    for (const hop of paths.loose) {
      const [near, far] = isUpstream ? [hop.to, hop.from] : [hop.from, hop.to];
      if (near.node === group.node && members.has(far.node)) lit.push(loose(hop, from, to));
    }
    return lit.length > 0 ? lit : [{ from: endAt(from), to: endAt(to), kind: 'value', emphasis: undefined }];
  };

  const links = [
    ...edges.flatMap((edge) => between(edge)),
    ...paths.loose.filter(({ from, to }) => byId.has(from.node) && byId.has(to.node)).map((hop) => loose(hop)),
    ...graph.loops
      .filter(({ from }) => byId.has(from))
      .flatMap((loop) => between(loop))
      .filter(({ from, to }) => from.row !== to.row),
    ...cards.flatMap((card): Link | [] => {
      const labels = labelsOf(card.type === 'node' ? card.node.ownDeclared : undefined);
      // A line needs two ends, so a table's edge to itself comes back at its first row.
      const to = { card: card.id, row: 0 };
      return labels.length > 0 && card.rows.length > 0
        ? { from: endAt(card.id), to, kind: 'declared', emphasis: undefined, labels }
        : [];
    }),
    ...cards.flatMap((card) => (card.type === 'group' ? intoGroup(card.group) : [])),
  ];
  const pinnedFirst = links.sort((a, b) => Number(b.emphasis === 'pinned') - Number(a.emphasis === 'pinned'));
  return [...groupBy(pinnedFirst, linkKey).values()].map(asOne);
}

/** Lines that fall together, as into a folded card, keep only a label that is true of them all. */
function asOne(alike: readonly Link[]): Link {
  const first = alike[0] as Link;
  return { ...first, tags: first.tags?.filter((tag) => alike.every(({ tags }) => tags?.includes(tag))) };
}

/** That a source feeds no value is a claim, which a gap or a loose end in its consumer could disprove. */
export function kindOf({ from, to, columns, reads, origins }: ViewEdge, graph: IndexedView): Link['kind'] {
  if (origins?.inCode === false && origins.supports.length === 0) return 'declared';
  if (columns.length > 0 || reads.length === 0) return 'value';
  if (origins?.inCode === false) return 'loose';
  const { gaps = 0, looseEnds = [] } = graph.node(graph.ownerOf(to)) ?? {};
  return gaps > 0 || looseEnds.some(({ source }) => source === from) ? 'loose' : 'read';
}

export function linkKey({ from, to, kind }: Link): string {
  return JSON.stringify([from.card, from.row, to.card, to.row, kind]);
}

/** What is written on a line, one below the other. The details have the labels whole. */
export function wordsOf({ labels = [], tags = [] }: Link): string[] {
  const more = labels.length > MAX_LABELS ? [`+${labels.length - MAX_LABELS}`] : [];
  return [...labels.slice(0, MAX_LABELS).map((label) => shorten(label, MAX_LABEL_LENGTH)), ...more, ...tags];
}
