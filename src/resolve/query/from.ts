import { NOTHING } from '../../model/column';
import { UNKNOWN_SCHEMA } from '../../model/schema';
import type { Span } from '../../model/span';
import { fileNamed } from '../../model/table-name';
import type { Alias, DerivedRelation, Extension, Relation, TableRelation } from '../../syntax/ast';
import { lookUp } from '../bind/environment';
import { fillPlaceholders } from '../bind/fold-text';
import { spell } from '../bind/naming';
import { type Input, inputOf, NO_INPUT, type Scope, sideBySide } from '../scope';
import type { Shape } from '../shape';
import { opaqueShape } from '../steps';
import { renameColumns } from './column-list';
import { findTable } from './find-table';
import { impliedUnnest, resolveGenerated } from './generated';
import { resolveGraphTable } from './graph-table';
import { resolveJoin } from './join';
import { resolvePivot, resolveUnpivot } from './pivot';
import { resolveQuery } from './query';
import { resolveTableFunction } from './table-functions';
import { shapeOfSchema, shapeOfTable } from './tables';

/** Resolves one item of a FROM clause. `left` is what stands before it, which only a lateral item can see. */
export function resolveRelation(relation: Relation, left: Input, scope: Scope): Input {
  switch (relation.kind) {
    case 'table': {
      const unnest = impliedUnnest(relation, left, scope);
      return unnest ? resolveRelation(unnest, left, scope) : resolveTable(relation, scope);
    }
    case 'file':
      return aliased(readFile(relation.path, relation, scope), relation.alias, undefined, scope);
    case 'derived':
      return resolveDerived(relation, relation.lateral ? scope.over(left) : scope);
    case 'function':
      return resolveTableFunction(relation, scope.over(left));
    case 'generated':
      return aliased(resolveGenerated(relation, scope.over(left)), relation.alias, undefined, scope);
    case 'graph':
      return aliased(resolveGraphTable(relation, scope.over(left)), relation.alias, undefined, scope);
    case 'joined': {
      const outside = scope.run.environment.dialect.semantics.lateralsLookOut ? left : NO_INPUT;
      return relation.extensions.reduce(
        (input, extension) => extend(input, extension, scope, outside),
        resolveRelation(relation.first, left, scope),
      );
    }
  }
}

/** `outside` is what stands before the join that `input` is the start of. */
export function extend(input: Input, extension: Extension, scope: Scope, outside = NO_INPUT): Input {
  if (extension.kind === 'join') {
    const isAlone = outside === NO_INPUT || extension.relation.kind === 'table';
    const right = resolveRelation(extension.relation, isAlone ? input : sideBySide(outside, input), scope);
    return resolveJoin(input, right, extension, scope);
  }
  if (extension.kind === 'unfollowed') {
    scope.run.gap(extension, `The columns are not followed through ${extension.label}.`);
    return aliased(opaqueShape(NOTHING, scope.dataset, extension), extension.alias, undefined, scope);
  }
  const shape =
    extension.kind === 'pivot'
      ? resolvePivot(extension, scope.over(input))
      : resolveUnpivot(extension, scope.over(input));
  // The columns that pass through keep their table's qualifier.
  const kept = input.relations.slice(0, 1).map((relation) => ({ ...relation, shape }));
  return extension.alias ? aliased(shape, extension.alias, undefined, scope) : { relations: kept, shape };
}

function resolveTable({ name, alias }: TableRelation, scope: Scope): Input {
  const parts = scope.ctes && spell(name, scope.run.environment);
  const cte = parts?.length === 1 && parts[0] ? lookUp(scope.ctes, parts[0].key) : undefined;
  if (cte) {
    const { dataset, shape } = cte;
    scope.run.ctes.push({ start: name.start, end: name.end, dataset, columns: shape.columns, rests: shape.rests });
    return aliased(
      shape,
      alias,
      parts?.map((part) => part.key),
      scope,
    );
  }
  const table = findTable(name, 'read', scope.run);
  const whole = shapeOfTable(table, name, scope);
  const shape =
    table && scope.run.environment.dialect.semantics.starSkipsComputed
      ? whole.hiding(table.entry.schema.computed)
      : whole;
  const own = inputOf(shape, table?.name.parts, table?.name);
  if (!alias) return own;
  const input = aliased(shape, alias, table?.name.parts, scope);
  return scope.run.environment.dialect.semantics.aliasKeepsName
    ? { ...input, relations: input.relations.concat(own.relations) }
    : input;
}

function resolveDerived(derived: DerivedRelation, scope: Scope): Input {
  const name = derived.alias?.name;
  const dataset = scope.run.dataset('subquery', name?.text, name ?? derived);
  return aliased(resolveQuery(derived.query, scope.within(dataset)), derived.alias, undefined, scope);
}

export function readFile(path: string, span: Span, { run }: Scope): Shape {
  const file = fileNamed(fillPlaceholders(path, run.environment));
  run.referToTable(file, span, 'read');
  return shapeOfSchema(file, UNKNOWN_SCHEMA);
}

export function aliased(
  shape: Shape,
  alias: Alias | undefined,
  ownName: readonly string[] | undefined,
  scope: Scope,
): Input {
  const { name, columns } = alias ?? { name: undefined, columns: NOTHING };
  const [first] = columns;
  const renamed = first
    ? renameColumns(shape, columns, scope.run.dataset('subquery', name?.text, name ?? first), scope)
    : shape;
  return inputOf(renamed, name ? [name.key] : ownName);
}
