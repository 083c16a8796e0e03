import type { Dialect } from '../dialects/dialect';
import { Flag } from './lexeme';

/** A dialect's keyword lists, indexed by first word. */
export interface Phrasebook {
  readonly flags: ReadonlyMap<string, number>;
  /** The words that can come second in a clause, and in a statement. `ANY_WORD` stands for all of them. */
  readonly clauses: ReadonlyMap<string, ReadonlySet<string>>;
  readonly openers: ReadonlyMap<string, ReadonlySet<string>>;
  readonly ignored: ReadonlyMap<string, readonly IgnoredPhrase[]>;
}

export interface IgnoredPhrase {
  readonly words: readonly string[];
  readonly needsMore: boolean;
}

export const ANY_WORD = '…';

const VALUE_WORDS = ['CASE', 'NULL', 'TRUE', 'FALSE', 'INTERVAL', 'EXISTS'];
const SUFFIXES = ['.', '[', ':', '::', '?::', 'COLLATE'];

export function phrasebookOf({ keywords, statements, builtins, operators }: Dialect): Phrasebook {
  const clauses = secondWords(keywords.clauses);
  const openers = secondWords([...statements.parsed, ...statements.ignored]);

  const flags = new Map<string, number>();
  const mark = (words: Iterable<string>, flag: number): void => {
    for (const word of words) flags.set(word, (flags.get(word) ?? 0) | flag);
  };
  mark(keywords.reserved, Flag.reserved | Flag.notAlias);
  mark(clauses.keys(), Flag.clause);
  mark(keywords.notAliases, Flag.notAlias);
  mark(openers.keys(), Flag.opener);
  mark([...VALUE_WORDS, ...builtins.literalTypes, ...builtins.bareFunctions], Flag.value);
  mark([...SUFFIXES, ...(operators.suffixes ?? [])], Flag.suffix);

  const ignored = new Map<string, IgnoredPhrase[]>();
  for (const phrase of statements.ignored) {
    const words = phrase.split(' ').filter((word) => word !== ANY_WORD);
    const [first = ''] = words;
    ignored.set(first, [...(ignored.get(first) ?? []), { words, needsMore: phrase.endsWith(ANY_WORD) }]);
  }
  return { flags, clauses, openers, ignored };
}

function secondWords(phrases: readonly string[]): Map<string, Set<string>> {
  const index = new Map<string, Set<string>>();
  for (const phrase of phrases) {
    const [first = '', second = ANY_WORD] = phrase.split(' ');
    index.set(first, (index.get(first) ?? new Set<string>()).add(second));
  }
  return index;
}
