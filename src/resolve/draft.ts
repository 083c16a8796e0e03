import { trimmed } from '../model/collections';
import { NOTHING } from '../model/column';

/** A part of the result that may still be amended, because its statement is not finished. */
export type Draft<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** As `trimmed`, with one empty list for all. */
export function compact<Item>(items: readonly Item[]): readonly Item[] {
  return items.length === 0 ? NOTHING : trimmed(items);
}
