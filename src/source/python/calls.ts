// Finds what a call or an attribute means: the file's own code, Spark's API, or neither.
import { afterMethod, callBuiltin, callCollectionMethod } from './collections';
import { callDelta, openDelta } from './delta';
import { comprehension, evaluate } from './expressions';
import { callFrame, callReader, frameAttribute, frameOf, isFrameMethod } from './frames';
import { instantiate, invoke } from './functions';
import { type Node, splitAt } from './node';
import { callPipeline, decorate, isPipelineModule } from './pipelines';
import type { Context, Run } from './run';
import { callSession, isSession, SESSION } from './session';
import { callSettings } from './settings';
import { columnOf, commaList, expressionOf, spell } from './spelling';
import { sqlAt } from '../sql-writer';
import { callTextMethod, dedent } from './strings';
import { replaceHeld } from './targets';
import { argumentsOf, type Call, derivedFrom, itemsOf, keyOf, NONE, textValue, unknown, type Value } from './values';
import { callWriter } from './writes';

/** Methods that leave an unknown name the same name. */
const SAME_NAME = new Set(['strip', 'lstrip', 'rstrip', 'lower', 'upper']);

export function attributeOf(object: Value, name: string, node: Node, run: Run): Value {
  if (name === 'sparkSession') return SESSION;
  if (object.kind === 'instance') {
    const value = object.attributes.get(name);
    if (value?.kind !== 'function') return value ?? unknown(node.text, 'local');
    return value.isStatic || (object.isClass && value.parameters[0]?.name === 'self')
      ? value
      : { ...value, self: object };
  }
  if ((name === 'read' || name === 'readStream') && isSession(object, node.children[0]))
    return { kind: 'reader', streaming: name === 'readStream', options: new Map() };
  if (object.kind === 'unknown' && name !== 'write' && name !== 'writeStream')
    return unknown(`${object.path}.${name}`, object.from === 'global' ? 'global' : 'result');
  return frameAttribute(object, name, run) ?? derivedFrom([object], node.text);
}

/** `discarded`: the call is a statement by itself. */
export function evaluateCall(node: Node, context: Context, discarded = false): Value {
  const { run } = context;
  const [callee, list] = node.children;
  if (!callee || !list) return NONE;
  const property = callee.child('PropertyName');
  const holder = property && callee.children[0];
  const receiver = evaluate(holder ?? callee, context);
  const call = callOf(property ?? callee, list, context);
  const result = holder ? callMethod(receiver, holder, call, context, discarded) : callValue(receiver, call, context);
  return result ?? unfollowedCall(receiver, call, node, run);
}

function callOf(name: Node, list: Node, context: Context): Call {
  const positional: Value[] = [];
  const named = new Map<string, Value>();
  let open = false;
  const isGenerator = list.child('for') !== undefined;
  if (isGenerator) positional.push(comprehension(list, list.inner, context));
  for (const group of isGenerator ? [] : splitAt(list.inner, ',')) {
    const value = evaluate(group.at(-1), context);
    const mark = group.length > 1 ? group[0]?.text : undefined;
    if (mark === undefined) positional.push(value);
    else if (group.length > 2) named.set(mark, value);
    else if (mark === '*' && value.kind === 'list') for (const item of value.items) positional.push(item);
    else if (mark === '**' && value.kind === 'dict') for (const [key, [, item]] of value.entries) named.set(key, item);
    else {
      open = true;
      named.set(`*${named.size}`, value);
    }
  }
  return { name: name.text, positional, named, open, at: list.code.slice(name.start, list.end) };
}

function callValue(callee: Value, call: Call, context: Context): Value | undefined {
  const { run } = context;
  const [first] = call.positional;
  if (callee.kind === 'function') return invoke(callee, call, run);
  if (callee.kind === 'instance' && callee.isClass) return instantiate(callee, call, run);
  if (callee.kind === 'decorator' && first?.kind === 'function')
    return decorate(first, [callee.call], run) ? first : undefined;
  if (callee.kind !== 'unknown') return undefined;
  const dot = callee.path.lastIndexOf('.');
  return callLibrary(callee.path.slice(0, Math.max(0, dot)), { ...call, name: callee.path.slice(dot + 1) }, run);
}

function callMethod(
  receiver: Value,
  holder: Node,
  call: Call,
  context: Context,
  discarded: boolean,
): Value | undefined {
  const { run } = context;
  if (call.name === 'sparkSession') return SESSION;
  const answer = isSession(receiver, holder) ? callSession(call, run, discarded) : undefined;
  if (answer) return answer;
  switch (receiver.kind) {
    case 'instance':
      return callValue(attributeOf(receiver, call.name, holder, run), call, context);
    case 'text':
      return callTextMethod(receiver, call, run);
    case 'list':
    case 'dict': {
      const changed = afterMethod(receiver, call);
      if (changed) replaceHeld(holder, receiver, changed, context);
      return callCollectionMethod(receiver, call);
    }
    case 'frame':
      return callFrame(receiver, call, run);
    case 'reader':
      return callReader(receiver, call, run);
    case 'writer':
      return callWriter(receiver, call, run);
    case 'delta':
      return callDelta(receiver, call, run);
    case 'unknown':
      if (SAME_NAME.has(call.name) && call.positional.length === 0) return receiver;
      if (isFrameMethod(call.name)) return callFrame(frameOf(receiver), call, run);
      // What a list that we have lost track of is given may still be written.
      if (call.name === 'append' && call.positional[0]?.kind === 'frame')
        replaceHeld(holder, { ...receiver }, derivedFrom(call.positional, holder.text), context);
      return (
        callLibrary(receiver.path, call, run) ??
        callWriter({ kind: 'writer', frame: frameOf(receiver), options: new Map() }, call, run, true)
      );
    default:
      return undefined;
  }
}

/** `owner` is the dotted path before the function's name, with imports resolved. */
function callLibrary(owner: string, call: Call, run: Run): Value | undefined {
  const [first] = call.positional;
  if (isPipelineModule(owner)) return callPipeline(call, run);
  if (/(?:^|\.)DeltaTable$/.test(owner)) return openDelta(call, run);
  if (/(?:Spark|Databricks)Session\b/.test(owner) && /^(?:getOrCreate|getActiveSession|active|create)$/.test(call.name))
    return SESSION;
  if (/spark\.catalog$/i.test(owner)) return callSession(call, run, false);
  if (/^(?:dedent|cleandoc)$/.test(call.name) && first) return first.kind === 'text' ? dedent(first) : first;
  if (/^(?:F|f|)$|\bfunctions$/.test(owner) && /^(?:col|column|expr|struct)$/.test(call.name)) return columnValue(call);
  if (call.name === 'broadcast' && first?.kind === 'frame') return first;
  if (owner !== '') return callSettings(owner, call, run);
  if (call.name === 'display' || call.name === 'print') return NONE;
  if (call.name === 'str' && first) return first.kind === 'constant' ? textValue(spell(first, call.at, run)) : first;
  if (call.name === 'int' && first?.kind === 'text' && /^\d+$/.test(keyOf(first) ?? '')) return first;
  if (call.name === 'sql' && first?.kind === 'text') return callSession(call, run, false);
  return callBuiltin(call) ?? callSettings(owner, call, run);
}

function columnValue({ name, positional, at }: Call): Value | undefined {
  const [first] = positional;
  const fields = name === 'struct' ? commaList((itemsOf(first) ?? positional).map(columnOf), at) : undefined;
  const sql =
    name === 'struct' ? fields && sqlAt(at)`struct(${fields})` : (name === 'expr' ? expressionOf : columnOf)(first);
  return sql && { kind: 'column', sql };
}

function unfollowedCall(receiver: Value, call: Call, node: Node, run: Run): Value {
  const values = argumentsOf(call);
  const result = run.reads.touch(derivedFrom([receiver, ...values], node.text));
  if (result.kind !== 'frame') return result;
  // `reduce(lambda a, b: …, frames)`: the function may bring in more tables.
  const returned = values.flatMap((value) =>
    value.kind === 'function' ? [invoke(value, { ...call, positional: [], named: new Map(), open: true }, run)] : [],
  );
  return run.reads.touch(derivedFrom([result, ...returned], node.text));
}
