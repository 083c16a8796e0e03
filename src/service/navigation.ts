import type { Graph } from '../graph/graph';
import { namingOrigin, placeOfStep, placesOfColumn } from '../graph/places';
import { usageOf, withThoseBehind } from '../graph/statement-facts';
import { uniqueBy } from '../model/collections';
import { type Column, columnId, type Step, type TableColumn } from '../model/column';
import { namesakesOf } from '../model/flow';
import type { StatementLineage } from '../model/lineage';
import { compareLocations, locate, type Location, type Place, placeIn } from '../model/location';
import { isPersistent, type TableName } from '../model/table-name';
import { reaches, storedAs, type Subject, withThoseAhead } from './subject';

export function definitionsOf(graph: Graph, subject: Subject): Location[] {
  return distinctLocations(definitionPlaces(graph, subject));
}

function definitionPlaces(graph: Graph, subject: Subject): Place[] {
  const { statement } = subject;
  switch (subject.kind) {
    case 'table':
      return tablePlaces(graph, subject.reference.table, statement);
    case 'cte':
      return [subject.reference.dataset];
    case 'star':
      return [];
    case 'column': {
      const origin = namingOrigin(subject.reference.column);
      return origin.kind === 'step'
        ? [placeOfStep(origin, statement)]
        : placesOfColumn(graph.tableOf(origin.table), origin);
    }
  }
}

function tablePlaces(graph: Graph, name: TableName, statement: StatementLineage): Place[] {
  if (!isPersistent(name))
    return definersOf(name, statement).map(({ source, definition }) => placeIn(source, definition ?? statement));
  const { definitions, writes } = graph.tableOf(name);
  return definitions.length > 0
    ? definitions.map((defined) => placeIn(defined.statement.source, defined.definition))
    : writes.map((written) => placeIn(written.statement.source, written.write));
}

/** The statement that made a temporary view or function which this one names. */
export function definersOf(name: TableName, statement: StatementLineage): StatementLineage[] {
  return [statement, ...statement.through].filter(({ definition }) => definition?.table.key === name.key);
}

export function referencesOf(graph: Graph, subject: Subject, includeDefinitions: boolean): Location[] {
  const definitions = new Set(distinctLocations(declarationPlaces(graph, subject)).map(locationKey));
  const all = distinctLocations([...referencePlaces(graph, subject), ...declarationPlaces(graph, subject)]);
  return includeDefinitions ? all : all.filter((location) => !definitions.has(locationKey(location)));
}

function declarationPlaces(graph: Graph, subject: Subject): Place[] {
  const columns = subject.kind === 'column' ? tableColumnsOf(graph, subject.reference.column, subject.statement) : [];
  return columns.length > 0
    ? columns.flatMap((column) => placesOfColumn(graph.tableOf(column.table), column))
    : definitionPlaces(graph, subject);
}

function referencePlaces(graph: Graph, subject: Subject): Place[] {
  const { statement } = subject;
  switch (subject.kind) {
    case 'star':
      return [];
    case 'cte':
      return statement.ctes
        .filter(({ dataset }) => dataset === subject.reference.dataset)
        .map((span) => placeIn(statement.source, span));
    case 'table': {
      const name = subject.reference.table;
      const statements = isPersistent(name)
        ? [...graph.tableOf(name).statements]
        : [statement, ...definersOf(name, statement).flatMap((definer) => withThoseAhead(graph, definer))];
      return statements.flatMap(({ source, tables }) =>
        tables.filter(({ table }) => table.key === name.key).map((span) => placeIn(source, span)),
      );
    }
    case 'column': {
      const columns = tableColumnsOf(graph, subject.reference.column, statement);
      const origin = namingOrigin(subject.reference.column);
      return [
        ...columns.flatMap((column) => mentionsOf(graph, column)),
        ...(origin.kind === 'step' ? usesOfStep(graph, origin, statement) : []),
      ];
    }
  }
}

function tableColumnsOf(graph: Graph, column: Column, statement: StatementLineage): TableColumn[] {
  const stored = storedAs(graph, column, statement);
  return stored ? [stored] : namesakesOf(column);
}

function mentionsOf(graph: Graph, column: TableColumn): Place[] {
  return [...graph.tableOf(column.table).statements]
    .flatMap((statement) => usageOf(statement).get(columnId(column.table.key, column.key))?.mentions ?? [])
    .map(({ statement, reference }) => placeIn(statement.source, reference));
}

function usesOfStep(graph: Graph, step: Step, statement: StatementLineage): Place[] {
  const statements = new Set(withThoseBehind(statement).flatMap((part) => withThoseAhead(graph, part)));
  return [...statements].flatMap(({ source, references }) =>
    references
      .filter(({ column }) => column.key === step.key && reaches(column, step, ({ naming }) => naming === 'inherited'))
      .map((span) => placeIn(source, span)),
  );
}

function distinctLocations(places: readonly Place[]): Location[] {
  return uniqueBy(places.map(locate), locationKey).sort(compareLocations);
}

function locationKey({ file, range: { start } }: Location): string {
  return `${file}:${start.line}:${start.character}`;
}
