import type { TableLevelName } from '../../model/dialect-name';
import type { Span } from '../../model/span';
import type { Identifier } from '../ast';
import { dialectNamed } from '../dialects';

/** A dotted name is one token. */
export interface Token extends Span {
  /** A lone bare word in upper case, or a symbol. Empty for any other name, and `'` for a string. */
  readonly tag: string;
  /** Empty unless it is a name or a word. */
  readonly parts: readonly Identifier[];
  /** How many parentheses and CASEs are open round it. Those that it opens or closes do not count. */
  readonly depth: number;
}

const QUOTED: Readonly<Record<string, string>> = {
  '"': '"(?:[^"\\n]|"")*"',
  '`': '`(?:[^`\\n]|``)*`',
  '[': '\\[(?:[^\\]\\n]|\\]\\])*\\]',
};
const BARE = String.raw`(?:[\p{L}_@#]|\$\{[^{}\n]*\})(?:[\p{L}\p{N}_@#]|\$\{[^{}\n]*\}|\$)*`;

function patternsOf(name: TableLevelName): { readonly token: RegExp; readonly part: RegExp } {
  const { nameQuotes, backslashEscapes } = dialectNamed(name).lexical;
  const marks = nameQuotes + (name === 'transactsql' || name === 'sqlite' ? '[' : '');
  const part = [BARE, ...marks.split('').map((mark) => QUOTED[mark])].join('|');
  const strings = (marks.includes('"') ? ["'"] : ["'", '"']).map((mark) =>
    backslashEscapes ? String.raw`${mark}[^${mark}\\]*(?:\\[^][^${mark}\\]*)*${mark}` : `${mark}[^${mark}]*${mark}`,
  );
  const kinds = [
    String.raw`(--.*|/\*[^]*?(?:\*/|$))`,
    String.raw`([nNxX]?(?:${strings.join('|')})+|\$\$[^]*?\$\$)`,
    String.raw`((?:${part})(?:\.\.?(?:${part}))*)`,
    String.raw`\d[\w.]*|\S`,
  ];
  return { token: new RegExp(kinds.join('|'), 'gu'), part: new RegExp(`${part}|(?<=\\.)\\.`, 'gu') };
}

/** Transact-SQL's GO, alone on its line, comes out as a semicolon. */
export function tokenize(sql: string, block: Span, name: TableLevelName, comments: Span[]): Token[] {
  const patterns = patternsOf(name);
  const { defaultSchema } = dialectNamed(name).semantics;
  const tokens: Token[] = [];
  const open: string[] = [];
  let resume = 0;
  for (const match of sql.slice(block.start, block.end).matchAll(patterns.token)) {
    const [written, comment, string, dotted] = match;
    const start = block.start + match.index;
    const end = start + written.length;
    if (start < resume) continue;
    if (comment !== undefined) {
      comments.push({ start, end });
      continue;
    }
    const parts = [...(dotted?.matchAll(patterns.part) ?? [])].map(({ 0: part, index }): Identifier => {
      const text = part === '.' ? defaultSchema : unquoted(part);
      return { text, key: text.toLowerCase(), start: start + index, end: start + index + part.length };
    });
    let tag =
      string !== undefined ? "'" : dotted === undefined || parts[0]?.text === written ? written.toUpperCase() : '';
    if (tag === 'GO' && name === 'transactsql') {
      GO_LINE.lastIndex = start;
      if (GO_LINE.test(sql)) [tag, resume] = [';', GO_LINE.lastIndex];
    }
    if (tag === ';') open.length = 0;
    else if (tag === ')' || (tag === 'END' && open.at(-1) === 'CASE')) {
      if (open.pop() === 'CASE') tag = CASE_END;
    }
    tokens.push({ tag, parts, start, end, depth: open.length });
    if (tag === '(' || tag === 'CASE') open.push(tag);
  }
  return tokens;
}

/** It must not be taken for the end of a block. */
const CASE_END = 'END OF CASE';
const GO_LINE = /(?<=^\s?[ \t]*)GO(?:[ \t]+\d+)?(?=[ \t]*(?:;|--|$))/imy;

function unquoted(part: string): string {
  const closing = part.slice(-1);
  return part.charAt(0) in QUOTED ? part.slice(1, -1).replaceAll(closing + closing, closing) : part;
}

/** The index of the first token with one of these tags that is inside nothing, or -1. */
export function indexAtTop(tokens: readonly Token[], tags: readonly string[], from = 0): number {
  return tokens.findIndex(({ tag, depth }, index) => index >= from && depth === 0 && tags.includes(tag));
}

/** The index after the parenthesis that closes the one at `opening`. */
export function afterGroup(tokens: readonly Token[], opening: number): number {
  const depth = tokens[opening]?.depth;
  return tokens.findIndex((token, index) => index > opening && token.depth === depth) + 1 || tokens.length;
}
