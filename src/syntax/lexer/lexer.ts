import type { Span } from '../../model/span';
import type { LexicalRules } from '../dialects/dialect';
import {
  ASTERISK,
  BACKSLASH,
  CLOSE_BRACE,
  DIGIT,
  DOLLAR,
  DOT,
  isDigit,
  isLineBreak,
  LETTER,
  LINE_FEED,
  MINUS,
  NAME_QUOTE,
  OPEN_BRACE,
  PLUS,
  SIGIL,
  SLASH,
  SPACE,
  STRING_QUOTE,
  SYMBOL,
} from './characters';
import { codeUnitsOf } from './code-units';
import { Flag, Tag } from './lexeme';
import { type Lexicon, pairOf } from './lexicon';
import type { Scan, Scanned, Scanner } from './scanner';
import { Tokens } from './tokens';
import { HASH_FACTOR, HASH_MASK, UNKNOWN_WORD } from './word-table';

const NOT_FOUND = -1;
const MAX_PLACEHOLDER_LENGTH = 256;
const LOCATION = /(?:\$\{[^{}\n]{0,256}\}|"[^"\n]{0,256}"|[^\s;,()']){1,4096}/y;

/** Parsing is synchronous and never nested, so one buffer serves every file. */
const sharedTokens = new Tokens();

/** Reads a block of text one chunk at a time. A chunk ends with a semicolon, or with the end of the block. */
export class Lexer {
  readonly tokens = sharedTokens;
  readonly comments: Span[] = [];
  /** Where each string begins that looks as if it lost its closing quote and took another string's opening one. */
  readonly runaways: number[] = [];

  private position = 0;
  private limit = 0;
  /** The offsets of quotes that are to be read as unclosed. */
  private readonly abandonedQuotes: number[] = [];
  /** Quote characters that the rest of the block cannot close. Looking again for each would take quadratic time. */
  private readonly exhaustedQuotes: number[] = [];

  private readonly codes: Uint16Array;
  private readonly rules: LexicalRules;
  private readonly classes: Uint8Array;
  private readonly scanner: Scanner | undefined;
  private readonly scan: Scan;

  constructor(
    private readonly text: string,
    private readonly lexicon: Lexicon,
  ) {
    this.codes = codeUnitsOf(text);
    this.rules = lexicon.dialect.lexical;
    this.classes = lexicon.classes;
    this.scanner = this.rules.scanner?.(text);
    this.scan = { text, limit: () => this.limit, tagBefore: (back) => this.tagBefore(back) };
    this.tokens.trim();
  }

  startBlock(block: Span): void {
    this.limit = Math.min(block.end, this.text.length);
    this.position = Math.min(Math.max(block.start, 0), this.limit);
    this.runaways.length = this.exhaustedQuotes.length = 0;
  }

  /** Goes on in another range, and gives the end of the one that it leaves. Comments from there on are found again. */
  jumpTo(block: Span): number {
    const { limit } = this;
    this.startBlock(block);
    while ((this.comments.at(-1)?.start ?? NOT_FOUND) >= block.start) this.comments.pop();
    return limit;
  }

  /** Goes back to an earlier offset, to read on with one quote taken as unclosed. */
  rewind(offset: number, abandonedQuote: number): void {
    this.position = offset;
    this.abandonedQuotes.push(abandonedQuote);
    this.runaways.length = this.exhaustedQuotes.length = 0;
    while ((this.comments.at(-1)?.start ?? NOT_FOUND) >= offset) this.comments.pop();
  }

  readChunk(): void {
    const { tokens, limit, scanner } = this;
    tokens.clear();
    let at = this.position;
    while (at < limit && !this.endsWithSemicolon()) {
      at = scanner ? this.endOfSpace(at) : this.commonTokens(at);
      if (at >= limit) break;
      const scanned = scanner?.(at, this.scan);
      at = scanned ? this.ownToken(at, scanned) : this.token(at);
    }
    if (!this.endsWithSemicolon()) tokens.push(this.lexicon.end, limit, limit);
    tokens.pairParentheses(this.lexicon.opening, this.lexicon.closing);
    this.position = at;
  }

  /**
   * Nearly every token is a word that has been seen before, an integer or a lone symbol. This loop takes those, and
   * stops at anything else. It is kept small and free of rare branches, so that it is compiled early and only once.
   */
  private commonTokens(from: number): number {
    const { codes, classes, tokens, limit } = this;
    const { words, loneSymbols, number } = this.lexicon;
    let at = from;
    while (at < limit) {
      const start = at;
      let code = codes[at] ?? 0;
      let kind = classes[code] ?? SYMBOL;
      let id: number;
      if (kind === SPACE) {
        at++;
        continue;
      } else if (kind === LETTER) {
        let hash = 0;
        while (kind <= DIGIT) {
          hash = (hash * HASH_FACTOR + code) & HASH_MASK;
          code = codes[++at] ?? 0;
          kind = classes[code] ?? SYMBOL;
        }
        id = kind === SIGIL || kind === STRING_QUOTE ? UNKNOWN_WORD : words.find(codes, start, at, hash);
      } else if (kind === DIGIT) {
        while (kind === DIGIT) kind = classes[(code = codes[++at] ?? 0)] ?? SYMBOL;
        id = kind > SIGIL && code !== DOT ? number : UNKNOWN_WORD;
      } else {
        const next = codes[++at] ?? 0;
        id = (code | next) > 127 ? UNKNOWN_WORD : (loneSymbols[pairOf(code, next)] ?? UNKNOWN_WORD);
      }
      if (id === UNKNOWN_WORD || at > limit) return start;
      tokens.push(id, start, at);
    }
    return at;
  }

  private endsWithSemicolon(): boolean {
    return this.tokens.count > 0 && this.tokens.ids[this.tokens.count - 1] === this.lexicon.semicolon;
  }

  // Each method below reads one token or comment, and returns the offset after it.

  private ownToken(start: number, scanned: Scanned): number {
    if (scanned.kind === 'prefixed')
      return this.string(start, scanned.opening, this.lexicon.string, scanned.backslashEscapes, true);
    const end = Math.min(scanned.end, this.limit);
    switch (scanned.kind) {
      case 'space':
        return end;
      case 'comment':
        return this.comment(start, end);
      case 'word':
        return this.emitWord(start, end);
      case 'symbol':
        return this.emit(this.lexicon.symbol(scanned.symbol), start, end);
      case 'unclosed':
        return this.emit(this.lexicon.unclosedQuote, start, end);
      default:
        return this.emit(this.lexicon[scanned.kind], start, end);
    }
  }

  private token(start: number): number {
    switch (this.classAt(start)) {
      case LETTER:
        return this.word(start);
      case DIGIT:
        return this.number(start);
      case STRING_QUOTE:
        return this.string(start, start, this.lexicon.string, this.rules.backslashEscapes);
      case NAME_QUOTE:
        return this.quotedName(start, this.codeAt(start));
      case SIGIL:
        return this.dollar(start);
      default:
        return this.symbol(start, this.codeAt(start));
    }
  }

  private word(start: number): number {
    if (this.classAt(start + 1) === STRING_QUOTE) {
      const prefix = this.text.charAt(start);
      if (this.rules.rawPrefixes.includes(prefix)) return this.string(start, start + 1, this.lexicon.string, false);
      if (this.rules.binaryPrefixes.includes(prefix)) return this.string(start, start + 1, this.lexicon.binary, false);
    }
    return this.emitWord(start, this.endOfWord(start));
  }

  private symbol(start: number, code: number): number {
    const next = this.codeAt(start + 1);
    if (code === SLASH && next === ASTERISK) return this.blockComment(start);
    if (this.rules.locations && this.atLocation(start)) return this.location(start);
    if (code === DOT && isDigit(next) && !this.continuesName(start)) return this.number(start);
    for (const marker of this.rules.lineComments) {
      if (marker.charCodeAt(0) === code && this.hasAt(marker, start)) return this.lineComment(start);
    }
    for (const id of this.lexicon.symbols[code] ?? []) {
      const { spelling } = this.lexicon.lexeme(id);
      if (this.hasAt(spelling, start)) return this.emit(id, start, start + spelling.length);
    }
    return this.emit(this.lexicon.stray, start, start + 1);
  }

  private atLocation(start: number): boolean {
    if (this.hasAt('@', start)) return this.classAt(start + 1) !== SPACE && start + 1 < this.limit;
    return this.hasAt('://', start) && this.tagBefore(1) === 'FILE';
  }

  /** Its slashes and stars begin no comment. */
  private location(start: number): number {
    LOCATION.lastIndex = start;
    LOCATION.test(this.text);
    return this.emit(this.lexicon.location, start, Math.min(LOCATION.lastIndex, this.limit));
  }

  /** A name may begin with digits too, as `2024_sales` does. */
  private number(start: number): number {
    const endOfInteger = this.endOfDigits(start);
    if (this.classAt(endOfInteger) > SIGIL && this.codeAt(endOfInteger) !== DOT) {
      return this.emit(this.lexicon.number, start, endOfInteger);
    }
    const hasPoint = this.codeAt(endOfInteger) === DOT && !this.followsDot(start);
    let at = hasPoint ? this.endOfDigits(endOfInteger + 1) : endOfInteger;
    if (this.hasAt('e', at) || this.hasAt('E', at)) {
      const sign = this.codeAt(at + 1);
      const digits = sign === PLUS || sign === MINUS ? at + 2 : at + 1;
      if (isDigit(this.codeAt(digits))) at = this.endOfDigits(digits);
    }
    const end = this.endOfWord(at);
    if (end === at || this.rules.numberSuffixes.includes(this.text.slice(at, end).toUpperCase())) {
      return this.followsDot(start) && end > endOfInteger
        ? this.emitWord(start, end)
        : this.emit(this.lexicon.number, start, end);
    }
    const isNumber =
      hasPoint ||
      (this.rules.lettersEndNumbers && !this.followsDot(start) && /^[a-z]+$/i.test(this.text.slice(at, end)));
    return isNumber ? this.emit(this.lexicon.number, start, at) : this.emitWord(start, end);
  }

  private string(start: number, opening: number, id: number, hasEscapes: boolean, doubles = start === opening): number {
    const { codes, limit } = this;
    const quote = this.codeAt(opening);
    if (this.abandonedQuotes.includes(start) || this.exhaustedQuotes.includes(quote)) {
      return this.unclosedQuote(start, opening);
    }
    let spansLines = false;
    for (let at = opening + 1; at < limit; at++) {
      const code = codes[at] ?? 0;
      if (code === quote) {
        if (doubles && this.codeAt(at + 1) === quote) at++;
        else {
          if (spansLines && this.looksLikeOpeningQuote(at)) this.runaways.push(start);
          return this.emit(id, start, at + 1);
        }
      } else if (code === BACKSLASH && hasEscapes) at++;
      else if (isLineBreak(code)) spansLines = true;
    }
    this.exhaustedQuotes.push(quote);
    return this.unclosedQuote(start, opening);
  }

  /** A quoted name stays on one line, so a missing quote cannot reach the next statement. */
  private quotedName(start: number, quote: number): number {
    for (let at = start + 1; at < this.limit && !isLineBreak(this.codeAt(at)); at++) {
      const code = this.codeAt(at);
      if (code === quote && this.codeAt(at + 1) !== quote) return this.emitWord(start, at + 1);
      if (code === quote || (code === BACKSLASH && this.rules.escapesInNames)) at++;
    }
    return this.unclosedQuote(start, start);
  }

  /** Only the word after the quote is given up: what follows is more likely the rest of the statement than text. */
  private unclosedQuote(start: number, opening: number): number {
    return this.emit(this.lexicon.unclosedQuote, start, this.endOfWord(opening + 1));
  }

  /** `$a$b` is two placeholders, so a tagged string must stand where a routine's body does. */
  private dollar(start: number): number {
    let endOfTag = start + 1;
    while (this.classAt(endOfTag) <= DIGIT) endOfTag++;
    const isDelimiter = this.rules.dollarStrings && this.codeAt(endOfTag) === DOLLAR;
    if (isDelimiter && (endOfTag === start + 1 || this.tagBefore(1) === 'AS')) {
      const delimiter = this.text.slice(start, endOfTag + 1);
      for (let at = endOfTag + 1; at < this.limit; at++) {
        if (this.codeAt(at) === DOLLAR && this.hasAt(delimiter, at)) {
          return this.emit(this.lexicon.string, start, at + delimiter.length);
        }
      }
      return this.emit(this.lexicon.unclosedQuote, start, this.limit);
    }
    const end = this.endOfWord(start);
    return end > start + 1 ? this.emitWord(start, end) : this.emit(this.lexicon.stray, start, end);
  }

  private lineComment(start: number): number {
    let end = this.endOfLine(start);
    while (this.rules.sparkComments && this.codeAt(end) === LINE_FEED && this.codeAt(end - 1) === BACKSLASH)
      end = this.endOfLine(end + 1);
    return this.comment(start, end);
  }

  private blockComment(start: number): number {
    let depth = 1;
    for (let at = start + 2; at < this.limit; at++) {
      const code = this.codeAt(at);
      if (code === ASTERISK && this.codeAt(at + 1) === SLASH) {
        at++;
        if (--depth === 0) return this.comment(start, at + 1);
      } else if (code === SLASH && this.codeAt(at + 1) === ASTERISK && this.rules.nestedComments) {
        if (!this.rules.sparkComments || this.codeAt(at + 2) !== PLUS) depth++;
        at++;
      }
    }
    return this.emit(this.lexicon.unclosedComment, start, this.limit);
  }

  private comment(start: number, end: number): number {
    this.comments.push({ start, end });
    return end;
  }

  private emitWord(start: number, end: number): number {
    return this.emit(this.lexicon.word(this.text, this.codes, start, end), start, end);
  }

  private emit(id: number, start: number, end: number): number {
    this.tokens.push(id, start, end);
    return end;
  }

  /** A word runs on through placeholders: `${db}_${scale}_stage` is one. */
  private endOfWord(start: number): number {
    let at = start;
    while (this.classAt(at) <= SIGIL) {
      const endOfPlaceholder =
        this.codeAt(at) === DOLLAR && this.codeAt(at + 1) === OPEN_BRACE ? this.endOfBraces(at + 1) : NOT_FOUND;
      at = endOfPlaceholder === NOT_FOUND ? at + 1 : endOfPlaceholder;
    }
    return at;
  }

  private endOfBraces(start: number): number {
    const limit = Math.min(this.limit, start + MAX_PLACEHOLDER_LENGTH);
    let depth = 0;
    for (let at = start; at < limit && !isLineBreak(this.codeAt(at)); at++) {
      const code = this.codeAt(at);
      if (code === OPEN_BRACE) depth++;
      else if (code === CLOSE_BRACE && --depth === 0) return at + 1;
    }
    return NOT_FOUND;
  }

  private endOfSpace(start: number): number {
    let at = start;
    while (this.classAt(at) === SPACE) at++;
    return at;
  }

  private endOfDigits(start: number): number {
    let at = start;
    while (isDigit(this.codeAt(at))) at++;
    return at;
  }

  private endOfLine(start: number): number {
    const { codes, limit } = this;
    let at = start;
    while (at < limit && !isLineBreak(codes[at] ?? 0)) at++;
    return at;
  }

  /** A word starts right after it, or the rest of its line would leave another string open. */
  private looksLikeOpeningQuote(offset: number): boolean {
    if (this.classAt(offset + 1) <= SIGIL) return true;
    const restOfLine = this.text.slice(offset + 1, this.endOfLine(offset));
    return restOfLine.split(this.text.charAt(offset)).length % 2 === 0;
  }

  /** Whether a dot here leads to the next word of a name or to a field, rather than beginning a fraction. */
  private continuesName(offset: number): boolean {
    const last = this.tokens.count - 1;
    if (this.tokens.ends[last] !== offset) return false;
    const { flags, tag } = this.lexicon.lexeme(this.tokens.ids[last] ?? 0);
    return (flags & (Flag.word | Flag.reserved)) === Flag.word || tag === ')' || tag === ']';
  }

  private followsDot(offset: number): boolean {
    return this.codeAt(offset - 1) === DOT && this.tagBefore(1) === '.';
  }

  private tagBefore(back: number): string {
    const id = this.tokens.ids[this.tokens.count - back];
    return id === undefined ? Tag.end : this.lexicon.lexeme(id).tag;
  }

  private hasAt(expected: string, offset: number): boolean {
    for (let i = 0; i < expected.length; i++) {
      if (expected.charCodeAt(i) !== this.codeAt(offset + i)) return false;
    }
    return true;
  }

  private codeAt(offset: number): number {
    return offset >= 0 && offset < this.limit ? (this.codes[offset] ?? 0) : 0;
  }

  private classAt(offset: number): number {
    return this.classes[this.codeAt(offset)] ?? SYMBOL;
  }
}
