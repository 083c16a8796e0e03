// `df.write`, `df.writeStream` and `df.writeTo`.
import type { MappedText } from '../mapped-text';
import { sqlAt } from '../sql-writer';
import { FILE_FORMATS, withOptions } from './frames';
import type { Run } from './run';
import { pathTable, tableName } from './spelling';
import { argument, type Call, type Frame, isNone, knownText, NONE, unknown, type Value, type Writer } from './values';

const ONLY_WRITERS_HAVE = new Set(['saveAsTable', 'insertInto', 'toTable', 'foreachBatch']);

/** `assumed`: we did not see the receiver being made, so only a method that nothing else has counts. */
export function callWriter(writer: Writer, call: Call, run: Run, assumed = false): Value | undefined {
  const { name, at } = call;
  if (assumed && !ONLY_WRITERS_HAVE.has(name)) return undefined;
  const first = argument(call, 0, 'name', 'tableName', 'path', 'func');
  const next = { ...writer, options: withOptions(writer.options, call) };
  const { frame, table, options } = next;
  const mode = (name === 'saveAsTable' ? call.positional[2] : undefined) ?? options.get('mode');
  const replacesPart = options.has('replacewhere') || options.has('partitionoverwritemode');
  const spelledMode = isNone(mode) ? 'error' : knownText(mode)?.toLowerCase();
  const creates =
    !assumed && !frame.streaming && !replacesPart && /^(?:overwrite|error|ignore|default)/.test(spelledMode ?? '');

  if (name === 'saveAsTable' || name === 'toTable' || name === 'table') {
    write(next, tableName(first, at, run), creates ? 'create' : 'append', at, run);
  } else if (name === 'insertInto') {
    write(next, tableName(first, at, run), 'position', at, run);
  } else if (table && /^(?:create|replace|createOrReplace)$/.test(name)) {
    write(next, table, 'create', at, run);
  } else if (table && /^(?:append|overwrite|overwritePartitions)$/.test(name)) {
    write(next, table, 'append', at, run);
  } else if (name === 'save' || name === 'start' || FILE_FORMATS.has(name)) {
    const path = first ?? options.get('path');
    if (path && !isNone(path)) write(next, pathTable(path, at, run), 'append', at, run);
    else if (!options.has('foreachbatch')) run.reads.touch(frame);
  } else {
    if (name === 'foreachBatch') followBatches(writer, first ?? NONE, call, run);
    return next;
  }
  return unknown(at.text);
}

/** `to_table` of pandas on Spark, which overwrites unless it is told otherwise. */
export function writePandas(frame: Frame, call: Call, run: Run): Value {
  const mode = argument(call, 2, 'mode');
  const creates = isNone(mode) || /^(?:w|overwrite)$/.test(knownText(mode) ?? '');
  const table = tableName(argument(call, 0, 'name'), call.at, run);
  write({ kind: 'writer', frame, options: new Map() }, table, creates ? 'create' : 'append', call.at, run);
  return NONE;
}

function followBatches({ frame }: Writer, handler: Value, call: Call, run: Run): void {
  const positional = [{ ...frame, streaming: false }, unknown('batch_id')];
  if (handler.kind === 'function') run.interpreter.invoke(handler, { ...call, positional, named: new Map() }, run);
  else run.reads.touch(frame);
}

function write(
  writer: Writer,
  table: MappedText,
  how: 'create' | 'append' | 'position',
  at: MappedText,
  run: Run,
): void {
  const sql = sqlAt(at);
  const query = run.reads.query(writer.frame, at);
  const merging = writer.options.get('mergeschema');
  const isOff =
    !merging || knownText(merging)?.toLowerCase() === 'false' || (merging.kind === 'constant' && !merging.value);
  const insert = isOff ? 'INSERT' : 'INSERT WITH SCHEMA EVOLUTION';
  run.output.statement(
    how === 'create'
      ? sql`CREATE OR REPLACE TABLE ${table} AS ${query}`
      : sql`${insert} INTO ${table} ${how === 'append' ? 'BY NAME ' : ''}${query}`,
    at,
  );
}
