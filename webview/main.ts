import type { Core } from 'cytoscape';
import { Panel } from './panel';
import { connectToVsCode } from './vscode-host';

declare global {
  interface Window {
    /** A canvas has no DOM, so browser tests look at this. */
    lineageGraph: Core;
  }
}

window.lineageGraph = new Panel(document.body, connectToVsCode()).canvas.graph;
