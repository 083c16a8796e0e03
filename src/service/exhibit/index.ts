import { tableEndOf } from '../../graph/evidence/names';
import type { Graph } from '../../graph/graph';
import { groupBy, uniqueBy } from '../../model/collections';
import { type Column, nameOf } from '../../model/column';
import type { ApiQuestion, Calculation, ExhibitBody, RecordSummary } from '../../model/exhibit';
import type { LiteralReport } from '../../model/impact-report';
import { compareLocations } from '../../model/location';
import type { Workspace } from '../../workspace/workspace';
import { stepsOf } from '../branches';
import type { Checker } from '../checker';
import type { Named } from '../find-name';
import { reportGaps, reportLiterals } from '../findings';
import { describeStep } from '../tree';
import { findingsIn, ruleChecks } from './checks';
import { columnDifferences, edgeOf, stopOf } from './edges';
import { type End, type Hop, idOf, isStored, type Stored } from './hops';
import { type Half, halfOfPath, hiddenEdges } from './path';
import { summariseRecord } from './record';

export interface ExhibitRequest {
  /** The day that the exhibit bears. */
  readonly date: string;
  /** The first day of the period in question. */
  readonly since?: string;
}

const LONGEST_EXPRESSION = 10_000;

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
  const valuesOf = ({ table, column }: Stored): Column[] =>
    column ? table.valuesOf(nameOf(column)).map(({ value }) => value) : [];
  const queries = [
    ...groupBy(
      hops.map(({ hop }) => hop),
      ({ to }) => idOf(to),
    ).values(),
  ];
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
    calculations: [
      ...columns.flatMap((stop) => calculation(stop, valuesOf(stop))),
      ...queries.flatMap((group) =>
        calculation(
          (group[0] as Hop).to,
          group.flatMap(({ results }) => results),
        ),
      ),
    ],
    literals: literalsOn(workspace, column ? columns : followed),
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

function calculation(of: End, values: readonly Column[]): Calculation[] {
  const steps = stepsOf(values)
    .map((step) => describeStep(step, LONGEST_EXPRESSION))
    .map(({ within, expression, location }) => ({ within, text: expression, location }))
    .sort((a, b) => compareLocations(a.location, b.location));
  return steps.length > 0 ? [{ of: stopOf(of), steps }] : [];
}

function literalsOn(workspace: Workspace, stops: readonly Stored[]): LiteralReport[] {
  const paths = new Set(stops.flatMap(({ table }) => table.writes.map(({ statement }) => statement.source.path)));
  const byTable = groupBy(stops, ({ table }) => table.name.text);
  // A value at a position that we cannot name may be in any column.
  return reportLiterals(workspace, true, [...paths]).filter((literal) =>
    byTable
      .get(literal.table)
      ?.some(({ column }) => !column || [column.name.toLowerCase(), '?'].includes(literal.column.toLowerCase())),
  );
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
