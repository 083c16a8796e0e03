// The tokens that the shared lexer does not have.
import { endOfMatch, type Scan, type Scanned } from '../../lexer/scanner';
import { unquote } from '../../lexer/strings';
import { matching } from '../common/scanning';

const OPENING = /(?:rb?|br?)?(?:'''|"""|'|")/iy;
const HEXADECIMAL = /0x[\da-f]+\b/iy;
/** In `my-project-123.sales`, the dot is not a decimal point. */
const END_OF_PROJECT = /(?<=[\w}]-)\d+(?=\.(?!\d*e[+-]?\d+\b)\d*[a-z_`$])/iy;

export function scanToken(start: number, scan: Scan): Scanned | undefined {
  const first = scan.text.charAt(start);
  if (`'"rRbB`.includes(first)) return quoted(start, scan);
  if (first < '0' || first > '9') return undefined;
  return matching('word', END_OF_PROJECT, start, scan) ?? matching('number', HEXADECIMAL, start, scan);
}

/** A string with a prefix or three quotes. Even in a raw one, a quote after a backslash does not close it. */
function quoted(start: number, scan: Scan): Scanned | undefined {
  const content = endOfMatch(OPENING, start, scan);
  if (content === undefined || content === start + 1) return undefined;
  const { prefix, quote } = delimiters(scan.text.slice(start, content));
  const limit = scan.limit();
  let at = content;
  while (at + quote.length <= limit && (quote.length > 1 || scan.text[at] !== '\n')) {
    if (scan.text.startsWith(quote, at))
      return { kind: prefix.includes('b') ? 'binary' : 'string', end: at + quote.length };
    at += scan.text[at] === '\\' ? 2 : 1;
  }
  return { kind: 'unclosed', end: quote.length > 1 ? limit : content };
}

function delimiters(token: string): { prefix: string; quote: string } {
  const [, prefix = '', quote = ''] = /^([a-z]*)('''|"""|.)/i.exec(token) ?? [];
  return { prefix: prefix.toLowerCase(), quote };
}

export function stringValue(token: string): string | undefined {
  const { prefix, quote } = delimiters(token);
  if (prefix === '' && quote.length === 1) return undefined;
  const content = token.slice(prefix.length + quote.length, -quote.length);
  // The spaces stand in for quotes, so that two quotes in the content stay two.
  return prefix.includes('r') || !content.includes('\\') ? content : unquote(` ${content} `, 'hex');
}
