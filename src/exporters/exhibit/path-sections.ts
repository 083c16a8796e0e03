// The path, and who vouches for each of its edges.
import { groupBy, uniqueBy } from '../../model/collections';
import { CONFIG_FILE } from '../../model/config';
import { dayOf } from '../../model/evidence';
import {
  type Agreement,
  type Exhibit,
  isDifference,
  isExternal,
  type PathEdge,
  type Stop,
  stopName,
} from '../../model/exhibit';
import type { Support } from '../../model/link';
import { count, listOf } from '../../model/text';
import {
  type Block,
  BREAK,
  code,
  grid,
  type Grid,
  type Inline,
  joined,
  type Line,
  paragraph,
  place,
  quiet,
  type Section,
  strong,
  subheading,
  verdict,
} from './blocks';
import { API_TITLE } from './limits';

/** Each table, outside object or consumer once, from the sources to the reports, with its columns on the path. */
export function stationsOf(subject: Stop, edges: readonly PathEdge[]): { stop: Stop; columns: string[] }[] {
  const fed = new Set(edges.map(({ to }) => to.key));
  const targets = (side: PathEdge['side']): Stop[] => edges.filter((edge) => edge.side === side).map(({ to }) => to);
  const sources = edges.map(({ from }) => from);
  const stops = [
    ...sources.filter(({ key }) => !fed.has(key)),
    ...targets('upstream'),
    subject,
    ...targets('downstream'),
    ...sources,
  ];
  return [...groupBy(stops, ({ key }) => key).values()].map((group) => ({
    stop: group[0] as Stop,
    columns: [...new Set(group.flatMap(({ column }) => column ?? []))],
  }));
}

export function roleOf({ kind, label, layer }: Stop): string {
  return label ?? (kind === 'file' ? 'storage path' : (layer ?? 'table'));
}

function named(stop: Stop): Inline {
  return stop.kind === 'consumer' ? stop.name : code(stopName(stop));
}

export function pathSection({ subject, edges }: Exhibit): Section {
  const title = 'The path from source system to report';
  if (edges.length === 0)
    return { title, blocks: [paragraph('No source and no consumer appears in what was searched.')] };
  const stations = stationsOf(subject, edges);
  const numbers = new Map(stations.map(({ stop }, index) => [stop.key, index + 1]));
  const into = groupBy(edges, ({ to }) => to.key);
  const rows = stations.map(({ stop, columns }, index): Line[] => {
    const feeders = new Set(into.get(stop.key)?.map(({ from }) => numbers.get(from.key) ?? 0));
    return [
      [String(index + 1)],
      [named({ ...stop, column: undefined }), ...(stop.key === subject.key ? [' ', strong('(the subject)')] : [])],
      [roleOf(stop)],
      joined(columns.map(code), ', '),
      [[...feeders].sort((a, b) => a - b).join(', ') || '–'],
    ];
  });
  const fallback = grid(
    [
      ['Step', 7],
      ['Name', 41],
      ['Kind', 13],
      ['Columns', 26],
      ['Fed by', 13],
    ],
    rows,
  );
  return { title, blocks: [{ kind: 'figure', subject, edges, fallback }] };
}

const AGREEMENTS: Readonly<Record<Agreement, Inline | undefined>> = {
  agree: verdict('good', 'Code and record agree'),
  'tables-agree': verdict('plain', 'Agree on the tables'),
  'code-only': verdict('warn', 'In the code, not recorded'),
  'record-only': verdict('warn', 'Ran, but not in the code'),
  'beyond-code': verdict('plain', 'Ran, with no code here'),
  'off-record': verdict('plain', 'Target not on record'),
  'not-compared': undefined,
};

const USES: Readonly<Record<PathEdge['use'], string | undefined>> = {
  value: undefined,
  read: 'Only read, as by a filter or a join.',
  table: 'Known for the table, not for the column.',
};

const BASES: Readonly<Record<Support['basis'], string | undefined>> = {
  recorded: undefined,
  history: 'from a statement that ran',
  definition: 'from its definition',
  declared: 'declared there, not observed',
};

function supportRow(support: Support, isForTables: boolean): Line[] {
  const { origin, label, basis, via, by, runs, lastSeen, stale, note, line } = support;
  const details = [
    origin === 'manual' ? CONFIG_FILE + (line === undefined ? '' : `:${line + 1}`) : BASES[basis],
    isForTables ? 'for the two tables' : undefined,
    via,
    by?.length ? `by ${listOf(by, 5)}` : undefined,
  ].filter((detail) => detail !== undefined);
  return [
    [
      origin === 'manual' ? 'Declared by hand' : label,
      ...(details.length > 0 ? [BREAK, quiet(details.join(', '))] : []),
      ...(note === undefined ? [] : [BREAK, quiet(`“${note}”`)]),
      ...(stale === undefined ? [] : [BREAK, verdict('warn', 'Stale'), ' ', quiet(stale)]),
    ],
    [runs === undefined ? '–' : count(runs, '', '').trim()],
    [lastSeen === undefined ? '–' : dayOf(lastSeen)],
  ];
}

function edgeGrid(edges: readonly PathEdge[]): Grid {
  const groups = edges.map(({ from, to, use, code: places, supports, supportsAreForTables, agreement }) => {
    const [note, comparison] = [USES[use], AGREEMENTS[agreement]];
    const inCode: Line[][] = places.length > 0 ? [[['Code ', ...joined(places.map(place), ', ')], ['–'], ['–']]] : [];
    return {
      shared: [
        [
          named(from),
          BREAK,
          '→ ',
          named(to),
          ...(note === undefined ? [] : [BREAK, quiet(note)]),
          ...(comparison === undefined ? [] : [BREAK, comparison]),
        ],
      ],
      rows: [...inCode, ...supports.map((support) => supportRow(support, supportsAreForTables))],
    };
  });
  return {
    kind: 'grid',
    columns: [
      ['Edge', 46],
      ['Known from', 34],
      ['Runs', 7],
      ['Last seen', 13],
    ],
    groups,
  };
}

function sides(
  edges: readonly PathEdge[],
  titles: readonly [string, string],
  absences: readonly [string, string],
): Block[] {
  return (['upstream', 'downstream'] as const).flatMap((side, index) => {
    const own = edges.filter((edge) => edge.side === side);
    return [subheading(titles[index] as string), own.length > 0 ? edgeGrid(own) : paragraph(absences[index] as string)];
  });
}

export function internalSection({ edges }: Exhibit): Section {
  const absence = 'Nothing appears in what was searched.';
  return {
    title: 'Inside the platform',
    blocks: [
      paragraph(
        'An edge is one step from a source to whatever uses it. Each is listed with everything that vouches for it.',
      ),
      ...sides(
        edges.filter((edge) => !isExternal(edge)),
        ['Where it comes from', 'Where it goes'],
        [absence, absence],
      ),
    ],
  };
}

/** The tables and storage paths at which the path starts, with nothing known to feed them. */
export function looseStarts({ subject, edges }: Exhibit): Stop[] {
  const fed = new Set(edges.map(({ to }) => stopName(to)));
  const upstream = [subject, ...edges.filter(({ side }) => side === 'upstream').map(({ from }) => from)];
  return uniqueBy(upstream, stopName).filter((stop) => stop.kind !== 'outside' && !fed.has(stopName(stop)));
}

export function externalSection(exhibit: Exhibit): Section {
  const { edges } = exhibit;
  const starts = looseStarts(exhibit);
  return {
    title: 'Outside the platform',
    blocks: [
      paragraph(
        'The platform cannot observe other systems. These edges rest on the word of whoever declared or catalogued them.',
      ),
      ...(starts.length > 0
        ? [paragraph(strong('Not traced to a source system:'), ' ', ...joined(starts.map(named), ', '), '.')]
        : []),
      ...sides(
        edges.filter(isExternal),
        ['Source systems', 'Reports in other systems'],
        ['None is declared.', 'None is declared. Other systems may still read the data.'],
      ),
    ],
  };
}

export function differencesOf({ edges, columnDifferences }: Exhibit): PathEdge[] {
  return [...edges.filter(isDifference), ...columnDifferences];
}

export function hasRecord({ records }: Exhibit): boolean {
  return records.some(({ origin }) => origin === 'collected');
}

export function differencesSection(exhibit: Exhibit): Section {
  const title = 'Where code and record disagree';
  if (!hasRecord(exhibit)) return { title, blocks: [paragraph('There is no record to hold the code against.')] };
  const differences = groupBy([...exhibit.edges, ...exhibit.columnDifferences], ({ agreement }) => agreement);
  const part = (agreement: Agreement, heading: string, meaning: string): Block[] => {
    const edges = differences.get(agreement)?.map((edge) => ({ ...edge, agreement: 'not-compared' as const }));
    return edges ? [subheading(heading), paragraph(meaning), edgeGrid(edges)] : [];
  };
  return {
    title,
    blocks: [
      ...(differencesOf(exhibit).length > 0
        ? []
        : [paragraph('No difference appears in the loads that both the code and the record cover.')]),
      ...part(
        'record-only',
        'Ran, but not in the code',
        'The platform recorded these, and the code that loads the target does not have them. Other code, or an earlier version, may have written to it.',
      ),
      ...part(
        'code-only',
        'In the code, not recorded',
        'The record has no current run of these. That does not prove that they did not run, and a read through a view may be recorded under other names.',
      ),
      ...part(
        'beyond-code',
        'Ran, with no code here',
        'The platform recorded these, and no code that was read is known to be theirs. A dashboard, notebook or job is matched to its code by name alone.',
      ),
      ...part(
        'off-record',
        'Target not on record',
        'These could not be compared, since the record has nothing on how their targets are loaded.',
      ),
    ],
  };
}

export function apiSections({ api, edges, since = '', date }: Exhibit): Section[] {
  if (!api || api.answered === 0) return [];
  const pair = (from: string, to: string): string => `${from}\n${to}`.toLowerCase();
  const known = new Set(edges.map(({ from, to }) => pair(stopName(from), stopName(to))));
  const rows = uniqueBy(api.edges, ({ from, to }) => pair(from, to)).map(({ from, to, lastSeen }): Line[] => [
    [code(from), BREAK, '→ ', code(to)],
    lastSeen === undefined
      ? ['Not given']
      : [dayOf(lastSeen), ...(lastSeen < since ? [BREAK, quiet('before the period')] : [])],
    [known.has(pair(from, to)) ? 'Yes' : verdict('warn', 'Not under these names')],
  ]);
  const asked = `Databricks’ lineage API was asked on ${date} about ${count(api.answered, 'table or column', 'tables or columns')}. It can hold lineage that the system tables no longer do. Its edges are not stored, and count in no other section.`;
  return [
    {
      title: API_TITLE,
      blocks: [
        paragraph(asked),
        rows.length > 0
          ? grid(
              [
                ['Edge', 58],
                ['Last seen', 18],
                ['On the path above', 24],
              ],
              rows,
            )
          : paragraph('It gave no edges.'),
      ],
    },
  ];
}
