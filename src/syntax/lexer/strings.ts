import type { LexicalRules } from '../dialects/dialect';

const ESCAPES: Readonly<Record<string, string>> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  // These two keep their backslash, for LIKE to see.
  '%': '\\%',
  _: '\\_',
};

const MORE_ESCAPES: Readonly<Record<string, string>> = { f: '\f', v: '\v' };

/** `hex` has all of `plain`, and some more. */
export type Escapes = 'none' | 'plain' | 'hex';

const PATTERNS: Readonly<Record<Exclude<Escapes, 'none'>, RegExp>> = {
  plain: /\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|[01][0-7]{2}|[^])|''|""|``/g,
  hex: /\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|[01][0-7]{2}|[^])|''|""|``/g,
};

/** The content of a string token. */
export function stringValue(token: string, rules: LexicalRules): string {
  const own = rules.stringValue?.(token);
  if (own !== undefined) return own;
  const first = token.charAt(0);
  if (first === '$') {
    const delimiter = token.indexOf('$', 1) + 1;
    return token.slice(delimiter, -delimiter);
  }
  if (!rules.stringQuotes.includes(first)) return token.slice(2, -1);
  return unquote(token, rules.backslashEscapes ? (rules.hexEscapes ? 'hex' : 'plain') : 'none');
}

/** The content of a string or a name that begins and ends with one quote. */
export function unquote(token: string, escapes: Escapes): string {
  const first = token.charAt(0);
  const content = token.slice(1, -1);
  if (escapes === 'none' || !content.includes('\\')) {
    return content.includes(first) ? content.replaceAll(first + first, first) : content;
  }
  return content.replace(PATTERNS[escapes], (match, escape?: string) => {
    if (escape !== undefined) return (escapes === 'hex' ? MORE_ESCAPES[escape] : undefined) ?? unescape(escape);
    return match.startsWith(first) ? first : match;
  });
}

function unescape(escape: string): string {
  if (escape.length === 1) return ESCAPES[escape] ?? escape;
  const code = /^\d/.test(escape) ? parseInt(escape, 8) : parseInt(escape.slice(1), 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
}
