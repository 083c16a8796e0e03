import { consumersOfColumn, consumersOfTable } from '../graph/edges';
import { gapMentions } from '../graph/gaps';
import type { Graph } from '../graph/graph';
import { placeOfWritten } from '../graph/places';
import { usageOf, withThoseBehind } from '../graph/statement-facts';
import type { Table } from '../graph/table';
import { columnId, nameOf } from '../model/column';
import type { Gap } from '../model/gap';
import type { Change } from '../model/impact';
import type { StatementLineage } from '../model/lineage';
import { placeIn } from '../model/location';
import { encloses } from '../model/span';
import { fingerprint } from '../model/text';
import { runsEarlier } from '../workspace/run-order';
import type { Workspace } from '../workspace/workspace';
import { fateOf, type Hit } from './hit';
import type { Removal } from './table-changes';

// The effects that resolving again cannot show, found by asking who names the changed thing.

export function effectsOf(change: Change, workspace: Workspace): Hit[] {
  const { graph } = workspace;
  const table = graph.table(change.table.key);
  return [...(table ? onReaders(change, table, graph) : []), ...behindGaps(change, table, workspace)];
}

function onReaders(change: Change, table: Table, graph: Graph): Hit[] {
  switch (change.kind) {
    case 'table-dropped':
    case 'table-renamed':
      return namingTable(change, table);
    case 'column-dropped':
    case 'column-renamed':
      return namingColumn(change, table);
    case 'column-retyped':
      return usingType(change, table, graph);
    case 'load-removed':
      return consumersOfTable(graph, table).map(({ statement, target, place }) => {
        const reason = `reads ${table.name.text}, which nothing fills any more`;
        return { statement, target: target?.name, effect: 'stale', reason, places: [place], changes: [change] };
      });
    default:
      return [];
  }
}

function namingTable(change: Removal, table: Table): Hit[] {
  return [...table.statements].flatMap((statement): Hit[] => {
    // A stored view outlives the script that made it; any other statement has run by the time of a later DROP.
    const hasRun = change.by && statement.definition?.object !== 'view' && runsEarlier(statement, change.by);
    if (statement === change.by || statement.definition?.table.key === table.key || hasRun) return [];
    const places = withThoseBehind(statement).flatMap(({ source, tables }) =>
      tables
        .filter((name) => name.table.key === table.key && name.role !== 'mention' && name.role !== 'qualifier')
        .map((name) => placeIn(source, name)),
    );
    const reason = `names ${table.name.text}, which ${fateOf(change)}`;
    return places.length > 0 ? [{ statement, effect: 'breaks', reason, places, changes: [change] }] : [];
  });
}

/** An open table answers to any name, and a definition's own constraints never consult the catalog. */
function namingColumn(change: Change, table: Table): Hit[] {
  const { name, key } = change.column ?? { name: '', key: '' };
  const isOpen = table.column({ text: name, key }) !== undefined;
  const stillHave = table.definitions.filter(({ definition }) =>
    definition.schema?.columns.some((column) => column.key === key),
  );
  return [...(isOpen ? table.statements : stillHave.map(({ statement }) => statement))].flatMap((statement): Hit[] => {
    if (isOpen && stillHave.some((defined) => defined.statement.source.path === statement.source.path)) return [];
    const mentions = usageOf(statement).get(columnId(table.key, key))?.mentions ?? [];
    const places = mentions
      .filter(({ reference }) => reference.role !== 'declaration')
      .map((mention) => placeIn(mention.statement.source, mention.reference));
    if (places.length === 0 || statement.alterations.length > 0) return [];
    return [
      { statement, effect: 'breaks', reason: `names ${name}, which ${fateOf(change)}`, places, changes: [change] },
    ];
  });
}

function usingType(change: Change, table: Table, graph: Graph): Hit[] {
  const column = table.statedColumns.get(change.column?.key ?? '');
  if (!column) return [];
  const how = change.description.slice(`${table.name.text}.${column.name} `.length);
  const readers = consumersOfColumn(graph, column).map(({ statement, target, place }): Hit => {
    return {
      statement,
      target: target?.name,
      effect: 'possible',
      reason: `uses ${column.name}, which ${how}`,
      places: [place],
      changes: [change],
    };
  });
  const writers = how.includes('widened')
    ? []
    : table.valuesOf(nameOf(column)).filter(({ statement }) => !statement.definition);
  return readers.concat(
    writers.map(({ statement, value }) => {
      return {
        statement,
        effect: 'possible',
        reason: `writes ${column.name}, which ${how}`,
        places: [placeOfWritten(value, statement)],
        changes: [change],
      };
    }),
  );
}

function behindGaps(change: Change, table: Table | undefined, workspace: Workspace): Hit[] {
  const isLoss = change.kind.endsWith('-dropped') || change.kind.endsWith('-renamed');
  if (!isLoss && change.kind !== 'column-retyped') return [];
  const { graph } = workspace;
  const word = change.table.parts.at(-1) ?? '';
  const column = change.column?.name;
  const hit = (statement: StatementLineage, gap: Gap): Hit => {
    const reason = `mentions ${column ?? change.table.text}, but could not be fully analysed`;
    return { statement, effect: 'possible', reason, places: [gap], changes: [change] };
  };

  const unparsed = graph
    .unparsedGaps()
    .filter((gap) => gapMentions(gap, word) && (column === undefined || gapMentions(gap, column) || hasStar(gap)));
  const hits = unparsed.flatMap((gap) => {
    const statement = workspace
      .statementsOf(gap.source.path)
      .find((candidate) => candidate.source === gap.source && encloses(candidate, gap.statement));
    return statement && statement.definition?.table.key !== change.table.key ? [hit(statement, gap)] : [];
  });
  for (const statement of column === undefined ? [] : (table?.statements ?? [])) {
    const gap = withThoseBehind(statement)
      .flatMap(({ gaps }) => gaps)
      .find((candidate) => candidate.kind === 'limit' || fingerprint(candidate) === column?.toLowerCase());
    if (gap) hits.push(hit(statement, gap));
  }
  return hits;
}

function hasStar({ source, statement }: Gap): boolean {
  return /(?:select|distinct|insert|set|,|\.)\s*\*/i.test(source.sql.slice(statement.start, statement.end));
}
