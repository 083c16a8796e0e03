import type { TableLevelName } from '../../model/dialect-name';
import type { Dialect } from './dialect';
import { caseless } from './letter-case';
import { standard } from './standard';

/** Only names and strings are read by these rules. The statements go to `parseTables`. */
function named(name: TableLevelName, nameQuotes: string, defaultSchema: string, backslashEscapes = false): Dialect {
  return {
    ...standard,
    name,
    ...caseless(nameQuotes.charAt(0), standard.keywords.reserved),
    lexical: { ...standard.lexical, nameQuotes, backslashEscapes },
    semantics: { ...standard.semantics, defaultSchema },
    signs: { text: /(?!)/ },
    grammar: {},
  };
}

export const tableLevel: Readonly<Record<TableLevelName, Dialect>> = {
  athena: named('athena', '"`', 'default'),
  db2: named('db2', '"', 'default'),
  flink: named('flink', '`', 'default_database'),
  hive: named('hive', '`', 'default', true),
  redshift: named('redshift', '"', 'public', true),
  sqlite: named('sqlite', '"`', 'main'),
  transactsql: named('transactsql', '"', 'dbo'),
  trino: named('trino', '"', 'default'),
};
