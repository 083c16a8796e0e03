import { groupBy } from '../../model/collections';
import { type Column, Constancy, type Dataset, nameOf, NOTHING, type Rest } from '../../model/column';
import type { TableReference } from '../../model/lineage';
import type { Schema } from '../../model/schema';
import type { Span } from '../../model/span';
import { isPersistent, type TableName } from '../../model/table-name';
import type { ObjectName } from '../../syntax/ast';
import { namePipelineView, nameTable } from '../bind/naming';
import { doubtAbout } from '../bind/temporaries';
import type { CatalogEntry } from '../catalog';
import type { Resolution } from '../resolution';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { combinationOf, opaqueShape, starRest, step } from '../steps';

export interface FoundTable {
  readonly name: TableName;
  readonly entry: CatalogEntry;
}

/** Looks a name up and records the reference. A name that is only known at run time is a gap. */
export function findTable(written: ObjectName, role: TableReference['role'], run: Resolution): FoundTable | undefined {
  const name = nameTable(written, run.environment);
  if (!name) {
    run.gap(written, 'The name of this table is only known at run time.');
    return undefined;
  }
  const doubt = doubtAbout(written, role === 'write', run.environment);
  if (doubt) run.gap(written, doubt);
  const table = { name, entry: run.lookUp(name) };
  const chosen = (role === 'read' ? pipelineView(written, table, run) : undefined) ?? table;
  run.referToTable(chosen.name, written, role);
  return chosen;
}

/** A view of this file hides a table of its name; another file's view only stands in for an undefined table. */
function pipelineView(written: ObjectName, table: FoundTable, run: Resolution): FoundTable | undefined {
  const name = table.name.kind === 'table' ? namePipelineView(written, run.environment) : undefined;
  if (!name) return undefined;
  const entry = run.lookUp(name);
  const wins = entry.defined === 'here' || (entry.defined === 'elsewhere' && table.entry.defined === 'nowhere');
  return wins ? { name, entry } : undefined;
}

export function shapeOfTable(table: FoundTable | undefined, at: Span, scope: Scope): Shape {
  if (!table) return opaqueShape(NOTHING, scope.dataset, at);
  const { name, entry } = table;
  return isPersistent(name) ? shapeOfSchema(name, entry.schema) : shapeThrough(name, entry, scope);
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
