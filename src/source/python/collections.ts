// Lists and dicts. They are never changed in place: a change gives a new one, for the variable to hold.
import {
  type Call,
  derivedFrom,
  type Dict,
  itemsOf,
  keyOf,
  type List,
  listOf,
  NONE,
  textValue,
  type Value,
} from './values';

const MUTATORS = new Set(
  'append add extend insert update pop popitem remove discard clear setdefault sort reverse'.split(' '),
);

export function dictOf(pairs: Iterable<readonly [Value, Value]>): Dict | undefined {
  const entries = new Map<string, readonly [Value, Value]>();
  for (const pair of pairs) {
    const key = keyOf(pair[0]) ?? (pair[0].kind === 'text' ? pair[0].text.text : undefined);
    if (key === undefined) return undefined;
    entries.set(key, pair);
  }
  return { kind: 'dict', entries };
}

export function namedPairs(call: Call): [Value, Value][] {
  return [...call.named].map(([name, value]) => [textValue(call.at.replacedBy(name)), value]);
}

export function itemAt(container: Value, index: Value): Value | undefined {
  if (container.kind === 'list' && index.kind === 'constant') return container.items.at(Number(index.value));
  const key = keyOf(index);
  const item = container.kind === 'dict' && key !== undefined ? container.entries.get(key)?.[1] : undefined;
  return item?.kind === 'text' ? textValue(item.text, item, index) : item;
}

/** Undefined if which item goes is not known. */
export function without(container: List | Dict, index: Value): Value | undefined {
  if (container.kind === 'list')
    return index.kind === 'constant' ? listOf(container.items.toSpliced(Number(index.value), 1)) : undefined;
  const key = keyOf(index);
  return key === undefined ? undefined : dictOf([...container.entries.values()].filter(([at]) => keyOf(at) !== key));
}

/** The collection after the call, or undefined if the method leaves it alone. */
export function afterMethod(receiver: List | Dict, call: Call): Value | undefined {
  if (!MUTATORS.has(call.name)) return undefined;
  const [first] = call.positional;
  let changed: Value | undefined;
  if (call.name === 'pop') {
    changed = without(receiver, first ?? { kind: 'constant', value: -1 });
  } else if (receiver.kind === 'list' && call.name === 'remove') {
    const keys = receiver.items.map(keyOf);
    const index = keys.includes(undefined) ? -1 : keys.indexOf(keyOf(first));
    changed = index < 0 ? undefined : listOf(receiver.items.toSpliced(index, 1));
  } else if (receiver.kind === 'list' && first) {
    const added = call.name === 'append' ? [first] : call.name === 'extend' ? itemsOf(first) : undefined;
    changed = added && listOf([...receiver.items, ...added]);
  } else if (receiver.kind === 'dict' && call.name === 'update' && first?.kind === 'dict' && call.named.size === 0) {
    changed = dictOf([...receiver.entries.values(), ...first.entries.values()]);
  }
  return changed ?? derivedFrom([receiver, ...call.positional], call.at.text);
}

export function callCollectionMethod(receiver: List | Dict, call: Call): Value | undefined {
  if (call.name === 'copy') return { ...receiver };
  if (receiver.kind === 'list') return undefined;
  const pairs = [...receiver.entries.values()];
  const [key, fallback = NONE] = call.positional;
  if (call.name === 'items') return listOf(pairs.map(listOf));
  if (call.name === 'keys') return listOf(pairs.map(([name]) => name));
  if (call.name === 'values') return listOf(pairs.map(([, value]) => value));
  return call.name === 'get' && key && keyOf(key) !== undefined ? (itemAt(receiver, key) ?? fallback) : undefined;
}

/** Python's own functions over collections. */
export function callBuiltin(call: Call): Value | undefined {
  if (call.open) return undefined;
  const lists = call.positional.map(itemsOf);
  const [items] = lists;
  if (call.name === 'dict' && lists.length === 0) return dictOf(namedPairs(call));
  if (call.name === 'list' && lists.length === 0) return listOf([]);
  if (!items || call.named.size > 0 || !lists.every((list) => list !== undefined)) return undefined;
  switch (call.name) {
    case 'list':
    case 'tuple':
      return listOf(items);
    case 'len':
      return { kind: 'constant', value: items.length };
    case 'enumerate':
      return listOf(items.map((item, value) => listOf([{ kind: 'constant', value }, item])));
    case 'zip': {
      const shortest = items.slice(0, Math.min(...lists.map(({ length }) => length)));
      return listOf(shortest.map((_, index) => listOf(lists.map((list) => list[index] ?? NONE))));
    }
    default:
      return undefined;
  }
}
