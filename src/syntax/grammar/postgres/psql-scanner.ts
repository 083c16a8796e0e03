// What psql reads and the server never sees: backslash commands, and the data after COPY … FROM STDIN.
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { endOfLine, endOfMatch, type Scan, type Scanned, type Scanner } from '../../lexer/scanner';

/** Each is one token with its arguments, but for `\copy`, whose arguments are SQL. All end their statement. */
export const PSQL_COMMANDS = words('\\copy \\set \\gset \\gexec');

/** These send the statement before them, as a semicolon does. */
const SENDERS = words('\\g \\gx \\gdesc \\watch \\crosstabview \\;');

const COMMAND = /\\(?:[a-z][a-z_+]*|[;!?])/iy;
const BARE_PATH = /(?!p?std(?:in|out)\b|program\b)[^\s;'(:][^\s;]*/iy;
const END_OF_DATA = /^\\\.\r?$/gm;

/** How many tokens of options may follow FROM STDIN. */
const MAX_OPTIONS = 80;

interface OpenCommand {
  readonly start: number;
  lineEnd: number;
  depth: number;
}

export function psqlScanner(): Scanner {
  let command: OpenCommand | undefined;
  /** No data ends after this offset. Looking again for each COPY would take quadratic time. */
  let noDataFrom = Infinity;

  /** The semicolon takes in the data after it, so that none of that is read as SQL. */
  function endStatement(end: number, scan: Scan): Scanned {
    command = undefined;
    if (end >= noDataFrom || !copiesFromInput(scan)) return { kind: 'symbol', symbol: ';', end };
    END_OF_DATA.lastIndex = end;
    if (!END_OF_DATA.test(scan.text)) noDataFrom = end;
    const hasData = end < noDataFrom && END_OF_DATA.lastIndex <= scan.limit();
    return { kind: 'symbol', symbol: ';', end: hasData ? END_OF_DATA.lastIndex : end };
  }

  function backslash(start: number, scan: Scan): Scanned | undefined {
    const endOfName = endOfMatch(COMMAND, start, scan);
    if (endOfName === undefined) return undefined;
    const name = scan.text.slice(start, endOfName).toLowerCase();
    const end = name === '\\;' || name === '\\copy' ? endOfName : endOfArguments(endOfName, scan);
    if (SENDERS.includes(name)) return endStatement(end, scan);
    if (!PSQL_COMMANDS.includes(name)) return { kind: 'space', end };
    command = { start, lineEnd: name === '\\copy' ? endOfLine(start, scan) : end, depth: 0 };
    return { kind: 'symbol', symbol: name, end };
  }

  return (start, scan) => {
    const first = scan.text[start];
    if (command && start <= command.start) command = undefined;
    if (command && start >= command.lineEnd) {
      if (command.depth <= 0) return endStatement(start, scan);
      command.lineEnd = endOfLine(start, scan);
    }
    if (first === ';') return endStatement(start + 1, scan);
    if (first === '\\') return backslash(start, scan);
    return command && copyArgument(command, start, scan);
  };
}

/** The file of a `\copy` needs no quotes. */
function copyArgument(command: OpenCommand, start: number, scan: Scan): Scanned | undefined {
  if (scan.text[start] === '(') command.depth++;
  else if (scan.text[start] === ')') command.depth--;
  const isPlace = command.depth === 0 && ['FROM', 'TO'].includes(scan.tagBefore(1));
  const end = isPlace ? endOfMatch(BARE_PATH, start, scan) : undefined;
  return end === undefined ? undefined : { kind: 'string', end };
}

/** SQL goes on after two backslashes. */
function endOfArguments(start: number, scan: Scan): number {
  const limit = scan.limit();
  let isQuoted = false;
  let at = start;
  for (; at < limit && !'\r\n'.includes(scan.text.charAt(at)); at++) {
    if (scan.text[at] === "'") isQuoted = !isQuoted;
    else if (!isQuoted && scan.text.startsWith('\\\\', at)) return at + 2;
  }
  return at;
}

function copiesFromInput(scan: Scan): boolean {
  let back = 1;
  while (back < MAX_OPTIONS && scan.tagBefore(back) !== 'STDIN' && scan.tagBefore(back) !== Tag.end) back++;
  if (scan.tagBefore(back) !== 'STDIN' || scan.tagBefore(back + 1) !== 'FROM') return false;
  while (scan.tagBefore(back + 1) !== Tag.end) back++;
  return scan.tagBefore(back) === 'COPY' || scan.tagBefore(back) === '\\copy';
}
