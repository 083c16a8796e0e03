// Where statements and clauses begin. Few words are reserved and semicolons are optional, so this takes lookahead.
import { words } from '../dialects/dialect';
import { Flag, Tag } from '../lexer/lexeme';
import { ANY_WORD } from '../lexer/phrasebook';
import type { Parser } from '../parser';

const SCRIPT_CLOSERS: ReadonlySet<string> = new Set(words('END ELSE ELSEIF ELSIF WHEN UNTIL'));

/** What follows a name, but never the first word of a statement. */
const AFTER_NAME = new Set(
  words(', ) . ( [ : :: AS FROM ON USING JOIN WHERE THEN WHEN ELSE UNION LEFT INNER GROUP ORDER LIMIT'),
);

const WRITE_WORDS = new Set(words('INSERT MERGE UPDATE DELETE'));

const AFTER_QUERY = new Set(words('UNION INTERSECT EXCEPT MINUS ORDER SORT LIMIT |>'));

/** At a semicolon, the end of the block, or the start of a line that begins something else. */
export function atStatementEnd(p: Parser): boolean {
  return p.atTerminator() || atNextStatement(p) || (p.inScript && atScriptCloser(p) && p.startsLine());
}

export function atEndOfBatch(p: Parser): boolean {
  return p.at(Tag.end) || (p.at(';') && p.dialect.grammar.endsBatch?.(p) === true);
}

export function atScriptCloser(p: Parser): boolean {
  return p.atAny(SCRIPT_CLOSERS);
}

/** At the start of a line that could begin a statement. It could also be a name, as in `optimize boolean`. */
export function atNextStatement(p: Parser): boolean {
  if (!p.is(Flag.opener) || !p.startsLine()) return false;
  if (atUnmistakableOpener(p) || p.at('SELECT')) return true;
  if (p.at('WITH') || p.at('UPDATE')) return false;
  const next = p.peek(1);
  return secondWords(p).has(ANY_WORD) && next.infix === 0 && !AFTER_NAME.has(next.tag);
}

/** At the start of a line that can be nothing but a statement, such as `CREATE TABLE`. */
export function atCertainStatement(p: Parser): boolean {
  return p.is(Flag.opener) && atUnmistakableOpener(p) && p.startsLine();
}

function atUnmistakableOpener(p: Parser): boolean {
  if (p.at('WITH')) return isCte(p, 0);
  if (p.at('UPDATE')) return isUpdate(p);
  return secondWords(p).has(p.peek(1).tag);
}

function secondWords(p: Parser): ReadonlySet<string> {
  return p.lexicon.phrasebook.openers.get(p.token.tag) ?? new Set();
}

/** `UPDATE a.b [[AS] alias] SET`. */
function isUpdate(p: Parser): boolean {
  if (p.peek(1).tag === 'SET' || !isWord(p, 1)) return false;
  const ahead = afterDottedName(p, 1);
  return [0, 1, 2].some((aliasLength) => p.peek(ahead + aliasLength).tag === 'SET');
}

/** WITH also brings in options, as in `WITH SCHEMA EVOLUTION` and `WITH DBPROPERTIES (…)`. */
export function isCte(p: Parser, ahead: number): boolean {
  if (p.peek(ahead).tag !== 'WITH' || !isWord(p, ahead + 1)) return false;
  if (p.peek(ahead + 1).tag === 'RECURSIVE') return true;
  const next = p.peek(ahead + 2).tag;
  if (next === '(') return p.tagAfterParentheses(ahead + 2) === 'AS' || p.peek(ahead + 3).tag === 'SELECT';
  return next === 'AS' && p.peek(ahead + 3).tag === '(';
}

/** At a line that begins `WITH … INSERT` or another write. No query holds one, so it must be the next statement. */
export function atWriteWithCtes(p: Parser): boolean {
  if (!isCte(p, 0) || !p.startsLine() || p.start === p.notes.start) return false;
  for (let ahead = 1; p.peek(ahead).tag !== Tag.end; ahead++) {
    if (p.peek(ahead).tag !== '(') continue;
    const isColumnList = p.peek(ahead - 1).tag !== 'AS' && !isQueryInParentheses(p, ahead);
    const closing = p.closingOf(ahead);
    if (closing === undefined) return false;
    ahead = closing;
    const next = p.peek(closing + 1).tag;
    if (!isColumnList && next !== ',') return WRITE_WORDS.has(next);
  }
  return false;
}

/** At two words that begin a clause, such as GROUP BY. */
export function atClause(p: Parser): boolean {
  return p.is(Flag.clause) && (p.lexicon.phrasebook.clauses.get(p.token.tag)?.has(p.peek(1).tag) ?? false);
}

/** Whether a query starts there. `((SELECT 1) + 2)` does not hold one directly; `((SELECT 1) UNION …)` does. */
export function isQuery(p: Parser, ahead: number): boolean {
  const own = p.dialect.grammar.isQuery?.(p, ahead);
  if (own !== undefined) return own;
  switch (p.peek(ahead).tag) {
    case 'SELECT':
    case 'WITH':
      return true;
    case '(':
      return AFTER_QUERY.has(p.tagAfterParentheses(ahead));
    case 'DESCRIBE':
      return p.peek(ahead - 1).tag === '(' && ['HISTORY', 'DETAIL'].includes(p.peek(ahead + 1).tag);
    case 'FROM':
    case 'TABLE':
    case 'VALUES': {
      const next = p.peek(ahead + 1);
      if (next.tag === '(' || next.tag === Tag.number || next.tag === Tag.string) return true;
      return (next.flags & (Flag.word | Flag.reserved)) === Flag.word && next.infix === 0;
    }
    default:
      return false;
  }
}

/** Whether a query starts there, behind any number of parentheses. For places where no expression can stand. */
export function isQueryInParentheses(p: Parser, ahead: number): boolean {
  let inner = ahead;
  while (p.peek(inner).tag === '(') inner++;
  return isQuery(p, inner);
}

export function isWord(p: Parser, ahead: number): boolean {
  return (p.peek(ahead).flags & Flag.word) !== 0;
}

export function afterDottedName(p: Parser, ahead: number): number {
  let next = ahead + 1;
  while (p.peek(next).tag === '.' && isWord(p, next + 1)) next += 2;
  return next;
}
