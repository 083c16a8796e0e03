// The functions that have keywords, types or tag names among their arguments.
import type { Expression } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { cast, makeCall } from '../calls';
import { expression } from '../expressions';
import { acceptPhrase, append, commaList, parenthesized, parenthesizedList } from '../lists';
import { anyWord, takeWord } from '../names';
import { starOrExpression } from '../operands';
import { sortKeys } from '../windows';
import { kindOf } from './context';
import { dataType } from './types';

const WITH_OPTIONS =
  /^(?:JSON(?:_|$)|XML|TO_(?:NUMBER|DATE|TIMESTAMP|BINARY|..INTERVAL)|(?:LISTAGG|VALIDATE_CONVERSION|TRANSLATE|CHR)$)/;

/** They say how a result is written, or what happens on an error, and hold no value. */
const OPTIONS = phrases(`
  FORMAT JSON, NULL ON NULL, ABSENT ON NULL, WITH UNIQUE KEYS, STRICT, LAX, PRETTY, ASCII, TRUNCATE, ORDERED, WELLFORMED,
  ALLOW SCALARS, DISALLOW SCALARS, KEEP QUOTES, OMIT QUOTES, ON SCALAR STRING, TYPE ( STRICT ), TYPE ( LAX ),
  WITH CONDITIONAL, WITH UNCONDITIONAL, WITH ARRAY, WITHOUT ARRAY, WITH WRAPPER, WITHOUT WRAPPER, ARRAY WRAPPER, WRAPPER,
  ON ERROR, ON EMPTY, ON MISMATCH, ON MISSING, ON EXISTING, ON NULL, ON CONVERSION ERROR, EMPTY ARRAY, EMPTY OBJECT,
  ON OVERFLOW ERROR, ON OVERFLOW TRUNCATE <string>, ON OVERFLOW TRUNCATE, WITH COUNT, WITHOUT COUNT, USING CHAR_CS,
  USING NCHAR_CS, RETURNING CONTENT, RETURNING SEQUENCE BY REF, ENCODING <string>, VERSION <string>, NO INDENT,
  INDENT SIZE = <number>, INDENT, HIDE DEFAULTS, SHOW DEFAULTS`).map(words);

const OUTCOMES = words('NULL ERROR EMPTY TRUE FALSE IGNORE CREATE REPLACE REMOVE');
const ROOT_OPTIONS = phrases('VERSION NO VALUE, STANDALONE NO VALUE, STANDALONE YES, STANDALONE NO').map(words);
const LEADING_WORDS = words('KEY DOCUMENT CONTENT VERSION DEFAULT');
const TYPED_BY_AS = words('XMLSERIALIZE VALIDATE_CONVERSION');

/** The calls that become another kind of node. */
export function specialCall(p: Parser): Expression | undefined {
  if (p.peek(1).tag !== '(') return undefined;
  const { start } = p;
  if (p.acceptAny('TREAT', 'XMLCAST')) return cast(p, start);
  if (p.accept('DECODE')) return decode(p, start);
  return atRowOfAlias(p) ? rowOfAlias(p) : undefined;
}

/** `VALUE(t)` and `REF(t)` take a table's alias. */
function atRowOfAlias(p: Parser): boolean {
  if (!(p.at('VALUE') || p.at('REF')) || !isWord(p, 2) || p.peek(3).tag !== ')') return false;
  return !kindOf(p, p.token.key) && !kindOf(p, p.peek(2).key);
}

function rowOfAlias(p: Parser): Expression {
  const { key, start } = takeWord(p);
  p.advance();
  const table = takeWord(p);
  p.advance();
  return makeCall(
    p,
    key,
    [{ kind: 'star', qualifier: [table], except: NONE, start: table.start, end: table.end }],
    start,
  );
}

function decode(p: Parser, start: number): Expression {
  const args = parenthesizedList(p, expression);
  const isResult = (index: number): boolean => index > 1 && (index % 2 === 0 || index === args.length - 1);
  return {
    kind: 'case',
    conditions: args.filter((_, index) => !isResult(index)),
    results: args.filter((_, index) => isResult(index)),
    start,
    end: p.previousEnd,
  };
}

export function callArguments(p: Parser, word: string): readonly Expression[] | undefined {
  if (p.accept('UNIQUE')) return commaList(p, expression);
  if (!WITH_OPTIONS.test(word) || p.peek(1).tag === '=>') return undefined;
  const args: Expression[] = [];
  p.acceptAny('DISTINCT', 'ALL');
  if ((word === 'XMLELEMENT' || word === 'XMLPI') && tagName(p) && !p.accept(',')) return args;
  do {
    if (word === 'XMLROOT' && acceptPhrase(p, ROOT_OPTIONS)) continue;
    if (atLeadingWord(p, word)) p.advance();
    if (!p.at('RETURNING')) args.push(starOrExpression(p));
    while (argumentClause(p, word, args));
  } while (p.accept(','));
  return args;
}

/** Reads an element's name, unless it is computed. */
function tagName(p: Parser): boolean {
  p.acceptAny('ENTITYESCAPING', 'NOENTITYESCAPING');
  if (p.accept('EVALNAME')) return false;
  if (isWord(p, 1)) p.accept('NAME');
  return anyWord(p) !== undefined;
}

/** `KEY 'a'`, `DOCUMENT x`, `SET '$.a'` and their like. Each word may also be a column. */
function atLeadingWord(p: Parser, word: string): boolean {
  const next = p.peek(1);
  if (!isWord(p, 0) || p.is(Flag.value | Flag.reserved)) return false;
  if (next.tag === Tag.string) return word === 'JSON_TRANSFORM' || LEADING_WORDS.includes(p.token.tag);
  if (p.at('KEY')) return word.startsWith('JSON_OBJECT') && (isWord(p, 1) || next.tag === '(') && next.tag !== 'VALUE';
  return (word === 'XMLPARSE' || word === 'XMLSERIALIZE') && (p.at('DOCUMENT') || p.at('CONTENT'));
}

function argumentClause(p: Parser, word: string, args: Expression[]): boolean {
  if (valueOption(p, args)) return true;
  if (p.acceptAny('VALUE', ':') || p.acceptAll('AS', 'EVALNAME')) args.push(expression(p));
  else if (p.accept('AS')) (TYPED_BY_AS.includes(word) ? dataType : anyWord)(p);
  else if (word.startsWith('XML') && p.token.flags === Flag.word) p.advance();
  else return false;
  return true;
}

/** Reads one option of a JSON, XML or conversion function, if one comes next, and adds any values in it. */
export function valueOption(p: Parser, values: Expression[]): boolean {
  if (!isWord(p, 0)) return false;
  if (acceptPhrase(p, OPTIONS) || (p.peek(1).tag === 'ON' && p.acceptAny(...OUTCOMES))) return true;
  if (p.accept('RETURNING')) dataType(p);
  else if (p.accept('DEFAULT')) values.push(expression(p));
  else if (p.accept('PASSING')) append(values, commaList(p, passed));
  else return false;
  return true;
}

function passed(p: Parser): Expression {
  p.acceptAll('BY', 'VALUE');
  const value = expression(p);
  if (p.accept('AS')) anyWord(p);
  return value;
}

/** The options after the ORDER BY of a JSON aggregate, and those of a cast. */
export function afterArguments(p: Parser, word: string): readonly Expression[] {
  if (word !== 'CAST' && !word.startsWith('JSON_')) return NONE;
  const values: Expression[] = [];
  while (valueOption(p, values));
  if (word === 'CAST' && p.accept(',')) append(values, commaList(p, expression));
  return values;
}

/** The keys of `KEEP (DENSE_RANK FIRST ORDER BY …)`. */
export function afterCall(p: Parser): readonly Expression[] {
  if (!p.atPair('KEEP', '(')) return NONE;
  p.advance();
  const keys = (): readonly Expression[] =>
    p.expect('DENSE_RANK') && p.expectAny('FIRST', 'LAST') && p.expectAll('ORDER', 'BY') ? sortKeys(p) : NONE;
  return parenthesized(p, keys) ?? NONE;
}
