// One table can have one name in the code and another in a record, and an answer then has half of its lineage.
import type { SyncedEvidence } from '../graph/evidence/synced';
import type { Graph } from '../graph/graph';
import type { Table } from '../graph/table';
import { groupBy } from '../model/collections';
import { CONFIG_FILE } from '../model/config';
import type { TableName } from '../model/table-name';
import { listOf } from '../model/text';

const indexes = new WeakMap<SyncedEvidence, ReadonlyMap<string, readonly TableName[]>>();

/** A sentence for each way in which one of the tables is parted from its record. With no `tables`, for the whole graph. */
export function unjoinedNamesake(graph: Graph, tables?: readonly Table[]): string[] {
  return graph.synced.sets.length > 0 ? [...partedByCatalog(graph, tables), ...partedByCase(graph, tables)] : [];
}

/** A record's names have no case. */
function partedByCase(graph: Graph, tables: readonly Table[] | undefined): string[] {
  const keys = tables?.flatMap(({ kind, key }) => (kind === 'file' ? [] : key)) ?? graph.tableKeys().sort();
  const names = keys.flatMap((key) => (key === key.toLowerCase() ? [] : (graph.table(key)?.name.text ?? [])));
  return names.length > 0
    ? [`Synced lineage is not joined to ${listOf(names, 3)}, since a quoted name keeps its letter case.`]
    : [];
}

/** With no `defaultCatalog`, the code's `gold.x` and a record's `prod.gold.x` are two tables. */
function partedByCatalog(graph: Graph, tables: readonly Table[] | undefined): string[] {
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
