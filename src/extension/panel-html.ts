import { CYTOSCAPE_STYLESHEET_ID } from '../model/graph-page';

export interface PanelPage {
  readonly scriptUri: string;
  readonly styleUri: string;
  /** The origin that serves the two files, as a Content Security Policy source. */
  readonly cspSource: string;
  readonly nonce: string;
}

/** The graph panel's page. It holds no workspace text: that arrives in messages, and is drawn as text. */
export function panelHtml({ scriptUri, styleUri, cspSource, nonce }: PanelPage): string {
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${cspSource} 'nonce-${nonce}'`,
    `img-src ${cspSource} data:`,
    'worker-src blob:',
  ].join('; ');
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${attribute(policy)}">
    <meta property="csp-nonce" content="${attribute(nonce)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Lineage</title>
    <link id="${CYTOSCAPE_STYLESHEET_ID}" rel="stylesheet" href="${attribute(styleUri)}">
  </head>
  <body>
    <script nonce="${attribute(nonce)}" src="${attribute(scriptUri)}"></script>
  </body>
</html>
`;
}

function attribute(value: string): string {
  return value.replaceAll('&', '&amp;').replaceAll('"', '&quot;');
}
