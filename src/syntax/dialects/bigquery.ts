import type { Dialect } from './dialect';
import { caseless } from './letter-case';
import { standard } from './standard';

export const bigquery: Dialect = {
  ...standard,
  name: 'bigquery',
  ...caseless('`', standard.keywords.reserved),
  signs: { text: /(?!)/ },
  grammar: {},
};
