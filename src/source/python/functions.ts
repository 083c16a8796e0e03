// The file's own functions and classes: defined, followed at their calls, or read once if nothing calls them.
import type { MappedText } from '../mapped-text';
import { extentOf, type Statement } from './blocks';
import { ALWAYS, choiceOf } from './choices';
import { dictOf, namedPairs } from './collections';
import { evaluate } from './expressions';
import { Node, splitAt } from './node';
import { decorate, decoratorCall } from './pipelines';
import type { Context, Run } from './run';
import { Scope } from './scope';
import { executeBlock } from './statements';
import { bind } from './targets';
import {
  argumentsOf,
  type Call,
  type Callable,
  derivedFrom,
  heldBy,
  type Instance,
  knownText,
  listOf,
  NONE,
  type Parameter,
  unknown,
  type Value,
} from './values';

const MAX_CALL_DEPTH = 16;
/** Where a method finds the base of its class. No variable can be called this. */
const BASE = 'the base';

export function callableOf(
  name: MappedText,
  list: readonly Node[],
  body: Callable['body'],
  context: Context,
): Callable {
  const parameters = splitAt(list, ',').flatMap((group): Parameter[] => {
    const variable = group.find(({ type }) => type === 'VariableName');
    const mark = group[0]?.text;
    const fallback = group.some(({ type }) => type === 'AssignOp') ? evaluate(group.at(-1), context) : undefined;
    return variable ? [{ name: variable.text, gathers: mark === '*' || mark === '**' ? mark : '', fallback }] : [];
  });
  const callable: Callable = { kind: 'function', name, parameters, body, scope: context.scope, isStatic: false };
  if (!context.run.called.has(body)) context.run.uncalled.set(body, { callable });
  return callable;
}

/** A method's variables are those around its class, so `outer` is where it looks them up. */
export function defineFunction(statement: Statement, context: Context, outer = context): void {
  const { node, body, place } = statement;
  const name = node?.child('VariableName')?.place;
  const decorators = statement.decorators.map((decorator) => ({
    value: evaluate(decorator.node, context),
    at: decorator.place,
  }));
  const callable = callableOf(name ?? place, node?.child('ParamList')?.inner ?? [], body, outer);
  if (!name) return;
  const calls = decorators.flatMap(({ value, at }) => decoratorCall(value, at) ?? []);
  decorate(callable, calls, context.run);
  const has = (decorator: string): boolean => decorators.some(({ at }) => at.text.includes(decorator));
  bind(name.text, has('property') ? unknown(name.text) : { ...callable, isStatic: has('staticmethod') }, context);
}

export function defineClass({ node, body }: Statement, context: Context): void {
  const bases = splitAt(node?.child('ArgList')?.inner ?? [], ',').map((group) => evaluate(group.at(-1), context));
  const base = bases.find((value) => value.kind === 'instance');
  const attributes = new Scope(base?.attributes);
  const around = { ...context, scope: new Scope(context.scope) };
  around.scope.variables.set(BASE, base ?? NONE);
  const owner: Instance = { kind: 'instance', isClass: true, attributes };
  const inside = { ...context, scope: new Scope(context.scope) };
  for (const statement of body) {
    if (statement.keyword === 'def') defineFunction(statement, inside, around);
    else executeBlock([statement], inside);
  }
  for (const [name, value] of inside.scope.variables) {
    attributes.variables.set(name, value);
    if (value.kind === 'function' && context.run.uncalled.has(value.body))
      context.run.uncalled.set(value.body, { callable: value, owner });
  }
  const name = node?.child('VariableName')?.text;
  if (name !== undefined) bind(name, owner, context);
}

export function instantiate(owner: Instance, call: Call, run: Run): Instance {
  const self: Instance = { kind: 'instance', isClass: false, attributes: new Scope(owner.attributes) };
  const constructor = owner.attributes.get('__init__');
  if (constructor?.kind === 'function') {
    invoke({ ...constructor, self }, call, run);
    return self;
  }
  // A data class. We do not know the order of its fields, so what is given by position hides every default.
  if (call.open || call.positional.length > 0)
    for (const [name, { kind }] of owner.attributes.variables)
      if (kind !== 'function' && name !== name.toUpperCase())
        self.attributes.variables.set(name, unknown(name, 'local'));
  for (const [name, value] of call.named) self.attributes.variables.set(name, value);
  return self;
}

/** `super().name(…)`. Undefined if the base is not of this file. */
export function callInherited(call: Call, { run, scope }: Context): Value | undefined {
  const base = scope.get(BASE);
  const method = base?.kind === 'instance' ? base.attributes.get(call.name) : undefined;
  const self = scope.get('self') ?? scope.get('cls');
  return method?.kind === 'function' && self ? invoke({ ...method, self }, call, run) : undefined;
}

/** `setattr`. If the name is not known, any string, list or dict that the object has may have changed. */
export function setAttribute({ attributes }: Instance, { positional: [, key, value = NONE] }: Call, run: Run): Value {
  const name = knownText(key);
  run.reads.hold(value);
  if (name !== undefined) {
    run.journal.set(attributes, name, heldBy(value, name));
    return NONE;
  }
  for (let scope: Scope | undefined = attributes; scope; scope = scope.parent) {
    for (const [other, old] of scope.variables)
      if (old.kind === 'text' || old.kind === 'list' || old.kind === 'dict')
        run.journal.set(attributes, other, heldBy(derivedFrom([old], other), other));
  }
  return NONE;
}

export function invoke(callable: Callable, call: Call, run: Run): Value {
  const { body } = callable;
  if (run.stack.includes(body) || run.stack.length >= MAX_CALL_DEPTH) {
    if (!run.stack.includes(body)) run.output.gap(call.at, `Calls are followed only ${MAX_CALL_DEPTH} deep.`, 'limit');
    return run.reads.touch(derivedFrom(argumentsOf(call), call.at.text));
  }
  run.uncalled.delete(body);
  run.called.add(body);
  const context: Context = { run, scope: new Scope(callable.scope), returns: [], specialised: !call.open };
  bindArguments(callable, call, context);
  run.stack.push(body);
  if (body instanceof Node) context.returns.push(evaluate(body, context));
  else if (executeBlock(body, context) !== 'return') context.returns.push(NONE);
  run.stack.pop();
  const result = choiceOf(
    context.returns.map((value) => ({ value, when: ALWAYS })),
    call.at.text,
  );
  // The function's own name for it means nothing to the caller.
  return result.kind === 'unknown' && result.from === 'local' && !argumentsOf(call).includes(result)
    ? { ...result, path: /spark/i.test(result.path) ? result.path : call.at.text, from: 'result' }
    : result;
}

function bindArguments({ name: owner, parameters, self }: Callable, call: Call, context: Context): void {
  const positional = self ? [self, ...call.positional] : [...call.positional];
  const named = new Map(call.named);
  const origin = `parameter at ${owner.origin({ start: 0, end: 0 }).start}`;
  for (const { name, gathers, fallback } of parameters) {
    let value: Value | undefined;
    if (gathers === '') value = positional.shift() ?? named.get(name) ?? (call.open ? undefined : fallback);
    else if (!call.open)
      value = gathers === '*' ? listOf(positional.splice(0)) : dictOf(namedPairs({ ...call, named }));
    named.delete(name);
    bind(name, value ?? { ...unknown(name), origin }, context);
  }
}

/** `isCalled` tells whether a name is called anywhere in the file. Such a function waits, as its caller may be read. */
export function readUncalled(run: Run, isCalled: (name: string) => boolean): void {
  for (const waits of [true, false]) {
    for (const [body, { callable, owner }] of run.uncalled) {
      const { name } = callable;
      if (waits && (isCalled(name.text) || name.text === '__init__')) continue;
      run.uncalled.delete(body);
      run.called.add(body);
      const call: Call = { name: name.text, positional: [], named: new Map(), open: true, at: name };
      const first = body instanceof Node ? undefined : body[0];
      const follow = (): void => {
        const self = owner && !callable.isStatic ? { self: instantiate(owner, call, run) } : {};
        run.reads.touch(invoke({ ...callable, ...self }, call, run));
      };
      run.guard(
        () => (first ? extentOf(first) : name),
        () => run.journal.keepNew(run.journal.attempt(follow)),
      );
    }
  }
}
