// Which rule reads a statement.
import type { StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { commentOn } from '../alter';
import { isWord } from '../boundaries';
import { forgetReads, grant, passOver, requireMore } from '../ignored';
import { parenthesized, type Rule } from '../lists';
import { objectName } from '../names';
import { executeImmediate, fetchRow } from '../session';
import { ifExists } from '../storage';
import { deleteFrom, merge, update } from '../writes';
import { copyInto, insert } from './inserts';
import { alter, create, drop } from './objects';
import { begin, choice, loop, returnValue } from './scripts';
import { assignment, call, declaration, queryStatement, set } from './variables';

/** First words of statements with no bearing on lineage: those that need more words, and those that need none. */
const IGNORED = new Set(words('SHOW DESCRIBE DESC LIST LS PUT GET REMOVE RM UNDROP UNSET START OPEN CLOSE CANCEL'));
const IGNORED_ALONE = new Set(words('COMMIT ROLLBACK BREAK CONTINUE EXIT ITERATE RAISE NULL AWAIT'));

export function statementBody(p: Parser): StatementBody | undefined {
  if (isWord(p, 0) && p.peek(1).tag === ':=') return assignment(p);
  const rule = ruleFor(p.token.tag);
  if (rule !== undefined) return rule(p);
  if (p.atAny(IGNORED) || p.atAny(IGNORED_ALONE)) return ignored(p);
  p.fail('a statement');
  return undefined;
}

/** A statement that is part of another, as a task's is. */
export function innerStatement(p: Parser): StatementBody | undefined {
  p.enter();
  const body = statementBody(p);
  p.leave();
  return body;
}

let rules: Readonly<Partial<Record<string, Rule<StatementBody>>>> | undefined;

/** The rules import each other, so their table is made on first use. */
function ruleFor(word: string): Rule<StatementBody> | undefined {
  rules ??= {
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
  return rules[word];
}

function ignored(p: Parser): StatementBody {
  const needsMore = !p.atAny(IGNORED_ALONE);
  p.advance();
  if (needsMore) requireMore(p);
  passOver(p);
  return { kind: 'ignored' };
}

/** A name with no kind before it is a database's, or with a dot a schema's. */
function use(p: Parser): StatementBody | undefined {
  if (['ROLE', 'WAREHOUSE', 'SECONDARY'].includes(p.peek(1).tag)) {
    p.advance();
    return ignored(p);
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
  return table && { kind: 'delete', target: { table, alias: undefined }, using: undefined, where: undefined };
}

function comment(p: Parser): StatementBody | undefined {
  return p.peek(1).tag === 'IF' ? ignored(p) : commentOn(p);
}

function execute(p: Parser): StatementBody | undefined {
  if (p.peek(1).tag !== 'IMMEDIATE') return ignored(p);
  if (p.peek(2).tag !== 'FROM') return executeImmediate(p);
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
  innerStatement(p);
  forgetReads(p);
}

function letVariable(p: Parser): StatementBody | undefined {
  p.advance();
  return declaration(p);
}

function background(p: Parser): StatementBody | undefined {
  p.advance();
  return parenthesized(p, innerStatement);
}
