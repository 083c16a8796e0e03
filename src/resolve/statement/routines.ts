import { type Column, Constancy, NOTHING } from '../../model/column';
import type { Span } from '../../model/span';
import type { TableName } from '../../model/table-name';
import type { CreateFunction, Expression, SetVariables } from '../../syntax/ast';
import { settleLiterals } from '../literals';
import { renameColumns } from '../query/ctes';
import { evaluate } from '../query/expression';
import { resolveQuery } from '../query/query';
import { rowsNamed } from '../query/variables';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { copyOf, step, type Value, varying } from '../steps';
import { defineFrom, plainDefinition } from './create';
import { spread } from './modify';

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
  return name ? rowsNamed(name, scope) : Shape.EMPTY;
}

/** The binder gave the statement one role for each variable, in order. */
export function resolveVariables({ assignments }: SetVariables, outer: Scope): void {
  const { run } = outer;
  const variables = run.statement.roles.map(({ table }) => table).values();
  const store = (values: Shape, span: Span): void => {
    const variable = variables.next().value;
    if (variable) defineFrom(values, variable, span, outer).target.finish();
  };

  for (const assignment of assignments) {
    const { names, shape, value } = assignment;
    const scope = outer.within(run.dataset('variable', names[0]?.text, names[0] ?? assignment));
    if (shape === 'row') {
      store(rowsOf(value, scope), names[0] ?? assignment);
      continue;
    }
    const spreadOver = value?.kind === 'subquery' && names.length > 1 ? spread(value, scope) : undefined;
    const shared = value && !spreadOver ? evaluate(value, scope) : FROM_OUTSIDE;
    names.forEach((name, index) => {
      const part: Column | undefined = spreadOver?.[index];
      const column = step(scope.dataset, assignment, name, 'own', part ? copyOf(part) : shared);
      settleLiterals([column], undefined);
      run.referTo(column, name, 'declaration');
      store(new Shape([column]), name);
    });
  }
}
