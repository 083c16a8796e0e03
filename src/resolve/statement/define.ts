// Definitions that take their columns from a query or from another table.
import { NO_KEYS, NOTHING, tableColumn } from '../../model/column';
import { absentFromAll } from '../../model/flow';
import type { Definition, Output } from '../../model/lineage';
import type { Schema } from '../../model/schema';
import type { Span } from '../../model/span';
import type { TableName } from '../../model/table-name';
import type { ObjectName } from '../../syntax/ast';
import { findTable, settledName } from '../query/find-table';
import { MAY_BE_MAP } from '../query/misaligned';
import { shapeOfTable } from '../query/tables';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { passOn } from '../steps';
import { outputOf } from './output';
import { Target } from './target';

export function copyTable(name: ObjectName, role: 'shape' | 'read', scope: Scope): Shape {
  return passOn(shapeOfTable(findTable(name, role, scope.run), name, scope), scope.dataset, name);
}

/** A copy of a table keeps its generated and identity columns, as a query of it does not. */
export function computedIn(written: ObjectName, { run }: Scope): ReadonlySet<string> {
  const name = settledName(written, run);
  return name ? run.lookUp(name).schema.computed : NO_KEYS;
}

export interface Columns {
  readonly schema: Schema | undefined;
  readonly target: Target;
}

/** A table that takes its columns, names and all, from a query. */
export function defineFrom(
  values: Shape,
  name: TableName,
  span: Span,
  scope: Scope,
  computed = NO_KEYS,
): Columns & { readonly schema: Schema } {
  const output = outputOf(values);
  const schema = schemaOf(name, output, values, computed);
  const target = Target.created(name, schema, span, scope);
  target.putAll(output.columns);
  target.passRests(values);
  if (values.maybes.length > 0) scope.run.gap(span, MAY_BE_MAP);
  return { schema, target };
}

/** The definition of something that has columns and nothing more. */
export function plainDefinition(table: TableName, schema: Schema, { start, end }: Span): Definition {
  const properties = new Map<string, string>();
  return {
    start,
    end,
    table,
    object: 'table',
    schema,
    declarations: NOTHING,
    comment: undefined,
    properties,
    ifNotExists: false,
    bindsStar: false,
  };
}

export function schemaOf(
  table: TableName,
  { columns, rests }: Output,
  shape: Shape,
  computed: ReadonlySet<string>,
): Schema {
  const absent = absentFromAll(rests);
  return {
    columns: columns.map(({ name, key, value }) => tableColumn(table, { text: name, key }, value.type)),
    openAt: shape.maybes.length > 0 ? 0 : shape.open ? shape.placed : undefined,
    absent: absent.length > 0 ? new Set(absent) : NO_KEYS,
    computed,
  };
}
