import { tableEndOf } from '../../graph/evidence/names';
import type { Graph } from '../../graph/graph';
import { uniqueBy } from '../../model/collections';
import type { ApiQuestion, ExhibitBody, RecordSummary } from '../../model/exhibit';
import type { Workspace } from '../../workspace/workspace';
import type { Checker } from '../checker';
import type { Named } from '../find-name';
import { reportGaps } from '../findings';
import { findingsIn, ruleChecks } from './checks';
import { columnDifferences, edgeOf, stopOf } from './edges';
import { idOf, isStored } from './hops';
import { type Half, halfOfPath, hiddenEdges } from './path';
import { summariseRecord } from './record';
import { calculationsOf, hardCodedIn, queriesAmong } from './values';

export interface ExhibitRequest {
  /** The day that the exhibit bears. */
  readonly date: string;
  /** The first day of the period in question. */
  readonly since?: string;
}

export function exhibitOf(
  workspace: Workspace,
  checker: Checker,
  subject: Named,
  { date, since }: ExhibitRequest,
): ExhibitBody {
  const { graph } = workspace;
  const { table, column } = subject;
  const halves = [halfOfPath(graph, subject, 'upstream'), halfOfPath(graph, subject, 'downstream')];
  // A cycle through the subject is on both sides of it.
  const hops = uniqueBy(
    halves.flatMap(({ hops, side }) => hops.map((hop) => ({ hop, side }))),
    ({ hop }) => `${idOf(hop.from)}\n${idOf(hop.to)}`,
  );
  const edges = hops.map(({ hop, side }) => edgeOf(graph, hop, side));
  const followed = uniqueBy(
    halves.flatMap((half) => half.followed),
    idOf,
  );
  const tables = new Set([
    table,
    ...hops.flatMap(({ hop: { from, to } }) => [from, to].filter(isStored).map((end) => end.table)),
  ]);
  const columns = column
    ? followed.filter((stop) => stop.column)
    : followed.flatMap(({ table }) => [...graph.columnsOf(table).values()].map((column) => ({ table, column })));
  const queries = queriesAmong(hops.map(({ hop }) => hop));
  const records = recordsOf(
    graph,
    [...tables].map(({ key }) => key),
    since,
  );

  return {
    subject: stopOf(subject),
    description: table.comment(column?.key),
    isAssumed: column !== undefined && !graph.columnsOf(table).has(column.key),
    date,
    since,
    files: workspace.fileCount,
    showsHistory: graph.showsHistory,
    edges,
    columnDifferences: column ? [] : columnDifferences(graph, followed, edges),
    hidden: hiddenEdges(graph, halves),
    calculations: calculationsOf(columns, queries),
    literals: hardCodedIn(workspace, column ? columns : followed, queries),
    rules: ruleChecks(workspace, column ? columns : followed),
    findings: findingsIn(
      checker,
      followed.flatMap(({ table }) => table.writes.map(({ statement }) => statement)),
    ),
    // A file of which nothing was seen might name any table.
    gaps: reportGaps([...graph.gapsTouching(tables), ...graph.gaps().filter(({ source }) => source.sql === '')]),
    records,
    questions: since !== undefined && needsApi(workspace, records) ? questionsFor(halves) : undefined,
  };
}

function recordsOf({ synced }: Graph, keys: readonly string[], since: string | undefined): RecordSummary[] {
  const { withHistory } = synced;
  const links = keys.flatMap((key) => [...withHistory.into(key), ...withHistory.outOf(key)]);
  const touching = new Set(links.map(({ support }) => support.source));
  return synced.sets.map((set) => summariseRecord(set, since, touching.has(set.source)));
}

function needsApi({ dialect }: Workspace, records: readonly RecordSummary[]): boolean {
  const record = records.find(({ source }) => source === 'databricks');
  if (record) return record.reachesBackTo === undefined || record.shortfalls.length > 0;
  return dialect.name === 'databricks' && !records.some(({ windows }) => windows.length > 0);
}

function questionsFor(halves: readonly Half[]): ApiQuestion[] {
  return halves.flatMap(({ side, followed }) =>
    (side === 'upstream' ? followed.toReversed() : followed)
      .filter((stop) => stopOf(stop).kind === 'table')
      .map(({ table, column }) => ({ parts: tableEndOf(table.name).parts, column: column?.name, side })),
  );
}
