// Which rule reads a statement.
import type { StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { commentOn } from '../alter';
import { isWord } from '../boundaries';
import { choice } from '../common/blocks';
import { graphRule } from '../common/property-graphs';
import { byFirstWord, explained, innerStatement, type StatementTable } from '../common/statements';
import { grant, passOver } from '../ignored';
import { stringConstant } from '../literals';
import { anyWord } from '../names';
import { emptying } from '../writes';
import { assignment, atAssignment, intoClause, queryStatement } from './assignments';
import { withNotes } from './context';
import { objectName } from './names';
import { alter, create, drop, rename, unit } from './objects';
import { asPlaceholders } from './scanner';
import {
  begin,
  close,
  executeImmediate,
  fetch,
  forAll,
  jump,
  leave,
  loop,
  open,
  pipeRow,
  procedureCall,
  returnValue,
} from './scripts';
import { deleteFrom, insert, merge, update } from './writes';

/** Any other word that is followed by nothing, a dot or a parenthesis is a procedure's name. */
const KEYWORDS = new Set(
  words(`BEGIN DECLARE IF CASE LOOP WHILE FOR RETURN EXIT CONTINUE RAISE NULL COMMIT ROLLBACK SELECT INSERT UPDATE
  DELETE`),
);

const byWord = byFirstWord(statementTable);

export function statementBody(p: Parser): StatementBody | undefined {
  return withNotes(p, atAssignment(p) ? assignment(p) : atCall(p) ? procedureCall(p) : (graphRule(p) ?? byWord)(p));
}

function atCall(p: Parser): boolean {
  if (p.inScript && p.at('(') && p.tagAfterParentheses(0) === '.') return true;
  if (!p.inScript || !isWord(p, 0) || p.is(Flag.reserved) || p.atAny(KEYWORDS)) return false;
  return ['(', '.', ';', Tag.end].includes(p.peek(1).tag);
}

function statementTable(): StatementTable {
  const rules = {
    SELECT: queryStatement,
    WITH: queryStatement,
    '(': queryStatement,
    INSERT: insert,
    UPDATE: update,
    DELETE: deleteFrom,
    MERGE: merge,
    TRUNCATE: truncate,
    CREATE: create,
    ALTER: alter,
    DROP: drop,
    RENAME: rename,
    COMMENT: commentOn,
    GRANT: privileges,
    REVOKE: privileges,
    EXPLAIN: explain,
    CALL: call,
    PROCEDURE: unit,
    FUNCTION: unit,
    PACKAGE: unit,
    TRIGGER: unit,
    TYPE: unit,
    DECLARE: begin,
    BEGIN: begin,
    IF: choice,
    CASE: choice,
    FOR: loop,
    WHILE: loop,
    LOOP: loop,
    FORALL: forAll,
    OPEN: open,
    FETCH: fetch,
    CLOSE: close,
    RETURN: returnValue,
    PIPE: pipeRow,
    EXIT: leave,
    CONTINUE: leave,
    RAISE: jump,
    GOTO: jump,
    NULL: nothing,
    EXECUTE: execute,
    EXEC: execute,
    CONNECT: connect,
    CONN: connect,
    DEFINE: define,
    DEF: define,
    COPY: copy,
    LOAD: copy,
  };
  return {
    rules,
    ignored: 'SET SAVEPOINT LOCK ANALYZE AUDIT NOAUDIT PURGE FLASHBACK ASSOCIATE DISASSOCIATE ADMINISTER PRAGMA SHOW',
    ignoredAlone: 'COMMIT ROLLBACK',
  };
}

function nothing(p: Parser): undefined {
  p.advance();
}

/** A privilege may list the columns that it is for. */
function privileges(p: Parser): StatementBody | undefined {
  let ahead = 1;
  while (isWord(p, ahead) || p.peek(ahead).tag === ',') ahead++;
  if (p.peek(ahead).tag !== '(') return grant(p);
  p.skip(ahead);
  passOver(p);
  return undefined;
}

function truncate(p: Parser): StatementBody | undefined {
  p.advance();
  const isCluster = p.accept('CLUSTER');
  const table = isCluster || p.expect('TABLE') ? objectName(p) : undefined;
  while (p.acceptAny(...words('PRESERVE PURGE MATERIALIZED VIEW LOG DROP ALL REUSE STORAGE CASCADE')));
  return table && !isCluster ? emptying(table) : undefined;
}

function explain(p: Parser): undefined {
  p.expectAll('EXPLAIN', 'PLAN');
  if (p.acceptAll('SET', 'STATEMENT_ID', '=')) stringConstant(p);
  if (p.accept('INTO')) objectName(p);
  if (p.expect('FOR')) explained(p);
}

function call(p: Parser): StatementBody | undefined {
  p.advance();
  const body = procedureCall(p);
  if (!p.at('INTO')) return body;
  const filled = intoClause(p).destinations.map(({ name }) => name);
  if (body?.kind !== 'evaluate') return body;
  return { ...body, outputs: { from: 'procedure', names: [...(body.outputs?.names ?? []), ...filled] } };
}

/** EXECUTE IMMEDIATE, or the one statement of PL/SQL that SQL*Plus runs. */
function execute(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.accept('IMMEDIATE')) return executeImmediate(p);
  p.inScript = true;
  return innerStatement(p);
}

// Of the commands below, the scanner gives only the tokens that are read here.

function connect(p: Parser): StatementBody {
  p.advance();
  return { kind: 'use', level: 'schema', name: p.atTerminator() ? undefined : objectName(p) };
}

function define(p: Parser): StatementBody | undefined {
  p.advance();
  const { start, end } = p;
  p.advance();
  if (!p.expect('=')) return undefined;
  const value = p.at(Tag.string) ? stringConstant(p) : isWord(p, 0) ? anyWord(p)?.text : undefined;
  passOver(p);
  const key = p.text.slice(start, end).toLowerCase();
  return value === undefined ? undefined : { kind: 'set-option', key, value: asPlaceholders(value) };
}

function copy(p: Parser): StatementBody {
  const command = p.token.tag;
  p.advance();
  return { kind: 'unfollowed', message: `What the client's ${command} command reads and writes is not followed.` };
}
