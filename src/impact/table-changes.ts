import { gapMentions } from '../graph/gaps';
import type { Table } from '../graph/table';
import type { Gap } from '../model/gap';
import type { Change } from '../model/impact';
import type { StatementLineage } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import type { TableName } from '../model/table-name';
import { runsEarlier } from '../workspace/run-order';
import { type Difference, hasSameSql } from './pairs';
import type { TableDifference } from './table-difference';

/** Whether the change drops or renames the table, or leaves it with nothing to fill it. */
export function tableChangeOf(table: TableDifference, difference: Difference): Change | undefined {
  const { before, after } = table;
  const isDefinedAnew = table.edits.some((pair) => pair.after?.definition?.table.key === before.key);
  const dropping = table
    .newAlterations()
    .findLast(({ statement, alteration }) => alteration.kind === 'drop-table' && !isRecreated(after, statement));
  if (dropping?.alteration.kind === 'drop-table' && !(isDefinedAnew && !definesAbove(after, dropping.statement))) {
    const place = placeIn(dropping.statement.source, dropping.alteration);
    return { ...removal(before.name, dropping.alteration.renamedTo, place, true), by: dropping.statement };
  }

  if (before.definitions.length > 0 && !after?.definitions.length) {
    const successor = successorOf(before, difference);
    return removal(before.name, successor?.name, successor?.place ?? before.place, !isBeingTyped(before, difference));
  }
  if (isFilled(before) && !(after && isFilled(after)) && table.edits.some((pair) => !pair.after)) {
    const description = `Nothing fills ${before.name.text} any more`;
    return {
      kind: 'load-removed',
      table: before.name,
      column: undefined,
      description,
      place: after?.place ?? table.place,
      certain: !isBeingTyped(before, difference),
    };
  }
  return undefined;
}

/** While a definition is half typed, the table may only be out of sight. */
function isBeingTyped({ name }: Table, { before, after, changedPaths }: Difference): boolean {
  const mayHideIt = (gap: Gap): boolean => gapMentions(gap, name.parts.at(-1) ?? '') || gap.source.sql === '';
  return changedPaths.some((path) => {
    const file = after.file(path);
    return file?.gaps.some(mayHideIt) === true && !hasSameSql(before.file(path), file);
  });
}

/** The tables that a new `DROP SCHEMA … CASCADE` takes with it. */
export function droppedWithSchemas({ before, after, pairs }: Difference): Change[] {
  return pairs.flatMap(({ before: earlier, after: by }) => {
    const schema = by?.droppedSchema?.join('.');
    if (!by || schema === undefined || schema === earlier?.droppedSchema?.join('.')) return [];
    return before.graph
      .tables()
      .filter(
        ({ key, name }) => name.parts.slice(0, -1).join('.') === schema && !isRecreated(after.graph.table(key), by),
      )
      .map(({ name }) => ({ ...removal(name, undefined, placeIn(by.source, by), true), by }));
  });
}

export function removal(
  table: TableName,
  to: TableName | undefined,
  place: Place | undefined,
  certain: boolean,
): Change {
  const description = `${table.text} is ${to ? `renamed to ${to.text}` : 'dropped'}`;
  return {
    kind: to ? 'table-renamed' : 'table-dropped',
    table,
    column: undefined,
    renamedTo: to,
    description,
    place,
    certain,
  };
}

/** `DROP TABLE IF EXISTS t; CREATE TABLE t …` */
function isRecreated(table: Table | undefined, drop: StatementLineage): boolean {
  return table?.definitions.some(({ statement }) => runsEarlier(drop, statement)) ?? false;
}

function definesAbove(table: Table | undefined, drop: StatementLineage): boolean {
  return table?.definitions.some(({ statement }) => statement.source.path === drop.source.path) ?? false;
}

function isFilled({ writes }: Table): boolean {
  return writes.some(({ statement, write }) => write.reads.length > 0 && statement.verb !== 'DELETE');
}

/** A table that the change defines, with the same columns or as the only new one in the same file. */
function successorOf(old: Table, { before, after, pairs }: Difference): Table | undefined {
  const newcomers = pairs.flatMap(({ before: earlier, after: statement }) => {
    const table = earlier ? undefined : statement?.definition && after.graph.table(statement.definition.table.key);
    return table && !before.graph.table(table.key)?.definitions.length ? [table] : [];
  });
  const columns = (table: Table): string => [...table.statedColumns.keys()].join();
  const inSameFile = newcomers.filter(({ place }) => place?.source.path === old.place?.source.path);
  return (
    newcomers.find((table) => columns(old) !== '' && columns(table) === columns(old)) ??
    (inSameFile.length === 1 ? inSameFile[0] : undefined)
  );
}
