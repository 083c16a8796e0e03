// The statements of PL/SQL, where they differ from the blocks that other dialects share with it.
import type { Block, Expression, Identifier, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isQueryInParentheses, isWord } from '../boundaries';
import { argument, bareSubquery, makeCall } from '../calls';
import { beginEnd, evaluation, loop as anyLoop } from '../common/blocks';
import { assigning, returned } from '../common/variables';
import { expression, valueExpression } from '../expressions';
import { append, commaList, listOf, parenthesized, possiblyEmptyList } from '../lists';
import { anyWord, nameOf, path } from '../names';
import { block } from '../scripts';
import { part, statement } from '../statements';
import { destination, fill, intoClause, rowVariable } from './assignments';
import { inScope, kindOf, remember, ROW, SCALAR, unitsOf } from './context';
import { declarations } from './declarations';
import { joined, objectName } from './names';
import { RESULT } from './routines';
import { dataType } from './types';

/** The procedures that run SQL, with the position of its text among their arguments. */
const RUNS_SQL: Readonly<Partial<Record<string, number>>> = {
  'dbms_sql.parse': 1,
  'dbms_utility.exec_ddl_statement': 0,
};

export function begin(p: Parser): Block {
  return inScope(p, () => beginEnd(p, p.accept('DECLARE') ? declarations(p) : []));
}

export function loop(p: Parser): Block {
  return inScope(p, () => anyLoop(p, loopVariable));
}

/** `r IN cursor`, `r IN (query)`, or `i IN 1 .. n` and its kin. */
function loopVariable(p: Parser): StatementBody {
  const names = commaList(p, iterand);
  p.expect('IN');
  const after = afterDottedName(p, 0);
  const next = p.peek(after).tag === '(' ? p.tagAfterParentheses(after) : p.peek(after).tag;
  const isQuery = p.at('(') && isQueryInParentheses(p, 0) && p.tagAfterParentheses(0) !== '..';
  const isRow = isQuery || (isWord(p, 0) && next === 'LOOP');
  for (const name of names) remember(p, name, isRow ? ROW : SCALAR);
  if (!isRow) return assigning(p, names, counter(p), 'declare');
  if (isQuery) return assigning(p, names, bareSubquery(p), 'declare row');
  const rows = cursorName(p);
  if (p.at('(')) possiblyEmptyList(p, argument);
  return assigning(p, names, rows && nameOf(rows), 'declare row');
}

function iterand(p: Parser): Identifier | undefined {
  const name = anyWord(p);
  p.acceptAny('MUTABLE', 'IMMUTABLE');
  if (isWord(p, 0) && !p.at('IN')) dataType(p);
  return name;
}

/** The values of a range, or of a collection. */
function counter(p: Parser): Expression {
  const { start } = p;
  const bounds: Expression[] = [];
  do {
    p.acceptAny('REVERSE', 'REPEAT');
    if (p.peek(1).tag === 'OF' && p.acceptAny('INDICES', 'VALUES', 'PAIRS')) p.advance();
    bounds.push(valueExpression(p));
    if (p.acceptAny('WHILE', 'WHEN')) expression(p);
  } while (p.acceptAny('..', 'BY', ',', 'BETWEEN', 'AND'));
  return makeCall(p, 'range', bounds, start);
}

export function forAll(p: Parser): Block {
  p.advance();
  const index = part(p, () => {
    const names = listOf(anyWord(p));
    return assigning(p, names, p.expect('IN') ? counter(p) : undefined, 'declare');
  });
  p.acceptAll('SAVE', 'EXCEPTIONS');
  if (!p.atTerminator()) return block([index, statement(p)], 'once');
  p.fail('a statement');
  return block([index], 'once');
}

function cursorName(p: Parser): Identifier | undefined {
  const parts = p.at(':') ? listOf(destination(p)?.name) : path(p);
  return parts && joined(parts);
}

export function open(p: Parser): StatementBody | undefined {
  p.advance();
  const name = cursorName(p);
  if (p.at('(')) return { kind: 'evaluate', expressions: possiblyEmptyList(p, argument) };
  if (name === undefined || !p.accept('FOR')) return undefined;
  if (isQueryInParentheses(p, 0)) return assigning(p, [name], bareSubquery(p), 'set row');
  return { kind: 'execute', text: expression(p), into: [name], using: usingValues(p) };
}

export function close(p: Parser): undefined {
  p.advance();
  cursorName(p);
}

export function fetch(p: Parser): StatementBody | undefined {
  p.advance();
  const name = cursorName(p);
  const into = intoClause(p);
  if (p.accept('LIMIT')) expression(p);
  return name && fill(p, into, nameOf(name));
}

/** From after EXECUTE IMMEDIATE. */
export function executeImmediate(p: Parser): StatementBody {
  const text = expression(p);
  const into: Identifier[] = [];
  const using: Expression[] = [];
  while (!p.hasFailed()) {
    if (p.at('USING')) append(using, usingValues(p));
    else if (p.acceptAny('RETURNING', 'RETURN') || p.at('INTO') || p.at('BULK'))
      for (const { name } of intoClause(p).destinations) into.push(name);
    else break;
  }
  return { kind: 'execute', text, into, using };
}

function usingValues(p: Parser): readonly Expression[] {
  if (!p.accept('USING')) return NONE;
  return commaList(p, () => {
    p.accept('IN');
    p.accept('OUT');
    return expression(p);
  });
}

/** A procedure's name with any arguments, or a method's. */
export function procedureCall(p: Parser): StatementBody | undefined {
  // A supertype's method is called as `(self AS type).name`.
  const name = p.at('(') ? NONE : objectName(p)?.parts;
  if (name === undefined) return undefined;
  const expressions: Expression[] = [];
  while (!p.hasFailed() && (p.at('(') || p.at('.'))) {
    if (p.accept('.')) anyWord(p);
    else append(expressions, possiblyEmptyList(p, argument));
  }
  const called = joined(name).key.replace(/^sys\./, '');
  const values = expressions.map((value) => (value.kind === 'labelled' ? value.value : value));
  const text = values[RUNS_SQL[called] ?? -1];
  if (text) return { kind: 'execute', text, into: NONE, using: NONE };

  // Any argument may be an OUT one, but for those of the procedures that only print, and of the file's own.
  const prints = called.startsWith('dbms_output.put') || called === 'raise_application_error';
  const names =
    prints || unitsOf(p).givesBack.get(called) === false
      ? NONE
      : values.flatMap((value) => (value.kind === 'name' ? value.parts.slice(-1) : []));
  return { kind: 'evaluate', expressions, outputs: { from: 'procedure', names } };
}

export function returnValue(p: Parser): StatementBody | undefined {
  p.advance();
  return p.atTerminator() ? undefined : result(p, expression(p));
}

export function pipeRow(p: Parser): StatementBody | undefined {
  const value = p.expectAll('PIPE', 'ROW') ? parenthesized(p, expression) : undefined;
  return value && result(p, value);
}

function result(p: Parser, value: Expression): StatementBody {
  const kind = kindOf(p, RESULT);
  if (kind === undefined) return { kind: 'evaluate', expressions: [value] };
  const rows = kind.isRow ? rowVariable(p, value) : undefined;
  return returned(p, rows ? nameOf(rows) : value, kind.isRow ? 'row' : 'value');
}

/** EXIT and CONTINUE. */
export function leave(p: Parser): StatementBody | undefined {
  p.advance();
  if (isWord(p, 0) && !p.at('WHEN')) p.advance();
  return p.accept('WHEN') ? evaluation(p) : undefined;
}

/** RAISE and GOTO. */
export function jump(p: Parser): undefined {
  p.advance();
  if (!p.atTerminator()) path(p);
}
