import type { NodeKind } from '../../src/model/graph-view';

export type Icon = NodeKind | 'group' | 'pin';

const TABLE = 'M2.5 3h11v10h-11zM2.5 6.5h11M6.5 6.5V13';
const STREAM = 'M2 4.5q3-2.5 6 0t6 0M2 8q3-2.5 6 0t6 0M2 11.5q3-2.5 6 0t6 0';
const VIEW =
  'M1.5 8C3 5 5.3 3.5 8 3.5S13 5 14.5 8C13 11 10.7 12.5 8 12.5S3 11 1.5 8ZM6.2 8a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0';

/** Outlines on a 16 by 16 grid. */
export const ICONS: Readonly<Record<Icon, string>> = {
  table: TABLE,
  'dynamic table': TABLE,
  view: VIEW,
  'materialized view': VIEW,
  'streaming table': STREAM,
  stream: STREAM,
  external: 'M7 3.5H3v9.5h9.5V9M9.5 2.5h4v4M13.5 2.5 7.5 8.5',
  file: 'M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5',
  query: 'M3 4.5 6.5 8 3 11.5M8.5 12h5',
  notebook: 'M4 2h9v12H4zM2.5 5h3M2.5 8h3M2.5 11h3M8 5h2.5',
  dashboard: 'M2 13.5h12M4 11V8M8 11V3M12 11V6',
  job: 'M2.5 8a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M6.7 5.6v4.8L10.5 8z',
  pipeline: 'M1.5 3h4v4h-4zM10.5 9h4v4h-4zM5.5 5H8v6h2.5',
  client: 'M2 3h12v8H2zM8 11v2.5M5.5 13.5h5',
  outside: 'M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8h12M8 2c-3.2 3-3.2 9 0 12c3.2-3 3.2-9 0-12',
  cte: 'M6 2.5C3 5 3 11 6 13.5M10 2.5c3 2.5 3 8.5 0 11',
  'temporary view': 'M2.5 8a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M8 5v3l2 1.5',
  group: 'M8 2.5l6 3-6 3-6-3zM2 8.2l6 3 6-3M2 10.9l6 3 6-3',
  pin: 'M5.5 2.5h5M6.5 2.5v4L4 9.5h8l-2.5-3v-4M8 9.5V14',
};

export const ICON_STROKE = 1.3;

/** Declared large, because a canvas rasterises it at its declared size before it zooms. */
export function iconUrl(icon: Icon, colour: string): string {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 16 16">' +
    `<path d="${ICONS[icon]}" fill="none" stroke="${colour}" stroke-width="${ICON_STROKE}" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
