import type { Graph } from '../../graph/graph';
import { namingOrigin } from '../../graph/places';
import { withThoseBehind } from '../../graph/statement-facts';
import { type Column, nameOf, type Step, type TableColumn } from '../../model/column';
import type { StatementLineage } from '../../model/lineage';
import { placeIn } from '../../model/location';
import { withThoseAhead } from '../subject';
import { type Edits, refuse } from './edits';

/** A stored column, or one that is only a step of some statement, with the steps that must be renamed along with it. */
export interface ColumnTarget {
  readonly column: Column;
  readonly namers: ReadonlySet<Step>;
  readonly statements: readonly StatementLineage[];
}

export function stepTarget(graph: Graph, step: Step, statement: StatementLineage): ColumnTarget {
  const statements = new Set(withThoseBehind(statement).flatMap((part) => withThoseAhead(graph, part)));
  return { column: step, namers: new Set([step]), statements: [...statements] };
}

/** A write that matches by name must change the name that its query gives the value. */
export function storedTarget(graph: Graph, column: TableColumn): ColumnTarget {
  const table = graph.tableOf(column.table);
  const fullName = `${table.name.text}.${column.name}`;
  if (table.definitions.length === 0) refuse(`${table.name.text} is not defined in this workspace`);

  const namers = new Set<Step>();
  for (const { statement, write, value } of table.valuesOf(nameOf(column))) {
    const entry = write.columns.find((candidate) => candidate.value === value);
    const isByName =
      !entry ||
      entry.byName ||
      (statement.definition !== undefined && value.key === column.key && !isComputedInPlace(value, statement));
    if (!isByName) continue;
    const origin = namingOrigin(value);
    if (origin.kind === 'table' || !entry) {
      const from = origin.kind === 'table' ? origin.table.text : 'another table';
      refuse(
        `${fullName} takes its name from ${from} through *. List the columns there first`,
        placeIn(statement.source, value.kind === 'step' ? value : write),
      );
    }
    namers.add(origin);
  }
  if (namers.size === 0 && !table.statedColumns.has(column.key)) refuse(`nothing here gives ${fullName} its name`);
  return { column, namers, statements: [...table.statements] };
}

/** A generated column or a default is written by its own declaration, and has no alias to change. */
function isComputedInPlace(value: Column, { references }: StatementLineage): boolean {
  const origin = namingOrigin(value);
  return origin.kind === 'step' && !references.some(({ column, names }) => column === origin || names === origin);
}

export function renameColumn({ column: target, namers, statements }: ColumnTarget, edits: Edits): void {
  const isRenamed = (column: Column): boolean => {
    const origin = namingOrigin(column);
    if (origin.kind === 'step') return namers.has(origin);
    return target.kind === 'table' && origin.table.key === target.table.key && origin.key === target.key;
  };

  const named = new Set<Step>();
  for (const { source, references } of new Set(statements.flatMap(withThoseBehind))) {
    for (const reference of references) {
      const { column, role, names } = reference;
      const place = placeIn(source, reference);
      const renames = isRenamed(column);
      if (renames && role === 'natural join') refuse('a NATURAL JOIN matches on it', place);
      if (
        renames &&
        role === 'join' &&
        references.some((other) => other.start === reference.start && !isRenamed(other.column))
      ) {
        refuse('a join matches on it with USING. Write the join with ON first', place);
      }
      if (renames) edits.replace(place);
      if (renames && role === 'declaration' && column.kind === 'step') named.add(column);
      if (!names) continue;
      // An output that takes its name from this word keeps the name that it should have.
      if (renames !== namers.has(names))
        edits.alias(placeIn(source, names), renames ? source.sql.slice(place.start, place.end) : edits.newText);
      named.add(names);
    }
  }
  for (const step of namers) {
    const place = placeIn(step.dataset.source, step);
    if (named.has(step)) continue;
    // It is named after a field, as in `address.city`. Anything else has no select item of its own.
    if (step.derivation !== 'expression' || step.expression.end !== step.end)
      refuse('its name is not written out', place);
    edits.alias(place, edits.newText);
  }
}
