import { type Column, nameOf, NO_KEYS, NOTHING, tableColumn } from '../../model/column';
import type { ColumnDeclaration } from '../../model/lineage';
import { type Schema, UNKNOWN_SCHEMA } from '../../model/schema';
import type { Span } from '../../model/span';
import { isPersistent, type TableName } from '../../model/table-name';
import type { ColumnDefinition, CreateTable, TableSource } from '../../syntax/ast';
import { reclassify } from '../literals';
import { renameColumns } from '../query/column-list';
import { evaluate, read } from '../query/expression';
import { UNNAMED_TABLE } from '../query/find-table';
import { resolveQuery } from '../query/query';
import { shapeOfSchema } from '../query/tables';
import { inputOf, type Scope } from '../scope';
import { Shape } from '../shape';
import { opaqueShape, step } from '../steps';
import { type Columns, computedIn, copyTable, defineFrom, schemaOf } from './define';
import { withInherited } from './inherit';
import { noteKeys } from './keys';
import { outputOf } from './output';
import { Target } from './target';

export function resolveCreate(create: CreateTable, name: TableName | undefined, outer: Scope): void {
  const { run } = outer;
  const scope =
    name && !isPersistent(name) ? outer.within(run.dataset('temporary view', name.text, create.name)) : outer;
  const values = create.source && sourceShape(create.source, create.name, scope);
  if (!name) {
    run.gap(create.name, UNNAMED_TABLE);
    run.result = values && outputOf(values);
    return;
  }
  run.referToTable(name, create.name, 'write');

  const { schema, target } = defineColumns(create, name, values, scope);
  const own = scope.over(inputOf(shapeOfSchema(name, schema ?? UNKNOWN_SCHEMA), name.parts));
  for (const column of create.columns) if (column.generated ?? column.default) computeColumn(column, target, own);
  read(create.constraints, own, 'constraint');
  noteKeys(name, create.primaryKey, create.foreignKeys, run);
  target.finish();

  run.definition = {
    start: create.name.start,
    end: create.name.end,
    table: name,
    object: create.object,
    schema: schema && run.statement.syntax.broken ? { ...schema, openAt: 0 } : schema,
    declarations: create.columns.map(declarationOf),
    comment: create.comment,
    properties: create.properties,
    ifNotExists: create.ifNotExists,
    bindsStar: create.object === 'view' && name.kind === 'table' && !create.evolves && !create.declarative,
    bindsNames:
      create.object !== 'table' && !create.evolves && run.environment.dialect.semantics.viewsBindNames === true,
  };
}

function sourceShape(source: TableSource, name: Span, scope: Scope): Shape {
  if (source.kind === 'query') return resolveQuery(source.query, scope);
  if (source.kind !== 'opaque') return copyTable(source.table, source.kind === 'like' ? 'shape' : 'read', scope);
  scope.run.gap(name, `This view is written in ${source.language}, so what it reads is not known.`);
  return opaqueShape(NOTHING, scope.dataset, name);
}

function defineColumns(create: CreateTable, name: TableName, values: Shape | undefined, scope: Scope): Columns {
  const { columns, source } = create;
  const hasTypes = columns.some((column) => column.type ?? isPasted(column));
  if (values && !hasTypes) {
    const named = renameColumns(
      values,
      columns.map((column) => column.name),
      scope.dataset,
      scope,
    );
    const computed = source && 'table' in source ? computedIn(source.table, scope) : NO_KEYS;
    if (source?.kind !== 'like') return defineFrom(named, name, create.name, scope, computed);
    const schema = schemaOf(name, outputOf(named), named, computed);
    return { schema, target: Target.created(name, schema, create.name, scope) };
  }

  const listed = columns.filter((column) => !isPasted(column));
  const own = columns.length > 0 ? declaredSchema(name, columns, listed) : undefined;
  const declared = create.inherited?.length ? withInherited(name, own, create.inherited, scope) : own;
  const target = Target.created(name, declared ?? UNKNOWN_SCHEMA, create.name, scope);
  listed.forEach((column, index) => {
    scope.run.referTo(own?.columns[index] as Column, column.name, 'declaration');
  });
  if (!values || !declared) return { schema: declared, target };
  if (create.byName) {
    const unfilled = declared.columns.filter(({ key }) => values.find(key).length === 0);
    const { schema, target: filled } = defineFrom(values, name, create.name, scope);
    const typed = schema.columns.map((column) => declared.columns.find(({ key }) => key === column.key) ?? column);
    return {
      schema: { ...declared, columns: [...unfilled, ...typed], openAt: values.open ? 0 : undefined },
      target: filled,
    };
  }
  if (!scope.run.environment.dialect.semantics.pipelines || !matchesByName(declared, values)) {
    target.fillByPosition(values, create.name, NO_KEYS);
    return { schema: declared, target };
  }

  // A list may type only some of the query's columns, as PARTITIONED BY does; the others are still created.
  const undeclared = values.filter(({ key }) => !declared.columns.some((column) => column.key === key));
  target.fillByName(values, create.name, true, NO_KEYS);
  if (undeclared.columns.length === 0) return { schema: declared, target };
  if (declared.openAt === undefined) target.keepNames(new Shape(undeclared.columns), 0);
  const added = undeclared.columns.map((column) => tableColumn(name, nameOf(column), column.type));
  return { schema: { ...declared, columns: [...declared.columns, ...added], openAt: 0 }, target };
}

/** `listed` are those of the columns that are no placeholders. */
function declaredSchema(
  table: TableName,
  columns: readonly ColumnDefinition[],
  listed: readonly ColumnDefinition[],
): Schema {
  const computed = columns.filter((column) => column.identity || column.generated).map((column) => column.name.key);
  return {
    // The readers declare a column whose type they were not told as `unknown`.
    columns: listed.map(({ name, type }) => tableColumn(table, name, type?.name === 'unknown' ? undefined : type)),
    openAt: listed.length < columns.length ? columns.findIndex(isPasted) : undefined,
    absent: NO_KEYS,
    computed: computed.length > 0 ? new Set(computed) : NO_KEYS,
  };
}

/** A placeholder in a column list may be any number of columns. */
function isPasted({ name }: ColumnDefinition): boolean {
  return name.text.includes('${');
}

/**
 * The vendor documents a typed list as labels by position, while pipelines that run match it by name. The two agree
 * unless a declared name stands elsewhere in the query, and then only the match by name can be what was meant.
 */
function matchesByName({ columns, computed }: Schema, values: Shape): boolean {
  const written = columns.filter(({ key }) => !computed.has(key));
  if (values.open || written.length !== values.columns.length) return true;
  return written.some(({ key }, index) => (values.columns[index] as Column).key !== key && values.find(key).length > 0);
}

function computeColumn({ name, generated, default: fallback }: ColumnDefinition, target: Target, scope: Scope): void {
  if (generated) target.put(name, step(scope.dataset, generated, name, 'own', evaluate(generated, scope)));
  if (!fallback) return;
  const value = evaluate(fallback, scope);
  const literals = reclassify(value.literals, () => true, 'default', undefined);
  target.put(name, step(scope.dataset, fallback, name, 'own', { ...value, literals }));
}

function declarationOf({ name, comment }: ColumnDefinition): ColumnDeclaration {
  return { start: name.start, end: name.end, key: name.key, comment };
}
