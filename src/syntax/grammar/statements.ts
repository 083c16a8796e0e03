// One statement: which rule reads it, where it ends, and what is kept of it when it is broken.
import type { Ignored, Statement, StatementBody } from '../ast';
import { MAX_NESTING, NONE, StatementNotes, TooDeep, type Parser } from '../parser';
import { alter, commentOn, drop } from './alter';
import { atStatementEnd } from './boundaries';
import { withFormulas } from './common/formulas';
import { cacheTable, create } from './create';
import { applyChanges } from './flows';
import { acceptIgnored, describe, forgetReads, grant } from './ignored';
import { copyInto, insert, multiInsert } from './inserts';
import type { Rule } from './lists';
import { fromFirst, queryBody, queryWith, withClause } from './queries';
import { skipStatement } from './recovery';
import { fromClause } from './relations';
import { atCompound, compound } from './scripts';
import { callProcedure, declare, executeImmediate, fetchRow, get, set, use } from './session';
import { dropSchema, upkeep } from './upkeep';
import { deleteFrom, merge, truncate, update } from './writes';

const IGNORED: Ignored = { kind: 'ignored' };

type Rules = Readonly<Partial<Record<string, Rule<StatementBody>>>>;

const WRITES: Rules = { INSERT: insert, MERGE: merge, UPDATE: update, DELETE: deleteFrom };

/** By first word. */
const RULES: Rules = {
  ...WRITES,
  SELECT: dataStatement,
  WITH: dataStatement,
  FROM: dataStatement,
  VALUES: dataStatement,
  TABLE: dataStatement,
  '(': dataStatement,
  CREATE: create,
  REPLACE: create,
  CACHE: cacheTable,
  ALTER: alter,
  DROP: drop,
  COMMENT: commentOn,
  TRUNCATE: truncate,
  COPY: copyInto,
  APPLY: applyChanges,
  AUTO: applyChanges,
  USE: use,
  SET: set,
  DECLARE: declare,
  EXECUTE: executeImmediate,
  CALL: callProcedure,
  FETCH: fetchRow,
  GET: get,
  EXPLAIN: explain,
  DESCRIBE: describe,
  DESC: describe,
  GRANT: grant,
  REVOKE: grant,
  DENY: grant,
};

/** Reads a statement up to its semicolon, which it leaves. It consumes at least one token. */
export function statement(p: Parser): Statement {
  const { start } = p;
  const errorCount = p.errors.length;
  for (;;) {
    const parsed = part(p, wholeStatement);
    if (!parsed.broken || p.rewindsLeft === 0) return parsed;
    const runaway = p.lexer.runaways.find((at) => at >= start && at < parsed.end);
    if (runaway === undefined) return parsed;
    // A string that lacks its closing quote has swallowed the statements after it. Read again without it.
    p.rewindsLeft--;
    p.errors.length = errorCount;
    p.rewind(start, runaway);
  }
}

/** Runs a rule with notes of its own, and makes a statement of the result. */
export function part(p: Parser, rule: Rule<StatementBody>): Statement {
  const outer = p.notes;
  const notes = new StatementNotes(p.start, p.token.tag);
  p.notes = notes;
  const body = withinLimit(p, rule) ?? IGNORED;
  p.notes = outer;

  const end = p.previousEnd;
  const start = Math.min(notes.start, end);
  const { ctes, tables, subqueries, functions, graphs, changes, error } = notes;
  if (error !== undefined) p.errors.push({ ...error, statement: { start, end } });
  const isBlock = body.kind === 'block';
  return {
    body,
    ctes,
    tables: isBlock ? NONE : tables,
    functions: isBlock || functions.size === 0 ? NONE : Array.from(functions),
    subqueries,
    graphs,
    changes,
    broken: error !== undefined,
    start,
    end,
  };
}

function withinLimit(p: Parser, rule: Rule<StatementBody>): StatementBody | undefined {
  const { depth, inScript } = p;
  try {
    return rule(p);
  } catch (error) {
    // A RangeError is the stack running out first, which takes a stack of operators at every level.
    if (!(error instanceof TooDeep || error instanceof RangeError)) throw error;
    const message = `The statement is nested too deeply. At most ${MAX_NESTING} levels are followed.`;
    p.notes.error = { kind: 'limit', message, start: p.start, end: p.end };
    p.depth = depth;
    if (p.start === p.notes.start) p.advance();
    skipStatement(p);
    return undefined;
  } finally {
    p.inScript = inScript;
  }
}

function wholeStatement(p: Parser): StatementBody | undefined {
  p.enter();
  const body = withFormulas(p, (p.dialect.grammar.statement ?? statementBody)(p));
  p.leave();
  if (!atStatementEnd(p)) p.fail('the end of the statement');
  if (p.hasFailed() && (body?.kind !== 'block' || !atStatementEnd(p))) skipStatement(p);
  return body;
}

/** Nothing for a statement with no bearing on lineage, or one of which nothing could be read. */
function statementBody(p: Parser): StatementBody | undefined {
  const noted = upkeep(p) ?? dropSchema(p);
  if (noted || acceptIgnored(p)) return noted;
  if (atCompound(p)) return compound(p);
  const rule = RULES[p.token.tag];
  if (rule !== undefined) return rule(p);
  p.fail('a statement');
  return undefined;
}

/** A query or a write, either of which may follow a WITH clause. */
function dataStatement(p: Parser): StatementBody | undefined {
  const { start } = p;
  const ctes = p.at('WITH') ? withClause(p) : undefined;
  const keyword = { start: p.start, end: p.end };
  const isFromFirst = p.accept('FROM');
  const from = isFromFirst ? fromClause(p) : undefined;

  const write = isFromFirst ? p.at('INSERT') && (() => multiInsert(p, from)) : WRITES[p.token.tag];
  if (write) {
    p.notes.ctes = ctes ?? NONE;
    return write(p);
  }
  const first = isFromFirst ? fromFirst(p, from, keyword) : undefined;
  return { kind: 'query', query: ctes === undefined ? queryBody(p, first) : queryWith(p, ctes, start, first) };
}

function explain(p: Parser): undefined {
  p.advance();
  p.acceptAny('EXTENDED', 'CODEGEN', 'COST', 'FORMATTED', 'LOGICAL');
  p.enter();
  statementBody(p);
  p.leave();
  forgetReads(p);
}
