// Names with dashes, with a wildcard, or with several parts between one pair of backticks.
import type { Identifier, ObjectName } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { isWord } from '../boundaries';
import { append } from '../lists';
import { identifier, member } from '../names';

/** A project may have a domain before it, as in `example.com:sales`. A placeholder's dots divide nothing. */
const PART = /^[\w.-]{1,253}:[^.]+|(?:\$\{[^{}]{0,256}\}|[^.])+/g;

export function objectName(p: Parser): ObjectName | undefined {
  const { start } = p;
  const parts: Identifier[] = [];
  do {
    const word = parts.length === 0 ? identifier(p) : member(p);
    if (word === undefined) return undefined;
    append(parts, p.peek(-1).tag === Tag.quotedName ? partsOf(word) : [withDashes(p, word)]);
  } while (p.accept('.'));
  // `_SESSION.t` is the temporary table `t`.
  if (parts.length === 2 && parts[0]?.key === '_session') parts.shift();
  return { parts, start, end: p.previousEnd };
}

/** The parts of a name in backticks. Where there are several, no part's span holds a backtick. */
export function partsOf(word: Identifier): readonly Identifier[] {
  const parts = Array.from(word.text.matchAll(PART), ({ 0: text, index }) => wordAt(text, word.start + 1 + index));
  return parts.length > 1 ? parts : [word];
}

function withDashes(p: Parser, first: Identifier): Identifier {
  const touches = (): boolean => p.start === p.previousEnd;
  while (touches() && p.at('-') && /[\w$]/.test(p.text.charAt(p.end))) {
    if (!isWord(p, 1) && p.peek(1).tag !== Tag.number) break;
    p.skip(2);
  }
  if (touches()) p.accept('*');
  return p.previousEnd === first.end ? first : wordAt(p.textFrom(first.start), first.start);
}

function wordAt(text: string, start: number): Identifier {
  return { text, key: text.toLowerCase(), start, end: start + text.length };
}

export function dottedKey({ parts }: ObjectName): string {
  return parts.map(({ key }) => key).join('.');
}
