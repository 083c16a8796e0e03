import { EFFECT_HEADINGS } from '../model/effect-headings';
import { escapeHtml, htmlPage } from '../model/html';
import type { Effect, LiteralReport } from '../model/impact-report';
import { type Location, placeLabel } from '../model/location';
import { count, listOf } from '../model/text';
import { commandUri } from '../protocol/command-uri';
import type { ImpactTarget } from '../protocol/commands';
import type { Excerpt } from '../protocol/excerpt';
import type { ChangeView, ConsumerView, ImpactView } from '../protocol/impact-view';

export const OPEN_LOCATION = 'lineageLens.openLocation';
export const COPY_IMPACT = 'lineageLens.copyImpact';
export const GRAPH_IMPACT = 'lineageLens.openImpactGraph';
export const MORE_IMPACT = 'lineageLens.showMoreImpact';

// The effects have the graph's colours, from webview/styles/colours.css.
const STYLE = `
  body { max-width: 60em; padding-bottom: 2em; line-height: 1.5; overflow-wrap: anywhere; }
  h1 { font-size: 1.4em; font-weight: 600; }
  h2 { font-size: 1.1em; font-weight: 600; margin-top: 1.6em; border-bottom: 1px solid var(--vscode-panel-border); }
  ul { list-style: none; padding: 0; }
  li { margin: 0.7em 0; }
  .breaks { color: #ff7b72; }
  .changes { color: #ffa657; }
  .stale { color: #5fd0c5; }
  .possible { color: var(--vscode-charts-purple, #b180d7); }
  :is(.vscode-light, .vscode-high-contrast-light) .breaks { color: #c4211b; }
  :is(.vscode-light, .vscode-high-contrast-light) .changes { color: #a34c00; }
  :is(.vscode-light, .vscode-high-contrast-light) .stale { color: #0b6e69; }
  .note { color: var(--vscode-descriptionForeground); }`;

type Link = (location: Location) => string;

/** The page runs no script. Its links run commands of ours, and all else in it is text. */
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
  { changes, effects, literals, gaps, basis }: ImpactView,
  { root, drop }: ImpactTarget,
): string {
  const link: Link = (location) =>
    `<a href="${escapeHtml(commandUri(OPEN_LOCATION, { root, location }))}">${escapeHtml(placeLabel(location))}</a>`;
  // The graph paints the code as it is, and so no what-if.
  const graphLink =
    drop === undefined && changes.total > 0
      ? `<a href="${escapeHtml(commandUri(GRAPH_IMPACT, root))}">Show in the graph</a> · `
      : '';
  return [
    `<p>${graphLink}<a href="command:${COPY_IMPACT}">Copy as Markdown</a></p>`,
    changes.total === 0 ? paragraph('No change to a table or a column appears.') : '',
    section('What differs', changes, (change) => changeItem(change, link)),
    ...effects.map(({ effect, consumers }) =>
      section(EFFECT_HEADINGS[effect], consumers, (consumer) => consumerItem(consumer, link), effect),
    ),
    section('New literals in gold', literals, (literal) => literalItem(literal, link)),
    `<h2>What was searched</h2>${paragraph(basis)}`,
    section('Not analysed', gaps, ({ message, location }) => `${escapeHtml(message)}<br>${link(location)}`),
  ].join('\n');
}

function changeItem({ description, feeds, location }: ChangeView, link: Link): string {
  const names = listOf([...feeds.items.map(escapeHtml), ...rest(feeds)]);
  const fed = feeds.total > 0 ? ` <span class="note">(feeds ${names})</span>` : '';
  return `${escapeHtml(description)}${fed}${location ? `<br>${link(location)}` : ''}`;
}

function consumerItem(consumer: ConsumerView, link: Link): string {
  const { name, layer, reason, places } = consumer;
  const heading = `<strong>${escapeHtml(name)}</strong>${layer ? note(layer) : ''}`;
  const links = [...places.items.map(link), ...rest(places)].join(', ');
  return `${heading} ${escapeHtml(reason)}${acknowledged(consumer.acknowledged)}<br>${links}`;
}

function literalItem({ table, column, text, reason, location }: LiteralReport, link: Link): string {
  return `${escapeHtml(`${table}.${column} is ${text}`)}${acknowledged(reason)}<br>${link(location)}`;
}

function section<Item>(heading: string, list: Excerpt<Item>, markup: (item: Item) => string, effect?: Effect): string {
  if (list.total === 0) return '';
  const items = [...list.items.map(markup), ...rest(list)].map((item) => `<li>${item}</li>`).join('');
  return `<h2${effect ? ` class="${effect}"` : ''}>${heading} (${list.total})</h2><ul>${items}</ul>`;
}

/** The entry that ends a list that was cut short. */
function rest({ items, total }: Excerpt<unknown>): string[] {
  const left = total - items.length;
  return left > 0 ? [`${count(left, 'more', 'more')} · <a href="command:${MORE_IMPACT}">Show more</a>`] : [];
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
