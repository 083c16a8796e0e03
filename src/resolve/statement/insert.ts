import { type Column, nameOf, NOTHING, type Rest } from '../../model/column';
import type { TableReference } from '../../model/lineage';
import type { Identifier, Insert, InsertTarget } from '../../syntax/ast';
import { evaluate, read } from '../query/expression';
import { resolveQuery, resolveSelect } from '../query/query';
import { type Input, inputOf, NO_INPUT, type Scope } from '../scope';
import type { Shape } from '../shape';
import { step } from '../steps';
import { resolveConflict } from './conflict';
import type { Changed } from './modify';
import { outputOf } from './output';
import { Target } from './target';

export function resolveInsert({ targets, shared }: Insert, outer: Scope): Changed {
  const rows =
    shared && resolveQuery(shared.query, outer.within(outer.run.dataset('subquery', undefined, shared.query)));
  const scope = rows ? outer.over(inputOf(rows)) : outer;
  read(shared?.conditions, scope, 'filter');
  const readByAll = scope.run.tables.slice();
  let target: Target | undefined;
  for (const insert of targets) target = insertInto(insert, readByAll, scope);
  const last = targets.at(-1);
  // Most inserts give nothing back, and a temporary table's rows would bring in the statements that filled it.
  const givesRows = last && outer.run.statement.syntax.changes?.length;
  const own = givesRows ? Target.rowsOf(target, last, scope) : NO_INPUT;
  return { target, own, input: own };
}

function fillFromFields(target: Target, listed: readonly Identifier[], file: Rest, { run }: Scope): void {
  const field = (index: number): Column => run.demand(file, { text: `$${index + 1}`, key: `$${index + 1}` });
  listed.forEach((name, index) => {
    target.assign(name, field(index));
  });
  if (listed.length > 0) return;
  const { columns, openAt } = target.schema;
  columns.slice(0, openAt).forEach((column, index) => {
    target.put(nameOf(column), field(index));
  });
}

function insertInto(insert: InsertTarget, readByAll: readonly TableReference[], scope: Scope): Target | undefined {
  const { run } = scope;
  const firstReference = run.tables.length;
  const target = Target.named(insert.table, scope);
  const { shape: values, input: source } = insertedRows(insert, scope);
  if (!target) {
    run.result = outputOf(values);
    return undefined;
  }

  const fixed = new Set<string>();
  for (const assignment of insert.partition) {
    const name = assignment.targets[0]?.at(-1) as Identifier;
    target.assign(name, step(scope.dataset, assignment, name, 'own', evaluate(assignment.value, scope)));
    fixed.add(name.key);
  }

  if (insert.byFieldNumber && values.rests[0]) fillFromFields(target, insert.columns, values.rests[0], scope);
  else if (insert.columns.length > 0) target.fillListed(insert.columns, values, insert.table);
  else if (insert.byName) target.fillByName(values, insert.table, false, fixed);
  else target.fillByPosition(values, insert.table, fixed);

  if (insert.conditions.length > 0) {
    const { relations, shape } = target.input(insert.alias);
    const incoming = insert.queryAlias ? inputOf(values, [insert.queryAlias.key]).relations : NOTHING;
    read(insert.conditions, scope.over({ relations: relations.concat(incoming), shape }), 'filter');
  }
  if (insert.conflict)
    resolveConflict(insert.conflict, target, target.input(insert.alias), source, insert.table, scope);
  target.finish(firstReference, readByAll);
  return target;
}

function insertedRows(
  { query, conflict }: InsertTarget,
  scope: Scope,
): { readonly shape: Shape; readonly input: Input } {
  if (!query) return { shape: scope.input.shape, input: NO_INPUT };
  const [select, keys] = query.kind === 'ordered' ? [query.query, query.keys] : [query, NOTHING];
  if (conflict?.seesSource && select.kind === 'select') return resolveSelect(select, keys, scope);
  return { shape: resolveQuery(query, scope), input: NO_INPUT };
}
