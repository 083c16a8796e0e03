import { CYTOSCAPE_STYLESHEET_ID, EMBEDDED_VIEW_ID } from '../model/graph-page';
import type { GraphView } from '../model/graph-view';
import { htmlPage } from '../model/html';

/** Fixed, so that the same view gives the same file. Nothing from the workspace is ever written as markup. */
const NONCE = 'lineage-lens';

/** The graph panel as one file that needs no network. `assets` are the texts of dist/webview.js and dist/webview.css. */
export function graphHtml(view: GraphView, assets: { script: string; style: string }): string {
  const name = view.nodes.find(({ id }) => id === view.focus.node)?.name ?? view.focus.node;
  const data = JSON.stringify(view).replaceAll('<', '\\u003c');
  // Either would end the element early, or keep it from ending. In a bundle they stand only in strings and patterns.
  const script = withoutSourceMap(assets.script).replace(/<(?=\/script|!--)/gi, '\\x3c');
  const style = withoutSourceMap(assets.style).replace(/<(?=\/style)/gi, '\\3c ');
  const page = htmlPage({
    title: `Lineage of ${name}`,
    allows: [`script-src 'nonce-${NONCE}'`, `style-src 'nonce-${NONCE}'`, 'img-src data:', 'worker-src blob:'],
    head: [
      `<meta property="csp-nonce" content="${NONCE}">`,
      '<link rel="icon" href="data:,">',
      `<style id="${CYTOSCAPE_STYLESHEET_ID}" nonce="${NONCE}">${style}</style>`,
    ],
    body: [
      '<noscript>This lineage graph needs JavaScript. It makes no network request.</noscript>',
      `<script id="${EMBEDDED_VIEW_ID}" type="application/json">${data}</script>`,
      `<script nonce="${NONCE}">${script}</script>`,
    ],
  });
  return `${page}\n`;
}

/** The map is not in the file, and a browser's tools would ask for it. */
function withoutSourceMap(text: string): string {
  return text.replace(/\n\/[/*]# sourceMappingURL=.*\s*$/, '\n');
}
