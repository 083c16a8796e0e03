import type { ViewColumn, ViewNode } from '../../src/model/graph-view';
import { ColumnPath } from './column-path';
import { columnsThatMatter } from './folding';
import type { Direction, IndexedView } from './indexed-view';
import { linksBetween, type Link } from './links';
import { nodesAlong, rings } from './neighbourhood';
import type { Exploration } from './panel-state';
import type { Card, Row } from './card';

/** What is drawn, before it has a place or a colour. */
export interface Scene {
  readonly cards: readonly Card[];
  readonly links: readonly Link[];
  readonly focus: string;
  /** Undefined also while the selected thing is absent from the view, as it may be in mid-edit. */
  readonly selected: { readonly node: ViewNode; readonly path: ColumnPath | undefined } | undefined;
  /** How many of the view's nodes have no card. */
  readonly hidden: number;
}

export function sceneOf(graph: IndexedView, { depth, selection, unfolded }: Exploration): Scene {
  const selected = resolveSelection(graph, selection);
  const path = selected?.path;
  const nodes = new Set(
    rings(graph)
      .slice(0, depth + 1)
      .flat(),
  );
  const withinDepth = idsOf(nodes);
  if (selected) nodes.add(selected.node);
  if (path) for (const node of nodesAlong(graph, path, nodes)) nodes.add(node);

  const cards = [...nodes].map((node): Card => {
    const kept = columnsThatMatter(graph, node, withinDepth, path);
    const hiddenTo = (direction: Direction): number =>
      graph.neighbours(node.id, direction).filter((neighbour) => !nodes.has(neighbour)).length;
    const rows = columnRows(node, kept, unfolded.includes(node.id));
    const hidden = { upstream: hiddenTo('upstream'), downstream: hiddenTo('downstream') };
    if (hidden.upstream + hidden.downstream > 0) rows.push({ type: 'hidden neighbours', ...hidden });
    return { id: node.id, node, rows };
  });
  return {
    cards,
    links: linksBetween(graph, cards, path),
    focus: graph.view.focus.node,
    selected,
    hidden: graph.view.nodes.length - cards.length,
  };
}

function resolveSelection(graph: IndexedView, selection: Exploration['selection']): Scene['selected'] {
  if (!selection) return undefined;
  if (selection.column === undefined) {
    const node = graph.node(selection.node);
    return node && { node, path: undefined };
  }
  const start = graph.column(selection.node, selection.column);
  return start && { node: start.node, path: new ColumnPath(graph, start) };
}

function columnRows(node: ViewNode, kept: readonly ViewColumn[], unfolded: boolean): Row[] {
  const columns = unfolded ? node.columns : kept;
  const rows = columns.map((column): Row => ({ type: 'column', column }));
  if (kept.length < node.columns.length) rows.push({ type: 'fold', hidden: node.columns.length - columns.length });
  if (!node.complete) rows.push({ type: 'incomplete' });
  return rows;
}

function idsOf(nodes: Iterable<ViewNode>): Set<string> {
  return new Set(Array.from(nodes, (node) => node.id));
}
