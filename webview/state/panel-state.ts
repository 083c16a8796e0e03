import type { GraphFocus, ViewScope } from '../../src/model/graph-view';
import type { HostMessage, PanelSubject, ViewOutcome, ViewRequest } from '../../src/protocol/panel';
import { type Exploration, explore, type Move, select, type Side, UNEXPLORED } from './exploration';
import { IndexedView, sameColumn } from './indexed-view';
import { Neighbourhood } from './neighbourhood';
import { requestKey, scopeOf } from './scope';

export type Switch = 'reads' | 'stages' | 'impact' | 'history' | 'follow' | 'list';

/** What the details pane tells about. */
export type Inspected =
  ({ readonly type: 'node' } & GraphFocus) | ({ readonly type: 'group' } & Side) | { readonly type: 'keys' };

export interface PanelState {
  readonly subject: PanelSubject | undefined;
  /** The last view, which stays while a newer one is awaited or cannot be had. */
  readonly loaded: { readonly graph: IndexedView; readonly request: ViewRequest } | undefined;
  readonly problem: Exclude<ViewOutcome, { type: 'view' }> | undefined;
  readonly exploration: Exploration;
  readonly switches: Readonly<Record<Switch, boolean>>;
  readonly inspected: Inspected | undefined;
  /** Of the page, in pixels. */
  readonly width: number;
}

export type Action =
  | Exclude<HostMessage, { type: 'matches' }>
  | Move
  | { readonly type: 'centre'; readonly focus: GraphFocus }
  | { readonly type: 'switch'; readonly name: Switch; readonly on: boolean }
  | { readonly type: 'inspect'; readonly inspected: Inspected | undefined }
  | { readonly type: 'resize'; readonly width: number }
  /** Takes back the first half of a double click. */
  | ({ readonly type: 'undo' } & Pick<PanelState, 'exploration' | 'inspected'>);

export const INITIAL_STATE: PanelState = {
  subject: undefined,
  loaded: undefined,
  problem: undefined,
  exploration: UNEXPLORED,
  switches: { reads: false, stages: false, impact: false, history: false, follow: false, list: false },
  inspected: undefined,
  width: 1280,
};

const COMPACT_BELOW = 760;
/** Two steps each way open only with this much width, and no more than this many cards. */
const TWO_STEPS = { width: 1100, cards: 14 };

export function reduce(state: PanelState, action: Action): PanelState {
  switch (action.type) {
    case 'view':
    case 'missing':
    case 'failed':
      return receive(action.cause === 'open' ? open(state, action.request) : state, action);
    case 'cursor':
      return state.switches.follow ? follow(state, action) : state;
    case 'centre':
      return state.subject ? turnTo(state, { root: state.subject.root, focus: action.focus }) : state;
    case 'impact':
      return { ...state, switches: { ...state.switches, impact: action.on } };
    case 'switch':
      return { ...state, switches: { ...state.switches, [action.name]: action.on } };
    case 'inspect':
      return { ...state, inspected: action.inspected };
    case 'resize':
      return { ...state, width: action.width };
    case 'undo':
      return { ...state, exploration: action.exploration, inspected: action.inspected };
    default:
      return { ...state, exploration: explore(state.exploration, action) };
  }
}

export function isCompact({ width }: PanelState): boolean {
  return width < COMPACT_BELOW;
}

/** What the page needs from its host now. */
export function requestOf({ subject, exploration, switches, inspected, loaded }: PanelState): ViewRequest | undefined {
  if (!subject) return undefined;
  const listed = inspected?.type === 'group' ? inspected : undefined;
  const scope: ViewScope = scopeOf(subject.focus, exploration, switches, listed, loaded?.graph);
  return { ...subject, scope };
}

export function isLoading(state: PanelState): boolean {
  const wanted = requestOf(state);
  if (!wanted || state.problem) return false;
  return !state.loaded || requestKey(state.loaded.request) !== requestKey(wanted);
}

export function sameTable(a: PanelSubject | undefined, b: PanelSubject | undefined): boolean {
  return a?.root === b?.root && a?.focus.node === b?.focus.node;
}

function open(state: PanelState, subject: PanelSubject): PanelState {
  const { subject: saved, loaded } = state;
  const isRestored = !loaded && saved?.root === subject.root && sameColumn(saved.focus, subject.focus);
  return isRestored ? state : turnTo(state, subject);
}

/** Pins outlast the cursor's travels, so they are there when it comes back. */
function follow(state: PanelState, subject: PanelSubject): PanelState {
  const { marks, expressions } = state.exploration;
  const exploration = sameTable(state.subject, subject)
    ? { ...state.exploration, marks: marks.filter(({ byCursor }) => !byCursor) }
    : state.subject?.root === subject.root
      ? { ...UNEXPLORED, marks: marks.filter(({ pinned }) => pinned), expressions }
      : UNEXPLORED;
  return turnTo(state, subject, exploration, true);
}

function turnTo(
  state: PanelState,
  { root, focus }: PanelSubject,
  kept = sameTable(state.subject, { root, focus }) ? state.exploration : UNEXPLORED,
  byCursor = false,
): PanelState {
  const { node, column } = focus;
  const stays = sameTable(state.subject, { root, focus });
  return {
    ...state,
    subject: { root, focus },
    problem: stays ? state.problem : undefined,
    exploration: column === undefined ? kept : select(kept, { node, column }, byCursor),
    inspected: stays ? state.inspected : undefined,
  };
}

function receive(state: PanelState, message: ViewOutcome & { readonly request: ViewRequest }): PanelState {
  if (!sameTable(state.subject, message.request)) return state;
  if (message.type === 'missing') return { ...state, problem: { type: 'missing' } };
  if (message.type === 'failed') return { ...state, problem: { type: 'failed', reason: message.reason } };
  const graph = new IndexedView(message.view);
  const depth = state.exploration.depth ?? openingDepth(graph, state.width);
  return {
    ...state,
    loaded: { graph, request: message.request },
    problem: undefined,
    exploration: { ...state.exploration, depth },
  };
}

function openingDepth(graph: IndexedView, width: number): number {
  if (width < TWO_STEPS.width) return 1;
  const exploration = { ...UNEXPLORED, depth: 2 };
  const { nodes, groups } = new Neighbourhood(graph, {
    exploration,
    onPath: new Set(),
    carriesPath: () => false,
    impact: false,
    isLoading: true,
  });
  return nodes.length <= TWO_STEPS.cards && groups.length === 0 ? 2 : 1;
}
