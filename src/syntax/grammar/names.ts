import { trimmed } from '../../model/collections';
import { type Identifier, type Name, type ObjectName, type Path, ShortName } from '../ast';
import { words } from '../dialects/dialect';
import { Flag, Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { atCertainStatement, atClause, atNextStatement, isWord } from './boundaries';
import { expression } from './expressions';
import { parenthesized, parenthesizedList } from './lists';
import { parameter } from './literals';

/** Before one of these, even a reserved word can only be a name. */
const AFTER_NAME = new Set(words(', . ) = => AS FROM'));

const DOUBTFUL = Flag.reserved | Flag.clause | Flag.opener;

export function atName(p: Parser): boolean {
  const { flags } = p.token;
  if ((flags & DOUBTFUL) === 0) return (flags & Flag.word) !== 0;
  if (p.is(Flag.reserved)) return AFTER_NAME.has(p.peek(1).tag);
  return !atClause(p) && !atCertainStatement(p);
}

/** Consumes the current token, which is a word. */
export function takeWord(p: Parser): Identifier {
  const word = { text: p.token.text, key: p.token.key, start: p.start, end: p.end };
  p.advance();
  return word;
}

export function identifier(p: Parser): Identifier | undefined {
  if (atName(p)) return takeWord(p);
  p.fail('a name');
  return undefined;
}

/** For places where no keyword can stand, such as the name of a column that is being defined. */
export function anyWord(p: Parser): Identifier | undefined {
  if (p.token.flags === Flag.word || (p.is(Flag.word) && !atCertainStatement(p))) return takeWord(p);
  p.fail('a name');
  return undefined;
}

/** The word after a dot. In `o.from` it is a name, but in the half-typed `o. FROM` it is not. */
export function member(p: Parser): Identifier | undefined {
  return p.start === p.previousEnd ? anyWord(p) : identifier(p);
}

export function path(p: Parser): Path | undefined {
  const parts: Identifier[] = [];
  for (let part = identifier(p); part !== undefined; part = member(p)) {
    parts.push(part);
    if (!p.accept('.')) return trimmed(parts);
    if (p.at('.') && parts.length === 1 && p.dialect.features.omittedSchema) parts.push(omittedSchema(p));
  }
  return undefined;
}

/** At the second dot of `db..t`. */
function omittedSchema(p: Parser): Identifier {
  const { start } = p;
  const key = p.dialect.semantics.defaultSchema;
  p.advance();
  return { text: key, key, start, end: start };
}

export function columnName(p: Parser): Name | undefined {
  const { start } = p;
  const parts = path(p);
  return parts && { kind: 'name', parts, start, end: p.previousEnd };
}

/** At a word that is no keyword: the column that it names or qualifies, if nothing more is to that name. */
export function shortName(p: Parser): ShortName | undefined {
  const { token, start } = p;
  const second = p.peek(1).tag;
  if (second === '(' || second === '->') return undefined;
  if (second !== '.') {
    if (p.end - start !== token.spelling.length) return undefined;
    p.advance();
    return new ShortName(undefined, token, start, p.previousEnd);
  }
  const word = p.peek(2);
  const next = p.peek(3).tag;
  if (word.flags !== Flag.word || next === '(' || next === '.') return undefined;
  if (p.endOf(2) - start !== token.spelling.length + 1 + word.spelling.length) return undefined;
  p.skip(3);
  return new ShortName(token, word, start, p.previousEnd);
}

export function identifierList(p: Parser): readonly Identifier[] {
  return parenthesizedList(p, anyWord);
}

export function objectName(p: Parser): ObjectName | undefined {
  return (p.dialect.grammar.objectName ?? plainObjectName)(p);
}

export function plainObjectName(p: Parser): ObjectName | undefined {
  const { start } = p;
  if (p.atPair('IDENTIFIER', '(')) {
    p.advance();
    const computed = parenthesized(p, expression);
    return computed && { parts: NONE, computed, start, end: p.previousEnd };
  }
  if (p.at(':') && isWord(p, 1)) return { parts: NONE, computed: parameter(p), start, end: p.previousEnd };
  const parts = path(p);
  return parts && { parts, start, end: p.previousEnd };
}

/** The name of a table that the statement reads. */
export function sourceName(p: Parser): ObjectName | undefined {
  const name = objectName(p);
  if (name !== undefined) p.notes.tables.push(name);
  return name;
}

/**
 * Whether the current word is an alias that has no AS. A keyword such as `offset` is one only before a comma, or
 * before `follower`, the word that would end the construct.
 */
export function atBareAlias(p: Parser, follower: string): boolean {
  if (!p.is(Flag.notAlias | DOUBTFUL)) return p.is(Flag.word);
  if (p.is(Flag.reserved) || atClause(p) || atNextStatement(p)) return false;
  const next = p.peek(1).tag;
  return !p.is(Flag.notAlias) || next === ',' || next === follower;
}

/** The alias after AS, which may be a reserved word if the query plainly goes on or ends after it. */
export function explicitAlias(p: Parser): Identifier | undefined {
  if (p.token.flags === Flag.word) return takeWord(p);
  const next = p.peek(1).tag;
  const isLast = (next === ';' || next === Tag.end) && !p.at('FROM') && !p.at('WHERE');
  return isLast ? anyWord(p) : identifier(p);
}

export function optionalAlias(p: Parser, follower: string): Identifier | undefined {
  const isExplicit = p.accept('AS');
  const own = p.dialect.grammar.alias?.(p);
  if (own !== undefined || isExplicit) return own ?? explicitAlias(p);
  return atBareAlias(p, follower) ? takeWord(p) : undefined;
}

/** `(a, b)` with nothing but names inside. */
export function isNameList(p: Parser, ahead: number): boolean {
  let next = ahead + 1;
  while (isWord(p, next) && p.peek(next + 1).tag === ',') next += 2;
  return p.peek(ahead).tag === '(' && isWord(p, next) && p.peek(next + 1).tag === ')';
}

/** A name that the text implies but does not spell. Its span is empty, so nothing ever edits it. */
export function impliedWord(text: string, at: number): Identifier {
  return { text, key: text.toLowerCase(), start: at, end: at };
}

export function nameOf(word: Identifier): Name {
  return { kind: 'name', parts: [word], start: word.start, end: word.end };
}
