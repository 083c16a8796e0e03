import { NO_KEYS, NOTHING } from '../../model/column';
import type { Identifier, Path, Star } from '../../syntax/ast';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { opaqueShape, passOn, step, varying } from '../steps';
import { noteQualifier, qualifies } from './bind-name';
import { exclusions } from './exclusions';
import { evaluate } from './expression';
import { changeStar } from './star-changes';
import { findRow } from './variables';

/** The columns that a star stands for, as new steps of the scope's dataset. */
export function expandStar(star: Star, scope: Scope): Shape {
  const relation = relationOf(star, scope);
  const all = relation ?? fieldsOf(star, scope);
  const left = star.except.length > 0 ? exclusions(star.except, all, scope, relation !== undefined) : undefined;
  const whole = left?.shape ?? all;
  const excluded = left?.keys ?? NO_KEYS;
  const shape = star.changes
    ? changeStar(star, star.changes, whole, excluded, scope)
    : passOn(whole, scope.dataset, star, excluded);
  scope.run.stars.push({ start: star.start, end: star.end, columns: shape.columns, rests: shape.rests });
  return shape;
}

function relationOf({ qualifier, of }: Star, scope: Scope): Shape | undefined {
  const path = of ? (of.kind === 'name' ? of.parts : undefined) : qualifier;
  if (!path) return undefined;
  return path.length === 0 ? nearestInput(scope) : (qualifiedBy(path, scope) ?? findRow(path, scope));
}

/** A lambda adds a level with no relation of its own. */
function nearestInput(scope: Scope): Shape {
  let level = scope;
  while (level.lambdaParameters.length > 0 && level.parent) level = level.parent;
  return level.input.shape;
}

function qualifiedBy(qualifier: Path, scope: Scope): Shape | undefined {
  for (let level: Scope | undefined = scope; level; level = level.parent) {
    const relation = level.input.relations.find((candidate) => qualifies(candidate, qualifier, qualifier.length));
    if (!relation) continue;
    noteQualifier(relation, qualifier.at(-1) as Identifier, scope);
    return relation.shape;
  }
  return undefined;
}

/** `address.*`: every field comes from the one column. */
function fieldsOf(star: Star, scope: Scope): Shape {
  const end = star.qualifier.at(-1)?.end ?? star.end;
  const struct = evaluate(star.of ?? { kind: 'name', parts: star.qualifier, start: star.start, end }, scope);
  const fields = struct.type?.fields;
  if (!fields) return opaqueShape(struct.inputs, scope.dataset, star);
  return new Shape(
    fields.map((field) => {
      const column = scope.run.columnBehind(field);
      const value = varying('expression', column ? [column] : struct.inputs, field.type);
      return step(scope.dataset, star, { text: field.name, key: field.key }, 'own', value);
    }),
    NOTHING,
  );
}
