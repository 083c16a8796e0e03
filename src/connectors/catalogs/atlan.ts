// Atlan, through its search and lineage APIs.
import { z } from 'zod';
import { getOrAdd } from '../../model/collections';
import { HttpClient } from '../core/http';
import { allOf, byOffset, byToken } from '../core/http-pages';
import {
  actor,
  type Asset,
  type Catalog,
  type Direction,
  type Finding,
  onlyTable,
  outside,
  readerOfType,
  table,
  type Vendor,
} from './catalog';
import { addressIn, fixedHeaders, required } from './settings';

const ACCESS = "the API token has a persona that may read the connections' metadata";
const PAGE = 300;
const TABLE_TYPES = ['Table', 'View', 'MaterialisedView', 'SnowflakeDynamicTable', 'CalculationView'];

const References = z
  .array(z.object({ guid: z.string(), uniqueAttributes: z.object({ qualifiedName: z.string() }).nullish() }))
  .nullish();
const Entity = z.object({
  guid: z.string(),
  typeName: z.string(),
  status: z.string().nullish(),
  attributes: z
    .object({
      qualifiedName: z.string().nullish(),
      name: z.string().nullish(),
      inputs: References,
      outputs: References,
    })
    .nullish(),
});
type Entity = z.infer<typeof Entity>;
const Page = z.object({ entities: z.array(Entity).nullish(), hasMore: z.boolean().optional() });
const Process = z.object({ entity: z.object({ relationshipAttributes: z.object({ columnProcesses: References }) }) });

const HIDDEN = { missed: `Atlan hid some assets. Check that ${ACCESS}.` };

export const ATLAN: Vendor = {
  source: 'atlan',
  name: 'Atlan',
  access: ACCESS,
  open: ({ env, signal }) =>
    new Atlan(
      new HttpClient({
        name: 'Atlan',
        address: addressIn(env, 'ATLAN_BASE_URL', 'https://acme.atlan.com'),
        env,
        signal,
        credentials: fixedHeaders({ authorization: `Bearer ${required(env, 'ATLAN_API_KEY', 'an API token')}` }),
        cures: { 401: 'Set ATLAN_API_KEY to a valid API token.', 403: `Check that ${ACCESS}.` },
      }),
    ),
};

class Atlan implements Catalog {
  /** A column's qualified name begins with its table's, so that is a table's id. The calls take a guid. */
  private readonly guids = new Map<string, string>();
  private readonly columnsByProcess = new Map<string, Promise<Finding[]>>();

  constructor(private readonly client: HttpClient) {}

  async *tables(): ReturnType<Catalog['tables']> {
    // By guid, since the index refuses to skip very many results.
    const entities = byToken(this.client, async (after) => {
      const items = await this.search([
        { terms: { '__typeName.keyword': TABLE_TYPES } },
        { term: { __state: 'ACTIVE' } },
        ...(after ? [{ range: { __guid: { gt: after } } }] : []),
      ]);
      return { items, next: items.at(-1)?.guid };
    });
    for await (const entity of entities) {
      const asset = this.assetOf(entity);
      if (!asset) yield HIDDEN;
      else yield* onlyTable(asset);
    }
  }

  async *around(asset: Asset, direction: Direction): AsyncGenerator<Finding> {
    const guid = this.guids.get(asset.id) ?? asset.id;
    const side = direction === 'upstream' ? 'INPUT' : 'OUTPUT';
    const listed = byOffset(this.client, PAGE, async (from, size) => {
      const json = { guid, depth: 1, direction: side, from, size, attributes: ['name', 'qualifiedName'] };
      const request = { method: 'POST', path: '/api/meta/lineage/list', json, isRepeatable: true } as const;
      const { entities, hasMore } = await this.client.json(request, Page);
      return { items: entities ?? [], hasMore };
    });
    const found = (await allOf(listed)).filter((entity) => entity.guid !== guid && entity.status !== 'DELETED');
    // Processes and other assets alternate. A depth of 1 may reach past a process, to what is not a neighbour.
    const wantsProcesses = asset.kind !== 'step' && found.some(isProcess);
    for (const entity of found.filter((one) => isProcess(one) === wantsProcesses)) {
      const neighbour = this.assetOf(entity);
      yield neighbour ? { neighbour } : HIDDEN;
    }
    if (asset.kind === 'step') yield* await getOrAdd(this.columnsByProcess, guid, () => this.columnsOf(guid));
  }

  private async columnsOf(process: string): Promise<Finding[]> {
    const path = `/api/meta/entity/guid/${encodeURIComponent(process)}`;
    const { entity } = await this.client.json({ path, query: { minExtInfo: true } }, Process);
    const guids = entity.relationshipAttributes.columnProcesses?.map(({ guid }) => guid) ?? [];
    const found: Entity[] = [];
    for (let start = 0; start < guids.length; start += PAGE)
      found.push(
        ...(await this.search([{ terms: { __guid: guids.slice(start, start + PAGE) } }], 'inputs', 'outputs')),
      );
    const links = found.filter(({ status }) => status !== 'DELETED').flatMap(columnLinksOf);
    return found.length < new Set(guids).size ? [...links, HIDDEN] : links;
  }

  private async search(filter: readonly object[], ...attributes: string[]): Promise<Entity[]> {
    const json = {
      dsl: { from: 0, size: PAGE, query: { bool: { filter } }, sort: [{ __guid: { order: 'asc' } }] },
      attributes: ['name', 'qualifiedName', ...attributes],
      suppressLogs: true,
    };
    const request = { method: 'POST', path: '/api/meta/search/indexsearch', json, isRepeatable: true } as const;
    return (await this.client.json(request, Page)).entities ?? [];
  }

  /** A qualified name is `default/snowflake/1657037873/DB/SCHEMA/TABLE`, in which the number is the connection's. */
  private assetOf(entity: Entity): Asset | undefined {
    const { guid, typeName, attributes } = entity;
    const qualifiedName = attributes?.qualifiedName;
    if (!qualifiedName) return undefined;
    const [, platform = typeName, connection, ...parts] = qualifiedName.split('/');
    const name = attributes.name ?? qualifiedName;
    if (isProcess(entity)) return actor('job', guid, name);
    const reader = readerOfType(typeName, guid, name);
    if (reader) return reader;
    this.guids.set(qualifiedName, guid);
    return TABLE_TYPES.includes(typeName) && parts.length > 0
      ? table(qualifiedName, `${platform}://${connection}`, parts)
      : outside(qualifiedName, platform, name);
  }
}

function isProcess({ typeName }: Entity): boolean {
  return /(Process|AirflowTask|SparkJob)$/.test(typeName);
}

function columnLinksOf({ attributes }: Entity): Finding[] {
  const [inputs = [], outputs = []] = [attributes?.inputs, attributes?.outputs].map((references) =>
    (references ?? []).map(
      ({ uniqueAttributes }) => /^(.+)\/([^/]+)$/.exec(uniqueAttributes?.qualifiedName ?? '') ?? [],
    ),
  );
  return inputs.flatMap(([, from, fromColumn]) =>
    outputs.map(([, to, toColumn]) =>
      from && to && fromColumn && toColumn ? { columns: { from, to, fromColumn, toColumn } } : HIDDEN,
    ),
  );
}
