import { CYTOSCAPE_STYLESHEET_ID } from '../model/graph-page';
import { escapeHtml, htmlPage } from '../model/html';

interface PanelPage {
  readonly scriptUri: string;
  readonly styleUri: string;
  /** The origin that serves the two files, as a Content Security Policy source. */
  readonly cspSource: string;
  readonly nonce: string;
}

/** The graph panel's page. It holds no workspace text: that arrives in messages, and is drawn as text. */
export function panelHtml({ scriptUri, styleUri, cspSource, nonce }: PanelPage): string {
  return htmlPage({
    title: 'Lineage',
    allows: [
      `script-src 'nonce-${nonce}'`,
      `style-src ${cspSource} 'nonce-${nonce}'`,
      `img-src ${cspSource} data:`,
      'worker-src blob:',
    ],
    head: [
      `<meta property="csp-nonce" content="${nonce}">`,
      `<link id="${CYTOSCAPE_STYLESHEET_ID}" rel="stylesheet" href="${escapeHtml(styleUri)}">`,
    ],
    body: [`<script nonce="${nonce}" src="${escapeHtml(scriptUri)}"></script>`],
  });
}
