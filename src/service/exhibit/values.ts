// How the values on the path are made: by an expression, or by hard-coding.
import { groupBy, uniqueBy } from '../../model/collections';
import { type Column, literalsOf, nameOf } from '../../model/column';
import type { Calculation, HardCoded, Stop } from '../../model/exhibit';
import type { LiteralReport } from '../../model/impact-report';
import { compareLocations, locate } from '../../model/location';
import { excerpt } from '../../model/text';
import type { Workspace } from '../../workspace/workspace';
import { describeStep, stepsOf } from '../computing-steps';
import { reportLiterals } from '../findings';
import { stopOf } from './edges';
import { type Hop, idOf, type Stored } from './hops';

/** A column, or a query that writes no table, with what the code puts in it. */
interface Filled {
  readonly stop: Stop;
  readonly values: readonly Column[];
}

const LONGEST_TEXT = 10_000;

export function queriesAmong(hops: readonly Hop[]): Filled[] {
  const computing = hops.filter(({ results }) => results.length > 0);
  return [...groupBy(computing, ({ to }) => idOf(to)).values()].map((group) => ({
    stop: stopOf((group[0] as Hop).to),
    values: [...new Set(group.flatMap(({ results }) => results))],
  }));
}

export function calculationsOf(columns: readonly Stored[], queries: readonly Filled[]): Calculation[] {
  const written = columns.map(({ table, column }) => ({
    stop: stopOf({ table, column }),
    values: column ? table.valuesOf(nameOf(column)).map(({ value }) => value) : [],
  }));
  return [...written, ...queries].flatMap(({ stop, values }) => {
    const steps = stepsOf(values)
      .map((step) => describeStep(step, LONGEST_TEXT))
      .map(({ within, expression, location }) => ({ within, text: expression, location }))
      .sort((a, b) => compareLocations(a.location, b.location));
    return steps.length > 0 ? [{ of: stop, steps }] : [];
  });
}

export function hardCodedIn(workspace: Workspace, stops: readonly Stored[], queries: readonly Filled[]): HardCoded[] {
  const paths = new Set(stops.flatMap(({ table }) => table.writes.map(({ statement }) => statement.source.path)));
  const byTable = groupBy(stops, ({ table }) => table.name.text);
  const inTables = reportLiterals(workspace, true, [...paths])
    .filter((literal) => byTable.get(literal.table)?.some((stop) => mayHold(stop, literal)))
    .map(({ table, column, text, kind, reason, location }) => ({
      target: `${table}.${column}`,
      text,
      kind,
      reason,
      location,
    }));
  const inQueries = queries.flatMap(({ stop, values }) =>
    values.flatMap((value) =>
      uniqueBy(literalsOf(value), ({ start }) => start).map((literal) => ({
        target: `${value.name} in ${stop.name}`,
        text: excerpt(literal, LONGEST_TEXT),
        kind: literal.kind,
        reason: undefined,
        location: locate(literal),
      })),
    ),
  );
  return [...inTables, ...inQueries];
}

function mayHold({ table, column }: Stored, literal: LiteralReport): boolean {
  // A value at a position that we cannot name, shown as `?`, may be in any column.
  if (!column || literal.column === '?') return true;
  // The column may have had another name when it was loaded.
  const names = table
    .valuesOf(nameOf(column))
    .flatMap(
      ({ write, value }) =>
        write.columns.find((written) => written.value === value && !table.statedColumns.has(written.key))?.name ?? [],
    );
  return [column.name, ...names].some((name) => name.toLowerCase() === literal.column.toLowerCase());
}
