// Reading DataFrames, and what their methods make of them.
import type { MappedText } from '../mapped-text';
import { sqlAt } from '../sql-writer';
import type { Run } from './run';
import { quotedText, tableName } from './spelling';
import {
  argument,
  argumentsOf,
  type Call,
  derivedFrom,
  type Frame,
  isNone,
  itemsOf,
  knownText,
  NONE,
  type Options,
  type Reader,
  unknown,
  type Value,
} from './values';

export const FILE_FORMATS = new Set(['csv', 'json', 'parquet', 'orc', 'text', 'xml', 'avro', 'excel']);

const SAME_ROWS = new Set('cache persist unpersist checkpoint localCheckpoint repartition coalesce hint'.split(' '));
const NAMES_NO_COLUMN = new Set('display show printSchema explain count isEmpty'.split(' '));
const MAKES_VIEW = /^(?:create(?:OrReplace)?(Global)?TempView|registerTempTable)$/;

/** Any value as a DataFrame. One that we did not see being made has no inputs. */
export function frameOf(value: Value | undefined): Frame {
  const derived = value?.kind === 'frame' ? value : derivedFrom(value ? [value] : [], '');
  return derived.kind === 'frame' ? derived : { kind: 'frame', inputs: [], untouched: false, streaming: false };
}

/** Whether only a DataFrame has a method of this name. */
export function isFrameMethod(name: string): boolean {
  return name === 'writeTo' || MAKES_VIEW.test(name);
}

export function readTable(name: Value | undefined, at: MappedText, streaming: boolean, run: Run): Frame {
  return run.reads.open({ kind: 'table', relation: tableName(name, at, run), at }, streaming);
}

/** The options after a call to `option`, `options`, `format` or `mode`. Their names are in lower case. */
export function withOptions(options: Options, call: Call): Options {
  const changed = new Map(options);
  const [first, second] = call.positional;
  if (call.name === 'option') changed.set(knownText(first)?.toLowerCase() ?? '*', second ?? NONE);
  else if (first) changed.set(call.name.toLowerCase(), first);
  for (const [name, value] of call.named) changed.set(name === 'saveMode' ? 'mode' : name.toLowerCase(), value);
  return changed;
}

export function callReader(reader: Reader, call: Call, run: Run): Value {
  const { name, at } = call;
  const { streaming, options } = reader;
  if (name === 'table') {
    const frame = readTable(argument(call, 0, 'tableName'), at, streaming, run);
    // The change feed adds columns.
    const isFeed = options.has('readchangefeed') || options.has('readchangedata');
    return isFeed ? run.reads.touch({ ...frame, untouched: false }) : frame;
  }
  if (name !== 'load' && name !== 'jdbc' && !FILE_FORMATS.has(name))
    return { ...reader, options: withOptions(options, call) };

  const path = name === 'jdbc' ? undefined : (argument(call, 0, 'path', 'paths') ?? options.get('path'));
  const frames = (!path || isNone(path) ? [] : (itemsOf(path) ?? [path])).map((item) => {
    const relation = sqlAt(at)`read_files(${quotedText(item, at, run)})`;
    return run.reads.open({ kind: 'files', relation, at }, streaming);
  });
  return { ...frameOf(frames.length === 1 ? frames[0] : derivedFrom(frames, '')), streaming };
}

export function frameAttribute(object: Value, name: string, run: Run): Value | undefined {
  if (name === 'write' || name === 'writeStream')
    return { kind: 'writer', frame: { ...frameOf(object), streaming: name === 'writeStream' }, options: new Map() };
  return object.kind === 'frame' ? run.reads.touch(derivedFrom([object], name)) : undefined;
}

export function callFrame(frame: Frame, call: Call, run: Run): Value {
  const { name, at } = call;
  const first = argument(call, 0, 'name', 'table', 'alias', 'func');
  const view = MAKES_VIEW.exec(name);
  if (view) {
    const words = view[1] ? 'GLOBAL TEMP' : 'TEMP';
    const query = run.reads.query(frame, at);
    run.output.statement(sqlAt(at)`CREATE OR REPLACE ${words} VIEW ${tableName(first, at, run)} AS ${query}`, at);
    return NONE;
  }
  if (name === 'writeTo') return { kind: 'writer', frame, options: new Map(), table: tableName(first, at, run) };
  if (name === 'alias') return { ...frame, options: undefined, alias: first?.kind === 'text' ? first.text : undefined };
  if (SAME_ROWS.has(name) && call.positional.every(({ kind }) => kind === 'constant')) return frame;
  if (NAMES_NO_COLUMN.has(name) && frame.untouched) return unknown(at.text);
  if (name === 'transform' && first?.kind === 'function')
    return run.interpreter.invoke(first, { ...call, positional: [frame, ...call.positional.slice(1)] }, run);
  return run.reads.touch({ ...frameOf(derivedFrom([frame, ...argumentsOf(call)], name)), alias: frame.alias });
}
