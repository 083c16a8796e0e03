import { columnId, type TableColumn } from '../model/column';
import type { Expectation } from '../model/config';
import { sourcesOfColumn } from './edges';
import type { Graph } from './graph';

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
}

const idOf = ({ table, key }: TableColumn): string => columnId(table.key, key);

/** `expected` has each of the rule's sources at its index, or undefined if there is no such column. */
export function divergenceFrom(
  graph: Graph,
  expectation: Expectation,
  column: TableColumn,
  expected: readonly (TableColumn | undefined)[],
): Divergence | undefined {
  const upstream = new Map([
    [idOf(column), { column, sources: sourcesOfColumn(graph, column), consumers: [] as string[] }],
  ]);
  for (const [id, { sources }] of upstream) {
    for (const source of sources) {
      if (!upstream.has(idOf(source)))
        upstream.set(idOf(source), { column: source, sources: sourcesOfColumn(graph, source), consumers: [] });
      upstream.get(idOf(source))?.consumers.push(id);
    }
  }

  const wanted = new Set(expected.flatMap((source) => (source ? idOf(source) : [])));
  const leadsToWanted = new Set([idOf(column), ...wanted]);
  for (const id of leadsToWanted) for (const consumer of upstream.get(id)?.consumers ?? []) leadsToWanted.add(consumer);

  // The walk stops at an expected source: whatever is behind that is its own business.
  const extra = new Map<string, TableColumn>();
  const walked = new Set([idOf(column)]);
  for (const id of walked) {
    for (const source of upstream.get(id)?.sources ?? []) {
      if (source.table.kind === 'file') continue;
      if (!leadsToWanted.has(idOf(source))) extra.set(idOf(source), source);
      else if (!wanted.has(idOf(source))) walked.add(idOf(source));
    }
  }
  const missing = expectation.sources.filter(
    (_, index) => !expected[index] || !upstream.get(idOf(expected[index]))?.consumers.length,
  );
  if (extra.size + missing.length === 0) return undefined;
  return {
    expectation,
    column,
    extra: [...extra.values()],
    missing,
    upstream: [...upstream.values()].map((entry) => entry.column),
  };
}
