// What an exhibit cannot show, in words.
import { addDays, dayOf, type Window } from '../../model/evidence';
import type { Exhibit, RecordSummary, Shortfall } from '../../model/exhibit';
import { count, listOf } from '../../model/text';
import { type Block, BREAK, code, grid, type Line, place, type Section, strong } from './blocks';

export const API_TITLE = 'Beyond the record: the lineage API';

export function limitsSection(exhibit: Exhibit): Section {
  const { records, gaps, hidden, files, isAssumed } = exhibit;
  const items: Line[] = [
    [
      strong('Recorded lineage is a subset.'),
      ' A platform records only what it can infer, and never a hard-coded value. An edge that is missing here may still exist.',
    ],
    [
      strong('The code is one version.'),
      ` It says what should happen, and may not be what was deployed. ${count(files, 'file was', 'files were')} read; code kept elsewhere is not seen. No data was read, so no amount is verified.`,
    ],
    ...(isAssumed
      ? [[strong('The column may not exist.'), ' No code names it, and its table’s columns are not all known.']]
      : []),
    ...(records.length > 0
      ? records.flatMap((record) => recordLimits(record, exhibit))
      : [
          [
            strong('Nothing has been synced.'),
            ' Nothing here shows that the code ever ran, or who else uses the data.',
          ],
        ]),
    ...apiLimits(exhibit),
    ...staleLimits(exhibit),
    gaps.length > 0
      ? [
          strong(`${count(gaps.length, 'gap')} on the path.`),
          ' Each is listed below, and may hide sources, reports or values.',
        ]
      : [strong('No gaps on the path.'), ' Every statement found that names these tables was analysed.'],
  ];
  const blocks: Block[] = [{ kind: 'list', items }];
  if (gaps.length > 0) {
    const rows = gaps.map(({ location, message }) => [[place(location)], [message]]);
    blocks.push(
      grid(
        [
          ['Gap at', 32],
          ['What could not be seen', 68],
        ],
        rows,
      ),
    );
  }
  if (hidden.length > 0) {
    const rows = hidden.map(({ from, to, lastSeen, reason }) => [
      [code(from), BREAK, '→ ', code(to)],
      [lastSeen === undefined ? '–' : dayOf(lastSeen)],
      [reason],
    ]);
    blocks.push(
      grid(
        [
          ['Stale edge, left out', 50],
          ['Last seen', 14],
          ['Why it is stale', 36],
        ],
        rows,
      ),
    );
  }
  return { title: 'Limits of this exhibit', blocks, isCaution: true };
}

export function daysOf({ from, to }: Window): string {
  return from === to ? from : `${from} to ${to}`;
}

function recordLimits(record: RecordSummary, { since, date }: Exhibit): Line[] {
  const { label, windows, lastSync, reachesBackTo, shortfalls, touchesPath } = record;
  const synced = `It was last read on ${dayOf(lastSync.at)}${lastSync.mode === 'export' ? ', from exported files whose completeness cannot be checked' : ''}.`;
  const last = windows.at(-1);
  const lines: Line[] = [
    last
      ? [
          strong('The window.'),
          ` ${label} was read for ${listOf(windows.map(daysOf))}. ${synced}`,
          last.to < date ? ` Nothing from ${addDays(last.to, 1)} on is covered.` : '',
          since === undefined ? '' : ' Runs are counted over all of it, and not over the period alone.',
        ]
      : [strong('No history.'), ` ${label} covers no stretch of time. ${synced}`],
  ];
  if (!lastSync.complete || lastSync.warnings.length > 0) {
    const heading = `The last sync of ${label} ${lastSync.complete ? 'gave warnings' : 'was incomplete'}.`;
    lines.push([strong(heading), ` ${lastSync.warnings.join(' ')}`]);
  }
  if (!touchesPath) {
    lines.push([
      strong(`${label} names no table on this path.`),
      ' Either none was recorded, or the code names them differently: see ',
      code('defaultCatalog'),
      ' in the configuration.',
    ]);
  }
  if (since !== undefined && reachesBackTo !== undefined && shortfalls.length > 0) {
    const boundary =
      since < reachesBackTo
        ? `The boundary is ${reachesBackTo}: ${label} reaches back no further, and the period starts on ${since}.`
        : `${label} has a hole in the period.`;
    lines.push([
      strong(boundary),
      ...shortfalls.flatMap((shortfall) => [BREAK, ...explained(shortfall, record, date)]),
    ]);
  }
  return lines;
}

function explained(shortfall: Shortfall, { source, retainedFrom = '' }: RecordSummary, date: string): Line {
  const days = daysOf(shortfall);
  const back = Math.round((Date.parse(date) - Date.parse(shortfall.from)) / 86_400_000) + 1;
  const command = code(`sync ${source} --days ${back}`);
  switch (shortfall.cause) {
    case 'not-retained':
      return [
        `${days}: no longer retained, or never recorded. The platform’s earliest day was ${retainedFrom} when it was last asked.`,
      ];
    case 'not-synced':
      return [`${days}: not synced, though the platform still held it when last asked; `, command, ' reads it.'];
    case 'not-read':
      return [
        `${days}: not synced. Whether the platform still retains it is not known; `,
        command,
        ' reads whatever is left.',
      ];
    case 'empty':
      return [`${days}: asked for, but nothing so old came back. Either nothing ran, or it is no longer retained.`];
  }
}

function apiLimits({ api }: Exhibit): Line[] {
  if (!api) return [];
  const failures = api.failures.join(' ');
  if (api.answered === 0)
    return [[strong('The lineage API gave no answer,'), ` so nothing covers the rest of the period. ${failures}`]];
  const shown = ` Its edges stand apart, under “${API_TITLE}”. It counts no runs, and cannot be asked about a period.`;
  return [
    failures === ''
      ? [strong('The lineage API was asked for the rest.'), shown]
      : [strong('The lineage API answered in part.'), `${shown} ${failures}`],
  ];
}

function staleLimits({ hidden, showsHistory, since, records }: Exhibit): Line[] {
  if (records.length === 0) return [];
  if (showsHistory) return [[strong('Stale edges are included.'), ' Each is marked, with the reason.']];
  if (hidden.length === 0) return [[strong('No stale edge is hidden.'), ' None meets the path.']];
  const inPeriod = hidden.filter(({ lastSeen }) => since !== undefined && lastSeen !== undefined && lastSeen >= since);
  return [
    [
      strong(`${count(hidden.length, 'stale edge is', 'stale edges are')} left out of the path.`),
      ' A stale edge once ran and has been superseded.',
      inPeriod.length > 0 ? ` ${inPeriod.length} ran within the period.` : '',
      ' Each is listed below, and ',
      code('--history'),
      ' follows them too.',
    ],
  ];
}
