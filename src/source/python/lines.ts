// Cuts Python into logical lines, so that each is parsed alone and a fault costs only its own statement.
import type { Span } from '../../model/span';

export interface Line extends Span {
  readonly indent: number;
  /** The first colon outside brackets, which ends the header of a block. */
  readonly colon: number | undefined;
  /** Where backslashes join it to the next line. */
  readonly joins: readonly number[];
  /** The comments on the lines above it, and those in or after it. */
  readonly comments: readonly Span[];
}

/** Each unclosed bracket costs a scan to the end of the file, so after this many we go by indentation alone. */
const MAX_UNCLOSED = 20;

const REST_OF_LINE = /[^\r\n]*/y;
const MAGIC = /[%!?]|[\w, ]{1,80}=[ \t]*[%!]/y;
const MAGIC_LINE = /(?:\\\r?\n|[^\r\n])*/y;
const NEXT_LINE = /([ \t]*)([^\s#)\]}])/y;

export function logicalLines(text: string): Line[] {
  const lines: Line[] = [];
  let comments: Span[] = [];
  let unclosed = 0;
  for (let offset = 0, indent = 0; offset < text.length;) {
    const character = text.charAt(offset);
    if (/\s/.test(character)) {
      indent = isBreak(character) ? 0 : character === '\t' ? indent + 8 - (indent % 8) : indent + 1;
      offset++;
    } else if (character === '#') {
      const end = endOf(REST_OF_LINE, text, offset);
      comments.push({ start: offset, end });
      offset = end;
    } else if (endOf(MAGIC, text, offset) > offset) {
      offset = endOf(MAGIC_LINE, text, offset);
    } else {
      let line = scanLine(text, offset, indent, unclosed >= MAX_UNCLOSED);
      if (line.depth > 0 && unclosed++ < MAX_UNCLOSED) line = scanLine(text, offset, indent, true);
      lines.push({ ...line, comments: comments.concat(line.comments) });
      comments = [];
      offset = line.end;
    }
  }
  return lines;
}

function scanLine(text: string, start: number, indent: number, byIndent: boolean): Line & { depth: number } {
  const joins: number[] = [];
  const comments: Span[] = [];
  let colon: number | undefined;
  let depth = 0;
  let offset = start;
  while (offset < text.length) {
    const character = text.charAt(offset);
    if (character === '"' || character === "'") {
      offset = endOfString(text, offset);
    } else if (character === '#') {
      const end = endOf(REST_OF_LINE, text, offset);
      comments.push({ start: offset, end });
      offset = end;
    } else if (character === '\\' && isBreak(text.charAt(offset + 1))) {
      joins.push(offset);
      offset += text.startsWith('\r\n', offset + 1) ? 3 : 2;
    } else {
      if (isBreak(character) && (depth === 0 || (byIndent && startsStatement(text, offset + 1, indent)))) break;
      if ('([{'.includes(character)) depth++;
      else if (')]}'.includes(character)) depth = Math.max(0, depth - 1);
      else if (character === ':' && depth === 0 && text[offset + 1] !== '=') colon ??= offset;
      offset++;
    }
  }
  return { start, end: offset, indent, colon, joins, comments, depth };
}

function startsStatement(text: string, offset: number, indent: number): boolean {
  NEXT_LINE.lastIndex = offset;
  return (NEXT_LINE.exec(text)?.[1]?.length ?? Infinity) <= indent;
}

function endOfString(text: string, start: number): number {
  const single = text.charAt(start);
  const quote = text.startsWith(single.repeat(3), start) ? single.repeat(3) : single;
  for (let offset = start + quote.length; offset < text.length; offset++) {
    if (text[offset] === '\\') offset += text.startsWith('\r\n', offset + 1) ? 2 : 1;
    else if (text.startsWith(quote, offset)) return offset + quote.length;
    else if (quote === single && isBreak(text.charAt(offset))) return offset;
  }
  return text.length;
}

function isBreak(character: string): boolean {
  return character === '\n' || character === '\r';
}

function endOf(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}
