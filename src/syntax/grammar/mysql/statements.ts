// Which rule reads a statement.
import type { StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { afterDottedName, isWord } from '../boundaries';
import { getDiagnostics } from '../common/clauses';
import { byFirstWord, explained, mention, type StatementTable } from '../common/statements';
import { grant, ignore, passOver } from '../ignored';
import { objectName } from '../names';
import { query, queryWith, tableQuery, withClause } from '../queries';
import { atCompound } from '../scripts';
import { rename } from './alter';
import { engineSetting } from './columns';
import { load } from './load';
import { alter, create, drop } from './objects';
import { compoundStatement, returnValue } from './routines';
import { queryEnding, queryStatement } from './select';
import { call, evaluate, execute, prepare, use } from './session';
import { declare, fetch, set, variableName, withInlineAssignments } from './variables';
import { deleteRows, insert, truncate, update } from './writes';

const EXPLAINABLE = new Set(words('SELECT WITH TABLE VALUES ( INSERT REPLACE UPDATE DELETE'));

const byWord = byFirstWord(statementTable);

export function statementBody(p: Parser): StatementBody | undefined {
  return withInlineAssignments(p, atCompound(p) ? compoundStatement : byWord);
}

function statementTable(): StatementTable {
  const rules = {
    SELECT: rows,
    TABLE: rows,
    VALUES: rows,
    '(': rows,
    WITH: withCtes,
    INSERT: insert,
    REPLACE: insert,
    UPDATE: update,
    DELETE: deleteRows,
    TRUNCATE: truncate,
    LOAD: load,
    CREATE: create,
    ALTER: alter,
    DROP: drop,
    RENAME: rename,
    GRANT: grant,
    REVOKE: grant,
    EXPLAIN: explain,
    DESCRIBE: explain,
    DESC: explain,
    ANALYZE: upkeep,
    OPTIMIZE: upkeep,
    REPAIR: upkeep,
    CHECK: upkeep,
    CHECKSUM: upkeep,
    HANDLER: handler,
    USE: use,
    SET: set,
    DECLARE: declare,
    FETCH: fetch,
    GET: (p: Parser) => getDiagnostics(p, variableName),
    PREPARE: prepare,
    EXECUTE: execute,
    CALL: call,
    DO: evaluate,
    RETURN: returnValue,
  };
  return {
    rules,
    ignored: `SHOW START STOP LOCK UNLOCK FLUSH RESET PURGE CHANGE KILL INSTALL UNINSTALL CACHE CLONE BINLOG BACKUP IMPORT XA
      SAVEPOINT RELEASE DEALLOCATE OPEN CLOSE LEAVE ITERATE SIGNAL`,
    ignoredAlone: 'COMMIT ROLLBACK RESIGNAL SHUTDOWN RESTART HELP STATUS WARNINGS NOWARNING NOTEE NOPAGER EXIT QUIT',
  };
}

function rows(p: Parser): StatementBody {
  return queryStatement(p, query(p));
}

function withCtes(p: Parser): StatementBody | undefined {
  const { start } = p;
  const ctes = withClause(p);
  if (p.at('UPDATE') || p.at('DELETE')) {
    p.notes.ctes = ctes;
    return byWord(p);
  }
  const whole = queryWith(p, ctes, start);
  queryEnding(p);
  return queryStatement(p, whole);
}

function explain(p: Parser): undefined {
  p.advance();
  while (p.acceptAny('ANALYZE', 'EXTENDED', 'PARTITIONS') || engineSetting(p));
  if (p.accept('INTO')) variableName(p);
  if (p.acceptAll('FOR', 'SCHEMA') || p.acceptAll('FOR', 'DATABASE')) objectName(p);
  if (p.atAny(EXPLAINABLE)) explained(p);
  else if (isWord(p, 0)) passOver(p);
  else p.fail('a table or a statement');
}

/** `OPTIMIZE TABLE t` and its kin. MariaDB's ANALYZE of a statement runs it. */
function upkeep(p: Parser): StatementBody | undefined {
  const verb = p.token.tag;
  p.advance();
  p.acceptAny('NO_WRITE_TO_BINLOG', 'LOCAL');
  engineSetting(p);
  if (verb === 'ANALYZE' && !p.at('TABLE') && p.atAny(EXPLAINABLE)) return byWord(p);
  const table = p.expectAny('TABLE', 'TABLES', 'VIEW') ? objectName(p) : undefined;
  passOver(p);
  return table && mention(verb, table);
}

/** `HANDLER t OPEN` gives the client all of the table's columns. */
function handler(p: Parser): StatementBody | undefined {
  if (p.peek(afterDottedName(p, 1)).tag !== 'OPEN') return ignore(p);
  const opened = tableQuery(p);
  passOver(p);
  return { kind: 'query', query: opened };
}
