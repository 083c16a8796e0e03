import { uniqueBy } from '../../src/model/collections';
import type { GraphFocus, ViewScope } from '../../src/model/graph-view';
import type { ViewRequest } from '../../src/protocol/panel';
import type { Exploration, Mark, Side } from './exploration';
import { columnKey, type ColumnRef, type IndexedView, sameColumn } from './indexed-view';
import { Paths } from './paths';

/** What a host gives for an empty scope. */
const DEFAULT_DEPTH = 2;

/**
 * The least that holds all that the user has asked to see, with every member of the group that is `listed`. Defaults are
 * left out, so a fresh page asks for nothing more.
 */
export function scopeOf(
  focus: GraphFocus,
  { depth = 1, sides, picked, marks }: Exploration,
  { stages, impact, history }: Readonly<Record<'stages' | 'impact' | 'history', boolean>>,
  listed: Side | undefined,
  graph: IndexedView | undefined,
): ViewScope {
  const opened = [...sides.filter(({ open }) => open), ...(listed ? [listed] : [])];
  const around = [...new Set([...opened.map(({ node }) => node), ...picked])];
  const columns = uniqueBy(
    marks.flatMap((mark) => storedColumnsOf(mark, graph)).filter((column) => !sameColumn(column, focus)),
    columnKey,
  );
  return {
    ...(depth > DEFAULT_DEPTH && { depth }),
    ...(around.length > 0 && { around }),
    ...(columns.length > 0 && { columns }),
    ...(stages && { inner: true }),
    ...(impact && { impact: true }),
    ...(history && { history: true }),
  };
}

export function requestKey({ root, focus, scope }: ViewRequest): string {
  const { depth = DEFAULT_DEPTH, around = [], columns = [], inner = false, impact = false, history = false } = scope;
  return JSON.stringify([
    root,
    focus.node,
    focus.column,
    depth,
    around,
    columns.map(columnKey),
    inner,
    impact,
    history,
  ]);
}

/** A host knows no CTE by name, so a CTE's column is asked for through the columns that it ends in. */
function storedColumnsOf(mark: Mark, graph: IndexedView | undefined): ColumnRef[] {
  const owner = graph?.ownerOf(mark.node) ?? mark.node;
  if (!graph || owner === mark.node) return [{ node: mark.node, column: mark.column }];
  const paths = new Paths(graph, graph.wiring(true), { marks: [mark], removed: [] });
  const columns = graph.node(owner)?.columns.map(({ id }) => ({ node: owner, column: id })) ?? [];
  return columns.filter((column) => paths.column(column));
}
