import type { Core } from 'cytoscape';
import { EMBEDDED_VIEW_ID } from '../src/model/graph-page';
import type { GraphView } from '../src/model/graph-view';
import type { Host } from './host';
import { OfflineHost } from './offline-host';
import { Panel } from './panel';
import { followSystemTheme } from './system-theme';
import { connectToVsCode } from './vscode-host';

declare global {
  interface Window {
    /** A canvas has no DOM, so browser tests look at this. */
    lineageGraph: Core;
  }
}

function findHost(): Host {
  const embedded = document.getElementById(EMBEDDED_VIEW_ID)?.textContent;
  if (!embedded) return connectToVsCode();
  followSystemTheme();
  return new OfflineHost(JSON.parse(embedded) as GraphView);
}

window.lineageGraph = new Panel(document.body, findHost()).graph;
