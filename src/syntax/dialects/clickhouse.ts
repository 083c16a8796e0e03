import type { Dialect } from './dialect';
import { caseless } from './letter-case';
import { standard } from './standard';

export const clickhouse: Dialect = {
  ...standard,
  name: 'clickhouse',
  ...caseless('`', standard.keywords.reserved),
  signs: { text: /(?!)/ },
  grammar: {},
};
