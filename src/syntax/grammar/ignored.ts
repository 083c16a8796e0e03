// Statements with no bearing on lineage. Only their leading words, quotes and parentheses are checked.
import type { Ignored } from '../ast';
import { Flag, Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { afterDottedName, atCertainStatement, atStatementEnd, isQueryInParentheses } from './boundaries';
import { objectName } from './names';
import { query } from './queries';

/** Passes over the statement that comes next, if the dialect lists its leading words as having no bearing. */
export function acceptIgnored(p: Parser): boolean {
  const second = p.peek(1).tag;
  const phrase = p.lexicon.phrasebook.ignored
    .get(p.token.tag)
    ?.find(({ words }) => (words[1] ?? second) === second && p.acceptAll(...words));
  if (phrase === undefined) return false;
  if (phrase.needsMore) requireMore(p);
  passOver(p);
  return true;
}

/** Passes over a statement, from its first word on. `needsMore` is for one that is not complete with that word alone. */
export function ignore(p: Parser, needsMore = true): Ignored {
  p.advance();
  if (needsMore) requireMore(p);
  passOver(p);
  return { kind: 'ignored' };
}

export function requireMore(p: Parser): void {
  if (p.atTerminator() || (atCertainStatement(p) && p.notes.firstWord !== 'SHOW')) p.fail('more of the statement');
  else step(p);
}

/** Goes to the end of the statement. */
export function passOver(p: Parser): void {
  while (!p.hasFailed() && (!atStatementEnd(p) || atOwnSetClause(p))) step(p);
}

/** `ALTER SCHEMA s` may go on with `SET OWNER` on the next line; `SET key = value` there is a statement. */
function atOwnSetClause(p: Parser): boolean {
  if (!p.at('SET') || !['ALTER', 'SIGNAL', 'RESIGNAL'].includes(p.notes.firstWord)) return false;
  return p.notes.firstWord !== 'ALTER' || (!atCertainStatement(p) && p.peek(afterDottedName(p, 1)).tag !== '=');
}

/** Consumes one token, or one pair of parentheses with all that is inside. */
export function step(p: Parser): void {
  const last = p.at('(') ? p.closingOf(0) : 0;
  if (last === undefined) {
    while (!atStatementEnd(p)) p.advance();
    p.fail('")"');
  } else if (p.at(')')) {
    p.fail('the end of the statement');
  }
  for (let count = 0; count <= (last ?? -1); count++) {
    if (p.at(Tag.unclosed)) p.fail('a closing quote');
    p.advance();
  }
}

/** The privileges, such as SELECT and CREATE TABLE, read like statements, so they are passed over first. */
export function grant(p: Parser): Ignored {
  const verb = p.token.tag;
  p.advance();
  do {
    if (p.is(Flag.word)) p.advance();
    while (p.is(Flag.word) && !p.at('ON') && !p.at('TO') && !p.at('FROM') && !atStatementEnd(p)) p.advance();
  } while (p.accept(','));
  const isOn = p.at('ON');
  const goesOn = p.expectAny('ON', 'TO', 'FROM');
  const table = isOn && acceptTableKind(p) ? objectName(p) : undefined;
  if (goesOn && !table) requireMore(p);
  passOver(p);
  return { kind: 'ignored', mention: table && { verb, table, columns: NONE } };
}

/** After ON, a name with no kind before it is a table's. */
function acceptTableKind(p: Parser): boolean {
  if (p.acceptAll('MATERIALIZED', 'VIEW') || p.acceptAny('TABLE', 'VIEW')) return true;
  return p.is(Flag.word) && !p.at('METASTORE') && ['.', 'TO', 'FROM'].includes(p.peek(1).tag);
}

export function describe(p: Parser): undefined {
  p.advance();
  if (p.peek(1).tag !== '.' && isQueryInParentheses(p, 1)) p.accept('QUERY');
  if (isQueryInParentheses(p, 0) && !p.at('TABLE')) {
    query(p);
    forgetReads(p);
  } else {
    requireMore(p);
    passOver(p);
  }
}

/** What is only explained or described is checked, but never runs. */
export function forgetReads(p: Parser): void {
  p.notes.tables.length = 0;
  p.notes.functions.clear();
  p.notes.ctes = p.notes.changes = p.notes.graphs = NONE;
}
