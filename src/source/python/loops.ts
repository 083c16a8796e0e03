// Loops: item by item where the items are known, and otherwise as a round that may not run.
import type { Statement } from './blocks';
import { choiceOf, optionsOf } from './choices';
import { type Path, perhaps } from './control';
import { evaluateList, unrolled } from './expressions';
import { splitAt } from './node';
import type { Context, Flow } from './run';
import { executeBlock } from './statements';
import { assign } from './targets';
import { derivedFrom, isSame, type Value } from './values';

/** Also `while`, which is a loop over nothing that we know. */
export function executeFor(statement: Statement, context: Context): Flow {
  const header = statement.node?.children.filter(({ type }) => !/^(?:async|for|while|Body)$/.test(type)) ?? [];
  const [targets = [], source = []] = statement.keyword === 'for' ? splitAt(header, 'in') : [[], header];
  const iterable = evaluateList(source, context);
  const items = statement.keyword === 'for' ? unrolled(iterable) : undefined;
  const inside = items?.length ? { ...context, specialised: true } : context;
  const roundFor =
    (item: Value): Path =>
    () => {
      assign(targets, item, inside);
      return executeBlock(statement.body, inside);
    };

  if (items && (items.length > 0 || context.specialised)) {
    let isCertain = true;
    for (const item of items) {
      const flow = isCertain ? roundFor(item)() : perhaps(roundFor(item), statement, context);
      if (flow === 'return') return flow;
      if (flow === 'break') return 'next';
      if (flow === 'perhaps') isCertain = false;
    }
  } else {
    followUnknown(roundFor(derivedFrom([iterable], 'item')), statement, context);
  }
  const otherwise = statement.clauses.flatMap(({ body }) => body);
  return otherwise.length > 0 ? perhaps(() => executeBlock(otherwise, context), statement, context) : 'next';
}

function followUnknown(round: Path, statement: Statement, context: Context): void {
  const { run, scope } = context;
  const before = [...scope.variables];
  perhaps(round, statement, context);
  const changed = before.filter(([name, old]) => !isSame(old, scope.variables.get(name) ?? old));
  if (changed.length === 0) return;

  // SQL that the loop builds up is seldom whole without it, and has all that it would have had.
  for (const [name, old] of changed) {
    const grown = optionsOf(scope.variables.get(name), run.assumed)?.filter(({ value }) => !isStartOf(value, old));
    if (grown?.length && grown.every(({ value }) => isStartOf(old, value)))
      run.journal.set(scope, name, choiceOf(grown, name));
  }
  // The top of the next round sees those changes. Its own are not kept, or each built-up part would stand twice.
  run.outdated.attempt(() => run.journal.attempt(() => perhaps(round, statement, context)));
}

function isStartOf(start: Value, whole: Value): boolean {
  if (start.kind === 'text') return whole.kind === 'text' && whole.text.text.startsWith(start.text.text);
  if (start.kind !== 'list' || whole.kind !== 'list' || start.items.length > whole.items.length) return false;
  return start.items.every((item, index) => isSame(item, whole.items[index] ?? start));
}
