import { type Drift, driftOf, isOnRecord, isRecord, recordsInto } from '../graph/drift';
import { consumersOfTable, sourcesOfTable } from '../graph/edges';
import type { Graph } from '../graph/graph';
import { literalsOfColumn } from '../graph/literals';
import type { Table } from '../graph/table';
import { isWhole, nameOf } from '../model/column';
import { locate } from '../model/location';
import { originsOf } from '../model/origins';
import { count, listOf } from '../model/text';
import { UserError } from '../model/user-error';
import type { Workspace } from '../workspace/workspace';
import { describeSet, evidenceLimits } from './basis';
import { reportGaps } from './findings';
import { unjoinedNamesake } from './namesakes';
import type { DriftEdge, DriftReport } from './types';

/** The edges that ran but are not in the code, and the reverse. Throws a UserError if nothing has been collected. */
export function driftReport(workspace: Workspace): DriftReport {
  const { graph } = workspace;
  const sets = graph.synced.sets.filter(({ origin }) => origin === 'collected');
  if (sets.length === 0) {
    const [unreadable] = graph.synced.stored.unreadable;
    throw new UserError(
      unreadable
        ? `There is no record to compare the code with. ${unreadable.path}: ${unreadable.message}`
        : 'There is no record to compare the code with. Run "lineage-lens sync databricks" first.',
    );
  }
  const tables = tablesInCode(graph);
  const drift = tables.flatMap((table) => driftOf(graph, table));
  const loaded = tables.filter((table) => sourcesOfTable(graph, table).length > 0);
  const compared = loaded.filter((table) => isOnRecord(graph, table));
  const gaps = reportGaps(graph.gaps());
  const literals = compared.flatMap((table) =>
    [...table.statedColumns.values()].filter((column) => literalsOfColumn(table, column).some(isWhole)),
  );
  const told = (number: number, sentence: (number: number) => string): string[] =>
    number > 0 ? [sentence(number)] : [];
  const basis = [
    `Compared the code in ${count(workspace.fileCount, 'file')} with ${listOf(sets.map(describeSet))}.`,
    'An edge that was not recorded may still run: the record is a subset, and covers only those days.',
    ...told(
      loaded.length - compared.length,
      (n) => `${count(n, 'table has', 'tables have')} no record to compare with.`,
    ),
    ...told(
      edgesBeyondCode(graph),
      (n) => `${count(n, 'recorded edge is', 'recorded edges are')} not listed, since the code names neither end.`,
    ),
    ...(loaded.length > 0 && compared.length === 0 && unjoinedNamesake(graph).length === 0
      ? ['If the warehouse names them otherwise, set defaultCatalog in lineage-lens.yml.']
      : []),
    ...told(literals.length, (n) => `No record shows the hard-coded values in ${count(n, 'column')}.`),
    ...told(gaps.length, (n) => `${count(n, 'gap')} may hide edges of the code.`),
    ...evidenceLimits(graph),
  ];
  const edges = (['not-in-code', 'not-recorded'] as const).flatMap((kind) =>
    drift.filter((edge) => edge.kind === kind),
  );
  return { edges: edges.map((edge) => reportEdge(graph, edge)), gaps, basis: basis.join(' ') };
}

/** Those that a chosen catalog brought in, or whose tables have left the code. */
function edgesBeyondCode(graph: Graph): number {
  return new Set(
    graph.evidence
      .all()
      .filter(
        ({ from, to = from, support }) => isRecord(support) && !graph.isInCode(from.key) && !graph.isInCode(to.key),
      )
      .map(({ from, to, consumer }) => `${from.key}\n${(to ?? consumer)?.key}`),
  ).size;
}

/** With the storage paths that the code writes or reads. */
function tablesInCode(graph: Graph): Table[] {
  const paths = [...graph.synced.withHistory.names.values()].filter(({ kind }) => kind === 'file');
  return [...graph.tableKeys().sort(), ...paths.map(({ key }) => key).sort()].flatMap((key) =>
    graph.isInCode(key) ? (graph.table(key) ?? []) : [],
  );
}

function reportEdge(graph: Graph, drift: Drift): DriftEdge {
  const { kind, from, to, runner, fromColumn, toColumn, supports, place } = drift;
  return {
    kind,
    from: from.name.text,
    fromColumn: fromColumn?.name ?? null,
    to: to?.name.text ?? runner?.name ?? '',
    toColumn: toColumn?.name ?? null,
    entity: runner?.type ?? null,
    origins: originsOf(kind === 'not-recorded', supports),
    caveats: to ? caveatsOf(graph, drift, to) : readerCaveats(graph, drift),
    location: place && locate(place),
  };
}

/** A job that no bundle here defines may still run this code, and its reads are recorded apart from its writes too. */
function readerCaveats(graph: Graph, { from, runner }: Drift): string[] {
  const loaded = new Set(consumersOfTable(graph, from).map(({ target }) => target?.key));
  const load = graph.evidence
    .outOf(from.key)
    .find(({ to, support }) => to && loaded.has(to.key) && runner && support.by?.includes(runner.name));
  return load?.to ? [`it also loads ${load.to.text} from this table, as the code does, so this may be that read`] : [];
}

/** What else could explain it. */
function caveatsOf(graph: Graph, { kind, from, toColumn }: Drift, to: Table): string[] {
  const gaps = kind === 'not-in-code' && graph.isInCode(to.key) ? graph.gapsTouching([to]).length : 0;
  const caveats =
    kind === 'not-in-code'
      ? [
          !to.writes.some(({ write }) => write.columns.length + write.rests.length + write.reads.length > 0) &&
            `no code here fills ${to.name.text}`,
          toColumn && !to.column(nameOf(toColumn)) && `the code gives ${to.name.text} no such column`,
          gaps > 0 && `${count(gaps, 'gap')} may hide it`,
        ]
      : [
          recordsInto(graph, to).length === 0 &&
            `no write to ${to.name.text} was recorded, so its load may not have run`,
          from.kind === 'view' && 'a read through a view may be recorded under other names',
          from.kind === 'file' && 'a path may be recorded under another name',
          from.name.text.includes('${') && 'its name has a placeholder with no value',
        ];
  return caveats.filter((caveat) => typeof caveat === 'string');
}
