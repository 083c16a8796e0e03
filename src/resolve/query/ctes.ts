import { type Column, Constancy, NOTHING, type Step } from '../../model/column';
import { componentsOf } from '../../model/components';
import type { Cte, Expression, Identifier, Ordered, Query, SetOperation, With } from '../../syntax/ast';
import type { Draft } from '../draft';
import { inputOf, type Scope } from '../scope';
import { Shape } from '../shape';
import { combine, literalsIn } from '../steps';
import { renameColumns } from './column-list';
import { read } from './expression';
import { NamedValues } from './named-values';
import { resolveQuery } from './query';
import { combineBranches } from './set-operation';

export function enterWith({ ctes, expressions }: With, outer: Scope): Scope {
  if (!expressions?.length) return declareCtes(ctes, outer);
  const named = new NamedValues(expressions, 'with', outer.named);
  const scope = declareCtes(ctes, outer.naming(named));
  named.resolveSubqueries(scope);
  return scope;
}

/** Resolves every CTE, used or not: an unused one still fails the statement when its columns go. */
export function declareCtes(ctes: readonly Cte[], outer: Scope): Scope {
  let scope = outer;
  const looksAhead = ctes[0]?.reads && outer.run.environment.dialect.semantics.forwardCtes;
  for (const cte of looksAhead ? inOrderOfNeed(ctes) : ctes) {
    const dataset = scope.run.dataset('cte', cte.name.text, cte.name);
    const inner = scope.within(dataset);
    const shape =
      cte.recursive && canRecurse(cte.query, cte.name)
        ? resolveRecursive(cte, cte.query, NOTHING, inner)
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

/** Those that seem to need each other stay as they are written. */
function inOrderOfNeed(ctes: readonly Cte[]): Cte[] {
  const named = new Map(ctes.map((cte) => [cte.name.key, cte]));
  const needs = ({ reads = NOTHING }: Cte): Cte[] => reads.flatMap((key) => named.get(key) ?? NOTHING);
  return [...componentsOf(ctes, needs)].flatMap((group) => group.sort((a, b) => a.start - b.start));
}

type Recursion = SetOperation | (With & { readonly body: Recursion }) | (Ordered & { readonly query: Recursion });

/** Whether it is a union, perhaps sorted or limited, or under a WITH that does not take the name for another CTE. */
function canRecurse(query: Query, name: Identifier): query is Recursion {
  if (query.kind === 'ordered') return canRecurse(query.query, name);
  if (query.kind !== 'with') return query.kind === 'set-operation';
  return query.ctes.every((cte) => cte.name.key !== name.key) && canRecurse(query.body, name);
}

/** The later branches read the CTE's own columns and then become their inputs, which ties the flow into a cycle. */
function resolveRecursive(cte: Cte, query: Recursion, keys: readonly Expression[], scope: Scope): Shape {
  if (query.kind === 'with') return resolveRecursive(cte, query.body, keys, enterWith(query, scope));
  if (query.kind === 'ordered') return resolveRecursive(cte, query.query, query.keys.concat(keys), scope);

  const { dataset } = scope;
  const first = resolveQuery(query.first, scope);
  read(keys, scope.over(inputOf(first)), 'ordering');
  const anchor = renameColumns(first, cte.columns, dataset, scope);
  const columns = anchor.columns.map((column): Draft<Step> => {
    return { ...combine(dataset, cte.name, column, [column]), constancy: Constancy.Varying };
  });
  const shape = anchor.withColumns(columns);

  const whole = combineBranches(anchor, query.rest, scope.withCte(cte.name.key, { dataset, shape }));
  columns.forEach((column, index) => {
    column.inputs = [whole.columns[index] as Column];
    column.literals = literalsIn(column.inputs);
  });
  return shape;
}
