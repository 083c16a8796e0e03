// The kind of step that an edge between tables is: a copy, a grouping, or a grouping of what was already grouped.
import { sourcesOfColumn } from '../../graph/edges';
import type { Graph } from '../../graph/graph';
import { readsOf, tablesBehind, withThoseBehind } from '../../graph/statement-facts';
import type { Table, TableWrite } from '../../graph/table';
import { getOrAdd } from '../../model/collections';
import { type Column, columnId, nameOf, type Step, type TableColumn } from '../../model/column';
import { sourcesOf, walkInputs } from '../../model/flow';
import type { StepKind } from '../../model/graph-export';
import { stepsOf } from '../computing-steps';

/** What one load does with a table that it reads. */
interface Load {
  readonly isGrouping: boolean;
  readonly isFollowed: boolean;
  readonly aggregated: readonly TableColumn[];
}

export class Steps {
  private readonly loads = new Map<Table, ReadonlyMap<string, readonly Load[]>>();

  constructor(private readonly graph: Graph) {}

  between(source: Table, target: Table): StepKind {
    const loads = this.loadsOf(target).get(source.key) ?? [];
    const groupings = loads.filter(({ isGrouping }) => isGrouping);
    if (groupings.length === 0) return loads.some(({ isFollowed }) => isFollowed) ? 'loads_into' : 'feeds';
    const isRollup = this.isGrouped(source) || this.holdAggregates(groupings.flatMap(({ aggregated }) => aggregated));
    return isRollup ? 'rollup_into' : 'aggregates_into';
  }

  /** By the key of the table read. */
  private loadsOf(table: Table): ReadonlyMap<string, readonly Load[]> {
    return getOrAdd(this.loads, table, () => {
      const loads = new Map<string, Load[]>();
      for (const [key, load] of table.writes.flatMap(loadsIn)) getOrAdd(loads, key, () => []).push(load);
      loads.delete(table.key);
      return loads;
    });
  }

  /** Whether every row of it has been through a grouping, here or further up. */
  private isGrouped(table: Table): boolean {
    const seen = new Set([table]);
    let meetsGrouping = false;
    for (const next of seen) {
      const loads = this.loadsOf(next);
      if (loads.size === 0) return false;
      for (const [key, ofSource] of loads) {
        if (ofSource.every(({ isGrouping }) => isGrouping)) meetsGrouping = true;
        else seen.add(this.graph.table(key) as Table);
      }
    }
    return meetsGrouping;
  }

  private holdAggregates(columns: readonly TableColumn[]): boolean {
    const seen = new Map(columns.map((column) => [columnId(column.table.key, column.key), column]));
    for (const column of seen.values()) {
      const written = this.graph.tableOf(column.table).valuesOf(nameOf(column));
      if (aggregatesIn(written.map(({ value }) => value)).length > 0) return true;
      for (const source of sourcesOfColumn(this.graph, column))
        seen.set(columnId(source.table.key, source.key), source);
    }
    return false;
  }
}

function aggregatesIn(values: readonly Column[]): Step[] {
  return stepsOf(values).filter(({ derivation }) => derivation === 'aggregate');
}

/** What is selected beside an aggregate is a key, even under `GROUP BY ALL`. A UNION's branches cannot be told apart. */
function besideAggregates(values: readonly Column[], aggregates: readonly Step[]): TableColumn[] {
  if (aggregates.length === 0) return [];
  const steps = new Set<Step>();
  for (const value of values) walkInputs(value, (column) => column.kind === 'step' && Boolean(steps.add(column)));
  const groupings = new Set(aggregates.map(({ dataset }) => dataset));
  for (const { derivation, dataset } of steps) if (derivation === 'combination') groupings.delete(dataset);
  return [...steps].filter(({ dataset }) => groupings.has(dataset)).flatMap(sourcesOf);
}

function loadsIn({ statement, write }: TableWrite): [key: string, load: Load][] {
  const parts = withThoseBehind(statement);
  const values = [...write.columns.map(({ value }) => value), ...write.unplaced];
  const aggregates = aggregatesIn(values);
  const aggregated = aggregates.flatMap(sourcesOf);
  const keys = parts.flatMap(({ references }) =>
    references.flatMap(({ role, column }) => (role === 'grouping' ? sourcesOf(column) : [])),
  );
  const tablesOf = (columns: readonly TableColumn[]): Set<string> => new Set(columns.map(({ table }) => table.key));
  const grouped = tablesOf([...aggregated, ...keys, ...besideAggregates(values, aggregates)]);
  const feeding = tablesOf(values.flatMap(sourcesOf));
  for (const { key } of write.rests.flatMap(tablesBehind)) feeding.add(key);
  // `count(*)` names no column, so it counts the only table, or those that give no value.
  const reads = readsOf(statement, write);
  const isImplied = (key: string): boolean => aggregates.length > 0 && (reads.length === 1 || !feeding.has(key));
  const isFollowed = parts.every(({ unfollowed }) => unfollowed.length === 0) && statement.gaps.length === 0;
  return reads.map(({ reference: { table } }) => [
    table.key,
    {
      isGrouping: grouped.has(table.key) || isImplied(table.key),
      isFollowed,
      aggregated: aggregated.filter((column) => column.table.key === table.key),
    },
  ]);
}
