import type { HostMessage, PanelMessage, SavedPanel } from '../src/protocol/panel';
import type { Host } from './host';

declare function acquireVsCodeApi(): {
  postMessage(message: PanelMessage): void;
  getState(): SavedPanel | undefined;
  setState(state: SavedPanel): void;
};

export function connectToVsCode(): Host {
  const api = acquireVsCodeApi();
  return {
    isEditor: true,
    send: (message) => api.postMessage(message),
    listen: (receive) => window.addEventListener('message', (event: MessageEvent<HostMessage>) => receive(event.data)),
    saved: api.getState(),
    save: (state) => api.setState(state),
  };
}
