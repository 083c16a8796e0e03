import { getOrAdd } from '../model/collections';
import { columnId, nameOf, type TableColumn } from '../model/column';
import type { Expectation } from '../model/config';
import type { Support } from '../model/link';
import { sourcesOfColumn } from './edges';
import { linkedSourcesOfColumn } from './evidence/neighbours';
import type { Graph } from './graph';
import { columnsThroughViews, linkId } from './views';

/** A business rule that the lineage does not bear out. */
export interface Divergence {
  readonly expectation: Expectation;
  readonly column: TableColumn;
  /** Columns that feed it, and that neither are nor come from an expected one. */
  readonly extra: readonly TableColumn[];
  /** The expected sources, as the rule spells them, that are nowhere upstream of it. */
  readonly missing: readonly string[];
  /** Every column on the way, for the gaps that may explain it. */
  readonly upstream: readonly TableColumn[];
  /** Whose lineage diverges, as it reads in a sentence. Empty where there is only the code. */
  readonly origins: readonly string[];
  /** It rests only on what a synced source does not show, which proves nothing. */
  readonly isSilence?: boolean;
}

const CODE = 'the code';

interface Input {
  readonly column: TableColumn;
  readonly origin: string;
}

/**
 * The code's divergence, and that of each synced source which adds to it. `expected` has each of the rule's sources at
 * its index, or undefined if there is no such column.
 */
export function divergencesFrom(
  graph: Graph,
  expectation: Expectation,
  column: TableColumn,
  expected: readonly (TableColumn | undefined)[],
): Divergence[] {
  const judge = (inputsOf: (column: TableColumn) => Input[]): Verdict => verdictOf(column, expected, inputsOf);
  const report = ({ extra, missing, upstream }: Verdict, origins: readonly string[]): Divergence => ({
    expectation,
    column,
    extra: extra.map((input) => input.column),
    missing: missing.map((index) => expectation.sources[index] ?? ''),
    upstream,
    origins: graph.evidence.isEmpty ? [] : [...new Set(origins)],
  });

  const intended = judge((next) => intendedInputs(graph, next));
  const origins = [...(intended.missing.length > 0 ? [CODE] : []), ...intended.extra.map(({ origin }) => origin)];
  const others: Divergence[] = [];
  for (const { source, label } of graph.synced.sets) {
    const verdict = judge((next) => syncedInputs(graph, next, source) ?? intendedInputs(graph, next));
    const extra = verdict.extra.filter(({ origin }) => origin === label);
    const isOld = ({ column: input }: Input): boolean =>
      intended.extra.some((old) => linkId(old.column) === linkId(input));
    const missing = verdict.missing.filter((index) => !intended.missing.includes(index));
    if (missing.length > 0 || !extra.every(isOld)) {
      others.push({ ...report({ ...verdict, extra, missing }, [label]), isSilence: extra.length === 0 });
    } else if (
      syncedInputs(graph, column, source) &&
      verdict.extra.length === intended.extra.length &&
      verdict.missing.length === intended.missing.length &&
      origins.length > 0
    ) {
      origins.push(label);
    }
  }
  return [...(origins.length > 0 ? [report(intended, origins)] : []), ...others];
}

/** The code's and the declared ones. Where no code fills a column, the path goes on by whatever is known. */
function intendedInputs(graph: Graph, column: TableColumn): Input[] {
  const inCode = sourcesOfColumn(graph, column).map((source) => ({ column: source, origin: CODE }));
  if (graph.evidence.isEmpty) return inCode;
  const isFilled = graph.tableOf(column.table).valuesOf(nameOf(column)).length > 0;
  return [...inCode, ...linkedInputs(graph, column, ({ origin }) => origin === 'manual' || !isFilled)];
}

/** Undefined where the source has no word on the column. */
function syncedInputs(graph: Graph, column: TableColumn, source: string): Input[] | undefined {
  const linked = linkedInputs(graph, column, (support) => support.source === source);
  const [first] = linked;
  if (!first) return undefined;
  // A read of a view may be recorded as one of what lies behind it. The rule may name either.
  const views = sourcesOfColumn(graph, column).map((view) => ({ view, behind: columnsThroughViews(graph, [view]) }));
  return [
    ...linked.flatMap((input) => {
      const through = views.filter(({ behind }) => behind.has(linkId(input.column)));
      return through.length > 0 ? through.map(({ view }) => ({ ...input, column: view })) : input;
    }),
    ...linkedInputs(graph, column, ({ origin }) => origin === 'manual'),
  ];
}

function linkedInputs(graph: Graph, column: TableColumn, accepts: (support: Support) => boolean): Input[] {
  return linkedSourcesOfColumn(graph, column).flatMap(({ column: source, supports }) => {
    const support = supports.find((candidate) => candidate.stale === undefined && accepts(candidate));
    return source && support ? { column: source, origin: support.label } : [];
  });
}

interface Verdict {
  readonly extra: readonly Input[];
  /** Indexes into the expected sources. */
  readonly missing: readonly number[];
  readonly upstream: readonly TableColumn[];
}

function verdictOf(
  column: TableColumn,
  expected: readonly (TableColumn | undefined)[],
  inputsOf: (column: TableColumn) => Input[],
): Verdict {
  const upstream = new Map([[idOf(column), { column, inputs: inputsOf(column), consumers: [] as string[] }]]);
  for (const [id, { inputs }] of upstream) {
    for (const { column: source } of inputs) {
      if (!upstream.has(idOf(source)))
        upstream.set(idOf(source), { column: source, inputs: inputsOf(source), consumers: [] });
      upstream.get(idOf(source))?.consumers.push(id);
    }
  }

  const wanted = new Set(expected.flatMap((source) => (source ? idOf(source) : [])));
  const leadsToWanted = new Set([idOf(column), ...wanted]);
  for (const id of leadsToWanted) for (const consumer of upstream.get(id)?.consumers ?? []) leadsToWanted.add(consumer);

  // The walk stops at an expected source: whatever is behind that is its own business.
  const extra = new Map<string, Input>();
  const walked = new Set([idOf(column)]);
  for (const id of walked) {
    for (const input of upstream.get(id)?.inputs ?? []) {
      const source = idOf(input.column);
      if (input.column.table.kind === 'file') continue;
      if (!leadsToWanted.has(source)) getOrAdd(extra, source, () => input);
      else if (!wanted.has(source)) walked.add(source);
    }
  }
  return {
    extra: [...extra.values()],
    missing: expected.flatMap((source, index) => (source && upstream.get(idOf(source))?.consumers.length ? [] : index)),
    upstream: [...upstream.values()].map((entry) => entry.column),
  };
}

function idOf({ table, key }: TableColumn): string {
  return columnId(table.key, key);
}
