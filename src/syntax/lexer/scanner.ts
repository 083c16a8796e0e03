// How a dialect reads the tokens that the shared lexical rules cannot describe.

/** It is asked first at the start of every token, and gives nothing to leave that token to the shared rules. */
export type Scanner = (start: number, scan: Scan) => Scanned | undefined;

export interface Scan {
  readonly text: string;
  /** Where the block ends. No token goes past it. */
  limit(): number;
  /** The tag of the token that is `back` places before this one, within the statement. `Tag.end` if there is none. */
  tagBefore(back: number): string;
}

export type Scanned =
  /** `space` is passed over, and is no comment. */
  | { readonly kind: 'word' | 'number' | 'string' | 'binary' | 'comment' | 'space' | 'unclosed'; readonly end: number }
  /** The text counts as this symbol. A semicolon may be empty, if the scanner does not give it again. */
  | { readonly kind: 'symbol'; readonly symbol: string; readonly end: number }
  /** A string with a prefix, whose quote is at `opening`. Doubling that quote escapes it. */
  | { readonly kind: 'prefixed'; readonly opening: number; readonly backslashEscapes: boolean };

/** Where a sticky pattern's match from `start` ends, if there is one inside the block. */
export function endOfMatch(pattern: RegExp, start: number, scan: Scan): number | undefined {
  pattern.lastIndex = start;
  return pattern.test(scan.text) && pattern.lastIndex <= scan.limit() ? pattern.lastIndex : undefined;
}

export function endOfLine(start: number, scan: Scan): number {
  const limit = scan.limit();
  let at = start;
  while (at < limit && scan.text[at] !== '\n' && scan.text[at] !== '\r') at++;
  return at;
}

/** Whether nothing but blanks stands before the offset on its line. */
export function startsLine(start: number, { text }: Scan): boolean {
  let at = start;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at--;
  return at === 0 || '\n\r\ufeff'.includes(text.charAt(at - 1));
}

/** A string that runs from `from` to the next `closing`. Without one, it takes the rest of the block. */
export function stringUpTo(closing: string, from: number, scan: Scan): Scanned {
  const end = scan.text.indexOf(closing, from) + closing.length;
  return end >= from + closing.length && end <= scan.limit()
    ? { kind: 'string', end }
    : { kind: 'unclosed', end: scan.limit() };
}

const DOLLAR_QUOTE = /\$(?:[\p{L}_][\p{L}\p{N}_]{0,62})?\$/uy;

/** `$$…$$` or `$tag$…$tag$`, wherever it stands. */
export function dollarString(start: number, scan: Scan): Scanned | undefined {
  const content = scan.text[start] === '$' ? endOfMatch(DOLLAR_QUOTE, start, scan) : undefined;
  return content === undefined ? undefined : stringUpTo(scan.text.slice(start, content), content, scan);
}
