import { uniqueBy } from '../../model/collections';
import { NOTHING, type Rest, tableColumn } from '../../model/column';
import { restsBehind, sourcesOf } from '../../model/flow';
import { TRIGGER_ROWS, UNFOLLOWED } from '../../model/lineage';
import type { TableName } from '../../model/table-name';
import type { Call, Expression, FunctionRelation } from '../../syntax/ast';
import { parseColumnTypes } from '../../syntax/parse';
import { foldText } from '../bind/fold-text';
import { nameFunction } from '../bind/naming';
import { type Input, inputOf, type Scope } from '../scope';
import { Shape } from '../shape';
import { opaqueShape, step, varying } from '../steps';
import { renameColumns } from './column-list';
import { evaluate, read } from './expression';
import { findTable } from './find-table';
import { aliased, readFile } from './from';
import { generate, isGenerator } from './generators';
import { resolveQuery } from './query';
import { shapeOfTable, shapeThrough } from './tables';
import { stringValue } from './types';

/** Functions that read from outside the warehouse, and the arguments that can say from where. */
const READERS = new Map<string, readonly string[]>([
  ['read_files', ['path']],
  ['cloud_files', ['path']],
  ['read_kafka', ['subscribe', 'subscribepattern', 'assign']],
  ['read_kinesis', ['streamname']],
  ['read_pubsub', ['topicid']],
  ['read_pulsar', ['topic', 'topics']],
  ['read_statestore', ['path']],
]);

export function resolveTableFunction(relation: FunctionRelation, scope: Scope): Input {
  const { call, alias } = relation;
  const shape =
    unfollowedShape(call, scope) ??
    readerShape(relation, scope) ??
    changeFeedShape(relation, scope) ??
    builtinShape(relation, scope) ??
    namedByAlias(routineShape(call, scope), relation, scope);
  if (shape) return aliased(shape, alias, undefined, scope);

  if (call.name.startsWith(TRIGGER_ROWS)) {
    const routine = call.name.slice(TRIGGER_ROWS.length);
    scope.run.gap(
      call,
      `No trigger in the workspace runs ${routine}, so the table of its NEW and OLD rows is not known.`,
    );
  } else if (!isGenerator(call.name)) {
    scope.run.gap(call, `What ${call.name} reads is not known, so its columns are traced only to its arguments.`);
  }
  const generated = generate(call, alias?.columns ?? NOTHING, relation, scope, alias?.mayBeShort);
  return inputOf(generated, alias?.name && [alias.name.key]);
}

/** What the readers write for DataFrame code and the like: its tables are read, and its columns are not known. */
function unfollowedShape(call: Call, scope: Scope): Shape | undefined {
  if (call.name !== UNFOLLOWED) return undefined;
  const { run } = scope;
  const inner = scope.within(run.dataset('subquery', undefined, call));
  const inputs = call.args.flatMap((arg) => (arg.kind === 'subquery' ? [resolveQuery(arg.query, inner)] : []));
  const { start, end } = call;
  run.unfollowed.push({
    start,
    end,
    columns: inputs.flatMap(({ columns }) => columns),
    rests: inputs.flatMap(({ rests }) => rests),
  });
  const label = stringValue(call.args[0]) ?? 'this code';
  run.gap(call, `The columns were not followed through ${label}, so its lineage is known only at table level.`);
  const tables = inputs.flatMap(({ columns, rests }) => [
    ...columns.flatMap(sourcesOf).map(({ table }) => table),
    ...rests.flatMap(tablesUnder),
  ]);
  return opaqueShape(NOTHING, scope.dataset, call, { label, tables: uniqueBy(tables, ({ key }) => key) });
}

/** The tables that a rest's columns can come from, through other unfollowed code too. */
function tablesUnder(rest: Rest): readonly TableName[] {
  return restsBehind(rest).flatMap((next) =>
    next.kind === 'table' ? next.table : next.kind === 'opaque' ? (next.unfollowed?.tables ?? NOTHING) : NOTHING,
  );
}

function readerShape(relation: FunctionRelation, scope: Scope): Shape | undefined {
  const { call } = relation;
  const labels = READERS.get(call.name);
  if (!labels) return undefined;
  const { environment } = scope.run;
  const where = argument(call, labels) ?? call.args.find((arg) => arg.kind !== 'labelled');
  const path = where && foldText(where, environment);
  if (path === undefined) {
    scope.run.gap(call, `Where ${call.name} reads from is only known at run time.`);
    return opaqueShape(NOTHING, scope.dataset, call);
  }

  const shape = readFile(
    labels[0] === 'path' ? path : `${call.name.replace('read_', '')}:${path}`,
    where ?? call,
    scope,
  );
  const [rest] = shape.rests;
  const declared = stringValue(argument(call, ['schema']));
  const fields = declared === undefined ? undefined : parseColumnTypes(declared, environment.dialect)?.fields;
  if (!fields || rest?.kind !== 'table') return shape;
  // It stays open: partition folders and rescued data add columns to those declared.
  return new Shape(
    fields.map(({ name, key, type }) => tableColumn(rest.table, { text: name, key }, type)),
    shape.rests,
  );
}

function argument({ args }: Call, labels: readonly string[]): Expression | undefined {
  for (const arg of args) if (arg.kind === 'labelled' && labels.includes(arg.label.key)) return arg.value;
  return undefined;
}

function changeFeedShape({ call, changesOf: name }: FunctionRelation, scope: Scope): Shape | undefined {
  if (!name) return undefined;
  read(call.args.slice(1), scope, 'filter');
  const added = scope.run.environment.dialect.builtins.changeColumns.map((text) =>
    step(scope.dataset, call, { text, key: text.toLowerCase() }, 'own', varying('generator', NOTHING)),
  );
  return shapeOfTable(findTable(name, 'read', scope.run), name, scope).followedBy(new Shape(added));
}

function builtinShape(relation: FunctionRelation, scope: Scope): Shape | undefined {
  const { call } = relation;
  const names = scope.run.environment.dialect.builtins.tableFunctions?.get(call.name);
  if (!names) return undefined;
  const value = varying(
    'generator',
    call.args.flatMap((arg) => evaluate(arg, scope).inputs),
  );
  return new Shape(names.map((text) => step(scope.dataset, relation, { text, key: text.toLowerCase() }, 'own', value)));
}

/** The one value of a function that has no columns of its own goes by the function's name, or by its alias. */
function namedByAlias(shape: Shape | undefined, { call, alias }: FunctionRelation, scope: Scope): Shape | undefined {
  const own = nameFunction(call.name).parts.at(-1);
  const name = alias?.columns.length === 0 && alias.name?.key !== own ? alias.name : undefined;
  const isValue = shape?.columns.length === 1 && shape.columns[0]?.key === own;
  return isValue && name && scope.run.environment.dialect.semantics.aliasNamesValue
    ? renameColumns(shape, [name], scope.dataset, scope)
    : shape;
}

/** One of the workspace's own SQL functions is looked through, as a view would be. */
function routineShape(call: Call, scope: Scope): Shape | undefined {
  if (isGenerator(call.name)) return undefined;
  const { run } = scope;
  const routine = nameFunction(call.name);
  const entry = run.lookUp(routine);
  if (entry.defined === 'nowhere') return undefined;
  run.referToTable(routine, { start: call.start, end: Math.min(call.end, call.start + call.name.length) }, 'read');
  if (call.args.map((arg) => evaluate(arg, scope)).some(({ inputs }) => inputs.length > 0)) {
    run.gap(call, `The columns passed to ${call.name} are counted as read, but are not traced through it.`);
  }
  return shapeThrough(routine, entry, scope);
}
