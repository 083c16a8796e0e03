// What the dialects' scanners share.
import { endOfMatch, type Scan, type Scanned } from '../../lexer/scanner';

/** A token of this kind, if the sticky pattern matches at `start`. */
export function matching(
  kind: 'word' | 'number' | 'binary' | 'space',
  pattern: RegExp,
  start: number,
  scan: Scan,
): Scanned | undefined {
  const end = endOfMatch(pattern, start, scan);
  return end === undefined ? undefined : { kind, end };
}

export function symbolUpTo(symbol: string, end: number | undefined): Scanned | undefined {
  return end === undefined ? undefined : { kind: 'symbol', symbol, end };
}
