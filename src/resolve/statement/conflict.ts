// What an INSERT does to a row that is there already.
import { type Column, nameOf, NOTHING, tableColumn } from '../../model/column';
import type { Span } from '../../model/span';
import type { Conflict, Identifier } from '../../syntax/ast';
import { read } from '../query/expression';
import type { Input, Scope } from '../scope';
import { Shape } from '../shape';
import { opaqueShape, step, varying } from '../steps';
import { assignAll, assignedColumn } from './assign';
import type { Target } from './target';

/** `source` is what the FROM clause of the inserted query offers, where the assignments can see that. */
export function resolveConflict(
  conflict: Conflict,
  target: Target,
  own: Input,
  source: Input,
  at: Span,
  outer: Scope,
): void {
  const { run } = outer;
  const dataset = run.dataset('subquery', conflict.incoming[0], at);
  // Their literals have been counted once already, as inserted.
  const incoming = (name: Pick<Identifier, 'text' | 'key'>, value: Column | undefined): Column =>
    step(dataset, at, name, 'own', varying('copy', value ? [value] : NOTHING, value?.type));
  const given = target.filled.map(({ name, key, value }) => incoming({ text: name, key }, value));
  const defaulted = own.shape.columns
    .filter(({ key }) => !given.some((column) => column.key === key))
    .map((column) => incoming(nameOf(column), undefined));
  const renamed = (conflict.incomingColumns ?? NOTHING).map((name, index) => ({
    ...incoming(name, target.filled[index]?.value),
    dataset: outer.dataset,
  }));
  const row = new Shape(
    [...given, ...defaulted],
    own.shape.open ? opaqueShape(NOTHING, dataset, at).rests : NOTHING,
    0,
    renamed,
  );

  const relations = [...own.relations, ...conflict.incoming.map((key) => ({ qualifier: [key], shape: row }))];
  // The table's own columns come first, but a column that the source is known to have wins over one that it only might.
  const shape = own.shape.followedBy(new Shape(own.shape.open ? source.shape.columns : NOTHING, NOTHING, 0, renamed));
  const scope = outer.over(source).over({ relations, shape });

  const firstReference = run.references.length;
  read(conflict.conditions, scope, 'filter');
  assignAll(conflict.assignments, (path) => [target, assignedColumn(path, own.relations[0], scope)], scope);
  // `excluded.a` is spelled as the table's column is, and must follow it when that is renamed.
  for (const reference of run.references.slice(firstReference)) {
    const { column } = reference;
    if (column.kind !== 'step' || column.dataset !== dataset) continue;
    reference.column = own.shape.find(column.key)[0] ?? tableColumn(target.name, nameOf(column));
    reference.role = 'target';
  }
}
