// The assignments of a SET clause.
import { type Column, NOTHING } from '../../model/column';
import type { Assignment, Expression, Identifier, Path } from '../../syntax/ast';
import { settleLiterals } from '../literals';
import { noteQualifier, qualifies } from '../query/bind-name';
import { evaluate, read } from '../query/expression';
import { resolveQuery, resolveRow } from '../query/query';
import { findRow } from '../query/variables';
import type { NamedRelation, Scope } from '../scope';
import { copyOf, step, type Value, varying } from '../steps';
import type { Target } from './target';

/** `place` tells which table and column a name on the left is. */
export function assignAll(
  assignments: readonly Assignment[],
  place: (path: Path) => readonly [Target | undefined, Identifier],
  scope: Scope,
): void {
  const assigned = assignments.flatMap((assignment) => {
    const places = assignment.targets.map(place);
    const values =
      places.length === 1
        ? [evaluate(assignment.value, scope)]
        : spread(assignment.value, scope).map((column) => copyOf(column));
    return places.flatMap(([target, name], index) => {
      const path = assignment.targets[index] as Path;
      const isPart = name !== path.at(-1) || assignment.elements?.includes(path);
      const value = values[index] && isPart ? asPart(values[index]) : values[index];
      const column = value && step(scope.dataset, assignment, name, 'own', value);
      target?.assign(name, column);
      return column ?? NOTHING;
    });
  });
  // The row's other columns keep their values, so these constants are never a whole row.
  settleLiterals(assigned, undefined);
}

/** A field or an element is not its column's whole value, so a constant there is no literal. */
function asPart({ derivation, expression, inputs }: Value): Value {
  return { ...varying(derivation === 'copy' ? 'expression' : derivation, inputs), expression };
}

/** How many of the first parts of a name on the left are the relation's. Zero if it is not qualified by that one. */
export function qualifierLength(path: Path, relation: NamedRelation | undefined): number {
  return [3, 2, 1].find((length) => relation && length < path.length && qualifies(relation, path, length)) ?? 0;
}

/** In `t.address.city = …` the column is `address`. */
export function assignedColumn(path: Path, relation: NamedRelation | undefined, scope: Scope): Identifier {
  const length = qualifierLength(path, relation);
  if (relation && length > 0) noteQualifier(relation, path[length - 1] as Identifier, scope);
  return path[length] as Identifier;
}

/** The right side of `(a, b) = …`. */
export function spread(value: Expression, scope: Scope): readonly Column[] {
  if (value.kind === 'tuple') return resolveRow(value, scope);
  const shape =
    value.kind === 'subquery'
      ? resolveQuery(value.query, scope.within(scope.run.dataset('subquery', undefined, value)))
      : value.kind === 'name'
        ? findRow(value.parts, scope)
        : undefined;
  if (!shape) read(value, scope, 'filter');
  if (!shape || shape.open) scope.run.gap(value, 'This value is not split among the columns that it is assigned to.');
  return shape?.columns.slice(0, shape.placed) ?? NOTHING;
}
