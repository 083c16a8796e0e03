import type { Dialect } from '../dialects/dialect';
import { characterClasses } from './characters';
import { Flag, Tag, type Lexeme } from './lexeme';
import { phrasebookOf, type Phrasebook } from './phrasebook';
import { unquote } from './strings';
import { hashOf, UNKNOWN_WORD, WordTable } from './word-table';

/** A lexicon whose words are longer than this in all is dropped before the next file, so that an editor's memory stays flat. */
const MAX_CHARACTERS = 500_000;

const lexicons = new WeakMap<Dialect, Lexicon>();

export function lexiconOf(dialect: Dialect): Lexicon {
  let lexicon = lexicons.get(dialect);
  if (lexicon === undefined || lexicon.words.size() > MAX_CHARACTERS) {
    lexicon = new Lexicon(dialect);
    lexicons.set(dialect, lexicon);
  }
  return lexicon;
}

export const END_OF_INPUT: Lexeme = { tag: Tag.end, spelling: '', text: '', key: '', flags: 0, infix: 0, prefix: 0 };

export function pairOf(first: number, second: number): number {
  return first * 128 + second;
}

/** A dialect's lexemes, numbered. A word that has been seen before is found without making a string. */
export class Lexicon {
  readonly lexemes: Lexeme[] = [END_OF_INPUT];
  readonly classes: Uint8Array;
  readonly phrasebook: Phrasebook;
  /** The numbers of the symbols that begin with each ASCII character, longest first. */
  readonly symbols: number[][] = Array.from({ length: 128 }, () => []);

  /** At `pairOf` two ASCII characters, the number of the symbol that the first is on its own. Zero if it may be more. */
  readonly loneSymbols: Uint16Array;
  readonly words = new WordTable();

  readonly end = 0;
  readonly number: number;
  readonly string: number;
  readonly binary: number;
  readonly location: number;
  readonly stray: number;
  readonly unclosedQuote: number;
  readonly unclosedComment: number;
  readonly opening: number;
  readonly closing: number;
  readonly semicolon: number;

  constructor(readonly dialect: Dialect) {
    this.classes = characterClasses(dialect.lexical);
    this.phrasebook = phrasebookOf(dialect);
    this.number = this.addMark(Tag.number);
    this.string = this.addMark(Tag.string);
    this.binary = this.addMark(Tag.binary);
    this.location = this.addMark(Tag.location);
    this.stray = this.addMark(Tag.stray);
    this.unclosedQuote = this.addMark(Tag.unclosed, 'a closing quote');
    this.unclosedComment = this.addMark(Tag.unclosed, '"*/"');
    for (const symbol of dialect.lexical.symbols.toSorted((a, b) => b.length - a.length)) {
      this.symbols[symbol.charCodeAt(0)]?.push(this.addMark(intern(symbol)));
    }
    this.opening = this.symbol('(');
    this.closing = this.symbol(')');
    this.semicolon = this.symbol(';');
    this.loneSymbols = this.findLoneSymbols();
  }

  private findLoneSymbols(): Uint16Array {
    const { symbols, lineComments, locations } = this.dialect.lexical;
    const table = new Uint16Array(pairOf(128, 0));
    const fill = (prefix: string, id: number): void => {
      const from = pairOf(prefix.charCodeAt(0), prefix.charCodeAt(1) || 0);
      table.fill(id, from, from + (prefix.length > 1 ? 1 : 128));
    };
    for (const symbol of symbols) if (symbol.length === 1 && symbol !== ';') fill(symbol, this.symbol(symbol));
    const fractions = Array.from({ length: 10 }, (_, digit) => `.${digit}`);
    const longer = [...symbols.filter(({ length }) => length > 1), '/*', ...lineComments, ...fractions];
    for (const prefix of locations ? [...longer, '@', '://'] : longer) fill(prefix, UNKNOWN_WORD);
    return table;
  }

  lexeme(id: number): Lexeme {
    return this.lexemes[id] ?? END_OF_INPUT;
  }

  symbol(spelling: string): number {
    return this.symbols[spelling.charCodeAt(0)]?.find((id) => this.lexeme(id).tag === spelling) ?? this.stray;
  }

  /** The number of the word at a range of the text, whose code units are `codes`. */
  word(text: string, codes: Uint16Array, start: number, end: number): number {
    const known = this.words.find(codes, start, end, hashOf(codes, start, end));
    if (known !== UNKNOWN_WORD) return known;
    const id = this.lexemes.push(this.describeWord(intern(text.slice(start, end)))) - 1;
    this.words.add(codes.subarray(start, end), id);
    return id;
  }

  private describeWord(written: string): Lexeme {
    const { dialect } = this;
    const first = written.charAt(0);
    const isQuoted = dialect.lexical.nameQuotes.includes(first);
    const spelling = isQuoted ? written : (dialect.lexical.respell?.(written) ?? written);
    if (isQuoted) {
      const text = intern(unquote(spelling, dialect.lexical.escapesInNames ? 'hex' : 'none'));
      // Where case matters, backticks stand only in generated SQL, around names that were written bare.
      const key = intern(dialect.fold(text, first !== '`'));
      return { tag: Tag.quotedName, spelling, text, key, flags: Flag.word, infix: 0, prefix: 0 };
    }
    const folded = dialect.fold(spelling, false);
    const key = folded === spelling ? spelling : intern(folded);
    if (!/^[A-Za-z_]+$/.test(spelling)) {
      const flags = /^\$(\{[^}]*\}|\w+)$/.test(spelling) ? Flag.word | Flag.placeholder : Flag.word;
      return { tag: Tag.name, spelling, text: spelling, key, flags, infix: 0, prefix: 0 };
    }
    const tag = intern(spelling.toUpperCase());
    return this.describe(tag, spelling, spelling, key, Flag.word | (this.phrasebook.flags.get(tag) ?? 0));
  }

  private describe(tag: string, spelling: string, text: string, key: string, flags: number): Lexeme {
    const { infix, prefix } = this.dialect.operators;
    return { tag, spelling, text, key, flags, infix: infix[tag] ?? 0, prefix: prefix[tag] ?? 0 };
  }

  private addMark(tag: string, text = tag): number {
    return this.lexemes.push(this.describe(tag, tag, text, tag, this.phrasebook.flags.get(tag) ?? 0)) - 1;
  }
}

/**
 * The engine's own copy of a string, which it makes for any property key. That copy is the very object that a string
 * literal is, and unlike a slice it does not keep the text of a whole file alive.
 */
function intern(text: string): string {
  const holder = Object.create(null) as Record<string, true>;
  holder[text] = true;
  return Object.keys(holder)[0] ?? text;
}
