import type { Dialect } from './dialect';
import { caseless } from './letter-case';
import { standard } from './standard';

export const mysql: Dialect = {
  ...standard,
  name: 'mysql',
  ...caseless('`', standard.keywords.reserved),
  signs: { text: /(?!)/ },
  grammar: {},
};
