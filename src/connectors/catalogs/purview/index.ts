// Microsoft Purview, through the API of its Data Map.
import { z } from 'zod';
import { getOrAdd } from '../../../model/collections';
import { renewing } from '../../core/grant';
import { HttpClient } from '../../core/http';
import type { Environment } from '../../core/http-address';
import { parsedJson } from '../../core/http-error';
import { byOffset, byToken } from '../../core/http-pages';
import { actor, type Asset, type Catalog, type Direction, type Finding, readerOfType, type Vendor } from '../catalog';
import { addressIn } from '../settings';
import { otherAsset, tableNamed } from './qualified-names';

const ACCESS = 'you have the Data Reader role on the collections';
const VERSION = { 'api-version': '2023-09-01' };
const SEARCH_PAGE = 1000;
const LINEAGE_PAGE = 100;

const Search = z.object({
  value: z.array(z.object({ id: z.string(), qualifiedName: z.string() })),
  continuationToken: z.string().nullish(),
});
const Header = z.object({
  typeName: z.string(),
  status: z.string().nullish(),
  attributes: z.object({ qualifiedName: z.string().nullish(), name: z.string().nullish() }).nullish(),
});
const Lineage = z.object({
  guidEntityMap: z.record(z.string(), Header).nullish(),
  relations: z.array(z.object({ fromEntityId: z.string(), toEntityId: z.string() })),
});
const Details = z.object({ entity: z.object({ attributes: z.record(z.string(), z.unknown()) }) });
const Pair = z.object({ Source: z.string(), Sink: z.string() });
const Mappings = z.array(z.object({ DatasetMapping: Pair, ColumnMapping: z.array(Pair).nullish() }));

const HIDDEN = { missed: `Purview hid some assets. Check that ${ACCESS}.` };

export const PURVIEW: Vendor = {
  source: 'purview',
  name: 'Microsoft Purview',
  access: ACCESS,
  async open({ env, signal }) {
    const address = addressIn(env, 'PURVIEW_ENDPOINT', 'https://acme.purview.azure.com');
    const token = await tokenSource(env, signal);
    const credentials = async (): Promise<Record<string, string>> => ({ authorization: `Bearer ${await token()}` });
    const cures = { 403: `Check that ${ACCESS}.` };
    return new Purview(new HttpClient({ name: 'Purview', address, env, signal, credentials, cures }));
  },
};

async function tokenSource(env: Environment, signal: AbortSignal): Promise<() => Promise<string>> {
  const token = env.PURVIEW_ACCESS_TOKEN?.trim();
  if (token) return () => Promise.resolve(token);
  const { entraSignIn } = await import('./entra');
  return renewing(entraSignIn(env, signal));
}

class Purview implements Catalog {
  /** A column mapping names datasets by qualified name, so that is a dataset's id. The calls take a guid. */
  private readonly guids = new Map<string, string>();
  private readonly tableGuids = new Set<string>();
  private readonly details = new Map<string, Promise<Record<string, unknown>>>();

  constructor(private readonly client: HttpClient) {}

  async *tables(): ReturnType<Catalog['tables']> {
    const results = byToken(this.client, async (continuationToken) => {
      const json = { keywords: null, filter: { objectType: 'Tables' }, limit: SEARCH_PAGE, continuationToken };
      const page = await this.client.json(
        { method: 'POST', path: '/datamap/api/search/query', query: VERSION, json, isRepeatable: true },
        Search,
      );
      return { items: page.value, next: page.continuationToken };
    });
    for await (const { id, qualifiedName } of results) {
      const asset = tableNamed(qualifiedName);
      if (!asset) continue;
      this.guids.set(asset.id, id);
      this.tableGuids.add(id);
      yield asset;
    }
  }

  async *around(asset: Asset, direction: Direction): AsyncGenerator<Finding> {
    const guid = this.guids.get(asset.id) ?? asset.id;
    const path = `/datamap/api/lineage/${encodeURIComponent(guid)}/next`;
    const found = byOffset(this.client, LINEAGE_PAGE, async (offset, limit) => {
      const query = { ...VERSION, direction: direction === 'upstream' ? 'INPUT' : 'OUTPUT', offset, limit };
      const { relations, guidEntityMap } = await this.client.json({ path, query }, Lineage);
      const others = relations.flatMap(({ fromEntityId: from, toEntityId: to }) =>
        from === guid ? [to] : to === guid ? [from] : [],
      );
      return { items: others.map((other) => ({ other, header: guidEntityMap?.[other] })) };
    });
    for await (const { other, header } of found) {
      if (header?.status === 'DELETED') continue;
      const neighbour = header && (await this.assetOf(other, header));
      yield neighbour ? { neighbour } : HIDDEN;
    }
    if (asset.kind === 'step') yield* columnsIn((await this.attributesOf(guid)).columnMapping);
  }

  private async assetOf(guid: string, { typeName, attributes }: z.infer<typeof Header>): Promise<Asset | undefined> {
    const qualifiedName = attributes?.qualifiedName;
    if (!qualifiedName) return undefined;
    const name = attributes.name ?? qualifiedName;
    const isTable = this.tableGuids.has(guid) || /_(table|view)$/i.test(typeName);
    let asset: Asset | undefined = isTable ? tableNamed(qualifiedName) : readerOfType(typeName, guid, name);
    if (!asset) {
      // Anyone can define a type of process, so its name proves nothing.
      const own = await this.attributesOf(guid);
      const isProcess = 'inputs' in own || 'outputs' in own;
      asset = isProcess ? actor('job', guid, name) : otherAsset(typeName, qualifiedName, name);
    }
    this.guids.set(asset.id, guid);
    return asset;
  }

  private attributesOf(guid: string): Promise<Record<string, unknown>> {
    return getOrAdd(this.details, guid, async () => {
      const path = `/datamap/api/atlas/v2/entity/guid/${encodeURIComponent(guid)}`;
      return (await this.client.json({ path, query: { minExtInfo: true } }, Details)).entity.attributes;
    });
  }
}

/** The attribute is JSON in a string. A `*` stands for whatever columns there were, and names none. */
function columnsIn(attribute: unknown): Finding[] {
  if (!attribute) return [];
  const mappings = Mappings.safeParse(typeof attribute === 'string' ? parsedJson(attribute) : attribute);
  if (!mappings.success)
    return [{ missed: 'The columnMapping of a process is not valid. Correct it in Purview, and sync again.' }];
  return mappings.data.flatMap(({ DatasetMapping: { Source, Sink }, ColumnMapping: pairs }) =>
    (pairs ?? [])
      .filter((pair) => pair.Source !== '*' && pair.Sink !== '*')
      .map((pair) => ({
        columns: { from: Source.toLowerCase(), to: Sink.toLowerCase(), fromColumn: pair.Source, toColumn: pair.Sink },
      })),
  );
}
