import { trimmed } from '../../model/collections';
import { Flag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { skipUntil } from './recovery';

/** A rule gives nothing only after it has reported an error. */
export type Rule<T> = (p: Parser) => T | undefined;

export function commaList<T>(p: Parser, item: Rule<T>): T[] {
  const first = item(p);
  if (first !== undefined && !p.at(',')) return [first];
  const items = first === undefined ? [] : [first];
  while (p.accept(',')) {
    const parsed = item(p);
    if (parsed !== undefined) items.push(parsed);
  }
  return trimmed(items);
}

/** `(a, b)`. A broken item does not cost the ones after it. */
export function parenthesizedList<T>(p: Parser, item: Rule<T>): readonly T[] {
  if (!p.at('(')) {
    p.fail('"("');
    return NONE;
  }
  const opening = open(p);
  const items: T[] = [];
  do {
    const parsed = item(p);
    if (parsed !== undefined) items.push(parsed);
    if (!p.at(',') && !p.at(')')) skipBrokenItem(p, opening);
  } while (p.accept(','));
  close(p, opening);
  return trimmed(items);
}

/** Reports what follows an item in parentheses, and goes on to the next one. */
export function skipBrokenItem(p: Parser, opening: number): void {
  p.fail('"," or ")"');
  if (!isLeftOpen(p, opening)) skipUntil(p, atItemEnd);
}

/** A list in parentheses, for which `()` will do. */
export function possiblyEmptyList<T>(p: Parser, item: Rule<T>): readonly T[] {
  return p.acceptAll('(', ')') ? NONE : parenthesizedList(p, item);
}

/** `a` or `(a, b)`. */
export function oneOrList<T>(p: Parser, item: Rule<T>): readonly T[] {
  return p.at('(') ? parenthesizedList(p, item) : listOf(item(p));
}

/** `a, b` or `(a, b)`. */
export function bareOrList<T>(p: Parser, item: Rule<T>): readonly T[] {
  return p.at('(') ? parenthesizedList(p, item) : commaList(p, item);
}

export function parenthesized<T>(p: Parser, inner: Rule<T>): T | undefined {
  if (!p.at('(')) {
    p.fail('"("');
    return undefined;
  }
  const opening = open(p);
  const parsed = inner(p);
  close(p, opening);
  return parsed;
}

/** Consumes the opening parenthesis that the parser is at, and returns what `close` needs. */
export function open(p: Parser): number {
  const opening = p.index;
  p.enter();
  p.advance();
  return opening;
}

export function close(p: Parser, opening: number): void {
  p.leave();
  if (p.accept(')')) return;
  p.fail('")"');
  if (isLeftOpen(p, opening)) return;
  skipUntil(p, atClosing);
  p.accept(')');
}

function atClosing(p: Parser): boolean {
  return p.at(')');
}

/** In `(SELECT sum(a FROM t)`, the last parenthesis pairs with the inner one, but it is the inner one that is open. */
function isLeftOpen(p: Parser, opening: number): boolean {
  return p.closingOf(opening - p.index) === undefined || (p.hasUnclosedParenthesis() && p.is(Flag.notAlias));
}

function atItemEnd(p: Parser): boolean {
  return p.at(',') || p.at(')');
}

export function listOf<T>(item: T | undefined): readonly T[] {
  return item === undefined ? NONE : [item];
}

/** Spreading a long list into `push` would overflow the stack. */
export function append<T>(list: T[], items: readonly T[]): void {
  for (const item of items) list.push(item);
}

export type Phrases = readonly (readonly string[])[];

/** Consumes the first of the phrases that comes next, so of two that start alike the longer must be listed first. */
export function acceptPhrase(p: Parser, choices: Phrases): boolean {
  return choices.some((phrase) => p.acceptAll(...phrase));
}
