import type { Effect } from './impact-report';

export const EFFECT_HEADINGS: Readonly<Record<Effect, string>> = {
  breaks: 'Breaks: the statement will fail',
  changes: 'Changes: it still runs, with other columns or values',
  stale: 'Stale: it reads a table whose load breaks',
  possible: 'Possible: the code cannot tell',
};
