import type { Gap } from '../model/gap';

const wordCache = new WeakMap<object, ReadonlySet<string>>();

/** Whether the text that a gap spoils has this word in it. Text that we could not follow is all that we can search. */
export function gapMentions(gap: Gap, word: string): boolean {
  let words = wordCache.get(gap);
  if (!words) {
    const text = gap.source.sql.slice(gap.statement.start, gap.statement.end).toLowerCase();
    wordCache.set(gap, (words = new Set(text.match(WORD))));
  }
  const known = words;
  return (
    word
      .toLowerCase()
      .match(WORD)
      ?.every((part) => known.has(part)) ?? false
  );
}

const WORD = /[\p{L}\p{N}_]+/gu;
