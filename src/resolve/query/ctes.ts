import { type Column, Constancy, type Dataset, type Step } from '../../model/column';
import { count } from '../../model/text';
import type { Cte, Identifier, SetOperation } from '../../syntax/ast';
import type { Draft } from '../draft';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { combine, copyOf, literalsIn, step, varying } from '../steps';
import { describeRest } from './missing-column';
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

/** Applies a column list, which names a relation's columns by position. */
export function renameColumns(shape: Shape, names: readonly Identifier[], dataset: Dataset, { run }: Scope): Shape {
  const [first] = names;
  if (!first) return shape;
  const mayBeShort = run.environment.dialect.semantics.shortLists === true;
  const list = { start: first.start, end: names.at(-1)?.end ?? first.end };
  if (shape.rests[0] && names.length > shape.placed) {
    run.gap(
      list,
      `The order of the columns of ${describeRest(shape.rests[0])} is not known, so these names are not linked to them.`,
    );
  } else if (
    !shape.open &&
    (mayBeShort ? names.length > shape.columns.length : names.length !== shape.columns.length)
  ) {
    run.problem(
      'misaligned',
      list,
      `This list has ${count(names.length, 'name')} for ${count(shape.columns.length, 'column')}.`,
      shape.columns,
    );
  }

  const columns = names.map((name, index) => {
    const column = index < shape.placed ? shape.columns[index] : undefined;
    const renamed = step(dataset, name, name, 'own', column ? copyOf(column) : varying('copy', []));
    run.referTo(renamed, name, 'declaration');
    return renamed;
  });
  if (!shape.open && names.length === shape.columns.length) run.align(columns, shape.columns, list);
  if (mayBeShort && shape.open) {
    const others = shape.columns.slice(Math.min(names.length, shape.placed));
    return new Shape([...columns, ...others], shape.rests, Math.max(names.length, shape.placed));
  }
  return new Shape([...columns, ...(shape.open ? [] : shape.columns.slice(names.length))]);
}
