import type { Span } from '../model/span';
import type { Dialect } from './dialects/dialect';
import { isLineBreak, LINE_FEED } from './lexer/characters';
import { Tag, type Lexeme } from './lexer/lexeme';
import { Lexer } from './lexer/lexer';
import { END_OF_INPUT, lexiconOf, type Lexicon } from './lexer/lexicon';
import { NO_PARTNER, type Tokens } from './lexer/tokens';

const MAX_COLUMN = 200;

/**
 * A position among the tokens. Neither it nor its lookahead passes a semicolon, save by `passSemicolon`, so no rule of
 * the grammar can run into the next statement that way. `ahead` always counts tokens from the current one.
 */
export class Cursor {
  readonly lexicon: Lexicon;
  readonly lexer: Lexer;
  private readonly tokens: Tokens;
  private readonly lexemes: readonly Lexeme[];

  /** The current token. */
  index = 0;
  token: Lexeme = END_OF_INPUT;
  start = 0;
  end = 0;
  /** Where the last token that was consumed ends, and so where a node that is complete now does. */
  previousEnd = 0;

  constructor(
    readonly text: string,
    readonly dialect: Dialect,
  ) {
    this.lexicon = lexiconOf(dialect);
    this.lexer = new Lexer(text, this.lexicon);
    this.tokens = this.lexer.tokens;
    this.lexemes = this.lexicon.lexemes;
  }

  startBlock(block: Span): void {
    this.lexer.startBlock(block);
    this.readChunk();
    this.previousEnd = this.start;
  }

  passSemicolon(): void {
    this.readChunk();
  }

  /** Reads again from an offset, with the quote at `abandonedQuote` taken as unclosed. */
  rewind(offset: number, abandonedQuote: number): void {
    this.lexer.rewind(offset, abandonedQuote);
    this.readChunk();
    this.previousEnd = offset;
  }

  /** Runs a rule on part of the current token, as on a body in quotes, and goes on after that token. */
  inside<T>(content: Span, rule: () => T): T {
    const after = this.end;
    const end = this.lexer.jumpTo(content);
    this.readChunk();
    try {
      return rule();
    } finally {
      this.lexer.jumpTo({ start: after, end });
      this.readChunk();
      this.previousEnd = after;
    }
  }

  advance(): void {
    const { tokens } = this;
    const index = this.index + 1;
    if (index >= tokens.count) return;
    this.previousEnd = this.end;
    this.index = index;
    this.token = this.lexemes[tokens.ids[index] ?? 0] ?? END_OF_INPUT;
    this.start = tokens.starts[index] ?? 0;
    this.end = tokens.ends[index] ?? 0;
  }

  skip(count: number): void {
    const index = Math.min(this.index + count, this.tokens.count - 1);
    if (index <= this.index) return;
    this.previousEnd = this.tokens.ends[index - 1] ?? 0;
    this.moveTo(index);
  }

  at(tag: string): boolean {
    return this.token.tag === tag;
  }

  atPair(first: string, second: string): boolean {
    return this.token.tag === first && this.peek(1).tag === second;
  }

  atAny(tags: ReadonlySet<string>): boolean {
    return tags.has(this.token.tag);
  }

  /** Whether the current token has any of these flags. */
  is(flags: number): boolean {
    return (this.token.flags & flags) !== 0;
  }

  /** At a semicolon, or at the end of the block. */
  atTerminator(): boolean {
    return this.index === this.tokens.count - 1;
  }

  accept(tag: string): boolean {
    if (this.token.tag !== tag) return false;
    this.advance();
    return true;
  }

  /** Consumes all of these tokens, or none. */
  acceptAll(...tags: string[]): boolean {
    if (this.token.tag !== tags[0]) return false;
    for (let ahead = 1; ahead < tags.length; ahead++) {
      if (this.peek(ahead).tag !== tags[ahead]) return false;
    }
    this.skip(tags.length);
    return true;
  }

  acceptAny(...tags: string[]): boolean {
    if (!tags.includes(this.token.tag)) return false;
    this.advance();
    return true;
  }

  /** Consumes the first character of a symbol, as when `>>` closes two types. */
  splitSymbol(): void {
    this.tokens.ids[this.index] = this.lexicon.symbol(this.token.tag.slice(1));
    this.previousEnd = this.tokens.starts[this.index] = this.start + 1;
    this.moveTo(this.index);
  }

  peek(ahead: number): Lexeme {
    const index = this.index + ahead;
    return index >= 0 && index < this.tokens.count
      ? (this.lexemes[this.tokens.ids[index] ?? 0] ?? END_OF_INPUT)
      : END_OF_INPUT;
  }

  endOf(ahead: number): number {
    return this.tokens.ends[this.index + ahead] ?? 0;
  }

  /** How far ahead the partner of an opening parenthesis is, if it has one. */
  closingOf(ahead: number): number | undefined {
    const partner = this.tokens.partners[this.index + ahead] ?? NO_PARTNER;
    return partner === NO_PARTNER ? undefined : partner - this.index;
  }

  /** The tag of the token that follows the parentheses which open there. */
  tagAfterParentheses(ahead: number): string {
    const closing = this.closingOf(ahead);
    return closing === undefined ? Tag.end : this.peek(closing + 1).tag;
  }

  hasUnclosedParenthesis(): boolean {
    return this.tokens.hasUnclosed;
  }

  startsLine(ahead = 0): boolean {
    const index = this.index + ahead;
    if (index === 0) return true;
    const start = this.tokens.starts[index] ?? 0;
    for (let at = this.tokens.ends[index - 1] ?? start; at < start; at++) {
      if (isLineBreak(this.text.charCodeAt(at))) return true;
    }
    return false;
  }

  followsBlankLine(): boolean {
    return /\n[ \t\r]*\n/.test(this.text.slice(this.previousEnd, this.start));
  }

  /** Only indentation is compared, so counting stops early on a long line. */
  columnOf(offset: number): number {
    let at = offset;
    while (at > 0 && offset - at < MAX_COLUMN && this.text.charCodeAt(at - 1) !== LINE_FEED) at--;
    return offset - at;
  }

  previousSpan(): Span {
    return { start: this.tokens.starts[this.index - 1] ?? this.previousEnd, end: this.previousEnd };
  }

  /** The text from an offset to the last token that was consumed. */
  textFrom(start: number): string {
    return this.text.slice(start, this.previousEnd);
  }

  private readChunk(): void {
    this.lexer.readChunk();
    this.moveTo(0);
  }

  private moveTo(index: number): void {
    const { tokens } = this;
    this.index = index;
    this.token = this.lexemes[tokens.ids[index] ?? 0] ?? END_OF_INPUT;
    this.start = tokens.starts[index] ?? 0;
    this.end = tokens.ends[index] ?? 0;
  }
}
