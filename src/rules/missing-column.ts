import { uniqueBy } from '../model/collections';
import { placeIn } from '../model/location';
import { nearMatches } from '../model/similarity';
import type { Rule } from './rule';

export const missingColumn: Rule = {
  name: 'missing-column',
  severity: 'error',
  summary: 'A statement names a column that is not in any of its tables, all of whose columns are known.',
  *check({ statements, quote }) {
    for (const { source, problems } of statements) {
      const missing = problems.filter(({ kind }) => kind === 'missing-column');
      for (const problem of uniqueBy(missing, ({ start }) => start)) {
        const place = placeIn(source, problem);
        const [nearest] = nearMatches(problem.key ?? '', problem.among, ({ key }) => key);
        if (!nearest || nearest.key === problem.key) {
          yield { place, message: problem.message };
          continue;
        }
        const fix = { title: `Change to ${nearest.name}`, place, newText: quote(nearest.name) };
        yield { place, message: `${problem.message} Did you mean ${nearest.name}?`, fix };
      }
    }
  },
};
