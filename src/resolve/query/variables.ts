import type { Column } from '../../model/column';
import type { Identifier, Path } from '../../syntax/ast';
import { lookUp, type Variable, visibleIn } from '../bind/environment';
import type { Scope } from '../scope';
import type { Shape } from '../shape';
import { opaqueShape, step, varying } from '../steps';
import type { Binding } from './lookup';
import { shapeThrough } from './tables';

const PARAMETER: Binding = { column: undefined, at: 0, otherwise: 'parameter' };

/** A declared variable looks exactly like a column. It may be qualified by `session`, a label or its routine. */
export function findVariable(parts: Path, scope: Scope): Binding | undefined {
  const { variables } = scope.run.environment;
  if (!variables) return undefined;

  for (const [at, part] of parts.slice(0, 3).entries()) {
    const variable = lookUp(variables, part.key);
    if (!variable || (at > 0 && !isVariableQualifier(parts, at, scope))) continue;
    if (variable.kind === 'parameter') return PARAMETER;
    const shape = shapeOf(variable, scope);
    const field = variable.kind === 'row' ? parts[at + 1] : undefined;
    if (field) return inRow(shape, field, at + 1, scope) ?? PARAMETER;
    return { column: valueOf(variable, shape.columns[0], part, scope), at, otherwise: 'parameter' };
  }

  // A FOR loop's columns need no qualifier. An unknown table beside it has the better claim to an unknown name.
  const name = parts[0] as Identifier;
  for (const variable of visibleIn(variables).values()) {
    const column = variable.kind === 'row' ? shapeOf(variable, scope).find(name.key)[0] : undefined;
    if (column) return { column, at: 0, otherwise: 'parameter' };
  }
  return undefined;
}

/** The rows of the cursor or result set that a loop names. */
export function rowsNamed(name: Identifier, scope: Scope): Shape {
  const variable = lookUp(scope.run.environment.variables, name.key);
  if (variable?.kind === 'row') return shapeOf(variable, scope);
  scope.run.gap(name, `The rows that ${name.text} holds here are not known, so their columns are not linked.`);
  return opaqueShape([], scope.dataset, name);
}

function valueOf(
  { varies, doubt }: Variable,
  assigned: Column | undefined,
  name: Identifier,
  scope: Scope,
): Column | undefined {
  // A condition feeds no column, so it loses nothing by sources that are not linked.
  if (doubt && scope.run.statement.syntax.body.kind !== 'evaluate') scope.run.gap(name, doubt);
  if (!varies || !assigned) return assigned;
  const value = { ...varying('expression', [assigned]), type: assigned.type };
  return step(scope.dataset, name, name, 'own', value);
}

function isVariableQualifier(parts: Path, at: number, scope: Scope): boolean {
  return parts[at - 1]?.key === 'session' || !scope.input.shape.open;
}

function shapeOf({ name }: Variable, scope: Scope): Shape {
  return shapeThrough(name, scope.run.lookUp(name), scope);
}

function inRow(shape: Shape, field: Identifier, at: number, scope: Scope): Binding | undefined {
  const [rest] = shape.restsHolding(field.key);
  const column = shape.find(field.key)[0] ?? (rest && scope.run.demand(rest, field));
  return column && { column, at, otherwise: 'parameter' };
}
