import type { LexicalRules } from '../dialects/dialect';

export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;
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

export function asciiClasses(rules: LexicalRules): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => {
    const character = String.fromCharCode(code);
    if (rules.nameQuotes.includes(character)) return NAME_QUOTE;
    if (rules.stringQuotes.includes(character)) return STRING_QUOTE;
    if (code === DOLLAR) return SIGIL;
    if (isDigit(code)) return DIGIT;
    if (/\w/.test(character)) return LETTER;
    return /\s/.test(character) ? SPACE : SYMBOL;
  });
}

/** Past ASCII, everything is a letter but for white space and the typographic punctuation that pasting brings in. */
export function wideClass(code: number): number {
  if (code >= 0x2000 && code <= 0x205f) {
    const isSpace = code <= 0x200b || code === 0x2028 || code === 0x2029 || code === 0x202f || code === 0x205f;
    return isSpace ? SPACE : SYMBOL;
  }
  return code === 0x85 || code === 0xa0 || code === 0x1680 || code === 0x3000 || code === 0xfeff ? SPACE : LETTER;
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

export function isLineBreak(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN;
}
