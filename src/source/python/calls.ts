// Finds what a call or an attribute means: the file's own code, Spark's API, or neither.
import { afterMethod, callBuiltin, callCollectionMethod } from './collections';
import { callDelta, openDelta } from './delta';
import { comprehension, evaluate, unrolled } from './expressions';
import { callFrame, callReader, frameAttribute, frameOf, isFrameMethod, readTable } from './frames';
import { callInherited, instantiate, invoke, setAttribute } from './functions';
import { handOff } from './hand-offs';
import { type Node, splitAt } from './node';
import { callPipeline, decorate, isPipelineModule } from './pipelines';
import type { Context, Run } from './run';
import { callSession, isSession, SESSION } from './session';
import { callSettings } from './settings';
import { columnOf, commaList, expressionOf, spell } from './spelling';
import { sqlAt } from '../sql-writer';
import { callTextMethod, dedent } from './strings';
import { rebindRoot, replaceHeld } from './targets';
import {
  argument,
  argumentsOf,
  type Call,
  derivedFrom,
  itemsOf,
  keyOf,
  listOf,
  NONE,
  textValue,
  unknown,
  type Value,
} from './values';
import { callWriter, writePandas } from './writes';

/** Methods that leave an unknown name the same name. */
const SAME_NAME = new Set(['strip', 'lstrip', 'rstrip', 'lower', 'upper']);

/** What argparse gives: each of its attributes is a setting of that name. */
const OPTIONS = unknown('args', 'global');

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
  if ((name === 'sql' || name === 'table') && isSession(object, node.children[0]))
    return unknown(`${SESSION.path}.${name}`, 'global');
  if (object.kind === 'unknown' && name !== 'write' && name !== 'writeStream') {
    const { path, from, origin, file } = object;
    return { ...unknown(`${path}.${name}`, from === 'global' ? 'global' : 'result'), origin, file };
  }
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
  const result = holder
    ? callMethod(receiver, holder, call, context, discarded)
    : callValue(receiver, call, context, discarded);
  const followed = result ?? callThrough(call, context);
  if (followed) return followed;
  handOff(receiver, call, discarded, run);
  return unfollowedCall(receiver, call, node, run);
}

/** `pool.map(spark.sql, queries)` and `pool.submit(load, name)`. */
function callThrough(call: Call, context: Context): Value | undefined {
  const [callee, ...rest] = call.positional;
  if (callee?.kind !== 'function' && !(callee?.kind === 'unknown' && callee.path === `${SESSION.path}.sql`))
    return undefined;
  const items = call.name === 'map' && rest.length === 1 && rest[0] ? unrolled(rest[0]) : undefined;
  const calls =
    call.name === 'submit'
      ? [{ ...call, positional: rest }]
      : items?.map((item): Call => ({ ...call, positional: [item], named: new Map() }));
  if (!calls?.length) return undefined;
  const results = calls.map((each) => callValue(callee, each, context) ?? NONE);
  return context.run.reads.touch(derivedFrom(results, call.at.text));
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

function callValue(callee: Value, call: Call, context: Context, discarded = false): Value | undefined {
  const { run } = context;
  const [first] = call.positional;
  if (callee.kind === 'function') return invoke(callee, call, run);
  if (callee.kind === 'instance' && callee.isClass) return instantiate(callee, call, run);
  if (callee.kind === 'decorator' && first?.kind === 'function')
    return decorate(first, [callee.call], run) ? first : undefined;
  if (callee.kind !== 'unknown') return undefined;
  const dot = callee.path.lastIndexOf('.');
  const owner = callee.path.slice(0, Math.max(0, dot));
  const named = { ...call, name: callee.path.slice(dot + 1) };
  return owner === SESSION.path ? callSession(named, run, discarded) : callLibrary(owner, named, run);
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
  if (/^super\s*\([^()]*\)$/.test(holder.text)) return callInherited(call, context);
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
      return call.name === 'to_table' ? writePandas(receiver, call, run) : callFrame(receiver, call, run);
    case 'reader':
    case 'writer': {
      const result = receiver.kind === 'reader' ? callReader(receiver, call, run) : callWriter(receiver, call, run);
      // Setting an option changes it in place.
      if (discarded && result?.kind === receiver.kind) rebindRoot(holder, result, context);
      return result;
    }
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
  if (/^(?:pyspark\.pandas|ps)$/.test(owner)) {
    if (call.name === 'read_table') return readTable(argument(call, 0, 'name'), call.at, false, run);
    if (call.name === 'sql') return callSession(call, run, false);
  }
  if (call.name === 'parse_args') return OPTIONS;
  if (call.name === 'parse_known_args') return listOf([OPTIONS, unknown(call.at.text)]);
  if (owner !== '') return callSettings(owner, call, run);
  if (call.name === 'setattr' && first?.kind === 'instance') return setAttribute(first, call, run);
  if (call.name === 'display' || call.name === 'print') return NONE;
  if (call.name === 'str' && first) return first.kind === 'constant' ? textValue(spell(first, call.at, run)) : first;
  if (call.name === 'int' && first?.kind === 'text' && /^\d+$/.test(keyOf(first) ?? '')) return first;
  if (call.name === 'table' && /^\w+(?:\.\w+)+$/.test(keyOf(first) ?? '')) return callSession(call, run, false);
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
