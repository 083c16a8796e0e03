import type { Dialect } from './dialect';
import { storedInCapitals } from './letter-case';
import { standard } from './standard';

export const oracle: Dialect = {
  ...standard,
  name: 'oracle',
  ...storedInCapitals(standard.keywords.reserved),
  signs: { text: /(?!)/ },
  grammar: {},
};
