// Which rule reads a statement.
import type { StatementBody } from '../../ast';
import type { Parser } from '../../parser';
import { commentOn } from '../alter';
import { graphRule } from '../common/property-graphs';
import { byFirstWord, explained, innerStatement, mention, several, type StatementTable } from '../common/statements';
import { ignore } from '../ignored';
import { commaList, parenthesizedList } from '../lists';
import { stringConstant } from '../literals';
import { anyWord, objectName } from '../names';
import { callProcedure } from '../session';
import { emptying } from '../writes';
import { copy } from './copy';
import { tableName } from './names';
import { alter, create, drop, grant } from './objects';
import { plpgsqlRule } from './plpgsql';
import { setVariable } from './psql';
import { routineOf } from './routine-context';
import { doBlock, sqlReturn } from './routines';
import { reset, set } from './session';
import { dataType } from './types';
import { dataStatement } from './writes';

const byWord = byFirstWord(statementTable);

export function statementBody(p: Parser): StatementBody | undefined {
  const routine = routineOf(p);
  return ((routine && plpgsqlRule(p, routine)) ?? graphRule(p) ?? byWord)(p);
}

function statementTable(): StatementTable {
  const rules = {
    SELECT: dataStatement,
    WITH: dataStatement,
    VALUES: dataStatement,
    TABLE: dataStatement,
    '(': dataStatement,
    INSERT: dataStatement,
    UPDATE: dataStatement,
    DELETE: dataStatement,
    MERGE: dataStatement,
    TRUNCATE: truncate,
    COPY: copy,
    CREATE: create,
    ALTER: alter,
    DROP: drop,
    COMMENT: commentOn,
    GRANT: grant,
    REVOKE: grant,
    REFRESH: refresh,
    EXPLAIN: explain,
    PREPARE: prepare,
    DECLARE: declareCursor,
    SET: set,
    RESET: reset,
    CALL: callProcedure,
    DO: doBlock,
    NOTIFY: notify,
    RETURN: atomicReturn,
    '\\copy': copy,
    '\\set': setVariable,
  };
  return {
    rules,
    ignored: `CLOSE DEALLOCATE DISCARD EXECUTE FETCH IMPORT LISTEN LOAD LOCK MOVE REASSIGN REINDEX RELEASE SAVEPOINT
      SECURITY SHOW START UNLISTEN`,
    ignoredAlone: 'ABORT ANALYSE ANALYZE BEGIN CHECKPOINT CLUSTER COMMIT END ROLLBACK VACUUM \\gset',
  };
}

function atomicReturn(p: Parser): StatementBody | undefined {
  if (p.inScript) return sqlReturn(p);
  p.fail('a statement');
  return undefined;
}

/** It may be one of a rule's actions, so it cannot be passed over up to a semicolon. */
function notify(p: Parser): undefined {
  p.advance();
  anyWord(p);
  if (p.accept(',')) stringConstant(p);
}

function truncate(p: Parser): StatementBody | undefined {
  p.advance();
  p.accept('TABLE');
  const tables = commaList(p, tableName);
  if (p.acceptAny('RESTART', 'CONTINUE')) p.expect('IDENTITY');
  p.acceptAny('CASCADE', 'RESTRICT');
  return several(p, tables.map(emptying));
}

function refresh(p: Parser): StatementBody | undefined {
  if (!p.expectAll('REFRESH', 'MATERIALIZED', 'VIEW')) return undefined;
  p.accept('CONCURRENTLY');
  const view = objectName(p);
  if (!p.acceptAll('WITH', 'DATA')) p.acceptAll('WITH', 'NO', 'DATA');
  return view && mention('REFRESH', view);
}

/** With ANALYZE, the statement is run. */
function explain(p: Parser): StatementBody | undefined {
  p.advance();
  let runs = p.acceptAny('ANALYZE', 'ANALYSE');
  p.accept('VERBOSE');
  if (p.at('(') && !['SELECT', 'WITH', 'VALUES', '('].includes(p.peek(1).tag)) {
    parenthesizedList(p, () => {
      const isAnalyze = anyWord(p)?.key.startsWith('analy') === true;
      runs ||= isAnalyze && !p.at('FALSE') && !p.at('OFF');
      if (!p.at(',') && !p.at(')')) p.advance();
    });
  }
  return (runs ? innerStatement : explained)(p);
}

/** It stands for the statement that EXECUTE will run. */
function prepare(p: Parser): StatementBody | undefined {
  if (p.peek(1).tag === 'TRANSACTION') return ignore(p);
  p.advance();
  anyWord(p);
  if (p.at('(')) parenthesizedList(p, dataType);
  return p.expect('AS') ? innerStatement(p) : undefined;
}

function declareCursor(p: Parser): StatementBody | undefined {
  p.advance();
  anyWord(p);
  while (p.acceptAny('BINARY', 'ASENSITIVE', 'INSENSITIVE', 'NO', 'SCROLL'));
  if (p.expect('CURSOR') && p.acceptAny('WITH', 'WITHOUT')) p.expect('HOLD');
  return p.expect('FOR') ? dataStatement(p) : undefined;
}
