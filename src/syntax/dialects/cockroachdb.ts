import type { Dialect } from './dialect';
import { storedInLowerCase } from './letter-case';
import { standard } from './standard';

export const cockroachdb: Dialect = {
  ...standard,
  name: 'cockroachdb',
  ...storedInLowerCase(standard.keywords.reserved),
  signs: { text: /(?!)/ },
  grammar: {},
};
