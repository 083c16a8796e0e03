import type { HostMessage, PanelMessage } from '../src/protocol/panel';
import type { Host } from './host';

declare function acquireVsCodeApi(): { postMessage(message: PanelMessage): void };

export function connectToVsCode(): Host {
  const api = acquireVsCodeApi();
  return {
    send: (message) => api.postMessage(message),
    listen: (receive) => window.addEventListener('message', (event: MessageEvent<HostMessage>) => receive(event.data)),
  };
}
