// The left side of an assignment.
import { dictOf, without } from './collections';
import { evaluate, indexOf } from './expressions';
import { type Node, splitAt } from './node';
import type { Context } from './run';
import { derivedFrom, heldBy, itemsOf, type Value } from './values';

/** `nodes` is one target, or several with their commas. */
export function assign(nodes: readonly Node[], value: Value, context: Context): void {
  const [target] = nodes;
  if (!target) return;
  if (nodes.length > 1) unpack(nodes, value, context);
  else if (target.type === 'VariableName') bind(target.text, value, context);
  else if (target.type === 'MemberExpression') assignMember(target, value, context);
  else if (target.type === 'ParenthesizedExpression') assign(target.inner, value, context);
  else if (target.type === 'TupleExpression' || target.type === 'ArrayExpression') unpack(target.inner, value, context);
}

export function bind(name: string, value: Value, { run, scope }: Context): void {
  run.reads.hold(value);
  run.journal.set(scope.lent.get(name) ?? scope, name, heldBy(value, name));
}

function unpack(nodes: readonly Node[], value: Value, context: Context): void {
  const targets = splitAt(nodes, ',');
  const items = itemsOf(value);
  const linesUp = items?.length === targets.length && targets.every(({ length }) => length === 1);
  targets.forEach((target, index) =>
    assign(target.slice(-1), (linesUp ? items[index] : undefined) ?? derivedFrom([value], 'item'), context),
  );
}

function assignMember(target: Node, value: Value, context: Context): void {
  const [owner] = target.children;
  const object = evaluate(owner, context);
  const property = target.child('PropertyName')?.text;
  context.run.reads.hold(value);
  if (property !== undefined) {
    if (object.kind === 'instance') context.run.journal.set(object.attributes, property, heldBy(value, property));
  } else if (owner && (object.kind === 'dict' || object.kind === 'list' || object.kind === 'frame')) {
    const index = evaluate(indexOf(target), context);
    const changed = object.kind === 'dict' ? dictOf([...object.entries.values(), [index, value]]) : undefined;
    replaceHeld(owner, object, changed ?? derivedFrom([object, value], owner.text), context);
  }
}

/** `del target`. */
export function remove(target: Node, context: Context): void {
  const [owner] = target.children;
  if (target.type === 'TupleExpression' || target.type === 'ParenthesizedExpression')
    for (const inner of target.inner) remove(inner, context);
  if (target.type !== 'MemberExpression' || !owner) return;
  const object = evaluate(owner, context);
  if (object.kind !== 'list' && object.kind !== 'dict') return;
  const index = indexOf(target);
  const changed = index && without(object, evaluate(index, context));
  replaceHeld(owner, object, changed ?? derivedFrom([object], owner.text), context);
}

/** After a change in place: the variable or attribute at `holder` has the new value, and any other has lost track. */
export function replaceHeld(holder: Node, old: Value, value: Value, context: Context): void {
  const { run, scope } = context;
  if (old.kind !== 'frame') run.outdated.add(old);
  run.spend(itemsOf(value)?.length);
  if (holder.type === 'VariableName')
    bind(holder.text, value, { ...context, scope: scope.ownerOf(holder.text) ?? scope });
  else if (/^[\w.]+$/.test(holder.text)) assign([holder], value, context);
}

/** After `writer.mode(…).option(…)` as a statement, the variable at the start of that chain has those options. */
export function rebindRoot(chain: Node, value: Value, context: Context): void {
  let root: Node | undefined = chain;
  while (root?.type === 'CallExpression') root = root.children[0]?.children[0];
  const scope = root?.type === 'VariableName' ? context.scope.ownerOf(root.text) : undefined;
  if (root && scope?.get(root.text)?.kind === value.kind) bind(root.text, value, { ...context, scope });
}
