import type { Graph } from '../graph/graph';
import type { Table } from '../graph/table';
import type { Difference } from '../impact';
import { groupBy } from '../model/collections';
import {
  type Affected,
  type Change,
  consumerName,
  type Impact,
  type LinkedAffected,
  linkedName,
  linkedReason,
  summariseEffects,
} from '../model/impact';
import {
  type ChangeReport,
  type ConsumerReport,
  EFFECTS,
  type ImpactReport,
  type LiteralReport,
} from '../model/impact-report';
import { compareLocations, inFile, locate, type Location } from '../model/location';
import { locationOfSupports, originsOf } from '../model/origins';
import { touches } from '../model/span';
import type { Workspace } from '../workspace/workspace';
import { basisOf, overallBasis } from './basis';
import { columnDownstream } from './branches';
import { walkBranches } from './walk-branches';
import { reportGaps, reportLiterals } from './findings';
import type { Lens } from './types';

/** `difference` is undefined for a what-if, and when nothing differs. */
export function reportImpact(
  workspace: Workspace,
  { changes, affected, linked }: Impact,
  difference: Difference | undefined,
): ImpactReport {
  const { graph } = workspace;
  const names = [
    ...changes.map(({ table }) => table),
    ...[...affected, ...linked].flatMap(({ target }) => target ?? []),
  ];
  const tables = [...new Set(names.flatMap(({ key }): Table | [] => graph.table(key) ?? []))];
  const inChangedFiles = new Set(difference?.changedPaths);
  const gaps = new Set([
    ...graph.gapsTouching(tables),
    ...graph.unparsedGaps().filter(({ source }) => source.sql === '' || inChangedFiles.has(source.path)),
  ]);
  const indexes = new Map(changes.map((change, index) => [change, index]));
  const outside =
    graph.evidence.isEmpty && graph.synced.sets.length === 0
      ? 'Whatever reads these tables from outside this code is not seen.'
      : 'Whatever else reads these tables is not seen.';
  const consumers = [
    ...affected.map((consumer) => reportConsumer(graph, consumer, indexes)),
    ...linked.map((consumer) => reportLinked(graph, consumer, indexes)),
  ].sort((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect));
  return {
    changes: changes.map((change) => reportChange(graph, change)),
    consumers,
    literals: difference ? newLiterals(difference) : [],
    gaps: reportGaps([...gaps]),
    basis:
      changes.length > 0
        ? `${basisOf(workspace, 'affected', consumers.length > 0, tables)} ${outside}`
        : overallBasis(workspace),
  };
}

function reportChange(graph: Graph, { kind, table, column, description, place, certain }: Change): ChangeReport {
  const changed =
    (kind === 'expression-changed' || kind === 'column-unloaded') && column
      ? graph.table(table.key)?.statedColumns.get(column.key)
      : undefined;
  const feeds = new Set<string>();
  walkBranches(changed ? [columnDownstream(graph, changed)] : [], Infinity, (branch, depth) => {
    if (depth > 0 && branch.kind === 'column' && branch.table?.layer.layer === 'gold') feeds.add(branch.name);
  });
  return {
    kind,
    table: table.text,
    column: column?.name,
    description: certain ? description : description.replace(/ is (?=dropped$|renamed to )/, ' may be '),
    location: place && locate(place),
    feeds: [...feeds].sort(),
  };
}

type Indexes = ReadonlyMap<Change, number>;

function reportConsumer(graph: Graph, consumer: Affected, indexes: Indexes): ConsumerReport {
  const places = consumer.places.map(locate).sort(compareLocations);
  const report = reportAt(graph, consumer, consumerName(consumer), places, indexes);
  const propertyGraph = consumer.statement.graphs?.declared?.name.text;
  return propertyGraph === undefined ? report : { ...report, propertyGraph };
}

function reportLinked(graph: Graph, consumer: LinkedAffected, indexes: Indexes): ConsumerReport {
  const { supports } = consumer;
  return {
    ...reportAt(graph, consumer, linkedName(consumer), [locationOfSupports(supports)], indexes),
    reason: linkedReason(consumer),
    origins: originsOf(false, supports),
  };
}

function reportAt(
  graph: Graph,
  { target, effect, reason, causes, via, acknowledged }: Affected | LinkedAffected,
  name: string,
  places: readonly Location[],
  indexes: Indexes,
): ConsumerReport {
  const table = target && graph.table(target.key);
  return {
    table: table?.name.text ?? target?.text ?? null,
    name: table?.name.text ?? name,
    layer: table?.layer.layer ?? null,
    effect,
    reason,
    location: places[0] as Location,
    places,
    causes: causes.flatMap((change) => indexes.get(change) ?? []),
    via: via.map(({ key, text }) => graph.table(key)?.name.text ?? text),
    acknowledged,
  };
}

function newLiterals({ before, after, changedPaths }: Difference): LiteralReport[] {
  const identity = ({ table, column, text }: LiteralReport): string =>
    `${table}.${column}`.toLowerCase() + text.replace(/\s/g, '');
  const old = groupBy(reportLiterals(before, false, [...changedPaths]), identity);
  return reportLiterals(after, false, [...changedPaths]).filter((literal) => !old.get(identity(literal))?.pop());
}

/** One above each edited statement whose changes reach anything. */
export function impactLenses(workspace: Workspace, { changes, affected, linked }: Impact, path: string): Lens[] {
  const here = changes.filter(({ place, isInBase }) => place?.source.path === path && !isInBase);
  const statements = here.length > 0 ? workspace.statementsOf(path) : [];
  const byStatement = groupBy(
    here,
    ({ place }) => statements.find((statement) => touches(statement, place?.start ?? -1))?.start ?? 0,
  );
  const source = workspace.file(path)?.source;
  return [...byStatement].flatMap(([start, made]) => {
    const reached = [...affected, ...linked].filter(({ causes }) => causes.some((change) => made.includes(change)));
    if (!source || reached.length === 0) return [];
    const title = `${summariseEffects(reached)}${reached.every(({ acknowledged }) => acknowledged !== undefined) ? ' (acknowledged)' : ''}`;
    return [{ ...inFile(source.locate({ start, end: start })), title, action: { kind: 'impact' } as const }];
  });
}
