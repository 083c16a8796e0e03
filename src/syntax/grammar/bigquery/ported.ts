// PostgreSQL forms that are often left in ported code. BigQuery rejects them, but each can mean only one thing.
// The shared grammar reads one more, the cast `a::INT`.
import type { Expression, Identifier } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { expression } from '../expressions';
import { parenthesizedList } from '../lists';
import { plainLiteral, takeString } from '../literals';

/** `AS "Total sales"`. */
export function alias(p: Parser): Identifier | undefined {
  const { start, end } = p;
  if (p.peek(-1).tag !== 'AS' || !p.at(Tag.string) || p.text[start] !== '"') return undefined;
  const text = takeString(p);
  return { text, key: text.toLowerCase(), start, end };
}

/** `INTERVAL '8 hours'`. */
export function spelledInterval(p: Parser): Expression | undefined {
  const hasNoUnit = p.peek(1).tag === Tag.string && !p.dialect.builtins.timeUnits.has(p.peek(2).tag);
  return hasNoUnit ? plainLiteral(p, 'typed', 2) : undefined;
}

/** `ON (a, b)`, after DISTINCT. */
export function distinctKeys(p: Parser): readonly Expression[] | undefined {
  return p.atPair('ON', '(') && p.accept('ON') ? parenthesizedList(p, expression) : undefined;
}
