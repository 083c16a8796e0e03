// The tokens that only MySQL and its client have: delimiters, versioned comments and variables.
import { Tag } from '../../lexer/lexeme';
import {
  dollarString,
  endOfLine,
  endOfMatch,
  type Scan,
  type Scanned,
  type Scanner,
  startsLine,
} from '../../lexer/scanner';
import { matching, symbolUpTo } from '../common/scanning';

const DELIMITER_COMMAND = /(?:DELIMITER|\\d)[ \t]+(?:(['"`])([^\s'"`]{1,16})\1|([^\s]{1,16}))/iy;
const CLIENT_COMMAND = /\\[.!a-zA-Z](?=[\s;]|$)|(?:SOURCE|SYSTEM|TEE|PAGER|PROMPT|CHARSET|CONNECT)[ \t]+(?![:=])/iy;
/** No server has version 999999: a dump hides a command for the client behind it. */
const VERSIONED = /\/\*M?!(?!999999)(?:\d{5,6})?/y;
const VARIABLE = /@@?(?:[\p{L}\p{N}_$.]+(?:`[^`\n]{0,64}`)?|`[^`\n]{0,256}`|'[^'\n]{0,256}'|"[^"\n]{0,256}")/uy;
const BINARY_NUMBER = /0(?:x[\da-fA-F]+|b[01]+)(?!\w)/y;
const RANGE_START = /\d+(?=\.\.)/y;
const WORD = /[\p{L}\p{N}_$]+/uy;
/** A migration tool or `--delimiter` may set the delimiter outside the file. None of these can end a line otherwise. */
const OUTSIDE_DELIMITER = /(?:(?<=[\w`)])~|\/\/|\$\$)(?=[ \t]*(?:[\r\n]|$))/y;
const END_BEFORE_DOLLARS = /END(?=\$\$)/iy;

interface Mode {
  /** The offset of the token that brought it in. */
  readonly since: number;
  readonly delimiter: string;
  readonly inVersioned: boolean;
}

const USUAL: Mode = { since: -1, delimiter: ';', inVersioned: false };

export function scanner(): Scanner {
  // The lexer goes back after a runaway string, so earlier modes are kept.
  const modes: Mode[] = [];
  return (start, scan) => {
    while ((modes.at(-1) ?? USUAL).since >= start) modes.pop();
    const mode = modes.at(-1) ?? USUAL;
    const change = modeChange(start, scan, mode);
    if (change === undefined) return delimited(start, scan, mode.delimiter) ?? ownToken(start, scan);
    modes.push(change.mode);
    return { kind: 'space', end: change.end };
  };
}

function modeChange(since: number, scan: Scan, mode: Mode): { mode: Mode; end: number } | undefined {
  const { text } = scan;
  if (mode.inVersioned && text.startsWith('*/', since))
    return { mode: { ...mode, since, inVersioned: false }, end: since + 2 };
  if (text[since] === '/') {
    const end = endOfMatch(VERSIONED, since, scan);
    return end === undefined ? undefined : { mode: { ...mode, since, inVersioned: true }, end };
  }
  if (scan.tagBefore(1) !== Tag.end) return undefined;
  DELIMITER_COMMAND.lastIndex = since;
  const [, , quoted, bare] = DELIMITER_COMMAND.exec(text) ?? [];
  const delimiter = quoted ?? bare;
  return delimiter === undefined ? undefined : { mode: { ...mode, since, delimiter }, end: endOfLine(since, scan) };
}

/** The delimiter, or a word that runs into it, as in `END$$`. */
function delimited(start: number, scan: Scan, delimiter: string): Scanned | undefined {
  if (delimiter === ';') return undefined;
  const { text } = scan;
  if (text.startsWith(delimiter, start)) return semicolon(start + delimiter.length);
  if (!delimiter.startsWith('$')) return undefined;
  const end = endOfMatch(text[start] === '@' ? VARIABLE : WORD, start, scan) ?? start;
  const length = text.slice(start, end + delimiter.length - 1).indexOf(delimiter);
  if (length <= 0) return undefined;
  return { kind: /^\d+$/.test(text.slice(start, start + length)) ? 'number' : 'word', end: start + length };
}

function ownToken(start: number, scan: Scan): Scanned | undefined {
  const { text } = scan;
  const first = text.charAt(start);
  if (scan.tagBefore(1) === Tag.end && endOfMatch(CLIENT_COMMAND, start, scan) !== undefined)
    return { kind: 'space', end: endOfLine(start, scan) };
  switch (first) {
    case '@':
      return matching('word', VARIABLE, start, scan);
    case '-':
      return isDoubleMinus(start, scan) ? { kind: 'symbol', symbol: '-', end: start + 1 } : undefined;
    case '\\':
      return text[start + 1] === 'G' || text[start + 1] === 'g' ? semicolon(start + 2) : undefined;
    case '$':
      return scan.tagBefore(1) === 'AS' ? dollarString(start, scan) : outsideDelimiter(start, scan);
    case '~':
    case '/':
      return outsideDelimiter(start, scan);
    case 'E':
    case 'e':
      return matching('word', END_BEFORE_DOLLARS, start, scan);
    default:
      if (first < '0' || first > '9') return undefined;
      return matching('binary', BINARY_NUMBER, start, scan) ?? matching('number', RANGE_START, start, scan);
  }
}

/** `5--1` is six: a comment needs a blank after its dashes, unless it starts a line or a statement. */
function isDoubleMinus(start: number, scan: Scan): boolean {
  if (!/^--\S/.test(scan.text.slice(start, start + 3))) return false;
  return scan.tagBefore(1) !== Tag.end && !startsLine(start, scan);
}

function outsideDelimiter(start: number, scan: Scan): Scanned | undefined {
  return symbolUpTo(';', endOfMatch(OUTSIDE_DELIMITER, start, scan));
}

function semicolon(end: number): Scanned {
  return { kind: 'symbol', symbol: ';', end };
}
