import type { Dialect } from './dialect';
import { storedInLowerCase } from './letter-case';
import { standard } from './standard';

export const postgres: Dialect = {
  ...standard,
  name: 'postgres',
  ...storedInLowerCase(standard.keywords.reserved),
  signs: { text: /(?!)/ },
  grammar: {},
};
