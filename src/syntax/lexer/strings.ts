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

/** The content of a string token. */
export function stringValue(token: string, rules: LexicalRules): string {
  const own = rules.stringValue?.(token);
  if (own !== undefined) return own;
  const first = token.charAt(0);
  if (first === '$') {
    const delimiter = token.indexOf('$', 1) + 1;
    return token.slice(delimiter, -delimiter);
  }
  return rules.stringQuotes.includes(first) ? unquote(token, rules.backslashEscapes) : token.slice(2, -1);
}

/** The content of a string that begins and ends with one quote. */
export function unquote(token: string, backslashEscapes: boolean): string {
  const first = token.charAt(0);
  const content = token.slice(1, -1);
  if (!backslashEscapes || !content.includes('\\')) {
    return content.includes(first) ? content.replaceAll(first + first, first) : content;
  }
  return content.replace(/\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|[01][0-7]{2}|[^])|''|""/g, (match, escape?: string) => {
    if (escape !== undefined) return unescape(escape);
    return match.startsWith(first) ? first : match;
  });
}

function unescape(escape: string): string {
  if (escape.length === 1) return ESCAPES[escape] ?? escape;
  const code = escape.length === 3 ? parseInt(escape, 8) : parseInt(escape.slice(1), 16);
  return code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
}
