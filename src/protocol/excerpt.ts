/** The start of a list that may be too long to send, and the length of the whole. */
export interface Excerpt<Item> {
  readonly items: readonly Item[];
  readonly total: number;
}

export function excerptOf<Item>(items: readonly Item[], limit: number): Excerpt<Item> {
  return { items: items.slice(0, limit), total: items.length };
}

export function mapExcerpt<Item, Result>(
  { items, total }: Excerpt<Item>,
  convert: (item: Item) => Result,
): Excerpt<Result> {
  return { items: items.map(convert), total };
}
