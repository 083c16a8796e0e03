import { type Column, Constancy, NOTHING, type Step } from '../../model/column';
import type { Expression, Ordered, Query, Row, Select, Values } from '../../syntax/ast';
import { settleLiterals } from '../literals';
import { type Input, inputOf, NO_INPUT, type Scope } from '../scope';
import { Shape } from '../shape';
import { resolveReturning } from '../statement/returning';
import { combinationOf, step, varying } from '../steps';
import { enterWith } from './ctes';
import { evaluate, read } from './expression';
import { resolveRelation } from './from';
import { NamedValues } from './named-values';
import { resolvePipe } from './pipe';
import { isTimeWindow, project } from './projection';
import { combineBranches } from './set-operation';

/** The output columns of a query, as steps of the scope's dataset. */
export function resolveQuery(query: Query, scope: Scope): Shape {
  switch (query.kind) {
    case 'select':
      return resolveSelect(query, NOTHING, scope).shape;
    case 'ordered':
      return resolveOrdered(query, scope);
    case 'with':
      return resolveQuery(query.body, enterWith(query, scope));
    case 'set-operation':
      return combineBranches(resolveQuery(query.first, scope), query.rest, scope);
    case 'values':
      return resolveValues(query, scope);
    case 'pipe':
      return resolvePipe(query, scope);
    case 'returning':
      return resolveReturning(query, scope);
  }
}

/** Gives the output, and what the FROM clause offered. */
export function resolveSelect(
  select: Select,
  orderKeys: readonly Expression[],
  around: Scope,
): { readonly shape: Shape; readonly input: Input } {
  const { aliases } = around.run.environment.dialect.semantics;
  const outer =
    aliases === 'everywhere'
      ? around.naming(new NamedValues(select.items.concat(select.inlineAliases ?? NOTHING), 'select', around.named))
      : around;
  const input = select.from ? resolveRelation(select.from, NO_INPUT, outer) : NO_INPUT;
  const scope = outer.over(withLevel(withTimeWindow(input, select.groupBy, outer), select, outer));
  scope.windows = select.windows;
  const aliasesInWhere = aliases === 'where';
  if (!aliasesInWhere) read(select.where, scope, 'filter');
  const shape = project(select.items, { start: select.start, end: select.items.at(-1)?.end ?? select.end }, scope);
  if (aliasesInWhere) read(select.where, scope, 'filter');
  read(select.hierarchy, scope, 'join');
  read(select.groupBy, scope, 'grouping');
  if (select.postFilters.length > 0) read(select.postFilters, scope, 'filter');
  // ORDER BY prefers an output to an input of the same name, unlike every other clause.
  if (orderKeys.length > 0) readKeys(orderKeys, shape, scope, 'ordering');
  if (select.distinctOn) readKeys(select.distinctOn, shape, scope, 'grouping');
  if (select.windows.length > 0) readUnusedWindows(select, scope);
  return { shape, input };
}

function readUnusedWindows({ windows }: Select, scope: Scope): void {
  const { environment, usedWindows } = scope.run;
  if (!environment.dialect.semantics.checksUnusedWindows) return;
  for (const { window } of windows) if (!usedWindows?.has(window)) read(window.keys, scope, 'ordering');
}

function readKeys(
  keys: readonly Expression[],
  { columns, maybes }: Shape,
  scope: Scope,
  role: 'ordering' | 'grouping',
): void {
  const overOutput = scope.over(inputOf(new Shape(columns, NOTHING, columns.length, NOTHING, NOTHING, maybes)));
  const { aliasesAsWholeKeys } = scope.run.environment.dialect.semantics;
  for (const key of keys) read(key, aliasesAsWholeKeys && key.kind !== 'name' ? scope : overOutput, role);
}

/** Grouping by `window(ts, '1 hour')` brings in a struct column of that name. */
function withTimeWindow(input: Input, keys: Select['groupBy'], outer: Scope): Input {
  const call = keys?.find(isTimeWindow);
  if (!call) return input;
  const column = step(
    outer.dataset,
    call,
    { text: call.name, key: call.name },
    'own',
    evaluate(call, outer.over(input)),
  );
  return withHidden(input, column);
}

/** CONNECT BY brings in each row's depth. */
function withLevel(input: Input, { hierarchy }: Select, { dataset }: Scope): Input {
  const [first] = hierarchy ?? NOTHING;
  if (!first) return input;
  const column = step(dataset, first, { text: 'LEVEL', key: 'level' }, 'own', varying('generator', NOTHING));
  return withHidden(input, column);
}

function withHidden({ relations, shape }: Input, column: Column): Input {
  return { relations, shape: shape.followedBy(new Shape(NOTHING, NOTHING, 0, [column])) };
}

function resolveOrdered(ordered: Ordered, scope: Scope): Shape {
  const { query, keys } = ordered;
  switch (query.kind) {
    case 'select':
      return resolveSelect(query, keys, scope).shape;
    case 'with':
      return resolveOrdered({ ...ordered, query: query.body }, enterWith(query, scope));
    case 'ordered':
      return resolveOrdered({ ...query, keys: query.keys.concat(keys) }, scope);
    default: {
      const shape = resolveQuery(query, scope);
      read(keys, scope.over(inputOf(shape)), 'ordering');
      return shape;
    }
  }
}

/** One step for each column, however many rows there are. */
function resolveValues(values: Values, scope: Scope): Shape {
  const rows = values.rows.map((row) => resolveRow(row, scope));
  const columns = (rows[0] ?? NOTHING).map((first, index): Column => {
    if (rows.length === 1) return first;
    const cells = rows.flatMap((row) => row[index] ?? NOTHING);
    const value = combinationOf(cells);
    const inputs = cells.filter((cell) => cell.inputs.length > 0);
    const derivation = value.constancy === Constancy.Varying ? 'combination' : 'expression';
    return step(scope.dataset, first, { text: first.name, key: first.key }, 'none', { ...value, inputs, derivation });
  });
  return new Shape(columns);
}

export function resolveRow(row: Row, scope: Scope): Step[] {
  const { dialect } = scope.run.environment;
  const cells = row.items.map((item, index) => {
    // `VALUES (1 AS id)` names its column.
    if (item.kind === 'labelled') return step(scope.dataset, item, item.label, 'own', evaluate(item.value, scope));
    const text = `${dialect.semantics.valuesPrefix}${index + 1}`;
    return step(scope.dataset, item, { text, key: dialect.fold(text, false) }, 'none', evaluate(item, scope));
  });
  settleLiterals(cells, row);
  return cells;
}
