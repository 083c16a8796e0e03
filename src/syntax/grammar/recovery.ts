// Finding a place to go on from. Nothing here runs until the statement has an error.
import { words } from '../dialects/dialect';
import { Flag } from '../lexer/lexeme';
import type { Parser } from '../parser';
import { atCertainStatement, atNextStatement, atWriteWithCtes, isWord } from './boundaries';
import { atName, objectName } from './names';

/** A query after one of these is part of the same statement. */
const BEFORE_QUERY = new Set(words('( AS UNION INTERSECT EXCEPT MINUS ALL DISTINCT NAME |> RETURN'));

/** FROM in these calls is not followed by a table. */
const CALLS_WITH_FROM = new Set(words('EXTRACT SUBSTRING SUBSTR TRIM OVERLAY'));

/** Skips to a token that `isWanted` accepts, outside any parentheses that open on the way, or to the next statement. */
export function skipUntil(p: Parser, isWanted: (p: Parser) => boolean): void {
  const callers: string[] = [];
  const column = p.columnOf(p.notes.start);
  while (!p.atTerminator() && !atRestart(p, column) && (callers.length > 0 || !isWanted(p))) {
    if (p.at('(') && p.closingOf(0) !== undefined) callers.push(p.peek(-1).tag);
    else if (p.at(')')) callers.pop();
    const isFrom = p.at('FROM') && p.peek(-1).tag !== 'DISTINCT' && !CALLS_WITH_FROM.has(callers.at(-1) ?? '');
    const precedesTable = isFrom || p.at('JOIN');
    p.advance();
    if (precedesTable) noteTable(p);
  }
}

export function skipStatement(p: Parser): void {
  skipUntil(p, () => false);
}

/** A table that a broken statement names must still count as possibly read. */
function noteTable(p: Parser): void {
  const isWrapped = p.atPair('STREAM', '(');
  if (p.at('STREAM') && (isWrapped || isWord(p, 1))) p.skip(isWrapped ? 2 : 1);
  if (!atName(p) || p.is(Flag.notAlias) || p.at('VALUES') || p.peek(1).tag === '(') return;
  const name = objectName(p);
  if (name !== undefined && !p.at('(')) p.notes.tables.push(name);
  if (isWrapped) p.accept(')');
}

/** With the grammar lost, layout is the best guide: a line indented under the statement belongs to it. */
function atRestart(p: Parser, statementColumn: number): boolean {
  if (p.start === p.notes.start || !atNextStatement(p)) return false;
  if (atWriteWithCtes(p)) return true;
  const previous = p.peek(-1).tag;
  if (p.at('SELECT') || p.at('WITH')) {
    if (BEFORE_QUERY.has(previous)) return false;
    if (p.followsBlankLine() && p.columnOf(p.start) <= statementColumn) return true;
    const awaitsQuery = p.notes.firstWord === 'INSERT' || (previous === ')' && p.notes.firstWord === 'WITH');
    if (awaitsQuery) return false;
  } else if (atCertainStatement(p)) {
    return true;
  } else if (p.at('SET') && ['UPDATE', 'MERGE', 'ALTER'].includes(p.notes.firstWord)) {
    return false;
  }
  return p.columnOf(p.start) <= statementColumn;
}
