// CockroachDB's own statements. The others are PostgreSQL's.
import type { Change, Query, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { several } from '../common/statements';
import { ignore, passOver } from '../ignored';
import { commaList, parenthesizedList, type Rule } from '../lists';
import { anyWord, identifierList, objectName } from '../names';
import { filePath, loadedFrom } from '../postgres/copy';
import { allOf } from '../postgres/implied';
import { createIndex } from '../postgres/objects';
import { statementBody as postgresStatement } from '../postgres/statements';
import { dataStatement, insert } from '../postgres/writes';
import { query } from '../queries';
import { tableRead } from '../relations';

const IGNORED = phrases(`
  BACKUP, RESTORE, PAUSE, RESUME, CANCEL, CREATE SCHEDULE, CREATE EXTERNAL, CREATE VIRTUAL, CREATE TENANT, ALTER BACKUP,
  ALTER CHANGEFEED, ALTER EXTERNAL, ALTER JOB, ALTER PARTITION, ALTER RANGE, ALTER TENANT, ALTER VIRTUAL, DROP EXTERNAL,
  DROP SCHEDULE, DROP SCHEDULES, DROP TENANT, DROP VIRTUAL`).map(words);

export function statementBody(p: Parser): StatementBody | undefined {
  if (['=', ':=', '.'].includes(p.peek(1).tag)) return postgresStatement(p);
  if (p.at('UPSERT')) return dataStatement(p);
  if (p.accept('USE') || p.acceptAll('SET', 'DATABASE')) return useDatabase(p);
  if (p.acceptAll('IMPORT', 'INTO')) return importInto(p);
  if (p.acceptAll('EXPORT', 'INTO')) return exportInto(p);
  if (p.acceptAll('CREATE', 'INVERTED', 'INDEX') || p.acceptAll('CREATE', 'VECTOR', 'INDEX')) return createIndex(p);
  if (p.acceptAll('CREATE', 'CHANGEFEED') || p.acceptAll('EXPERIMENTAL', 'CHANGEFEED')) return changefeed(p);
  if (p.at('IMPORT') || p.atPair('CREATE', 'LOGICAL') || p.atPair('CREATE', 'LOGICALLY')) {
    ignore(p);
    return { kind: 'unfollowed', message: 'The tables that this brings in from elsewhere are not followed.' };
  }
  const isIgnored = IGNORED.some((phrase) => phrase.every((word, ahead) => p.peek(ahead).tag === word));
  return isIgnored ? ignore(p) : postgresStatement(p);
}

/** Its values land where those of an INSERT would. */
export function writeRule(p: Parser): Rule<Change> | undefined {
  return p.at('UPSERT') ? insert : undefined;
}

function useDatabase(p: Parser): StatementBody | undefined {
  p.acceptAny('=', 'TO');
  const name = objectName(p);
  return name && { kind: 'use', level: 'catalog', name };
}

/** From after INTO. */
function importInto(p: Parser): StatementBody | undefined {
  const table = objectName(p);
  const columns = p.at('(') ? identifierList(p) : NONE;
  const files = anyWord(p) && p.expect('DATA') ? parenthesizedList(p, fileAndPlace) : NONE;
  passOver(p);
  return table && { kind: 'insert', targets: files.map(({ path, ...span }) => loadedFrom(path, table, columns, span)) };
}

function fileAndPlace(p: Parser): { path: string; start: number; end: number } | undefined {
  const { start, end } = p;
  const path = filePath(p);
  return path === undefined ? undefined : { path, start, end };
}

/** From after INTO. */
function exportInto(p: Parser): StatementBody | undefined {
  const directory = anyWord(p) && filePath(p);
  options(p);
  return p.expect('FROM') ? { kind: 'query', query: query(p), directory } : undefined;
}

/** A feed reads all of its tables' columns, or those of its query. */
function changefeed(p: Parser): StatementBody | undefined {
  const feeds: Query[] = p.accept('FOR') ? commaList(p, watchedTable) : [];
  const directory = p.accept('INTO') ? filePath(p) : undefined;
  options(p);
  if (feeds.length === 0 && p.expect('AS')) feeds.push(query(p));
  return several(
    p,
    feeds.map((rows) => ({ kind: 'query', query: rows, directory })),
  );
}

function watchedTable(p: Parser): Query | undefined {
  p.accept('TABLE');
  const table = objectName(p);
  if (p.accept('FAMILY')) anyWord(p);
  return table && allOf(tableRead(p, table));
}

/** `WITH a, b = 'c'`. */
function options(p: Parser): void {
  if (!p.accept('WITH')) return;
  const option = (): undefined => {
    anyWord(p);
    if (p.accept('=')) p.advance();
  };
  if (p.accept('OPTIONS') || p.at('(')) parenthesizedList(p, option);
  else commaList(p, option);
}
