import { consumersOfColumn, consumersOfTable } from '../graph/edges';
import { gapMentions } from '../graph/gaps';
import type { Graph } from '../graph/graph';
import { placeOfWritten } from '../graph/places';
import { compareStatements, type Mention, targetOf, usageOf, withThoseBehind } from '../graph/statement-facts';
import type { Table } from '../graph/table';
import { columnId, nameOf, tableColumn } from '../model/column';
import type { Gap } from '../model/gap';
import type { Change } from '../model/impact';
import type { StatementLineage } from '../model/lineage';
import { placeIn } from '../model/location';
import { encloses } from '../model/span';
import type { NamePart } from '../model/table-name';
import { fingerprint } from '../model/text';
import { runsEarlier } from '../workspace/run-order';
import type { Workspace } from '../workspace/workspace';
import { statementFor } from './gap-statement';
import { fateOf, type Hit } from './hit';
import { lookalikesOf } from './lookalikes';

// The effects that resolving again cannot show, found by asking who names the changed thing.

/** In the order of their statements, since the first of two equal reasons is the one that is told. */
export function effectsOf(change: Change, workspace: Workspace): Hit[] {
  const { graph } = workspace;
  const table = graph.table(change.table.key);
  const naming = table ? workspace.upToDate(table.statements) : [];
  return [
    ...(table ? onReaders(change, table, naming, graph) : []),
    ...onLookalikes(change, graph),
    ...behindGaps(change, naming, workspace),
  ].sort((a, b) => compareStatements(a.statement, b.statement));
}

function onReaders(change: Change, table: Table, naming: readonly StatementLineage[], graph: Graph): Hit[] {
  switch (change.kind) {
    case 'table-dropped':
    case 'table-renamed':
      return namingTable(change, table, naming);
    case 'column-dropped':
    case 'column-renamed':
      return [...namingColumn(change, table, naming), ...(change.by ? throughStars(change, table, graph) : [])];
    case 'column-unloaded':
      return consumersOfColumn(graph, tableColumn(table.name, nameIn(change))).map(({ statement, target, place }) => {
        const reason = `uses ${nameIn(change).text}, which is no longer written`;
        return { statement, target: target?.name, effect: 'possible', reason, places: [place], changes: [change] };
      });
    case 'column-retyped':
      return [...namingLostField(change, table), ...usingType(change, table, graph)];
    case 'load-removed':
      return consumersOfTable(graph, table).map(({ statement, target, place }) => {
        const reason = `reads ${table.name.text}, which nothing fills any more`;
        return { statement, target: target?.name, effect: 'stale', reason, places: [place], changes: [change] };
      });
    default:
      return [];
  }
}

function nameIn({ column }: Change): NamePart {
  return { text: column?.name ?? '', key: column?.key ?? '' };
}

/** A stored view outlives the script that made it; any other statement has run by the time of a later DROP. */
function hasRun(statement: StatementLineage, { by }: Change): boolean {
  return (
    statement === by || (by !== undefined && statement.definition?.object !== 'view' && runsEarlier(statement, by))
  );
}

function onLookalikes(change: Change, graph: Graph): Hit[] {
  if (change.kind !== 'column-dropped' && change.kind !== 'column-renamed') return [];
  return lookalikesOf(change.table, graph).flatMap((table) =>
    namingColumn(change, table).map((hit): Hit => {
      return { ...hit, effect: 'possible', reason: `${hit.reason} if ${table.name.text} is ${change.table.text}` };
    }),
  );
}

function namingTable(change: Change, table: Table, naming: readonly StatementLineage[]): Hit[] {
  return naming.flatMap((statement): Hit[] => {
    if (statement.definition?.table.key === table.key || hasRun(statement, change)) return [];
    // An ALTER or a DROP stays behind as history, but OPTIMIZE and GRANT run again.
    const isUpkeep = statement.passedOver && statement.verb !== 'ALTER';
    const places = withThoseBehind(statement).flatMap(({ source, tables }) =>
      tables
        .filter(
          (name) => name.table.key === table.key && (name.role !== 'mention' || isUpkeep) && name.role !== 'qualifier',
        )
        .map((name) => placeIn(source, name)),
    );
    const reason = `names ${table.name.text}, which ${fateOf(change)}`;
    return places.length > 0 ? [{ statement, effect: 'breaks', reason, places, changes: [change] }] : [];
  });
}

/** An open table answers to any name. Foreign keys, and a definition's own constraints, never consult the catalog. */
function namingColumn(
  change: Change,
  table: Table,
  naming: readonly StatementLineage[] = [...table.statements],
): Hit[] {
  const name = nameIn(change);
  const isOpen = table.column(name) !== undefined;
  const stillHave = table.definitions
    .filter(({ definition }) => definition.schema?.columns.some((column) => column.key === name.key))
    .map(({ statement }) => statement);
  return naming.flatMap((statement): Hit[] => {
    // What shares a file with another definition that has the column meets that one.
    const meetsOld =
      table.key === change.table.key && stillHave.some(({ source }) => source.path === statement.source.path);
    if (isOpen && meetsOld) return [];
    if (hasRun(statement, change) || statement.alterations.length > 0) return [];
    // Downstream of the change, a table's own definition is reported for its `*`.
    if (table.key !== change.table.key && statement.definition?.table.key === table.key) return [];
    const isUnchecked = isOpen || stillHave.includes(statement);
    if (!isUnchecked && !withThoseBehind(statement).some(mentionsTables)) return [];
    const places = (usageOf(statement).get(columnId(table.key, name.key))?.mentions ?? [])
      .filter((mention) => (isUnchecked ? mention.reference.role !== 'declaration' : isForeignKey(mention, table)))
      .map((mention) => placeIn(mention.statement.source, mention.reference));
    const reason = `names ${name.text}, which ${fateOf(change)}`;
    return places.length > 0 ? [{ statement, effect: 'breaks', reason, places, changes: [change] }] : [];
  });
}

function mentionsTables({ tables }: StatementLineage): boolean {
  return tables.some(({ role }) => role === 'mention');
}

function isForeignKey({ statement: { tables }, reference }: Mention, { key }: Table): boolean {
  // The first table that a statement names is its own.
  return (
    reference.role === 'constraint' &&
    tables.some(({ table, role }, at) => at > 0 && role === 'mention' && table.key === key)
  );
}

/** The schema keeps a column that only a redefinition lacks, so resolving again does not take it out of any `*`. */
function throughStars(change: Change, origin: Table, graph: Graph): Hit[] {
  const { text, key } = nameIn(change);
  const hits: Hit[] = [];
  const tables = new Set([origin]);
  for (const table of tables) {
    if (table !== origin) hits.push(...namingColumn(change, table));
    for (const statement of [...table.statements].sort(compareStatements)) {
      const usage = usageOf(statement).get(columnId(table.key, key));
      const feed = usage?.feeds.find(({ column }) => column.value.key === key);
      const target = targetOf(feed?.output);
      if (!feed || usage?.mentions.length || target?.key === table.key || hasRun(statement, change)) continue;
      const fails = statement.definition?.bindsStar === true || (target !== undefined && !feed.column.byName);
      const reason = fails ? `takes ${text} through *, which ${fateOf(change)}` : `loses ${text}`;
      const places = [placeOfWritten(feed.column.value, statement)];
      hits.push({ statement, effect: fails ? 'breaks' : 'changes', reason, places, changes: [change] });
      if (target && statement.definition && !fails) tables.add(graph.tableOf(target));
    }
  }
  return hits;
}

function namingLostField(change: Change, table: Table): Hit[] {
  const name = nameIn(change);
  return (change.lostFields ?? []).flatMap((path) =>
    [...table.statements].flatMap((statement): Hit[] => {
      const places = (usageOf(statement).get(columnId(table.key, name.key))?.mentions ?? [])
        .filter((mention) => path.every((key, at) => fieldsAfter(mention)[at] === key))
        .map((mention) => placeIn(mention.statement.source, mention.reference));
      const reason = `names ${[name.text, ...path].join('.')}, which is dropped`;
      return places.length > 0 ? [{ statement, effect: 'breaks', reason, places, changes: [change] }] : [];
    }),
  );
}

/** `b` and `c` where `a.b.c` names the column `a`. */
function fieldsAfter({ statement: { source, end }, reference }: Mention): string[] {
  const [path = ''] = /^(?:\.(?:[\p{L}\p{N}_]+|`[^`.]+`))+/u.exec(source.sql.slice(reference.end, end)) ?? [];
  return path.replaceAll('`', '').toLowerCase().split('.').slice(1);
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

function behindGaps(change: Change, naming: readonly StatementLineage[], workspace: Workspace): Hit[] {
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
    return statement?.definition?.table.key === change.table.key ? [] : [hit(statement ?? statementFor(gap), gap)];
  });
  for (const statement of column === undefined ? [] : naming) {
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
