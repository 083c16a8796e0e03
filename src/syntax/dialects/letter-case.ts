// How dialects treat the case of names. Keys are in lower case wherever they can be, so that dialects can share tables.
import type { Dialect } from './dialect';

type Naming = Pick<Dialect, 'fold' | 'quote'>;

/** `keywords` are the words that need quotes to be names. */
export function caseless(mark: string, keywords: readonly string[]): Naming {
  const isPlain = plainWords(keywords);
  return { fold: (text) => text.toLowerCase(), quote: (text) => (isPlain(text) ? text : enclose(text, mark)) };
}

/** A bare name is stored in lower case, and a quoted one as it is. */
export function storedInLowerCase(keywords: readonly string[]): Naming {
  const isPlain = plainWords(keywords);
  return {
    fold: (text, quoted) => (quoted && !text.includes('${') ? text : text.toLowerCase()),
    quote: (text, key = text.toLowerCase()) => (key === text.toLowerCase() && isPlain(text) ? text : enclose(key, '"')),
  };
}

/** A bare name is stored in capitals, so the two cases change places: `"ID"` is `id`, and `"id"` is another name. */
export function storedInCapitals(keywords: readonly string[]): Naming {
  const isPlain = plainWords(keywords);
  return {
    fold(text, quoted) {
      const lower = text.toLowerCase();
      const upper = text.toUpperCase();
      if (!quoted || text === upper || text.includes('${')) return lower;
      return text === lower ? upper : text;
    },
    quote(text, key = text.toLowerCase()) {
      const isBare = key === text.toLowerCase();
      return isBare && isPlain(text) ? text : enclose(isBare ? text.toUpperCase() : text, '"');
    },
  };
}

function plainWords(keywords: readonly string[]): (text: string) => boolean {
  return (text) => /^[A-Za-z_][\w$]*$/.test(text) && !keywords.includes(text.toUpperCase());
}

function enclose(text: string, mark: string): string {
  return mark + text.replaceAll(mark, mark + mark) + mark;
}
