// Declarative pipelines: `dlt`, and `pyspark.pipelines`.
import { MappedText } from '../mapped-text';
import { MORE_COLUMNS, sqlAt } from '../sql-writer';
import { frameOf } from './frames';
import type { Run } from './run';
import { columnOf, commaList, expressionOf, quotedText, tableName } from './spelling';
import {
  argument,
  type Call,
  type Callable,
  type Frame,
  isNone,
  itemsOf,
  keyOf,
  knownText,
  NONE,
  textValue,
  unknown,
  type Value,
} from './values';

const MODULE = /^(?:dlt|dp|(?:pyspark\.)?pipelines)$/;
const TABLES = new Set(['table', 'create_table', 'materialized_view']);
const VIEWS = new Set(['view', 'create_view', 'temporary_view']);
const FLOWS = new Set(['append_flow', 'update_flow', 'replace_flow']);
const EMPTY_TABLES = new Set(['create_streaming_table', 'create_streaming_live_table', 'create_target_table']);
const CHANGE_FLOWS = /^(?:apply_changes(?:_from_snapshot)?|create_auto_cdc(?:_from_snapshot)?_flow)$/;

export function isPipelineModule(path: string): boolean {
  return MODULE.test(path);
}

function defines({ name }: Call): boolean {
  return TABLES.has(name) || VIEWS.has(name) || FLOWS.has(name);
}

/** What a decorator asks of the pipeline, whether it has brackets or not. */
export function decoratorCall(value: Value, at: MappedText): Call | undefined {
  if (value.kind === 'decorator') return value.call;
  const [, module = '', name = ''] = (value.kind === 'unknown' ? /^([\w.]+)\.(\w+)$/.exec(value.path) : null) ?? [];
  return isPipelineModule(module) ? { name, positional: [], named: new Map(), open: false, at } : undefined;
}

export function callPipeline(call: Call, run: Run): Value | undefined {
  const { name, at } = call;
  const first = argument(call, 0, 'name');
  if (name === 'read' || name === 'read_stream' || name === 'readStream')
    return run.reads.open({ kind: 'table', relation: liveName(first, at, run), at }, name !== 'read');
  if (EMPTY_TABLES.has(name)) {
    const constraints = [...call.named].flatMap(([key, value]) =>
      key.startsWith('expect') ? conditionsIn(value) : [],
    );
    const clauses = clausesOf(call, constraints, true, run);
    run.output.statement(sqlAt(at)`CREATE OR REFRESH STREAMING TABLE ${tableName(first, at, run)}${clauses}`, at);
  } else if (CHANGE_FLOWS.test(name)) {
    applyChanges(call, run);
  } else if (first?.kind === 'function') {
    decorate(first, [{ ...call, positional: [] }], run);
  } else {
    return defines(call) || name.startsWith('expect') ? { kind: 'decorator', call } : undefined;
  }
  return NONE;
}

function liveName(name: Value | undefined, at: MappedText, run: Run): MappedText {
  const table = tableName(name, at, run);
  return /[.(]/.test(table.text.replace(/\$\{[^{}]*\}/g, '')) || /^\$\{[^{}]*\}$/.test(table.text)
    ? table
    : sqlAt(at)`LIVE.${table}`;
}

/** Tells whether the decorators make a dataset or a flow of the function. */
export function decorate(callable: Callable, calls: readonly Call[], run: Run): boolean {
  const call = calls.find(defines);
  if (!call) return false;
  const { at } = call;
  run.uncalled.delete(callable.body);
  run.called.add(callable.body);
  const follow = (): void => {
    const result = run.interpreter.invoke(callable, { ...call, positional: [], named: new Map(), open: false }, run);
    run.output.statement(definitionOf(callable, call, calls, frameOf(result), run), at);
  };
  run.deferred.push({ at, follow });
  return true;
}

function definitionOf(callable: Callable, call: Call, calls: readonly Call[], frame: Frame, run: Run): MappedText {
  const { at } = call;
  const sql = sqlAt(at);
  const query = run.reads.query(frame, at);
  if (FLOWS.has(call.name))
    return sql`CREATE FLOW flow AS INSERT INTO ${tableName(argument(call, 0, 'target'), at, run)} BY NAME ${query}`;

  const given = argument(call, 0, 'name');
  const name = tableName(isNone(given) ? (call.open ? undefined : textValue(callable.name)) : given, at, run);
  const constraints = calls.flatMap((other) => {
    if (!other.name.startsWith('expect')) return [];
    return other.name.startsWith('expect_all')
      ? conditionsIn(argument(other, 0, 'expectations'))
      : (expressionOf(argument(other, 1, 'inv')) ?? []);
  });
  const isView = VIEWS.has(call.name);
  const isStreaming = frame.streaming && call.name !== 'materialized_view';
  const object = isView ? 'TEMPORARY LIVE VIEW' : `OR REFRESH ${isStreaming ? 'STREAMING TABLE' : 'MATERIALIZED VIEW'}`;
  return sql`CREATE ${object} ${name}${clausesOf(call, constraints, false, run)} AS ${query}`;
}

function conditionsIn(value: Value | undefined): MappedText[] {
  return value?.kind === 'dict'
    ? [...value.entries.values()].flatMap(([, condition]) => expressionOf(condition) ?? [])
    : [];
}

/** The column list, comment and properties. A schema that is not taken may still add columns, such as generated ones. */
function clausesOf(call: Call, conditions: readonly MappedText[], takesSchema: boolean, run: Run): MappedText {
  const { at, named } = call;
  const sql = sqlAt(at);
  const declared = named.get('schema');
  const taken = takesSchema && declared?.kind === 'text' ? expressionOf(declared) : undefined;
  const schema = taken ?? (isNone(declared) ? undefined : at.replacedBy(MORE_COLUMNS));
  const constraints = conditions.map(
    (condition, index) => sql`CONSTRAINT expectation_${String(index + 1)} EXPECT (${condition})`,
  );
  const list = commaList(schema ? [schema, ...constraints] : constraints, at);
  const comment = named.get('comment');
  const given = named.get('table_properties');
  const pairs = given?.kind === 'dict' ? [...given.entries.values()].filter(([, value]) => value.kind === 'text') : [];
  const properties = commaList(
    pairs.map(([key, value]) => sql`${quotedText(key, at, run)} = ${quotedText(value, at, run)}`),
    at,
  );
  return MappedText.join([
    list ? sql` (${list})` : MappedText.EMPTY,
    comment?.kind === 'text' ? sql` COMMENT ${quotedText(comment, at, run)}` : MappedText.EMPTY,
    properties ? sql` TBLPROPERTIES (${properties})` : MappedText.EMPTY,
  ]);
}

function applyChanges(call: Call, run: Run): void {
  const { at, named } = call;
  const sql = sqlAt(at);
  const target = tableName(argument(call, 0, 'target'), at, run);
  const given = argument(call, 1, 'source', 'snapshot_and_version');
  const frame =
    given?.kind === 'function'
      ? frameOf(run.interpreter.invoke(given, { ...call, positional: [unknown('version')], named: new Map() }, run))
      : given?.kind === 'list' || given?.kind === 'frame'
        ? frameOf(given)
        : run.reads.open({ kind: 'table', relation: liveName(given, at, run), at }, true);

  const columns = (value: Value | undefined): MappedText | undefined => commaList(itemsOf(value)?.map(columnOf), at);
  /** Empty if the argument is not given, and undefined if it is not known. */
  const optional = (key: string, words: string, spelling: typeof columns): MappedText | undefined => {
    const value = named.get(key);
    if (isNone(value) || itemsOf(value)?.length === 0) return MappedText.EMPTY;
    const text = spelling(value);
    return text && sql` ${words} (${text})`;
  };
  const keys = columns(argument(call, 2, 'keys'));
  const sequence = call.name.includes('snapshot') ? sql`:version` : columnOf(argument(call, 3, 'sequence_by'));
  const type = named.get('stored_as_scd_type');
  const scd = isNone(type) ? '1' : (knownText(type) ?? keyOf(type)?.slice(1));
  const clauses = [
    keys && sql` KEYS (${keys})`,
    optional('apply_as_deletes', 'APPLY AS DELETE WHEN', expressionOf),
    optional('apply_as_truncates', 'APPLY AS TRUNCATE WHEN', expressionOf),
    sequence && sql` SEQUENCE BY ${sequence}`,
    optional('column_list', 'COLUMNS', columns),
    optional('except_column_list', 'COLUMNS * EXCEPT', columns),
    scd === '1' || scd === '2' ? sql` STORED AS SCD TYPE ${scd}` : undefined,
    optional('track_history_column_list', 'TRACK HISTORY ON', columns),
    optional('track_history_except_column_list', 'TRACK HISTORY ON * EXCEPT', columns),
  ];
  run.output.statement(
    !call.open && clauses.every((clause) => clause !== undefined)
      ? sql`APPLY CHANGES INTO ${target} FROM ${run.reads.relation(frame, at)}${MappedText.join(clauses)}`
      : sql`CREATE FLOW flow AS INSERT INTO ${target} BY NAME ${run.reads.query({ ...frame, untouched: false }, at)}`,
    at,
  );
}
