/** V8 takes `[]` for a list of integers, and code that also meets lists of objects would have to allow for both. */
export function emptyList(): never[] {
  return [undefined as never].slice(1);
}

type Store<Key, Value> = Pick<Map<Key, Value>, 'get'> & { set(key: Key, value: Value): unknown };

export function getOrAdd<Key, Value>(map: Store<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make(key)));
  return value;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrAdd(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** As `flatMap`, which takes V8 several times as long. For code that runs for every table or statement. */
export function concatMap<Item, Result>(
  items: readonly Item[],
  resultsOf: (item: Item) => readonly Result[],
): readonly Result[] {
  if (items.length === 1) return resultsOf(items[0] as Item);
  const results: Result[] = [];
  for (const item of items) for (const result of resultsOf(item)) results.push(result);
  return results;
}

/**
 * A copy to keep for long, since an array that has grown has room for 16 more items. Most are short, and V8 learns to put
 * what a literal makes straight among the old objects, where no collection of the young ones has to move it.
 */
export function trimmed<Item>(items: readonly Item[]): Item[] {
  if (items.length === 1) return [items[0] as Item];
  return items.length === 2 ? [items[0] as Item, items[1] as Item] : items.slice();
}

/** As `concat`, but with nothing to add it gives `first` itself. */
export function joined<Item>(first: readonly Item[], second: readonly Item[]): readonly Item[] {
  return second.length > 0 ? first.concat(second) : first;
}

/** The first item of each key, in order. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  if (items.length > SHORT_LIST) return uniqueByIndex(items, keyOf);
  const keys: unknown[] = [];
  const firsts: Item[] = [];
  for (const item of items) {
    const key = keyOf(item);
    if (keys.includes(key)) continue;
    keys.push(key);
    firsts.push(item);
  }
  return trimmed(firsts);
}

/** Up to this many items, a scan is quicker than building an index. */
const SHORT_LIST = 8;

function uniqueByIndex<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const firsts = new Map<unknown, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

/** A map from a key to a set, which forgets keys whose set is empty. */
export class SetMap<Key, Value> {
  private sets = new Map<Key, Set<Value>>();
  /** Once there is a copy, the keys whose sets are no longer shared with it. */
  private unshared: Set<Key> | undefined;

  get(key: Key): ReadonlySet<Value> {
    return this.sets.get(key) ?? EMPTY;
  }

  has(key: Key): boolean {
    return this.sets.has(key);
  }

  keys(): Iterable<Key> {
    return this.sets.keys();
  }

  add(key: Key, value: Value): void {
    if (!this.own(key)?.add(value)) this.sets.set(key, new Set<Value>().add(value));
  }

  delete(key: Key, value: Value): void {
    const set = this.own(key);
    if (!set?.delete(value) || set.size > 0) return;
    this.sets.delete(key);
    this.unshared?.delete(key);
  }

  /** The two share each set until either changes it. */
  copy(): SetMap<Key, Value> {
    const copy = new SetMap<Key, Value>();
    copy.sets = new Map(this.sets);
    copy.unshared = new Set();
    this.unshared = new Set();
    return copy;
  }

  private own(key: Key): Set<Value> | undefined {
    const set = this.sets.get(key);
    if (!set || !this.unshared || this.unshared.has(key)) return set;
    const copy = new Set(set);
    this.sets.set(key, copy);
    this.unshared.add(key);
    return copy;
  }
}

const EMPTY: ReadonlySet<never> = new Set();
