import type { Graph } from '../graph/graph';
import type { Table } from '../graph/table';
import { groupBy, uniqueBy } from '../model/collections';
import { dayOf, type EvidenceSet } from '../model/evidence';
import type { Gap } from '../model/gap';
import type { Link } from '../model/link';
import { count, listOf } from '../model/text';
import type { Workspace } from '../workspace/workspace';
import { reportGaps } from './findings';
import { unjoinedNamesake } from './namesakes';
import type { Direction } from './types';

// Absence of lineage is not evidence of absence, so every answer ends with what was searched and what was not.

export function whatWasSearched(workspace: Workspace): string {
  if (evidenceSearched(workspace).length === 0) return codeSearched(workspace);
  return `Based on ${allSearched(workspace)}; whatever else runs is not seen.`;
}

export function allSearched(workspace: Workspace): string {
  return listOf([`the code in ${count(workspace.fileCount, 'file')}`, ...evidenceSearched(workspace)]);
}

function codeSearched({ fileCount }: Workspace): string {
  return `Based on the code in ${count(fileCount, 'file')}; whatever runs from elsewhere is not seen.`;
}

/** `in 412 files or in Databricks lineage from 2026-01-01 to 2026-03-31` */
export function whereSearched(workspace: Workspace, conjunction = 'or'): string {
  const all = [count(workspace.fileCount, 'file'), ...evidenceSearched(workspace)];
  return listOf(
    all.map((searched) => `in ${searched}`),
    Infinity,
    conjunction,
  );
}

function evidenceSearched({ graph, config }: Workspace): string[] {
  return [
    ...(config.edges?.length ? [count(config.edges.length, 'manual edge')] : []),
    ...graph.synced.sets.map(describeSet),
  ];
}

export function describeSet({ label, windows, lastSync }: EvidenceSet): string {
  if (windows.length === 0) return `${label} as of ${dayOf(lastSync.at)}`;
  return `${label} ${listOf(windows.map(({ from, to }) => `from ${from} to ${to}`))}`;
}

export function overallBasis(workspace: Workspace): string {
  return [whatWasSearched(workspace), ...gapCount(workspace), ...evidenceLimits(workspace.graph)].join(' ');
}

/** For an answer that only the code can give. */
export function codeBasis(workspace: Workspace): string {
  return [codeSearched(workspace), ...gapCount(workspace)].join(' ');
}

function gapCount({ graph }: Workspace): string[] {
  const gaps = reportGaps(graph.gaps()).length;
  return gaps > 0 ? [`${count(gaps, 'gap')} may hide more.`] : [];
}

const SOUGHT = { upstream: 'sources', downstream: 'consumers', affected: 'affected consumers' } as const;

/** The end of an answer about some tables, which found `some` lineage or none. */
export function basisOf(
  workspace: Workspace,
  direction: Direction | 'affected',
  some: boolean,
  tables: readonly Table[],
): string {
  const searched = `No ${some ? 'other ' : ''}${SOUGHT[direction]} appear ${whereSearched(workspace)}.`;
  return [searched, ...blindSpots(workspace, tables, direction === 'affected' ? 'downstream' : direction)].join(' ');
}

export function blindSpots({ graph }: Workspace, tables: readonly Table[], direction?: Direction): string[] {
  const statements = uniqueBy(graph.gapsTouching(tables), statementKey).length;
  const skipped = graph.skippedFiles();
  const these = tables.length === 1 ? 'this table' : 'these tables';
  return [
    ...(statements > 0
      ? [`${count(statements, 'statement that names', 'statements that name')} ${these} could not be fully analysed.`]
      : []),
    ...(skipped > 0 ? [`${count(skipped, 'file')} could not be read.`] : []),
    ...evidenceLimits(graph, tables, direction),
  ];
}

/** With no `tables`, for the whole graph. */
export function evidenceLimits(graph: Graph, tables?: readonly Table[], direction?: Direction): string[] {
  const { sets, stale } = graph.synced;
  const near = ({ key }: Table): Link[] => [
    ...(direction === 'downstream' ? [] : stale.into(key)),
    ...(direction === 'upstream' ? [] : stale.outOf(key)),
  ];
  const hidden = graph.showsHistory || stale.all.length === 0 ? 0 : countEdges(tables?.flatMap(near) ?? stale.all);
  return [
    ...sets
      .filter(({ lastSync }) => !lastSync.complete)
      .map(({ label, lastSync }) => `The last sync of ${label}, on ${dayOf(lastSync.at)}, was incomplete.`),
    ...unjoinedNamesake(graph, tables),
    ...(hidden > 0 ? [`${count(hidden, 'stale edge is', 'stale edges are')} shown only with history.`] : []),
  ];
}

/** An edge between tables stands for those between their columns. */
function countEdges(links: readonly Link[]): number {
  const pairs = groupBy(new Set(links), ({ from, to, consumer }) => `${from.key}\0${(to ?? consumer)?.key ?? ''}`);
  return [...pairs.values()].reduce(
    (sum, pair) => sum + (pair.some(({ fromColumn }) => !fromColumn) ? 1 : pair.length),
    0,
  );
}

function statementKey({ source, statement }: Gap): string {
  return `${source.path}:${statement.start}`;
}
