import { type Column, nameOf } from '../../model/column';
import { sourcesOf } from '../../model/flow';
import type { Identifier, Path } from '../../syntax/ast';
import { lookUp, type Variable, visibleIn } from '../bind/environment';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { combinationOf, opaqueShape, step, varying } from '../steps';
import { type Binding, columnIn } from './bind-name';
import { shapeThrough } from './tables';

const PARAMETER: Binding = { column: undefined, at: 0, otherwise: 'parameter' };

/** A declared variable looks exactly like a column. It may be qualified by `session`, a label or its routine. */
export function findVariable(parts: Path, scope: Scope): Binding | undefined {
  const { variables, dialect } = scope.run.environment;
  if (!variables) return undefined;
  const ofRecord =
    parts[1] && lookUp(variables, (parts[0] as Identifier).key)?.kind !== 'row'
      ? assignedField(parts, scope)
      : undefined;
  if (ofRecord) return ofRecord;

  for (const [at, part] of parts.slice(0, 3).entries()) {
    const variable = lookUp(variables, part.key);
    if (!variable || (at > 0 && !isVariableQualifier(parts, at, scope))) continue;
    if (variable.kind === 'parameter') return PARAMETER;
    const shape = variable.kind === 'row' ? rowOf(part, variable, scope) : shapeOf(variable, scope);
    const field = variable.kind === 'row' ? parts[at + 1] : undefined;
    if (field) return inRow(shape, part, field, at + 1, scope);
    const whole =
      shape.columns.length > 1
        ? step(scope.dataset, part, part, 'own', varying('expression', shape.columns))
        : shape.columns[0];
    return { column: valueOf(variable, whole, part, scope), at, otherwise: 'parameter' };
  }
  if (!dialect.semantics.bareRowColumns) return undefined;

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
  const row = findRow([name], scope);
  if (row) return row;
  scope.run.gap(name, `The rows that ${name.text} holds here are not known, so their columns are not linked.`);
  return opaqueShape([], scope.dataset, name);
}

export function findRow([name, other]: Path, scope: Scope): Shape | undefined {
  const variable = name && !other ? lookUp(scope.run.environment.variables, name.key) : undefined;
  return name && variable?.kind === 'row' ? rowOf(name, variable, scope) : undefined;
}

/** A row, with the fields that have been assigned one by one since. */
function rowOf(name: Identifier, row: Variable, scope: Scope): Shape {
  reportDoubt(row, name, scope);
  let shape = shapeOf(row, scope);
  for (const [dotted, variable] of visibleIn(scope.run.environment.variables)) {
    const assigned = dotted.startsWith(`${name.key}.`) ? shapeOf(variable, scope).columns[0] : undefined;
    if (!assigned) continue;
    const key = dotted.slice(name.key.length + 1);
    const [old] = shape.find(key);
    const value = combinationOf(old && variable.mayBeUnset ? [assigned, old] : [assigned]);
    const field = step(scope.dataset, name, old ? nameOf(old) : { text: key, key }, 'own', value);
    const columns = old ? shape.columns.map((column) => (column === old ? field : column)) : [...shape.columns, field];
    // The place of a field that the row's query did not give is not known.
    shape =
      old || shape.open
        ? shape.withColumns(columns)
        : new Shape(columns, opaqueShape([], scope.dataset, name).rests, shape.placed);
  }
  return shape;
}

/** A field that has been assigned in a record whose type we do not know. */
function assignedField(parts: Path, scope: Scope): Binding | undefined {
  const variable = lookUp(
    scope.run.environment.variables,
    parts
      .slice(0, 2)
      .map(({ key }) => key)
      .join('.'),
  );
  return (
    variable && {
      column: valueOf(variable, shapeOf(variable, scope).columns[0], parts[1] as Identifier, scope),
      at: 1,
      otherwise: 'parameter',
    }
  );
}

function valueOf(variable: Variable, assigned: Column | undefined, name: Identifier, scope: Scope): Column | undefined {
  reportDoubt(variable, name, scope);
  if (!variable.varies || !assigned) return assigned;
  const value = { ...varying('expression', [assigned]), type: assigned.type };
  return step(scope.dataset, name, name, 'own', value);
}

/** A condition feeds no column, so it loses nothing by sources that are not linked. */
function reportDoubt({ doubt }: Variable, name: Identifier, { run }: Scope): void {
  if (doubt && run.statement.syntax.body.kind !== 'evaluate') run.gap(name, doubt);
}

function isVariableQualifier(parts: Path, at: number, scope: Scope): boolean {
  return parts[at - 1]?.key === 'session' || !scope.input.shape.open;
}

function shapeOf({ name }: Variable, scope: Scope): Shape {
  return shapeThrough(name, scope.run.lookUp(name), scope);
}

function inRow(shape: Shape, row: Identifier, field: Identifier, at: number, scope: Scope): Binding {
  const { run } = scope;
  const [rest] = shape.restsHolding(field.key);
  const column = shape.find(field.key)[0] ?? (rest && run.demand(rest, field));
  if (column) return { column, at, otherwise: 'parameter' };
  if (run.environment.dialect.builtins.pseudoColumns.has(field.key)) return PARAMETER;
  if (shape.columns.length > 0 && shape.columns.every(isTableColumn)) {
    columnIn(shape.withColumns(shape.columns.flatMap(sourcesOf)), field, scope);
    return PARAMETER;
  }
  const { body } = run.statement.syntax;
  const feedsColumns = scope.role === 'value' && body.kind !== 'evaluate';
  const [known] = shape.columns;
  if (feedsColumns && known)
    run.gap(field, `What fills ${row.text} has no column ${field.text}, so that field is not linked.`);
  return PARAMETER;
}

/** A row that a star filled, as a trigger's is, has the table's columns and no others. */
function isTableColumn(column: Column): boolean {
  return column.kind === 'step' && column.derivation === 'star' && column.inputs[0]?.kind === 'table';
}
