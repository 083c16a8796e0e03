import {
  type Consumer,
  consumersOfTable,
  isQuery,
  type Source,
  sourcesOfStatement,
  sourcesOfTable,
} from '../graph/edges';
import type { Graph } from '../graph/graph';
import { joinLinks, type Linked } from '../graph/joined';
import { groupLiterals, literalsWrittenBy, type WrittenLiteral } from '../graph/literals';
import { persistentWrites } from '../graph/statement-facts';
import type { Table } from '../graph/table';
import { getOrAdd, uniqueBy } from '../model/collections';
import type { StatementLineage } from '../model/lineage';
import type { Support } from '../model/link';
import { placeLabel, inFile, locate, type Place, placeIn } from '../model/location';
import { locationOfSupports } from '../model/origins';
import { describeSupport } from '../model/support-text';
import { count, excerpt } from '../model/text';
import type { Workspace } from '../workspace/workspace';
import { basisOf } from './basis';
import { distinctConsumers, queryName } from './branches';
import { focusOfStatement, QueryIds } from './focus';
import { withThoseAhead } from './subject';
import type { Lens, PlaceItem } from './types';

type Unplaced = Omit<Lens, 'range' | 'cell'>;

/** A dump repeats one INSERT thousands of times, and each would carry the same lists. */
const MAX_STATEMENTS_PER_TABLE = 50;
const MAX_PLACES = 500;

export function lensesIn(workspace: Workspace, path: string): Lens[] {
  const { graph } = workspace;
  const ids = new QueryIds(workspace);
  const byTable = new Map<Table, { readonly lenses: readonly Unplaced[]; uses: number }>();

  const lensesOf = (statement: StatementLineage): Unplaced[] => {
    const writes = persistentWrites(statement);
    if (writes.length === 0) return sessionLenses(workspace, statement, ids);
    return writes.flatMap((write) => {
      const table = graph.tableOf(write.table);
      const shared = getOrAdd(byTable, table, () => ({ lenses: tableLenses(workspace, table), uses: 0 }));
      if (++shared.uses > MAX_STATEMENTS_PER_TABLE) return [];
      return shared.lenses.map((lens, index) =>
        writes.length > 1 && index === 0 ? { ...lens, title: `${table.name.text}: ${lens.title}` } : lens,
      );
    });
  };
  const lenses = workspace.statementsOf(path).flatMap((statement) => {
    const place = inFile(statement.source.locate({ start: statement.start, end: statement.start }));
    return lensesOf(statement).map((lens) => ({ ...place, ...lens }));
  });
  // One line of Python or one dbt model can stand for several statements on the same table.
  return uniqueBy(
    lenses,
    ({ range, title, action }) =>
      `${range.start.line} ${title} ${action.kind === 'places' ? action.heading : JSON.stringify(action)}`,
  );
}

function tableLenses(workspace: Workspace, table: Table): Unplaced[] {
  const { graph } = workspace;
  const sources = sourcesOfTable(graph, table);
  const consumers = distinctConsumers(consumersOfTable(graph, table));
  const upstream = joinLinks(graph, table, undefined, 'upstream', sources);
  const ends = consumers.map((consumer) => ({
    consumer,
    table: consumer.target,
    query: consumer.target ? undefined : consumer.statement,
  }));
  const downstream = joinLinks(graph, table, undefined, 'downstream', ends);
  const above = [
    ...sources.map((source) => () => withOrigins(sourceItem(source), upstream.supportsOf(source))),
    ...upstream.others.map((linked) => () => linkedItem(linked)),
  ];
  const below = [
    ...ends.map((end) => () => withOrigins(consumerItem(end.consumer), downstream.supportsOf(end))),
    ...downstream.others.map((linked) => () => linkedItem(linked)),
  ];
  const statements = new Set(table.writes.map(({ statement }) => statement));
  const literals = [...statements].flatMap((statement) =>
    groupLiterals(literalsWrittenBy(graph, statement).filter((entry) => entry.table === table)),
  );
  return [
    listLens(
      `${above.length} upstream`,
      `Upstream of ${table.name.text}. ${basisOf(workspace, 'upstream', above.length > 0, [table])}`,
      above,
      (describe) => describe(),
    ),
    listLens(
      `${below.length} downstream`,
      `Downstream of ${table.name.text}. ${basisOf(workspace, 'downstream', below.length > 0, [table])}`,
      below,
      (describe) => describe(),
    ),
    listLens(
      count(literals.length, 'literal'),
      literals.length > 0
        ? `Hard-coded values in ${table.name.text}`
        : `No write to ${table.name.text} that could be analysed has a constant row or column.`,
      literals,
      literalItem,
    ),
    { title: 'graph', action: { kind: 'graph', focus: { node: table.key } } },
  ];
}

/** For a bare query or a temporary view. */
function sessionLenses(workspace: Workspace, statement: StatementLineage, ids: QueryIds): Unplaced[] {
  const { graph } = workspace;
  const view = statement.definition?.table;
  if (!view && !isQuery(graph, statement)) return [];
  const sources = sourcesOfStatement(graph, statement);
  const focus = focusOfStatement(workspace, statement, ids);
  const lenses = [
    listLens(`${sources.length} upstream`, `Upstream of ${view?.text ?? 'this query'}`, sources, sourceItem),
  ];
  if (view) {
    const readers = readersOf(graph, statement);
    lenses.push(
      listLens(
        `${readers.length} downstream`,
        `The statements that appear to read ${view.text}`,
        readers,
        consumerItem,
      ),
    );
  }
  return focus ? [...lenses, { title: 'graph', action: { kind: 'graph', focus } }] : lenses;
}

export function readersOf(graph: Graph, filler: StatementLineage): Consumer[] {
  const readers = withThoseAhead(graph, filler).filter(
    (statement) => statement !== filler && !graph.isLookedThrough(statement),
  );
  return distinctConsumers(
    readers.map((statement) => {
      const [write] = persistentWrites(statement);
      return {
        statement,
        target: write && graph.tableOf(write.table),
        place: placeIn(statement.source, write ?? statement),
      };
    }),
  );
}

function listLens<Item>(
  title: string,
  heading: string,
  items: readonly Item[],
  describe: (item: Item) => PlaceItem,
): Unplaced {
  const cut = items.length > MAX_PLACES ? ` Only the first ${MAX_PLACES} are listed.` : '';
  return {
    title,
    action: { kind: 'places', heading: heading + cut, places: items.slice(0, MAX_PLACES).map(describe) },
  };
}

function item(label: string, notes: readonly (string | null | undefined)[], place: Place): PlaceItem {
  const location = locate(place);
  return { label, detail: [...notes, placeLabel(location)].filter(Boolean).join(' · '), location };
}

function sourceItem({ table, place }: Source): PlaceItem {
  return item(
    table.name.text,
    [table.layer.layer, table.place ? undefined : 'not defined here; read at'],
    table.place ?? place,
  );
}

function consumerItem(consumer: Consumer): PlaceItem {
  const { target, statement, place } = consumer;
  return item(
    target?.name.text ?? queryName(consumer),
    [target?.layer.layer, statement.verb, target && statement.source.runner],
    place,
  );
}

function withOrigins(inCode: PlaceItem, supports: readonly Support[]): PlaceItem {
  return supports.length > 0
    ? { ...inCode, detail: [inCode.detail, ...supports.map(describeSupport)].join(' · ') }
    : inCode;
}

function linkedItem({ table, runner, supports }: Linked): PlaceItem {
  return {
    label: table?.name.text ?? runner?.name ?? '',
    detail: [table?.layer.layer, ...supports.map(describeSupport)].filter(Boolean).join(' · '),
    location: table?.place ? locate(table.place) : locationOfSupports(supports),
  };
}

function literalItem(group: readonly WrittenLiteral[]): PlaceItem {
  const [{ literal, column }] = group as [WrittenLiteral];
  const values =
    group
      .slice(0, 6)
      .map((entry) => excerpt(entry.literal, 30))
      .join(', ') + (group.length > 6 ? ', …' : '');
  return item(
    literal.row ? `(${values})` : `${column?.name ?? '?'} = ${values}`,
    [`constant ${literal.row ? 'row' : 'column'}`],
    placeIn(literal.source, literal.row ?? literal),
  );
}
