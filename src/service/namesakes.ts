// With no `defaultCatalog`, the code's `gold.x` and a record's `prod.gold.x` are two tables, and an answer has half.
import type { SyncedEvidence } from '../graph/evidence/synced';
import type { Graph } from '../graph/graph';
import type { Table } from '../graph/table';
import { groupBy } from '../model/collections';
import { CONFIG_FILE } from '../model/config';
import type { TableName } from '../model/table-name';

const indexes = new WeakMap<SyncedEvidence, ReadonlyMap<string, readonly TableName[]>>();

/** A sentence with the cure, if one of the tables has such a namesake. With no `tables`, for the whole graph. */
export function unjoinedNamesake(graph: Graph, tables?: readonly Table[]): string[] {
  const recorded = recordedByEnding(graph.synced);
  const endings = tables?.map(({ name }) => (recorded.has(name.key) ? name.key : endingOf(name))) ?? recorded.keys();
  for (const ending of endings) {
    const name = graph.isInCode(ending) && recorded.get(ending)?.find(({ key }) => !graph.isInCode(key));
    if (name)
      return [
        `The record's ${name.text} is not joined to the code's ${ending}. If they are the same, set "defaultCatalog: ${name.parts[0]}" in ${CONFIG_FILE}.`,
      ];
  }
  return [];
}

function recordedByEnding(synced: SyncedEvidence): ReadonlyMap<string, readonly TableName[]> {
  let index = indexes.get(synced);
  if (!index) {
    const names = [...synced.withHistory.names.values()];
    const whole = names.filter(({ kind, system, parts }) => kind === 'table' && !system && parts.length === 3);
    indexes.set(synced, (index = groupBy(whole, endingOf)));
  }
  return index;
}

function endingOf({ key }: TableName): string {
  return key.slice(key.indexOf('.') + 1);
}
