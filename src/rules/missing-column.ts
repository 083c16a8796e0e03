import type { Graph } from '../graph/graph';
import { uniqueBy } from '../model/collections';
import type { Column } from '../model/column';
import { placeIn } from '../model/location';
import { nearMatches } from '../model/similarity';
import type { Rule, Violation } from './rule';

export const missingColumn: Rule = {
  name: 'missing-column',
  severity: 'error',
  summary: 'A statement names a column that is not in any of its tables, all of whose columns are known.',
  *check({ graph, statements, quote }) {
    for (const { source, problems } of statements) {
      const missing = problems.filter(({ kind }) => kind === 'missing-column');
      for (const problem of uniqueBy(missing, ({ start }) => start)) {
        const place = placeIn(source, problem);
        const [nearest] = nearMatches(problem.key ?? '', problem.among, ({ key }) => key);
        const related = definitionsOf(problem.among, graph);
        if (!nearest || nearest.key === problem.key || !source.isVerbatim(problem)) {
          yield { place, message: problem.message, related };
          continue;
        }
        const fix = { title: `Change to ${nearest.name}`, place, newText: quote(nearest.name, nearest.key) };
        yield { place, message: `${problem.message} Did you mean ${nearest.name}?`, related, fix };
      }
    }
  },
};

function definitionsOf(columns: readonly Column[], graph: Graph): Violation['related'] {
  const keys = new Set(columns.filter((column) => column.kind === 'table').map(({ table }) => table.key));
  return [...keys].flatMap((key) => {
    const table = graph.table(key);
    return table?.place ? [{ place: table.place, message: `${table.name.text} is defined here` }] : [];
  });
}
