import type { GraphFocus, GraphView, ViewScope } from '../model/graph-view';
import type { Layer } from '../model/layer';
import type { Location } from '../model/location';

/** What the picture is centred on. `root` tells apart tables of the same name in two workspace folders. */
export interface PanelSubject {
  readonly root: string;
  readonly focus: GraphFocus;
}

/** The host keeps the last of these, and answers it again whenever the analysis changes. */
export interface ViewRequest extends PanelSubject {
  readonly scope: ViewScope;
}

export type ViewOutcome =
  | { readonly type: 'view'; readonly view: GraphView }
  /** The focus is not in the workspace, perhaps only until the user finishes typing. */
  | { readonly type: 'missing' }
  | { readonly type: 'failed'; readonly reason: string };

export interface TableMatch {
  readonly name: string;
  readonly layer: Layer | null;
  readonly focus: GraphFocus;
}

/** From the host to the graph panel. The host sends nothing before `ready`. */
export type HostMessage =
  /**
   * `open`: the user chose this subject in the editor, so the page turns to it. Any scope will do, since the page asks
   * for what it lacks. `update`: the answer to `load`, or a refresh; pins, selection and viewport stay.
   */
  | (ViewOutcome & { readonly cause: 'open' | 'update'; readonly request: ViewRequest })
  /** The cursor is now on this. The page ignores it unless it is following. */
  | ({ readonly type: 'cursor' } & PanelSubject)
  /** Switches impact mode. To start in it, send this after the `open`. */
  | { readonly type: 'impact'; readonly on: boolean }
  /** The answer to `search`: the best few, and how many match in all. */
  | {
      readonly type: 'matches';
      readonly text: string;
      readonly matches: readonly TableMatch[];
      readonly total: number;
    };

/** From the graph panel to its host. */
export type PanelMessage =
  /** The page has loaded, or loaded again. The host answers with an `open`; a restored page keeps its state if that is on the saved subject. */
  | { readonly type: 'ready' }
  | ({ readonly type: 'load' } & ViewRequest)
  | { readonly type: 'reveal'; readonly root: string; readonly location: Location }
  /** Whether the page wants `cursor` messages. It is off until the page says so, which a restored page does again. */
  | { readonly type: 'follow'; readonly on: boolean }
  /** Among all the tables of the root. */
  | { readonly type: 'search'; readonly root: string; readonly text: string }
  | { readonly type: 'save png'; readonly fileName: string; readonly base64: string };

/** What the page gives to `setState`, and so what a `WebviewPanelSerializer` receives. */
export interface SavedPanel extends PanelSubject {
  /** Pins, switches and viewport. Only the page reads it. */
  readonly page: unknown;
}

const MAX_MATCHES = 12;

/** Answers `search`, the same way in every host: names that hold every word, those whose last part starts with it first. */
export function matchTables(tables: readonly TableMatch[], text: string): Extract<HostMessage, { type: 'matches' }> {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const rank = ({ name }: TableMatch): number => {
    const last = name.toLowerCase().split('.').at(-1) ?? '';
    return last === words[0] ? 0 : last.startsWith(words[0] ?? '') ? 1 : 2;
  };
  const found = tables.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
  const matches = found
    .map((table) => ({ table, rank: rank(table) }))
    .sort((a, b) => a.rank - b.rank || a.table.name.length - b.table.name.length)
    .slice(0, MAX_MATCHES)
    .map(({ table: { name, layer, focus } }) => ({ name, layer, focus }));
  return { type: 'matches', text, matches, total: found.length };
}
