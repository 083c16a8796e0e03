// Oracle's own tokens, and the lines of a script that are for SQL*Plus and not for the database.
import {
  endOfLine,
  endOfMatch,
  type Scan,
  type Scanned,
  type Scanner,
  startsLine,
  stringUpTo,
} from '../../lexer/scanner';
import { Tag } from '../../lexer/lexeme';
import { unquote } from '../../lexer/strings';
import { matching } from '../common/scanning';

/** A slash alone on its line runs what is before it, and a dot ends it. */
const LAST_LINE = /[/.][ \t]*(?=[\r\n]|$)/y;
const NEXT_SLASH_LINE = /^[ \t]*\/[ \t]*$/gm;

const UNIT =
  /(?:DECLARE|BEGIN|(?:CREATE\s+(?:OR\s+REPLACE\s+)?(?:(?:NON)?EDITIONABLE\s+)?)?(?:PROCEDURE|FUNCTION|PACKAGE|TRIGGER|TYPE\s+BODY))\b/iy;
/** No PL/SQL holds these, so they show that a unit has ended without its slash. */
const DEFINITION = /(?:CREATE|ALTER|DROP|GRANT)\s+\w/iy;
const JAVA = /CREATE\s+(?:OR\s+REPLACE\s+)?(?:AND\s+(?:RESOLVE|COMPILE)\s+)?(?:NOFORCE\s+)?JAVA\s+SOURCE\b/iy;
const WRAPPED = /WRAPPED(?=\s+(?:a000000|0\s+abcd))/iy;

const REMARK = /REM(?:ARK)?(?![\w$#])/iy;
const PROMPT = /PRO(?:MPT)?(?![\w$#])/iy;
const COMMAND =
  /[@!]|(?:\$|ACC(?:EPT)?|ARCHIVE|ATTRIBUTE|BRE(?:AK)?|BTI(?:TLE)?|CD|CL(?:EAR?)?|COL(?:UMN)?|COMP(?:UTE)?|DEF(?:INE)?|DESC(?:RIBE)?|DISC(?:ONNECT)?|EXIT|HELP|HO(?:ST)?|PASSW(?:ORD)?|PAU(?:SE)?|PRI(?:NT)?|QUIT|RECOVER|REP(?:HEADER|FOOTER)|RUN|SAVE|SET(?![ \t]+(?:ROLE|TRANSACTION|CONSTRAINTS?)\b)|SHOW?|SHUTDOWN|SPO(?:OL?)?|STA(?:RT|RTUP)?|STORE|TIMI(?:NG)?|TTI(?:TLE)?|UNDEF(?:INE)?|VAR(?:IABLE)?|WHENEVER)(?=[\s;]|$)/iy;
/** After a unit that has no slash, only what no declaration or call looks like is a command. */
const SURE_COMMAND = /@|SHOW?[ \t]+ERR|WHENEVER[ \t]+(?:SQL|OS)ERROR|(?:PROMPT|SPOOL)[ \t]+\w[^;\r\n]*(?![^\r\n])/iy;
/** The grammar reads these, and they end with their line. */
const PARSED_COMMAND = /EXEC(?:UTE)?[ \t]+(?!IMMEDIATE\b)/iy;
/** The grammar reads as much as these match. The rest of the line, which may hold a password, makes no token. */
const PARSED_START =
  /CONN(?:ECT)?(?:[ \t]+[A-Za-z][\w$#]*(?=[\s/@;]|$)|(?=\s|$))|COPY(?=[ \t]+(?:FROM|TO)\b)|LOAD(?=[ \t])|DEF(?:INE)?[ \t]+\w+[ \t]*=[ \t]*(?:'[^'\r\n]*'|"[^"\r\n]+"|\w+(?=[\s;]|$))/iy;

const CONTINUATION = /-[ \t]*(?=[\r\n])/y;
/** In SQL, a dash at the end of a line is taken as a minus wherever it can be one. */
const SQL_CONTINUATION = /-(?=[ \t]*[\r\n]\s*[,);|])/y;

const Q_QUOTE = /N?Q'\S/iy;
const CLOSING_MARKS: Readonly<Record<string, string>> = { '[': ']', '(': ')', '{': '}', '<': '>' };
const LOWER_BOUND = /\d+(?=\.\.)/y;
const SPACED_OPERATOR = /[<>!^][ \t]+=|<[ \t]+>/y;
const SUBSTITUTED_WORD = /[\w$#@]{0,128}(?:&&?\w+(?:[.$#@][\w$#@]*)?){1,32}/y;
const LABEL = /<<\s*[\w$#"]+\s*>>/y;
/** Which branch is compiled is not known, so all of them are read. */
const DIRECTIVE = /\$(?:(?:ELS)?IF\b[^;]{0,1000}?\$THEN|ERROR\b[^]{0,1000}?\$END|ELSE|END)\b/iy;

/** The part of a command's line that makes tokens, and what comes after it. */
interface CommandLine {
  readonly start: number;
  readonly tokensEnd: number;
  readonly end: number;
}

export function oracleScanner(): Scanner {
  let inUnit = false;
  let line: CommandLine | undefined;
  let substitutes: boolean | undefined;

  const statementStart = (start: number, scan: Scan): Scanned | undefined => {
    const matches = (pattern: RegExp): boolean => endOfMatch(pattern, start, scan) !== undefined;
    if (matches(JAVA)) return { kind: 'space', end: nextSlashLine(start, scan) };
    if (matches(UNIT)) inUnit = true;
    else if (matches(DEFINITION)) inUnit = false;
    if (!startsLine(start, scan) || (inUnit && !matches(SURE_COMMAND))) return undefined;
    if (matches(REMARK)) return { kind: 'comment', end: endOfLine(start, scan) };

    const tokensEnd = endOfMatch(PARSED_START, start, scan);
    const isParsed = tokensEnd !== undefined || matches(PARSED_COMMAND);
    if (!isParsed && !matches(PROMPT) && !matches(COMMAND)) return undefined;
    const end = endOfCommand(start, scan, !matches(PROMPT));
    if (!isParsed) return { kind: 'space', end };
    line = { start, tokensEnd: tokensEnd ?? end, end };
    return undefined;
  };

  return (start, scan) => {
    if (line && start < line.start) line = undefined;
    if (line && start >= line.tokensEnd) {
      const end = Math.max(start, line.end);
      line = undefined;
      return { kind: 'symbol', symbol: ';', end };
    }
    const first = scan.text.charAt(start);
    if (line && first === '-' && endOfMatch(CONTINUATION, start, scan)) return { kind: 'space', end: start + 1 };
    if ((first === '/' || first === '.') && startsLine(start, scan) && endOfMatch(LAST_LINE, start, scan)) {
      inUnit = false;
      return { kind: 'symbol', symbol: ';', end: start + 1 };
    }
    const wrapped = first === 'w' || first === 'W' ? endOfMatch(WRAPPED, start, scan) : undefined;
    if (wrapped) line = { start, tokensEnd: wrapped, end: nextSlashLine(start, scan) };
    const command = !line && scan.tagBefore(1) === Tag.end ? statementStart(start, scan) : undefined;
    substitutes ??= scan.text.includes('&');
    return (
      command ??
      ownToken(first, start, scan) ??
      (substitutes ? matching('word', SUBSTITUTED_WORD, start, scan) : undefined)
    );
  };
}

/** A dash at the end of a line carries the command on. A prompt's row of dashes is taken as it looks. */
function endOfCommand(start: number, scan: Scan, mayContinue: boolean): number {
  let from = start;
  for (;;) {
    const end = endOfLine(from, scan);
    const text = scan.text.slice(from, end).trimEnd();
    if (!mayContinue || end >= scan.limit() || !text.endsWith(' -')) return end;
    from = end + (scan.text.startsWith('\r\n', end) ? 2 : 1);
  }
}

function nextSlashLine(start: number, scan: Scan): number {
  NEXT_SLASH_LINE.lastIndex = start;
  return NEXT_SLASH_LINE.exec(scan.text)?.index ?? scan.limit();
}

function ownToken(first: string, start: number, scan: Scan): Scanned | undefined {
  if (first >= '0' && first <= '9') return matching('number', LOWER_BOUND, start, scan);
  if (first === '-') return matching('space', SQL_CONTINUATION, start, scan);
  if (first === '$') return matching('space', DIRECTIVE, start, scan);
  if ('nNqQ'.includes(first)) return prefixedString(start, scan);
  if (!'<>!^'.includes(first)) return undefined;
  const end = endOfMatch(SPACED_OPERATOR, start, scan);
  if (end === undefined) return matching('space', LABEL, start, scan);
  return { kind: 'symbol', symbol: first + scan.text.charAt(end - 1), end };
}

/** `q'[it's]'` and `N'text'`. */
function prefixedString(start: number, scan: Scan): Scanned | undefined {
  const content = endOfMatch(Q_QUOTE, start, scan);
  if (content === undefined)
    return scan.text[start + 1] === "'" ? { kind: 'prefixed', opening: start + 1, backslashEscapes: false } : undefined;
  const mark = scan.text.charAt(content - 1);
  return stringUpTo(`${CLOSING_MARKS[mark] ?? mark}'`, content, scan);
}

export function prefixedStringValue(token: string): string | undefined {
  const opening = token.indexOf("'");
  if (opening === 0) return undefined;
  return /q/i.test(token.charAt(opening - 1)) ? token.slice(opening + 2, -2) : unquote(token.slice(opening), 'none');
}

/** Spells `&name`, `&&name` and `&name.` as every other placeholder is. */
export function asPlaceholders(word: string): string {
  return word.includes('&') ? word.replace(/&&?(\w+)\.?/g, (_, name: string) => `\${${name.toLowerCase()}}`) : word;
}
