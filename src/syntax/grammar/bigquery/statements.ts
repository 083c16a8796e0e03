// Which rule reads a statement.
import type { StatementBody } from '../../ast';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { choice } from '../common/blocks';
import { graphRule } from '../common/property-graphs';
import { byFirstWord, type StatementTable } from '../common/statements';
import { grant } from '../ignored';
import { query } from '../queries';
import { callProcedure, executeImmediate } from '../session';
import { truncate, update } from '../writes';
import { alter } from './alter';
import { create, drop } from './objects';
import { assert, begin, declare, loop, raise, set } from './scripts';
import { loadData } from './tables';
import { deleteFrom, exportData, insert, merge } from './writes';

const byWord = byFirstWord(statementTable);

export function statementBody(p: Parser): StatementBody | undefined {
  const hasLabel = isWord(p, 0) && p.peek(1).tag === ':';
  if (hasLabel && ['BEGIN', 'LOOP', 'WHILE', 'REPEAT', 'FOR'].includes(p.peek(2).tag)) p.skip(2);
  return (graphRule(p) ?? byWord)(p);
}

function statementTable(): StatementTable {
  const rules = {
    SELECT: queryStatement,
    WITH: queryStatement,
    FROM: queryStatement,
    '(': queryStatement,
    INSERT: insert,
    MERGE: merge,
    UPDATE: update,
    DELETE: deleteFrom,
    TRUNCATE: truncate,
    LOAD: loadData,
    EXPORT: exportData,
    CREATE: create,
    ALTER: alter,
    DROP: drop,
    GRANT: grant,
    REVOKE: grant,
    DECLARE: declare,
    SET: set,
    CALL: callProcedure,
    EXECUTE: executeImmediate,
    ASSERT: assert,
    RAISE: raise,
    BEGIN: begin,
    IF: choice,
    CASE: choice,
    FOR: loop,
    WHILE: loop,
    LOOP: loop,
    REPEAT: loop,
  };
  return { rules, ignored: 'UNDROP', ignoredAlone: 'COMMIT ROLLBACK BREAK LEAVE CONTINUE ITERATE RETURN' };
}

function queryStatement(p: Parser): StatementBody {
  return { kind: 'query', query: query(p) };
}
