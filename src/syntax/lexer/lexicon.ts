import type { Dialect } from '../dialects/dialect';
import { asciiClasses } from './characters';
import { Flag, Tag, type Lexeme } from './lexeme';
import { phrasebookOf, type Phrasebook } from './phrasebook';

/** A lexicon with more words than this is dropped before the next file, so that an editor's memory stays flat. */
const MAX_WORDS = 50_000;

const lexicons = new WeakMap<Dialect, Lexicon>();

export function lexiconOf(dialect: Dialect): Lexicon {
  let lexicon = lexicons.get(dialect);
  if (lexicon === undefined || lexicon.lexemes.length > MAX_WORDS) {
    lexicon = new Lexicon(dialect);
    lexicons.set(dialect, lexicon);
  }
  return lexicon;
}

export const END_OF_INPUT: Lexeme = { tag: Tag.end, spelling: '', text: '', key: '', flags: 0, infix: 0, prefix: 0 };

/** A dialect's lexemes, numbered. A word that has been seen before is found without making a string. */
export class Lexicon {
  readonly lexemes: Lexeme[] = [END_OF_INPUT];
  readonly classes: Uint8Array;
  readonly phrasebook: Phrasebook;
  /** The numbers of the symbols that begin with each ASCII character, longest first. */
  readonly symbols: number[][] = Array.from({ length: 128 }, () => []);

  readonly end = 0;
  readonly number: number;
  readonly string: number;
  readonly binary: number;
  readonly stray: number;
  readonly unclosedQuote: number;
  readonly unclosedComment: number;

  /** An open-addressed table of lexeme numbers. Zero is a free slot. */
  private slots = new Int32Array(8192);
  private readonly hashes: number[] = [0];

  constructor(readonly dialect: Dialect) {
    this.classes = asciiClasses(dialect.lexical);
    this.phrasebook = phrasebookOf(dialect);
    this.number = this.addMark(Tag.number);
    this.string = this.addMark(Tag.string);
    this.binary = this.addMark(Tag.binary);
    this.stray = this.addMark(Tag.stray);
    this.unclosedQuote = this.addMark(Tag.unclosed, 'a closing quote');
    this.unclosedComment = this.addMark(Tag.unclosed, '"*/"');
    for (const symbol of dialect.lexical.symbols.toSorted((a, b) => b.length - a.length)) {
      this.symbols[symbol.charCodeAt(0)]?.push(this.addMark(intern(symbol)));
    }
  }

  lexeme(id: number): Lexeme {
    return this.lexemes[id] ?? END_OF_INPUT;
  }

  symbol(spelling: string): number {
    return this.symbols[spelling.charCodeAt(0)]?.find((id) => this.lexeme(id).tag === spelling) ?? this.stray;
  }

  /** The number of the word at a range of the text, whose characters `mixHash` folds to `hash`. */
  word(text: string, start: number, end: number, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (let id = slots[slot] ?? 0; id !== 0; id = slots[slot] ?? 0) {
      if (this.hashes[id] === hash && isSpelledAt(this.lexeme(id).spelling, text, start, end)) return id;
      slot = (slot + 1) & mask;
    }
    const id = this.add(this.describeWord(intern(text.slice(start, end))), hash);
    slots[slot] = id;
    if (id * 2 > mask) this.grow();
    return id;
  }

  private describeWord(spelling: string): Lexeme {
    const { dialect } = this;
    const first = spelling.charAt(0);
    if (dialect.lexical.nameQuotes.includes(first)) {
      const text = intern(spelling.slice(1, -1).replaceAll(first + first, first));
      const key = intern(dialect.fold(text, true));
      return { tag: Tag.quotedName, spelling, text, key, flags: Flag.word, infix: 0, prefix: 0 };
    }
    const tag = intern(spelling.toUpperCase());
    const placeholder = first === '$' && /^\$(\{[^}]*\}|\w+)$/.test(spelling) ? Flag.placeholder : 0;
    const flags = Flag.word | placeholder | (this.phrasebook.flags.get(tag) ?? 0);
    return this.describe(tag, spelling, spelling, intern(dialect.fold(spelling, false)), flags);
  }

  private describe(tag: string, spelling: string, text: string, key: string, flags: number): Lexeme {
    const { infix, prefix } = this.dialect.operators;
    return { tag, spelling, text, key, flags, infix: infix[tag] ?? 0, prefix: prefix[tag] ?? 0 };
  }

  private addMark(tag: string, text = tag): number {
    return this.add(this.describe(tag, tag, text, tag, 0), 0);
  }

  private add(lexeme: Lexeme, hash: number): number {
    this.hashes.push(hash);
    return this.lexemes.push(lexeme) - 1;
  }

  private grow(): void {
    const slots = new Int32Array(this.slots.length * 4);
    const mask = slots.length - 1;
    for (const id of this.slots) {
      if (id === 0) continue;
      let slot = (this.hashes[id] ?? 0) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = id;
    }
    this.slots = slots;
  }
}

/** One step of FNV-1a, cut to 30 bits so that it stays a small integer. */
export function mixHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 16777619) & 0x3fffffff;
}

function isSpelledAt(spelling: string, text: string, start: number, end: number): boolean {
  if (spelling.length !== end - start) return false;
  for (let i = 0; i < spelling.length; i++) {
    if (spelling.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  }
  return true;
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
