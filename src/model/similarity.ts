import { distance } from 'fastest-levenshtein';

/** The candidates that `wanted` could be a slip for, nearest first. */
export function nearMatches<Item>(wanted: string, candidates: Iterable<Item>, textOf: (item: Item) => string): Item[] {
  const word = wanted.toLowerCase();
  const tolerance = Math.floor(word.length / 3);
  return [...candidates]
    .map((item) => ({ item, distance: distance(word, textOf(item).toLowerCase()) }))
    .filter((match) => match.distance <= tolerance)
    .sort((a, b) => a.distance - b.distance)
    .map(({ item }) => item);
}
