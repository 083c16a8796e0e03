import { uniqueBy } from '../src/model/collections';
import type { GraphView } from '../src/model/graph-view';
import {
  type HostMessage,
  matchTables,
  type PanelMessage,
  type SavedPanel,
  type ViewRequest,
} from '../src/protocol/panel';
import type { Host } from './host';

/** Answers from the one view that the exported file holds. Every visit opens as the file was made. */
export class OfflineHost implements Host {
  readonly isEditor = false;
  saved: SavedPanel | undefined;
  private receive: ((message: HostMessage) => void) | undefined;

  constructor(private readonly view: GraphView) {}

  listen(receive: (message: HostMessage) => void): void {
    this.receive = receive;
  }

  save(state: SavedPanel): void {
    this.saved = state;
  }

  send(message: PanelMessage): void {
    switch (message.type) {
      case 'ready':
        this.answer('open', { root: '', focus: this.view.focus, scope: {} });
        if (this.view.impact !== undefined) this.post({ type: 'impact', on: true });
        return;
      case 'load':
        this.answer('update', { root: message.root, focus: message.focus, scope: message.scope });
        return;
      case 'search': {
        const tables = this.view.nodes.map(({ id, name, layer }) => ({ name, layer, focus: { node: id } }));
        this.post(matchTables(tables, message.text));
        return;
      }
      case 'save png':
        download(message.fileName, message.base64);
    }
  }

  private answer(cause: 'open' | 'update', request: ViewRequest): void {
    const view = request.scope.history ? withHistory(this.view) : this.view;
    if (!view.nodes.some(({ id }) => id === request.focus.node)) this.post({ type: 'missing', cause, request });
    else this.post({ type: 'view', cause, request, view: { ...view, focus: request.focus, basis: basisOf(view) } });
  }

  /** Later, as any host would, so that the page is never re-entered. */
  private post(message: HostMessage): void {
    queueMicrotask(() => this.receive?.(message));
  }
}

function withHistory(view: GraphView): GraphView {
  const { history } = view;
  if (!history) return view;
  return {
    ...view,
    basis: history.basis,
    nodes: uniqueBy([...history.nodes, ...view.nodes], ({ id }) => id),
    edges: uniqueBy([...history.edges, ...view.edges], ({ from, to }) => JSON.stringify([from, to])),
  };
}

/** The file cannot load more, so it cannot tell whether a path runs through the neighbours that it lacks. */
function basisOf({ nodes, edges, basis }: GraphView): string {
  const ends = nodes.reduce((sum, { upstream, downstream }) => sum + upstream + downstream, 0);
  if (ends <= 2 * edges.length) return basis;
  return `${basis} Some neighbours are not in this file, so a path may go on behind any number.`;
}

function download(fileName: string, base64: string): void {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'image/png' }));
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}
