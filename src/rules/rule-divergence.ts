import type { Divergence } from '../graph/divergence';
import type { Graph } from '../graph/graph';
import { placeOfColumn, placeOfWritten } from '../graph/places';
import { nameOf, type TableColumn } from '../model/column';
import type { Place } from '../model/location';
import { count, listOf } from '../model/text';
import type { Rule, Violation } from './rule';

export const ruleDivergence: Rule = {
  name: 'rule-divergence',
  severity: 'warning',
  summary: "A column's sources differ from those that a business rule in lineage-lens.yml expects.",
  *check({ graph, source, divergences }) {
    for (const divergence of divergences) {
      const place = placeOfDivergence(graph, divergence);
      if (place?.source.path === source.path) yield violationOf(divergence, place, graph);
    }
  },
};

/** Where the column is computed, or else where it is declared. */
export function placeOfDivergence(graph: Graph, { column }: Divergence): Place | undefined {
  const [written] = graph.tableOf(column.table).valuesOf(nameOf(column));
  return written ? placeOfWritten(written.value, written.statement) : placeOfColumn(graph, column);
}

function violationOf(divergence: Divergence, place: Place, graph: Graph): Violation {
  const related = divergence.extra.flatMap((source) => {
    const where = placeOfColumn(graph, source);
    return where ? [{ place: where, message: `${fullName(source)} is not expected` }] : [];
  });
  return { place, message: describeDivergence(divergence, graph), related, quiet: divergence.isSilence };
}

export function describeDivergence(
  { expectation, column, extra, missing, upstream, origins, isSilence }: Divergence,
  graph: Graph,
): string {
  const gaps = graph.gapsTouching(new Set(upstream.map(({ table }) => graph.tableOf(table)))).length;
  return [
    `${fullName(column)} does not follow ${expectation.rule === undefined ? 'its rule' : `the rule "${expectation.rule}"`}${origins.length > 0 ? ` in ${listOf(origins)}` : ''}.`,
    ...(extra.length > 0 ? [`Extra: ${listOf(extra.map(fullName))}.`] : []),
    ...(missing.length > 0 ? [`Missing: ${listOf(missing)}.`] : []),
    ...(isSilence ? ['That may only be unrecorded, or not have run in the days that were synced.'] : []),
    ...(gaps > 0 ? [`${count(gaps, 'gap')} on the way may hide sources.`] : []),
  ].join(' ');
}

function fullName({ table, name }: TableColumn): string {
  return `${table.text}.${name}`;
}
