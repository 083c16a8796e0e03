import { type Column, NOTHING, type Rest } from '../../model/column';
import type { ReferenceRole } from '../../model/lineage';
import { listOf } from '../../model/text';
import { endsWithParts } from '../../model/table-name';
import type { Identifier, Path } from '../../syntax/ast';
import { isBareFunction } from '../functions';
import type { NamedRelation, Scope } from '../scope';
import type { Shape } from '../shape';
import { dottedGroup, joinDotted } from './dotted-columns';
import { describeRest, reportMissing } from './missing-column';
import { isScalar } from './types';
import { findVariable } from './variables';

/** What a dotted name turned out to be. */
export interface Binding {
  /** Undefined for a value that is no column's, such as a procedure's parameter, or for a name that did not resolve. */
  readonly column: Column | undefined;
  /** The index of the part that names the column. Those before it qualify it; those after it are fields. */
  readonly at: number;
  /** What it is when there is no column. */
  readonly otherwise: 'lambda' | 'parameter' | 'unknown';
  /** It is an alias or a variable, unless these unknown columns have one of its name, which would win. */
  readonly unless?: Rest;
  readonly outer?: Column;
}

const UNKNOWN: Binding = { column: undefined, at: 0, otherwise: 'unknown' };
const LAMBDA: Binding = { column: undefined, at: 0, otherwise: 'lambda' };

/**
 * Binds a name and records the reference. Code that runs is assumed, so whatever is known to have the name wins over a
 * table that only might.
 */
export function bindName(written: Path, scope: Scope, role: ReferenceRole): Binding {
  const { dottedColumns } = scope.run.environment.dialect.semantics;
  const parts = dottedColumns ? joinDotted(written, scope) : written;
  const group = dottedColumns ? dottedGroup(parts, scope) : undefined;
  const binding =
    (group && found(group, parts.length - 1)) ??
    bindNumbered(parts, scope) ??
    (parts.length > 1 ? (bindQualified(parts, scope) ?? bindInPackage(parts, scope, role)) : undefined) ??
    bindBare(parts, scope);
  if (binding.column) scope.run.referTo(binding.column, parts[binding.at] as Identifier, role, binding.outer);
  return parts === written ? binding : { ...binding, at: binding.at + 1 };
}

function found(column: Column | undefined, at: number): Binding {
  return { column, at, otherwise: 'unknown' };
}

/** `$2` or `t.$2`. A file's fields have no other names, so there it is bound as any name is. */
function bindNumbered(parts: Path, scope: Scope): Binding | undefined {
  if (!scope.run.environment.dialect.semantics.numberedColumns) return undefined;
  const at = parts.length - 1;
  const name = parts[at] as Identifier;
  if (!/^\$\d+$/.test(name.key)) return undefined;
  for (let level: Scope | undefined = scope; level; level = level.parent) {
    const { relations, shape: all } = level.input;
    const shape = at === 0 ? all : relations.find((relation) => qualifies(relation, parts, at))?.shape;
    if (!shape || (shape.columns.length === 0 && !shape.open)) continue;
    const index = Number(name.key.slice(1)) - 1;
    if (index >= 0 && index < shape.placed) return found(shape.columns[index], at);
    const [rest] = shape.rests;
    if (!rest || (rest.kind === 'table' && rest.table.kind === 'file')) return undefined;
    scope.run.gap(
      name,
      `The order of the columns of ${describeRest(rest)} is not known, so ${name.text} is not linked.`,
    );
    return UNKNOWN;
  }
  return undefined;
}

function bindQualified(parts: Path, scope: Scope): Binding | undefined {
  const first = (parts[0] as Identifier).key;
  let lacking: { readonly shape: Shape; readonly at: number } | undefined;
  let mayBeField = false;
  for (let level: Scope | undefined = scope; level; level = level.parent) {
    if (isLambdaParameter(first, level)) return LAMBDA;
    for (let at = Math.min(parts.length - 1, 3); at > 0; at--) {
      const name = parts[at] as Identifier;
      for (const relation of level.input.relations) {
        if (!qualifies(relation, parts, at)) continue;
        noteQualifier(relation, parts[at - 1] as Identifier, scope);
        const sole = relation.shape.sole(name.key);
        if (sole) return found(sole, at);
        if (offers(relation.shape, name.key)) return found(columnIn(relation.shape, name, scope), at);
        lacking ??= { shape: relation.shape, at };
      }
    }
    // No relation of this level has it, so the first part may be a struct column.
    const namesake = level.input.shape.find(first)[0] ?? findAlias(first, level);
    if (!namesake || !scope.run.environment.dialect.semantics.dottedFields || isScalar(namesake.type)) continue;
    // An output is often called after its table, and seldom a struct.
    if (namesake.type || namesake.kind === 'table' || namesake.dataset !== level.dataset) return undefined;
    mayBeField = true;
  }
  if (!lacking || mayBeField) return undefined;
  reportMissing(parts[lacking.at] as Identifier, [lacking.shape], scope);
  return UNKNOWN;
}

function bindInPackage(parts: Path, scope: Scope, role: ReferenceRole): Binding | undefined {
  const { run } = scope;
  const first = parts[0] as Identifier;
  if (
    !run.environment.dialect.semantics.packages ||
    inputsInReach(scope).some((shape) => shape.find(first.key).length > 0)
  )
    return undefined;
  const variable = findVariable(parts, scope);
  if (variable) return variable;
  if (role === 'value')
    run.gap(first, `${parts.map(({ text }) => text).join('.')} is declared elsewhere, so its sources are not linked.`);
  return { column: undefined, at: 0, otherwise: 'parameter' };
}

/** Whether the first `length` parts name the relation. Either may spell more of the table's name than the other. */
export function qualifies({ qualifier }: NamedRelation, parts: Path, length: number): boolean {
  if (length === 1) return qualifier.at(-1) === (parts[0] as Identifier).key;
  const written = parts.slice(0, length).map((part) => part.key);
  return endsWithParts(qualifier, written) || (qualifier.length > 1 && endsWithParts(written, qualifier));
}

export function noteQualifier({ table }: NamedRelation, word: Identifier, { run }: Scope): void {
  if (table) run.referToTable(table, word, 'qualifier');
}

function bindBare(parts: Path, scope: Scope): Binding {
  const name = parts[0] as Identifier;
  const { key } = name;
  const foremost = bindBeforeColumns(parts, scope);
  if (foremost) return foremost;

  const { dialect } = scope.run.environment;
  const { leftWins } = dialect.semantics;
  let lastResorts: readonly Rest[] = NOTHING;
  for (let level: Scope | undefined = scope; level; level = level.parent) {
    if (isLambdaParameter(key, level)) return LAMBDA;
    const { shape } = level.input;
    const element = leftWins
      ? shape.hidden.findLast((column) => column.key === key && column.kind === 'step')
      : undefined;
    const sole = element ?? shape.sole(key);
    if (sole) return found(sole, 0);
    const known = shape.find(key);
    if (known.length > 0) return found(theOnly(known, name, scope), 0);

    const rests = shape.restsHolding(key);
    const shown = rests.length > 0 ? rests.find((rest) => scope.run.hasDemanded(rest, key)) : undefined;
    if (shown) return found(scope.run.demand(shown, name), 0);
    const alias = level === scope && level.hidesAliases ? undefined : findAlias(key, level);
    if (alias) return { ...found(alias, 0), unless: rests[0] };
    if (rests.length > 0 && key !== dialect.builtins.groupingId)
      return bindAmongUnknown(parts, lastResorts.concat(rests), level, scope);
    if (lastResorts.length === 0) lastResorts = shape.lastResorts;
  }

  const variable = findVariable(parts, scope);
  if (variable) return variable;
  if (lastResorts.length > 0) return found(demandFrom(lastResorts, name, scope), 0);
  if (parts.length === 1 && isBareFunction(key, dialect)) return UNKNOWN;
  const shapes = inputsInReach(scope);
  if (shapes.length === 0 || scope.run.environment.isPartial)
    scope.run.gap(name, `${name.text} is not a column or a variable that this file declares.`);
  else reportMissing(name, shapes, scope);
  return UNKNOWN;
}

function knownOutside(key: string, { parent }: Scope): Column | undefined {
  return parent && (parent.input.shape.find(key)[0] ?? knownOutside(key, parent));
}

/** The aliases and variables that some dialects put before a column of the same name. */
function bindBeforeColumns(parts: Path, scope: Scope): Binding | undefined {
  const variablesWin = scope.run.environment.dialect.semantics.variables === 'win';
  if (!scope.named && !variablesWin) return undefined;
  const name = parts[0] as Identifier;
  for (let level: Scope | undefined = scope; level; level = level.parent)
    if (isLambdaParameter(name.key, level)) return LAMBDA;
  const aliased = scope.named?.find(name, scope);
  return aliased ? found(aliased, 0) : variablesWin ? findVariable(parts, scope) : undefined;
}

/** No known column of `level` has the name, but these rests may. */
function bindAmongUnknown(parts: Path, rests: readonly Rest[], level: Scope, scope: Scope): Binding {
  const name = parts[0] as Identifier;
  const { environment, statement } = scope.run;
  const { variables } = environment.dialect.semantics;
  // A function's parameters need no mark in any dialect.
  const variable =
    variables !== 'marked' || statement.syntax.body.kind === 'create-function' ? findVariable(parts, scope) : undefined;
  if (variable) return variables === 'likely' ? variable : { ...variable, unless: rests[0] };
  const outer = knownOutside(name.key, level);
  // An array's elements are less likely to have the name than a table that is known to.
  if (outer && rests.every((rest) => rest.kind === 'opaque' && rest.inputs.length > 0)) return found(outer, 0);
  return { ...found(demandFrom(rests, name, scope), 0), outer };
}

export function isLambdaParameter(key: string, level: Scope): boolean {
  return level.lambdaParameters.length > 0 && level.lambdaParameters.some((parameter) => parameter.key === key);
}

function findAlias(key: string, level: Scope): Column | undefined {
  return level.aliases.length > 0 ? level.aliases.findLast((column) => column.key === key) : undefined;
}

function inputsInReach(scope: Scope): Shape[] {
  const shapes: Shape[] = [];
  for (let level: Scope | undefined = scope; level; level = level.parent) {
    const { shape, relations } = level.input;
    // A table whose last column has gone is still where a name is looked for.
    if (shape.columns.length > 0 || shape.open || relations.length > 0) shapes.push(shape);
  }
  return shapes;
}

/** Whether the name is a column's for certain, or is qualified as one. */
export function isKnownColumn(parts: Path, scope: Scope): boolean {
  const first = parts[0] as Identifier;
  for (let level: Scope | undefined = scope; level; level = level.parent) {
    const { shape, relations } = level.input;
    if (isLambdaParameter(first.key, level) || shape.find(first.key).length > 0) return true;
    if (parts.length > 1 && relations.some((relation) => qualifies(relation, parts, 1))) return true;
  }
  return scope.named?.find(first, scope) !== undefined;
}

export function offers(shape: Shape, key: string): boolean {
  return shape.find(key).length > 0 || shape.restsHolding(key).length > 0;
}

/** The column of that name in one relation. When there is none, or no telling which, that is reported. */
export function columnIn(shape: Shape, name: Identifier, scope: Scope): Column | undefined {
  const known = shape.find(name.key);
  if (known.length > 0) return theOnly(known, name, scope);
  const rests = shape.restsHolding(name.key);
  if (rests.length > 0) return demandFrom(rests, name, scope);
  reportMissing(name, [shape], scope);
  return undefined;
}

function theOnly(candidates: readonly Column[], name: Identifier, scope: Scope): Column | undefined {
  const first = candidates[0] as Column;
  if (candidates.length === 1 || scope.run.environment.dialect.semantics.leftWins) return first;
  if (candidates.every((other) => original(other) === original(first))) return first;
  scope.run.problem(
    'ambiguous',
    name,
    `${name.text} is ambiguous: ${candidates.length} columns here have that name.`,
    candidates,
    name.key,
  );
  return undefined;
}

/** `SELECT a, a` lists one column twice. */
function original(column: Column): Column {
  const isCopy = column.kind === 'step' && (column.derivation === 'copy' || column.derivation === 'star');
  return (isCopy ? column.inputs[0] : undefined) ?? column;
}

function demandFrom(rests: readonly Rest[], name: Identifier, { run }: Scope): Column | undefined {
  const rest = rests.length === 1 ? rests[0] : rests.find((candidate) => run.hasDemanded(candidate, name.key));
  if (rest) return run.demand(rest, name);
  const candidates = [...new Set(rests.map(describeRest))];
  // Every alias of a self-join leads to the same column.
  if (candidates.length === 1 && rests[0] && rests[0].kind !== 'opaque') return run.demand(rests[0], name);
  run.gap(
    name,
    `${name.text} could come from ${listOf(candidates, 4, 'or')}, whose columns are not known. Qualify it to get its lineage.`,
  );
  return undefined;
}
