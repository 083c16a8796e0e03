import { createHash } from 'node:crypto';
import type { Digested, Listing } from '../../protocol/outline';

/** Every open row is sent to the window again when the tree changes, so thousands must not be open at once. */
const RUN_LENGTH = 200;

/** The items of one run. With no run named, all of them, or their runs if there are too many. */
export function listingOf<Item>(
  items: readonly Item[],
  run: number | undefined,
  nameOf: (item: Item) => string,
): Digested<Listing<Item>> {
  const runAt = (index: number): Item[] => items.slice(index * RUN_LENGTH, (index + 1) * RUN_LENGTH);
  if (run !== undefined || items.length <= RUN_LENGTH) return digested({ items: runAt(run ?? 0) });
  const runs = Array.from({ length: Math.ceil(items.length / RUN_LENGTH) }, (_, index) => {
    const names = runAt(index).map(nameOf);
    return { first: names[0] ?? '', last: names.at(-1) ?? '', length: names.length };
  });
  return digested({ runs });
}

export function digested<Value>(value: Value): Digested<Value> {
  return { value, digest: createHash('sha256').update(JSON.stringify(value)).digest('base64') };
}
