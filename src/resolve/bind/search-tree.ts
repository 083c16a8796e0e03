// An immutable map with ordered keys. It is a treap: random priorities keep it shallow, and no answer depends on them.
export type SearchTree<Value> = Branch<Value> | undefined;

interface Branch<Value> {
  readonly key: string;
  readonly value: Value;
  readonly priority: number;
  readonly before: SearchTree<Value>;
  readonly after: SearchTree<Value>;
}

export function withEntry<Value>(tree: SearchTree<Value>, key: string, value: Value): Branch<Value> {
  if (!tree) return { key, value, priority: Math.random(), before: undefined, after: undefined };
  if (key === tree.key) return { ...tree, value };
  if (key < tree.key) {
    const before = withEntry(tree.before, key, value);
    return before.priority > tree.priority
      ? { ...before, after: { ...tree, before: before.after } }
      : { ...tree, before };
  }
  const after = withEntry(tree.after, key, value);
  return after.priority > tree.priority ? { ...after, before: { ...tree, after: after.before } } : { ...tree, after };
}

export function valueAt<Value>(tree: SearchTree<Value>, key: string): Value | undefined {
  let branch = tree;
  while (branch && branch.key !== key) branch = key < branch.key ? branch.before : branch.after;
  return branch?.value;
}

/** The values of the keys that start with `prefix`. */
export function valuesUnder<Value>(tree: SearchTree<Value>, prefix: string, found: Value[] = []): Value[] {
  if (!tree) return found;
  const matches = tree.key.startsWith(prefix);
  if (prefix < tree.key) valuesUnder(tree.before, prefix, found);
  if (matches) found.push(tree.value);
  return matches || prefix > tree.key ? valuesUnder(tree.after, prefix, found) : found;
}
