import { groupBy } from '../../model/collections';
import { type Column, Constancy, type Dataset, nameOf, NOTHING, type Rest } from '../../model/column';
import type { Schema } from '../../model/schema';
import type { Span } from '../../model/span';
import { isPersistent, type TableName } from '../../model/table-name';
import type { CatalogEntry } from '../catalog';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { combinationOf, combineNamesakes, opaqueShape, starRest, step } from '../steps';
import type { FoundTable } from './find-table';

export function shapeOfTable(table: FoundTable | undefined, at: Span, scope: Scope): Shape {
  if (!table) return opaqueShape(NOTHING, scope.dataset, at);
  const { name, entry } = table;
  if (entry.referral) return shapeOfMatches(entry.referral.names, at, scope);
  if (entry.watch) return entry.watch.shape();
  return isPersistent(name) ? shapeOfSchema(name, entry.schema) : shapeThrough(name, entry, scope);
}

/** The tables that a wildcard matches, put together by their columns' names. */
function shapeOfMatches(names: readonly TableName[], at: Span, { run, dataset }: Scope): Shape {
  const shapes = names.map((name) => shapeOfSchema(name, run.lookUp(name).schema));
  const all = shapes.flatMap((shape) => shape.columns);
  const columns = combineNamesakes(dataset, at, all);
  const rests = shapes.flatMap((shape) => shape.rests);
  return rests.length > 0 ? new Shape(columns, [starRest(rests, dataset, at)], 0) : new Shape(columns);
}

export function shapeOfSchema(table: TableName, { columns, openAt, absent }: Schema): Shape {
  return openAt === undefined
    ? new Shape(columns)
    : new Shape(columns, [{ kind: 'table', table, except: absent }], openAt);
}

/** The columns of a temporary view, variable or function are the very steps of the statements that filled it. */
export function shapeThrough(name: TableName, { schema, through }: CatalogEntry, { run }: Scope): Shape {
  run.passThrough(through);
  const writes = through.flatMap((statement) => statement.writes.filter((write) => write.table.key === name.key));
  const [definer] = through;
  const dataset: Dataset = definer
    ? { kind: 'temporary view', name: name.text, source: definer.source, ...spanOf(definer.definition ?? definer) }
    : run.dataset('temporary view', name.text, run.statement.syntax);
  const values = groupBy(
    writes.flatMap((write) => write.columns),
    (column) => column.key,
  );

  const columns = schema.columns.map((declared): Column => {
    const inputs = (values.get(declared.key) ?? NOTHING).map(({ value }) => value);
    if (inputs.length === 1 && inputs[0]?.key === declared.key) return inputs[0];
    const value = combinationOf(inputs);
    // Nothing that we can see fills it, which is not to say that it is NULL.
    const constancy = inputs.length > 0 ? value.constancy : Constancy.Varying;
    return step(dataset, dataset, nameOf(declared), 'own', { ...value, constancy, type: declared.type ?? value.type });
  });
  if (schema.openAt === undefined) return new Shape(columns);

  const lists = writes.map((write) => write.rests).filter((rests) => rests.length > 0);
  const rests: readonly Rest[] =
    lists.length > 1
      ? [starRest(lists.flat(), dataset, dataset)]
      : (lists[0] ?? opaqueShape(NOTHING, dataset, dataset).rests);
  return new Shape(columns, rests, schema.openAt);
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}
