import { type Column, Constancy, type Step } from '../../model/column';
import type { Cte, SetOperation } from '../../syntax/ast';
import type { Draft } from '../draft';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { combine, literalsIn } from '../steps';
import { renameColumns } from './column-list';
import { resolveQuery } from './query';
import { combineBranches } from './set-operation';

/** Resolves every CTE, used or not: an unused one still fails the statement when its columns go. */
export function declareCtes(ctes: readonly Cte[], outer: Scope): Scope {
  let scope = outer;
  for (const cte of ctes) {
    const dataset = scope.run.dataset('cte', cte.name.text, cte.name);
    const inner = scope.within(dataset);
    const shape =
      cte.recursive && cte.query.kind === 'set-operation'
        ? resolveRecursive(cte, cte.query, inner)
        : renameColumns(resolveQuery(cte.query, inner), cte.columns, dataset, scope);
    scope.run.ctes.push({
      start: cte.name.start,
      end: cte.name.end,
      dataset,
      body: { start: cte.start, end: cte.end },
      columns: shape.columns,
      rests: shape.rests,
    });
    scope = scope.withCte(cte.name.key, { dataset, shape });
  }
  return scope;
}

/** The later branches read the CTE's own columns and then become their inputs, which ties the flow into a cycle. */
function resolveRecursive(cte: Cte, union: SetOperation, scope: Scope): Shape {
  const { dataset } = scope;
  const anchor = renameColumns(resolveQuery(union.first, scope), cte.columns, dataset, scope);
  const columns = anchor.columns.map((column): Draft<Step> => {
    return { ...combine(dataset, cte.name, column, [column]), constancy: Constancy.Varying };
  });
  const shape = anchor.withColumns(columns);

  const whole = combineBranches(anchor, union.rest, scope.withCte(cte.name.key, { dataset, shape }));
  columns.forEach((column, index) => {
    column.inputs = [whole.columns[index] as Column];
    column.literals = literalsIn(column.inputs);
  });
  return shape;
}
