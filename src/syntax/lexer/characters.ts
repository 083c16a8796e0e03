import type { LexicalRules } from '../dialects/dialect';

export const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
export const DOLLAR = 36;
export const ASTERISK = 42;
export const PLUS = 43;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
export const BACKSLASH = 92;
export const OPEN_BRACE = 123;
export const CLOSE_BRACE = 125;

/** What a character can begin. The first three can also go on a word. */
export const LETTER = 0;
export const DIGIT = 1;
export const SIGIL = 2;
export const SPACE = 3;
export const NAME_QUOTE = 4;
export const STRING_QUOTE = 5;
export const SYMBOL = 6;

/** Past ASCII, everything is a letter but for white space and the typographic punctuation that pasting brings in. */
export function characterClasses(rules: LexicalRules): Uint8Array {
  const classes = new Uint8Array(0x10000);
  const assign = (characters: string, kind: number): void => {
    for (const character of characters) classes[character.charCodeAt(0)] = kind;
  };
  classes.fill(SYMBOL, 0, 0x80).fill(SYMBOL, 0x2000, 0x2060).fill(SPACE, 0x2000, 0x200c);
  assign('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_', LETTER);
  // Persian and the scripts of India write joiners inside words.
  assign(`\u200c\u200d${rules.letters ?? ''}`, LETTER);
  assign('0123456789', DIGIT);
  assign('$', SIGIL);
  assign(' \t\n\v\f\r\u0085\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff', SPACE);
  assign(rules.nameQuotes, NAME_QUOTE);
  assign(rules.stringQuotes, STRING_QUOTE);
  return classes;
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

export function isLineBreak(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN;
}
