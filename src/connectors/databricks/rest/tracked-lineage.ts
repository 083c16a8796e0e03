// The lineage-tracking API, which keeps lineage for longer than the system tables do. It gives one hop a call.
import { z } from 'zod';
import type { Dataset, Edge, Entity, TableEnd } from '../../../model/evidence';
import type { HttpClient } from '../../core/http';
import { LINEAGE_API } from './client';

export interface TrackedEdge extends Edge {
  /** When it was last recorded, where the API says. */
  readonly lastSeen?: string;
  readonly by?: readonly Entity[];
}

export interface TrackedLineage {
  readonly upstream: readonly TrackedEdge[];
  readonly downstream: readonly TrackedEdge[];
  /** How many neighbours it listed without a name, as it does for those that the caller may not see. */
  readonly hidden: number;
}

const VIA = 'the lineage API';

const text = z.string().nullish();
const id = z.union([z.string(), z.number().transform(String)]).nullish();
const tableInfo = z.object({ catalog_name: text, schema_name: text, name: text, lineage_timestamp: text });
const entityInfos = z
  .array(
    z.object({ notebook_id: id, job_id: id, pipeline_id: id, dashboard_id: id, query_id: id, lineage_timestamp: text }),
  )
  .nullish();
const neighbour = z.object({
  tableInfo: tableInfo.nullish(),
  fileInfo: z.object({ path: text, lineage_timestamp: text }).nullish(),
  notebookInfos: entityInfos,
  jobInfos: entityInfos,
  pipelineInfos: entityInfos,
  dashboardInfos: entityInfos,
  dashboardV3Infos: entityInfos,
  queryInfos: entityInfos,
});
type Neighbour = z.infer<typeof neighbour>;
const tableReply = z.object({ upstreams: z.array(neighbour).nullish(), downstreams: z.array(neighbour).nullish() });
const columnInfos = z.array(tableInfo.extend({ table_name: text })).nullish();
const columnReply = z.object({ upstream_cols: columnInfos, downstream_cols: columnInfos });

const ENTITY_LISTS = [
  ['notebookInfos', 'notebook'],
  ['jobInfos', 'job'],
  ['pipelineInfos', 'pipeline'],
  ['dashboardInfos', 'dashboard'],
  ['dashboardV3Infos', 'dashboard'],
  ['queryInfos', 'query'],
] as const;

/** The neighbours of a table, or of one of its columns. `table` has all three parts of its name. */
export function trackedLineage(client: HttpClient, table: TableEnd, column?: string): Promise<TrackedLineage> {
  return column === undefined ? ofTable(client, table) : ofColumn(client, table, column);
}

async function ofTable(client: HttpClient, table: TableEnd): Promise<TrackedLineage> {
  const reply = await ask(client, 'table-lineage', table, { include_entity_lineage: true }, tableReply);
  const [upstreams, downstreams] = [reply.upstreams ?? [], reply.downstreams ?? []];
  const upstream = upstreams.flatMap((item) => {
    const from = datasetOf(item);
    return from ? [{ from, to: table, ...factsOf(item) }] : [];
  });
  const downstream = downstreams.flatMap((item): TrackedEdge[] => {
    const to = datasetOf(item);
    if (to) return [{ from: table, to, ...factsOf(item) }];
    // What wrote to a hidden table is not a consumer that wrote nothing.
    if (isHidden(item)) return [];
    return entitiesOf(item).map(({ entity, lastSeen }) => ({ from: table, to: entity, ...recorded(lastSeen) }));
  });
  return { upstream, downstream, hidden: [...upstreams, ...downstreams].filter(isHidden).length };
}

async function ofColumn(client: HttpClient, table: TableEnd, column: string): Promise<TrackedLineage> {
  const reply = await ask(client, 'column-lineage', table, { column_name: column }, columnReply);
  const named = (infos: z.infer<typeof columnInfos>): { end: TableEnd; name: string; lastSeen?: string }[] =>
    (infos ?? []).flatMap(({ name, catalog_name, schema_name, table_name, lineage_timestamp }) => {
      const end = tableOf([catalog_name, schema_name, table_name]);
      return end && name ? [{ end, name, lastSeen: timeOf(lineage_timestamp) }] : [];
    });
  const upstream = named(reply.upstream_cols).map(({ end, name, lastSeen }) => ({
    from: end,
    fromColumn: name,
    to: table,
    toColumn: column,
    ...recorded(lastSeen),
  }));
  const downstream = named(reply.downstream_cols).map(({ end, name, lastSeen }) => ({
    from: table,
    fromColumn: column,
    to: end,
    toColumn: name,
    ...recorded(lastSeen),
  }));
  const listed = (reply.upstream_cols?.length ?? 0) + (reply.downstream_cols?.length ?? 0);
  return { upstream, downstream, hidden: listed - upstream.length - downstream.length };
}

function ask<Reply>(
  client: HttpClient,
  route: string,
  { parts }: TableEnd,
  query: Readonly<Record<string, string | boolean>>,
  shape: z.ZodType<Reply>,
): Promise<Reply> {
  const name = parts.join('.');
  const cures = {
    403: `Ask for BROWSE on the catalog of ${name}, or SELECT on the table.`,
    404: `Check that ${name} exists in Unity Catalog.`,
  };
  return client.json({ path: `${LINEAGE_API}/${route}`, query: { table_name: name, ...query }, cures }, shape);
}

function recorded(lastSeen: string | undefined): Pick<TrackedEdge, 'basis' | 'via' | 'lastSeen'> {
  return { basis: 'recorded', via: VIA, lastSeen };
}

function factsOf(item: Neighbour): Omit<TrackedEdge, 'from' | 'to'> {
  const entities = entitiesOf(item);
  const own = timeOf((item.tableInfo ?? item.fileInfo)?.lineage_timestamp);
  const times = entities.flatMap(({ lastSeen }) => lastSeen ?? []);
  const by = entities.length > 0 ? entities.map(({ entity }) => entity) : undefined;
  return { ...recorded(own ?? times.sort().at(-1)), by };
}

function datasetOf({ tableInfo, fileInfo }: Neighbour): Dataset | undefined {
  if (tableInfo) return tableOf([tableInfo.catalog_name, tableInfo.schema_name, tableInfo.name]);
  return fileInfo?.path ? { kind: 'path', path: fileInfo.path } : undefined;
}

function isHidden(item: Neighbour): boolean {
  return !datasetOf(item) && (Boolean(item.tableInfo ?? item.fileInfo) || entitiesOf(item).length === 0);
}

function tableOf(parts: readonly (string | null | undefined)[]): TableEnd | undefined {
  return parts.every((part): part is string => Boolean(part)) ? { kind: 'table', parts } : undefined;
}

function entitiesOf(item: Neighbour): { entity: Entity; lastSeen: string | undefined }[] {
  return ENTITY_LISTS.flatMap(([list, type]) =>
    (item[list] ?? []).flatMap((info) => {
      const id = info[`${type}_id`];
      return id ? [{ entity: { kind: 'entity' as const, type, id }, lastSeen: timeOf(info.lineage_timestamp) }] : [];
    }),
  );
}

/** It writes UTC with no zone: `2026-11-14 06:00:00.0`. */
function timeOf(written: string | null | undefined): string | undefined {
  const time = (written ?? '').replace(' ', 'T');
  const instant = Date.parse(/T[\d:.]+$/.test(time) ? `${time}Z` : time);
  return Number.isNaN(instant) ? undefined : new Date(instant).toISOString();
}
