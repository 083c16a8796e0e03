// The path as a drawing: a box for each table or reader, and an arrow for all the edges between two of them.
import { Graph, layout } from '@dagrejs/dagre';
import { groupBy } from '../../model/collections';
import { isDifference, isExternal, type PathEdge, type Stop } from '../../model/exhibit';
import { shorten } from '../../model/text';
import { html } from './html-text';
import { roleOf, stationsOf } from './path-sections';

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Box {
  readonly stop: Stop;
  readonly lines: readonly { readonly style: 'role' | 'name' | 'detail' | 'column'; readonly text: string }[];
  readonly width: number;
  readonly height: number;
}

const MOST_BOXES = 60;
const MOST_ARROWS = 150;
const MOST_COLUMNS = 5;
/** The room on a printed page, and the scale below which the text cannot be read. */
const PAGE = { width: 670, height: 800, leastScale: 0.6 };
const LINE_HEIGHT = 14;
const PADDING = 8;
const LETTER_WIDTHS = { role: 6.6, name: 6.9, detail: 5.1, column: 6.1 };

const ARROWS = {
  firm: 'in the code or recorded',
  declared: 'declared, not observed',
  differs: 'code and record disagree',
  stale: 'stale',
};
type Arrow = keyof typeof ARROWS;

/** Undefined if it would not fit a page. */
export function diagram(subject: Stop, edges: readonly PathEdge[]): string | undefined {
  const boxes = stationsOf(subject, edges).map(({ stop, columns }) => boxOf(stop, columns));
  const between = edges.filter(({ from, to }) => from.key !== to.key);
  const pairs = [...groupBy(between, ({ from, to }) => `${from.key}\n${to.key}`).values()];
  if (boxes.length > MOST_BOXES || pairs.length > MOST_ARROWS) return undefined;
  const [down, across] = [arranged(boxes, pairs, 'TB'), arranged(boxes, pairs, 'LR')];
  const { width, height, scale, centres, routes } = across.scale > down.scale ? across : down;
  if (scale < PAGE.leastScale) return undefined;

  const kinds = pairs.map(arrowOf);
  const used = (Object.keys(ARROWS) as Arrow[]).filter((kind) => kinds.includes(kind));
  const heads = used.map(
    (kind) =>
      `<marker id="${kind}" class="${kind}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse" orient="auto"><polygon points="0,0 8,4 0,8"/></marker>`,
  );
  const arrows = kinds.map(
    (kind, index) => `<path class="${kind}" d="${curve(routes[index] ?? [])}" marker-end="url(#${kind})"/>`,
  );
  const legend = used.map(
    (kind) =>
      `<span><svg width="26" height="8" aria-hidden="true"><path class="${kind}" d="M0 4H26"/></svg> ${ARROWS[kind]}</span>`,
  );
  return `<figure>
<svg role="img" aria-label="The path. Its edges are listed in the tables below." viewBox="0 0 ${width} ${height}" width="${width}">
<defs>${heads.join('')}</defs>
${arrows.join('\n')}
${boxes.map((box, index) => drawn(box, centres[index] as Point, box.stop.key === subject.key)).join('\n')}
</svg>
<figcaption>${legend.join(' ')}</figcaption>
</figure>`;
}

function arrowOf(edges: readonly PathEdge[]): Arrow {
  if (edges.some(isDifference)) return 'differs';
  if (edges.some(({ code }) => code.length > 0)) return 'firm';
  const current = edges.flatMap(({ supports }) => supports).filter(({ stale }) => stale === undefined);
  if (current.length === 0) return 'stale';
  return edges.some(isExternal) || current.every(({ basis }) => basis === 'declared') ? 'declared' : 'firm';
}

function boxOf(stop: Stop, columns: readonly string[]): Box {
  const [name, detail] = namesOf(stop);
  const more = columns.length - MOST_COLUMNS;
  const lines: Box['lines'] = [
    { style: 'role', text: shorten(roleOf(stop).toUpperCase(), 20) },
    ...(name === '' ? [] : [{ style: 'name', text: shorten(name, 28) } as const]),
    ...(detail === ''
      ? []
      : [{ style: 'detail', text: detail.length > 26 ? `…${detail.slice(-25)}` : detail } as const]),
    ...columns.slice(0, MOST_COLUMNS).map((column) => ({ style: 'column', text: shorten(column, 28) }) as const),
    ...(more > 0 ? [{ style: 'detail', text: `and ${more} more` } as const] : []),
  ];
  const widest = Math.max(56, ...lines.map(({ style, text }) => text.length * LETTER_WIDTHS[style]));
  return { stop, lines, width: Math.ceil(widest) + 2 * PADDING, height: lines.length * LINE_HEIGHT + 1.5 * PADDING };
}

/** A name, and what qualifies it. */
function namesOf({ kind, name, label = '' }: Stop): [string, string] {
  if (kind === 'file') return ['', name];
  if (kind === 'table')
    return [name.slice(name.lastIndexOf('.') + 1), name.slice(0, Math.max(0, name.lastIndexOf('.')))];
  const [, own = '', place = ''] =
    /^[ :]?(.*?)(?: ?\bat (\S+:\d+|.*, cell \d+, line \d+))?$/s.exec(name.slice(label.length)) ?? [];
  return [own, place];
}

interface Arrangement {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  readonly centres: readonly Point[];
  readonly routes: readonly (readonly Point[])[];
}

function arranged(boxes: readonly Box[], pairs: readonly (readonly PathEdge[])[], rankdir: 'TB' | 'LR'): Arrangement {
  const graph = new Graph();
  graph.setGraph({ rankdir, nodesep: 14, edgesep: 10, ranksep: rankdir === 'TB' ? 38 : 26, marginx: 2, marginy: 2 });
  // Numbered, because dagre keeps its nodes in plain objects and a table may be called `constructor`.
  const ids = new Map(boxes.map(({ stop }, index) => [stop.key, `n${index}`]));
  const ends = pairs.map(
    ([edge]) => [edge?.from, edge?.to].map((stop) => ids.get(stop?.key ?? '')) as [string, string],
  );
  boxes.forEach(({ width, height }, index) => graph.setNode(`n${index}`, { width, height }));
  for (const [from, to] of ends) graph.setEdge(from, to, {});
  layout(graph);
  const size = graph.graph() as { width: number; height: number };
  const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
  return {
    width,
    height,
    scale: Math.min(1, PAGE.width / width, PAGE.height / height),
    centres: boxes.map((_, index) => graph.node(`n${index}`) as Point),
    routes: ends.map(([from, to]) => (graph.edge(from, to) as { points: Point[] }).points),
  };
}

/** Straight at both ends, and rounded at each bend. */
function curve(points: readonly Point[]): string {
  const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return points
    .map((point, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? 'M' : 'L'}${at(point)}`;
      return `Q${at(point)} ${at({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
    })
    .join('');
}

function drawn({ stop, lines, width, height }: Box, { x, y }: Point, isSubject: boolean): string {
  const texts = lines.map(
    ({ style, text }, index) =>
      `<text class="${style}" x="${PADDING}" y="${(index + 1) * LINE_HEIGHT + 2}">${html(text)}</text>`,
  );
  const classes = ['box', stop.kind, ...(isSubject ? ['subject'] : [])].join(' ');
  return `<g class="${classes}" transform="translate(${Math.round(x - width / 2)} ${Math.round(y - height / 2)})"><title>${html(stop.name)}</title><rect width="${width}" height="${height}" rx="${stop.kind === 'consumer' ? 10 : 3}"/>${texts.join('')}</g>`;
}
