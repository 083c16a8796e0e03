import type { GraphFocus, GraphView, ViewEdge, ViewNode } from '../../src/model/graph-view';
import { INITIAL_STATE, reduce, type Action, type PanelState } from '../../webview/state/panel-state';
import { sceneOf, type Scene } from '../../webview/state/scene';

/** A view from flows such as `a.x > b.y`, and reads such as `a > b`. The focus is `table` or `table.column`. */
export function viewOf(focus: string, flows: readonly string[], columns: Record<string, string[]> = {}): GraphView {
  const columnsByNode = new Map(Object.entries(columns).map(([node, names]) => [node, new Set(names)]));
  const declare = (name: string): GraphFocus => {
    const named = parseName(name);
    const known = columnsByNode.get(named.node) ?? new Set();
    columnsByNode.set(named.node, named.column === undefined ? known : known.add(named.column));
    return named;
  };
  const edges = new Map<string, ViewEdge>();
  for (const flow of flows) {
    const [from, to] = flow.split(' > ').map(declare);
    if (!from || !to) throw new Error(`Not a flow: ${flow}`);
    const key = `${from.node} > ${to.node}`;
    const pairs = from.column && to.column ? [[from.column, to.column] as const] : [];
    edges.set(key, { from: from.node, to: to.node, columns: [...(edges.get(key)?.columns ?? []), ...pairs] });
  }
  const focused = declare(focus);
  const nodes = [...columnsByNode].map(([id, names]): ViewNode => ({
    id,
    name: id,
    kind: 'table',
    layer: null,
    distance: 0,
    columns: [...names].map((name) => ({ id: name, name, steps: [], literals: [] })),
    complete: true,
    gaps: 0,
  }));
  return { focus: focused, nodes, edges: [...edges.values()], basis: 'Based on 1 file.' };
}

export function numbered(count: number, text: (index: number) => string): string[] {
  return Array.from({ length: count }, (_, index) => text(index));
}

export function show(view: GraphView, root = 'root'): Action {
  return { type: 'view', cause: 'open', request: { root, focus: view.focus, scope: {} }, view };
}

export function select(name: string): Action {
  return { type: 'select', selection: parseName(name) };
}

export function setDepth(depth: number): Action {
  return { type: 'set depth', depth };
}

export function stateAfter(...actions: Action[]): PanelState {
  return actions.reduce(reduce, INITIAL_STATE);
}

export function sceneAfter(...actions: Action[]): Scene {
  const { content, exploration } = stateAfter(...actions);
  if (content.type !== 'graph') throw new Error(`Nothing is drawn: ${content.type}`);
  return sceneOf(content.graph, exploration);
}

function parseName(name: string): GraphFocus {
  const [node = '', column] = name.split('.');
  return { node, column };
}
