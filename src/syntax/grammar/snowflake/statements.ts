// Which rule reads a statement.
import type { StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { commentOn } from '../alter';
import { isWord } from '../boundaries';
import { choice } from '../common/blocks';
import { byFirstWord, explained, innerStatement, type StatementTable } from '../common/statements';
import { grant, ignore, passOver, requireMore } from '../ignored';
import { parenthesized } from '../lists';
import { objectName } from '../names';
import { executeImmediate, fetchRow } from '../session';
import { ifExists } from '../storage';
import { deleteFrom, emptying, merge, update } from '../writes';
import { copyInto, insert } from './inserts';
import { alter, create, drop } from './objects';
import { begin, loop, returnValue } from './scripts';
import { assignment, call, declaration, queryStatement, set } from './variables';

/** The first words of the objects that EXECUTE can start. */
const EXECUTABLE = ['ALERT', 'DBT', 'DCM', 'JOB', 'MANAGED', 'NOTEBOOK', 'SERVICE', 'TASK'];

const byWord = byFirstWord(statementTable);

export function statementBody(p: Parser): StatementBody | undefined {
  return isWord(p, 0) && p.peek(1).tag === ':=' ? assignment(p) : byWord(p);
}

function statementTable(): StatementTable {
  const rules = {
    SELECT: queryStatement,
    WITH: queryStatement,
    '(': queryStatement,
    INSERT: insert,
    MERGE: merge,
    UPDATE: update,
    DELETE: deleteFrom,
    TRUNCATE: truncate,
    COPY: copyInto,
    CREATE: create,
    DEFINE: create,
    ALTER: alter,
    DROP: drop,
    COMMENT: comment,
    GRANT: grant,
    REVOKE: grant,
    EXPLAIN: explain,
    USE: use,
    SET: set,
    CALL: call,
    EXECUTE: execute,
    DECLARE: begin,
    BEGIN: begin,
    LET: letVariable,
    IF: choice,
    CASE: choice,
    FOR: loop,
    WHILE: loop,
    LOOP: loop,
    REPEAT: loop,
    FETCH: fetchRow,
    RETURN: returnValue,
    ASYNC: background,
  };
  return {
    rules,
    ignored: 'SHOW DESCRIBE DESC LIST LS PUT GET REMOVE RM UNDROP UNSET START OPEN CLOSE CANCEL',
    ignoredAlone: 'COMMIT ROLLBACK BREAK CONTINUE EXIT ITERATE RAISE NULL AWAIT',
  };
}

/** A name with no kind before it is a database's, or with a dot a schema's. */
function use(p: Parser): StatementBody | undefined {
  if (['ROLE', 'WAREHOUSE', 'SECONDARY'].includes(p.peek(1).tag)) {
    p.advance();
    return ignore(p);
  }
  p.advance();
  const isSchema = p.accept('SCHEMA');
  if (!isSchema) p.accept('DATABASE');
  const name = objectName(p);
  return name && { kind: 'use', level: isSchema || name.parts.length > 1 ? 'schema' : 'catalog', name };
}

function truncate(p: Parser): StatementBody | undefined {
  p.advance();
  if (!p.acceptAll('MATERIALIZED', 'VIEW')) p.accept('TABLE');
  ifExists(p);
  const table = objectName(p);
  return table && emptying(table);
}

function comment(p: Parser): StatementBody | undefined {
  return p.peek(1).tag === 'IF' ? ignore(p) : commentOn(p);
}

function execute(p: Parser): StatementBody | undefined {
  if (EXECUTABLE.includes(p.peek(1).tag)) return ignore(p);
  if (p.peek(1).tag !== 'IMMEDIATE' || p.peek(2).tag !== 'FROM') return executeImmediate(p);
  // The script is in a staged file.
  const { start } = p;
  p.skip(3);
  requireMore(p);
  passOver(p);
  return { kind: 'execute', text: { kind: 'missing', start, end: p.previousEnd }, into: NONE, using: NONE };
}

function explain(p: Parser): undefined {
  p.advance();
  if (p.accept('USING')) p.expectAny('TABULAR', 'JSON', 'TEXT');
  explained(p);
}

function letVariable(p: Parser): StatementBody | undefined {
  p.advance();
  return declaration(p);
}

function background(p: Parser): StatementBody | undefined {
  p.advance();
  return parenthesized(p, innerStatement);
}
