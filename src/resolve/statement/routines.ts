import { type Column, Constancy, nameOf, NOTHING } from '../../model/column';
import type { Schema } from '../../model/schema';
import type { Span } from '../../model/span';
import type { TableName } from '../../model/table-name';
import type { CreateFunction, Expression, Query, SetVariables } from '../../syntax/ast';
import { settleLiterals } from '../literals';
import { renameColumns } from '../query/column-list';
import { evaluate } from '../query/expression';
import { resolveQuery } from '../query/query';
import { findRow, rowsNamed } from '../query/variables';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { copyOf, opaqueShape, step, type Value, varying } from '../steps';
import { spread } from './assign';
import { defineFrom, plainDefinition } from './define';

// Functions and variables are written like tables of their own, which their readers look through.

const FROM_OUTSIDE: Value = { ...varying('expression', NOTHING), constancy: Constancy.Ambient };

export function resolveFunction(routine: CreateFunction, name: TableName | undefined, outer: Scope): void {
  if (!name) return;
  const { run } = outer;
  const { body, columns } = routine;
  const scope = outer.within(run.dataset('function', name.text, routine.name));
  if (routine.escaped)
    run.gap(routine.name, 'The body of this function has escaped quotes, so what it reads is not known.');
  const result = { text: name.text, key: name.parts.at(-1) ?? '' };
  const values =
    body?.kind === 'subquery'
      ? renameColumns(
          resolveQuery(body.query, scope),
          columns.map((column) => column.name),
          scope.dataset,
          scope,
        )
      : new Shape([
          step(scope.dataset, body ?? routine.name, result, 'own', body ? evaluate(body, scope) : FROM_OUTSIDE),
        ]);
  if (values.columns.length === 1) settleLiterals(values.columns, undefined);
  run.referToTable(name, routine.name, 'write');
  const { schema, target } = defineFrom(values, name, routine.name, scope);
  target.finish();
  run.definition = plainDefinition(name, schema, routine.name);
}

function rowsOf(value: Expression | undefined, scope: Scope): Shape {
  if (value?.kind === 'subquery') return resolveQuery(value.query, scope);
  const name = value?.kind === 'name' ? value.parts[0] : value?.kind === 'parameter' ? value.variable : undefined;
  if (name && (value?.kind !== 'name' || value.parts.length === 1)) return rowsNamed(name, scope);
  return value ? opaqueShape(evaluate(value, scope).inputs, scope.dataset, value) : Shape.EMPTY;
}

function emptyFields(layout: Query, scope: Scope): Shape {
  const { run, dataset } = scope;
  const { columns, open, placed } = resolveQuery(layout, scope);
  // Only the names are taken, so no row is read, and no column is bound by a star.
  run.tables.forEach((reference, index) => (run.tables[index] = { ...reference, role: 'shape' }));
  run.stars.length = 0;
  const fields = columns.map((column) =>
    step(dataset, layout, nameOf(column), 'own', { ...FROM_OUTSIDE, type: column.type }),
  );
  return new Shape(fields, open ? opaqueShape(NOTHING, dataset, layout).rests : NOTHING, placed);
}

/** Rows that fill a record, or are added to other rows, take its column names by position. */
function namedLike(rows: Shape, { columns }: Schema, at: Span, { dataset }: Scope): Shape {
  if (rows.open || rows.columns.length !== columns.length) return rows;
  return new Shape(
    columns.map((column, index) => step(dataset, at, nameOf(column), 'own', copyOf(rows.columns[index] as Column))),
  );
}

function isRow(value: Expression, scope: Scope): boolean {
  return value.kind === 'subquery' || (value.kind === 'name' && findRow(value.parts, scope) !== undefined);
}

/** The binder gave the statement one role for each variable, in order. */
export function resolveVariables({ assignments }: SetVariables, outer: Scope): void {
  const { run } = outer;
  const { roles } = run.statement;
  let next = 0;
  const store = (values: Shape, span: Span): void => {
    const variable = roles[next++]?.table;
    if (variable) defineFrom(values, variable, span, outer).target.finish();
  };

  for (const assignment of assignments) {
    const { names, value, layout } = assignment;
    const scope = outer.within(run.dataset('variable', names[0]?.text, names[0] ?? assignment));
    const role = roles[next];
    if (role?.holdsRow) {
      const rows = layout ? emptyFields(layout, scope) : rowsOf(value, scope);
      store(
        role.layout ? namedLike(rows, run.lookUp(role.layout).schema, assignment, scope) : rows,
        names[0] ?? assignment,
      );
      continue;
    }
    const spreadOver = value && names.length > 1 && isRow(value, scope) ? spread(value, scope) : undefined;
    const shared = value && !spreadOver ? evaluate(value, scope) : FROM_OUTSIDE;
    names.forEach((name, index) => {
      const part: Column | undefined = spreadOver?.[index];
      const column = step(scope.dataset, assignment, name, 'own', part ? copyOf(part) : shared);
      settleLiterals([column], undefined);
      if (name.end > name.start) run.referTo(column, name, 'declaration');
      store(new Shape([column]), name);
    });
  }
}
