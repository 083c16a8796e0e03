import type { GraphFocus, GraphView } from '../model/graph-view';
import type { Location } from '../model/location';

/** From the host to the graph panel. */
export type HostMessage =
  /** `root` tells apart tables of the same name in two workspace folders. */
  | { readonly type: 'view'; readonly root: string; readonly view: GraphView }
  /** The focus is not in the workspace, perhaps only until the user finishes typing. */
  | { readonly type: 'missing' }
  | { readonly type: 'failed'; readonly reason: string };

/** From the graph panel to its host. */
export type PanelMessage =
  /** The page has loaded, or loaded again, and has nothing to draw yet. */
  | { readonly type: 'ready' }
  | { readonly type: 'reveal'; readonly location: Location }
  | { readonly type: 'focus'; readonly focus: GraphFocus };
