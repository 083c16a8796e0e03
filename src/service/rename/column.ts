import type { Graph } from '../../graph/graph';
import { namingOrigin } from '../../graph/places';
import { outputsOf, tablesBehind, targetOf, withThoseBehind } from '../../graph/statement-facts';
import { type Column, nameOf, type Step, type TableColumn } from '../../model/column';
import type { StatementLineage } from '../../model/lineage';
import { placeIn } from '../../model/location';
import { withThoseAhead } from '../subject';
import { type Edits, refuse } from './edits';
import { type ListedStar, listing, listingBehind } from './stars';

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

/** Where a written value gets its name. The COLUMNS of APPLY CHANGES take no alias, so they only pass a name on. */
export function originOfWritten(value: Column, statement: StatementLineage): Column {
  const origin = namingOrigin(value);
  return origin.kind === 'step' && isCdcColumn(origin, statement) ? namingOrigin(origin.inputs[0] ?? origin) : origin;
}

function isCdcColumn(step: Step, { verb, references }: StatementLineage): boolean {
  return verb === 'APPLY CHANGES' && step.dataset.kind === 'result' && references.some(({ names }) => names === step);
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
    const origin = originOfWritten(value, statement);
    if (origin.kind === 'table' && statement.verb === 'APPLY CHANGES')
      refuse(
        `${fullName} takes its name from ${origin.table.text}, and APPLY CHANGES takes no alias. Read it through a view first`,
        statement,
      );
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

/** The stars that would pass the new name on to a struct's field, or to an output that must keep the old one. */
function starsToList(
  { column: target, statements }: ColumnTarget,
  hasNewName: (column: Column) => boolean,
): ListedStar[] {
  const inStructs = [...new Set(statements.flatMap(withThoseBehind))].flatMap((part) =>
    part.stars
      .filter(
        ({ within, columns, rests }) =>
          within === 'struct' &&
          (columns.some(hasNewName) ||
            (rests.length > 0 &&
              target.kind === 'table' &&
              rests.flatMap(tablesBehind).some(({ key }) => key === target.table.key))),
      )
      .map(
        (star) =>
          listing(star, part) ??
          refuse('a struct takes its field names from *. List its columns first', placeIn(part.source, star)),
      ),
  );
  const inOutputs = statements.flatMap((statement) =>
    outputsOf(statement).flatMap((output) => {
      const table = targetOf(output);
      // A bare query's own alias is the one output whose name is meant to change.
      const keepsNames =
        target.kind === 'table' ? (table ? table.key !== target.table.key : output === statement.result) : table;
      const passed = keepsNames
        ? output.columns.filter(({ value, byName }) => (byName || !table) && hasNewName(value))
        : [];
      return passed.flatMap(({ value }) => listingBehind(value, statement) ?? []);
    }),
  );
  return [...inStructs, ...inOutputs];
}

export function renameColumn(columnTarget: ColumnTarget, edits: Edits): void {
  const { column: target, namers, statements } = columnTarget;
  const hasNewName = (column: Column): boolean => {
    const origin = namingOrigin(column);
    if (origin.kind === 'step') return namers.has(origin);
    return target.kind === 'table' && origin.table.key === target.table.key && origin.key === target.key;
  };
  const listed = starsToList(columnTarget, hasNewName);
  const aliased = new Set(listed.flatMap(({ star }) => star.columns));
  const isRenamed = (column: Column): boolean =>
    hasNewName(column) &&
    !(
      column.kind === 'step' &&
      (aliased.has(column) || (column !== namingOrigin(column) && !isRenamed(column.inputs[0] as Column)))
    );
  for (const entry of listed) edits.list(entry, (column) => column.kind === 'step' && column.inputs.some(isRenamed));

  const named = new Set<Step>();
  for (const part of new Set(statements.flatMap(withThoseBehind))) {
    const { source, references } = part;
    for (const reference of references) {
      const { column, role, names, label, outer } = reference;
      const place = placeIn(source, reference);
      const renames = isRenamed(column);
      if (outer && !renames && isRenamed(outer))
        refuse('a name in a subquery may be this column. Qualify it first', place);
      if (renames && role === 'natural join') refuse('a NATURAL JOIN matches on it', place);
      if (
        renames &&
        role === 'join' &&
        references.some((other) => other.start === reference.start && !isRenamed(other.column))
      ) {
        refuse('a join matches on it with USING. Write the join with ON first', place);
      }
      if (renames && label === 'fixed') refuse('its name becomes data there, and takes no alias', place);
      if (renames) edits.replace(place);
      if (renames && label) edits.alias(place, source.sql.slice(place.start, place.end));
      if (renames && role === 'declaration' && column.kind === 'step') named.add(column);
      if (!names || isCdcColumn(names, part)) continue;
      // An output that takes its name from this word keeps the name that it should have.
      if (renames !== namers.has(names))
        edits.alias(
          placeIn(source, names),
          renames ? source.sql.slice(place.start, place.end) : edits.newTextAt(place),
        );
      named.add(names);
    }
  }
  for (const step of namers) {
    const place = placeIn(step.dataset.source, step);
    if (named.has(step)) continue;
    // It is named after a field, as in `address.city`. Anything else has no select item of its own.
    if (step.derivation !== 'expression' || step.expression.end !== step.end)
      refuse('its name is not written out', place);
    edits.alias(place, edits.newTextAt(place));
  }
}
