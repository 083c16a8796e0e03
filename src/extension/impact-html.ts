import { EFFECT_HEADINGS } from '../model/effect-headings';
import { escapeHtml, htmlPage } from '../model/html';
import { EFFECTS, type ChangeReport, type ConsumerReport, type ImpactReport } from '../model/impact-report';
import { type Location, placeLabel } from '../model/location';
import { listOf } from '../model/text';
import { commandUri } from '../protocol/command-uri';
import type { ImpactTarget } from '../protocol/commands';

export const OPEN_LOCATION = 'lineageLens.openLocation';
export const COPY_IMPACT = 'lineageLens.copyImpact';
export const GRAPH_IMPACT = 'lineageLens.openImpactGraph';

const STYLE = `
  body { max-width: 60em; padding-bottom: 2em; line-height: 1.5; overflow-wrap: anywhere; }
  h1 { font-size: 1.4em; font-weight: 600; }
  h2 { font-size: 1.1em; font-weight: 600; margin-top: 1.6em; border-bottom: 1px solid var(--vscode-panel-border); }
  ul { list-style: none; padding: 0; }
  li { margin: 0.7em 0; }
  .breaks { color: var(--vscode-errorForeground); }
  .changes, .stale { color: var(--vscode-editorWarning-foreground); }
  .note { color: var(--vscode-descriptionForeground); }`;

type Link = (location: Location) => string;

/** The page runs no script. Its links run three commands of ours, and all else in it is text. */
export function impactPage(title: string, body: string, nonce: string): string {
  return htmlPage({
    title,
    allows: [`style-src 'nonce-${nonce}'`],
    head: [`<style nonce="${nonce}">${STYLE}</style>`],
    body: [`<h1>${escapeHtml(title)}</h1>`, body],
  });
}

export function refusalBody(reason: string): string {
  return paragraph(reason);
}

export function impactBody(
  { changes, consumers, literals, gaps, basis }: ImpactReport,
  { root, drop }: ImpactTarget,
): string {
  const link: Link = (location) =>
    `<a href="${escapeHtml(commandUri(OPEN_LOCATION, { root, location }))}">${escapeHtml(placeLabel(location))}</a>`;
  const byEffect = EFFECTS.map((effect) => {
    const items = consumers.filter((consumer) => consumer.effect === effect);
    return section(
      EFFECT_HEADINGS[effect],
      items.map((consumer) => consumerItem(consumer, link)),
      effect,
    );
  });
  const literalItems = literals.map(
    ({ table, column, text, reason, location }) =>
      `${escapeHtml(`${table}.${column} is ${text}`)}${acknowledged(reason)}<br>${link(location)}`,
  );
  // The graph paints the code as it is, and so no what-if.
  const graphLink =
    drop === undefined && changes.length > 0
      ? `<a href="${escapeHtml(commandUri(GRAPH_IMPACT, root))}">Show in the graph</a> · `
      : '';
  return [
    `<p>${graphLink}<a href="command:${COPY_IMPACT}">Copy as Markdown</a></p>`,
    changes.length === 0 ? paragraph('No change to a table or a column appears.') : '',
    section(
      'What differs',
      changes.map((change) => changeItem(change, link)),
    ),
    ...byEffect,
    section('New literals in gold', literalItems),
    `<h2>What was searched</h2>${paragraph(basis)}`,
    section(
      'Not analysed',
      gaps.map(({ message, location }) => `${escapeHtml(message)}<br>${link(location)}`),
    ),
  ].join('\n');
}

function changeItem({ description, feeds, location }: ChangeReport, link: Link): string {
  const fed = feeds.length > 0 ? note(`feeds ${listOf(feeds)}`) : '';
  return `${escapeHtml(description)}${fed}${location ? `<br>${link(location)}` : ''}`;
}

function consumerItem(consumer: ConsumerReport, link: Link): string {
  const { name, layer, reason, places } = consumer;
  const lines = new Map(places.map((place) => [placeLabel(place), place]));
  const heading = `<strong>${escapeHtml(name)}</strong>${layer ? note(layer) : ''}`;
  const links = [...lines.values()].map(link).join(', ');
  return `${heading} ${escapeHtml(reason)}${acknowledged(consumer.acknowledged)}<br>${links}`;
}

function section(heading: string, items: readonly string[], style = ''): string {
  if (items.length === 0) return '';
  const list = items.map((item) => `<li>${item}</li>`).join('');
  return `<h2 class="${style}">${heading} (${items.length})</h2><ul>${list}</ul>`;
}

function acknowledged(reason: string | undefined): string {
  return reason === undefined ? '' : note(`acknowledged: ${reason}`);
}

function note(text: string): string {
  return ` <span class="note">(${escapeHtml(text)})</span>`;
}

function paragraph(text: string): string {
  return `<p>${escapeHtml(text)}</p>`;
}
