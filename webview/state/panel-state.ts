import type { GraphFocus, GraphView } from '../../src/model/graph-view';
import type { HostMessage, ViewOutcome } from '../../src/protocol/panel';
import { IndexedView } from './indexed-view';
import { maxDepth, openingDepth } from './neighbourhood';

/** A node, or one of its columns. */
export type Selection = GraphFocus;

/** What the user has done with one focus. It holds ids only, so it outlives the view that it was made on. */
export interface Exploration {
  /** Equal for views of the same focus in the same workspace folder. */
  readonly subject: string;
  readonly depth: number;
  readonly selection: Selection | undefined;
  readonly unfolded: readonly string[];
}

export type Content =
  | { readonly type: 'loading' }
  | { readonly type: 'graph'; readonly graph: IndexedView }
  | Exclude<ViewOutcome, { type: 'view' }>;

export interface PanelState {
  readonly content: Content;
  readonly exploration: Exploration;
}

export type Action =
  | HostMessage
  | { readonly type: 'select'; readonly selection: Selection | undefined }
  | { readonly type: 'set depth'; readonly depth: number }
  | { readonly type: 'toggle fold'; readonly node: string };

export const INITIAL_STATE: PanelState = {
  content: { type: 'loading' },
  exploration: { subject: '', depth: 1, selection: undefined, unfolded: [] },
};

export function reduce(state: PanelState, action: Action): PanelState {
  const { content, exploration } = state;
  switch (action.type) {
    case 'view':
      return withView(exploration, action.request.root, action.view);
    case 'cursor':
    case 'impact':
    case 'matches':
      return state;
    case 'missing':
    case 'failed':
      return { content: action, exploration };
    case 'select':
      return { content, exploration: { ...exploration, selection: action.selection } };
    case 'set depth': {
      if (content.type !== 'graph') return state;
      const depth = Math.max(1, Math.min(action.depth, maxDepth(content.graph)));
      return { content, exploration: { ...exploration, depth } };
    }
    case 'toggle fold': {
      const others = exploration.unfolded.filter((node) => node !== action.node);
      const unfolded = others.length < exploration.unfolded.length ? others : [...others, action.node];
      return { content, exploration: { ...exploration, unfolded } };
    }
  }
}

function withView(previous: Exploration, root: string, view: GraphView): PanelState {
  const graph = new IndexedView(view);
  if (!graph.focus) return { content: { type: 'missing' }, exploration: previous };
  const { focus } = view;
  const subject = JSON.stringify([root, focus.node, focus.column]);
  const exploration: Exploration =
    subject === previous.subject
      ? previous
      : {
          subject,
          depth: openingDepth(graph),
          selection: focus.column === undefined ? undefined : focus,
          unfolded: [],
        };
  return { content: { type: 'graph', graph }, exploration };
}
