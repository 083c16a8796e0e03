import type { DialectName } from './dialect-name';

/** The endings of SQL files, each with the dialect that it stands for, if any. */
export const SQL_ENDINGS: ReadonlyMap<string, DialectName | undefined> = new Map([
  ['sql', undefined],
  ['ddl', undefined],
  ['hql', undefined],
  ['bqsql', 'bigquery'],
  ['mysql', 'mysql'],
  ['pgsql', 'postgres'],
  ['plpgsql', 'postgres'],
  ['psql', 'postgres'],
  ['fnc', 'oracle'],
  ['pck', 'oracle'],
  ['pkb', 'oracle'],
  ['pks', 'oracle'],
  ['plb', 'oracle'],
  ['pls', 'oracle'],
  ['plsql', 'oracle'],
  ['prc', 'oracle'],
  ['tpb', 'oracle'],
  ['tps', 'oracle'],
  ['trg', 'oracle'],
  ['vw', 'oracle'],
  ['tsql', 'transactsql'],
]);

/** In lower case, without the dot. */
export function endingOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot < 0 ? '' : path.slice(dot + 1).toLowerCase();
}

export function isSqlFile(path: string): boolean {
  return SQL_ENDINGS.has(endingOf(path));
}
