import { type Excerpt, excerptOf } from '../../protocol/excerpt';

/** A quick pick's items are copied to the window in one go, which blocks the extension host. */
const MOST_CHOICES = 2000;

/** The first of the items whose text holds every word of `query`, in any case. */
export function narrow<Item>(items: readonly Item[], query: string, textOf: (item: Item) => string): Excerpt<Item> {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (item: Item): boolean => {
    const text = textOf(item).toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return excerptOf(words.length > 0 ? items.filter(matches) : items, MOST_CHOICES);
}
