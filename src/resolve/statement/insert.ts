import { NOTHING } from '../../model/column';
import type { TableReference } from '../../model/lineage';
import type { Identifier, Insert, InsertTarget } from '../../syntax/ast';
import { evaluate, read } from '../query/expression';
import { resolveQuery } from '../query/query';
import { inputOf, type Scope } from '../scope';
import { Shape } from '../shape';
import { step } from '../steps';
import { outputOf } from './output';
import { Target } from './target';

export function resolveInsert({ targets }: Insert, scope: Scope): void {
  const readByCtes = scope.run.tables.slice();
  for (const target of targets) insertInto(target, readByCtes, scope);
}

function insertInto(insert: InsertTarget, readByCtes: readonly TableReference[], scope: Scope): void {
  const { run } = scope;
  const firstReference = run.tables.length;
  const target = Target.named(insert.table, scope);
  const values = insert.query ? resolveQuery(insert.query, scope) : Shape.EMPTY;
  if (!target) {
    run.result = outputOf(values);
    return;
  }

  const fixed = new Set<string>();
  for (const assignment of insert.partition) {
    const name = assignment.targets[0]?.at(-1) as Identifier;
    target.assign(name, step(scope.dataset, assignment, name, 'own', evaluate(assignment.value, scope)));
    fixed.add(name.key);
  }

  if (insert.columns.length > 0) target.fillListed(insert.columns, values, insert.table);
  else if (insert.byName) target.fillByName(values, insert.table, false, fixed);
  else target.fillByPosition(values, insert.table, fixed);

  if (insert.conditions.length > 0) {
    const { relations, shape } = target.input(insert.alias);
    const incoming = insert.queryAlias ? inputOf(values, [insert.queryAlias.key]).relations : NOTHING;
    read(insert.conditions, scope.over({ relations: relations.concat(incoming), shape }), 'filter');
  }
  target.finish(firstReference, readByCtes);
}
