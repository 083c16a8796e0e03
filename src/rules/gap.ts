import type { GapKind } from '../model/gap';
import type { Rule } from './rule';

const LEADS: Readonly<Record<GapKind, string>> = {
  syntax: 'Syntax gap',
  unresolved: 'Unresolved gap',
  limit: 'Limit gap',
  unreadable: 'Unreadable gap',
};

export const gap: Rule = {
  name: 'gap',
  severity: 'information',
  summary: 'Part of a file could not be analysed, so some lineage may be missing.',
  *check({ gaps, statements }) {
    for (const found of [...gaps, ...statements.flatMap((statement) => statement.gaps)]) {
      yield { place: found, message: `${LEADS[found.kind]}: ${found.message}` };
    }
  },
};
