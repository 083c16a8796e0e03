import { NOTHING } from '../model/column';

/** A part of the result that may still be amended, because its statement is not finished. */
export type Draft<Type> = { -readonly [Key in keyof Type]: Type[Key] };

/** An array grown by push keeps spare room, which adds up over a workspace. */
export function compact<Item>(items: readonly Item[]): readonly Item[] {
  return items.length === 0 ? NOTHING : items.slice();
}
