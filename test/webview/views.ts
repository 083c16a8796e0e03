import type { GraphFocus, GraphView, ViewEdge, ViewNode } from '../../src/model/graph-view';
import { arrange, type Arrangement } from '../../webview/layout/arrange';
import { place } from '../../webview/layout/place';
import { planOf } from '../../webview/layout/plan';
import {
  type Action,
  INITIAL_STATE,
  type PanelState,
  reduce,
  requestOf,
  type Switch,
} from '../../webview/state/panel-state';
import { type Scene, sceneOf } from '../../webview/state/scene';

const location = { file: 'a.sql', range: { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } } };

/** A view from flows such as `a.x > b.y`, and reads such as `a > b`. The focus is `table` or `table.column`. */
export function viewOf(focus: string, flows: readonly string[], columns: Record<string, string[]> = {}): GraphView {
  const columnsByNode = new Map(Object.entries(columns).map(([node, names]) => [node, new Set(names)]));
  const declare = (name: string): GraphFocus => {
    const named = parseName(name);
    const known = columnsByNode.get(named.node) ?? new Set();
    columnsByNode.set(named.node, named.column === undefined ? known : known.add(named.column));
    return named;
  };
  const byEnds = new Map<string, ViewEdge>();
  for (const flow of flows) {
    const [from, to] = flow.split(' > ').map(declare);
    if (!from || !to) throw new Error(`Not a flow: ${flow}`);
    if (from.node === to.node) continue;
    const key = `${from.node} > ${to.node}`;
    const edge = byEnds.get(key) ?? { from: from.node, to: to.node, columns: [], reads: [] };
    if (from.column && to.column) byEnds.set(key, { ...edge, columns: [...edge.columns, [from.column, to.column]] });
    else byEnds.set(key, { ...edge, reads: [[declare(`${from.node}.k`).column ?? '', 'join']] });
  }
  const focused = declare(focus);
  const edges = [...byEnds.values()];
  const nodes = [...columnsByNode].map(([id, names]): ViewNode => ({
    id,
    name: id,
    kind: 'table',
    layer: null,
    columns: [...names].map((name) => {
      const steps = [{ expression: `f(${name}) AS ${name}`, location }];
      return { id: name, name, steps, literals: [], fedByLiteral: false };
    }),
    complete: true,
    upstream: edges.filter(({ to }) => to === id).length,
    downstream: edges.filter(({ from }) => from === id).length,
    gaps: 0,
    gapNotes: [],
  }));
  return { focus: focused, nodes, edges, basis: 'Based on 1 file.' };
}

export function numbered(count: number, text: (index: number) => string): string[] {
  return Array.from({ length: count }, (_, index) => text(index));
}

export function show(view: GraphView, cause: 'open' | 'update' = 'open', root = 'root'): Action {
  return { type: 'view', cause, request: { root, focus: view.focus, scope: {} }, view };
}

export function press(name: string, onPath = false): Action {
  const { node, column = '' } = parseName(name);
  return { type: 'press column', node, column, onPath };
}

export function setDepth(depth: number): Action {
  return { type: 'set depth', depth };
}

export function turnOn(name: Switch): Action {
  return { type: 'switch', name, on: true };
}

export function stateAfter(...actions: Action[]): PanelState {
  return actions.reduce(reduce, INITIAL_STATE);
}

/** As it is once the host has answered, with no more than it gave before. */
export function sceneAfter(...actions: Action[]): Scene {
  const state = stateAfter(...actions);
  const request = requestOf(state);
  const scene = state.loaded && request && sceneOf({ ...state, loaded: { ...state.loaded, request } });
  if (!scene) throw new Error('Nothing is drawn.');
  return scene;
}

export function arrangementOf(scene: Scene): Arrangement {
  const plan = planOf(scene);
  return arrange(scene, plan, place(plan));
}

function parseName(name: string): GraphFocus {
  const [node = '', column] = name.split('.');
  return { node, column };
}
