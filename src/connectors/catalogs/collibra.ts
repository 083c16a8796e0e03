// Collibra, through the read API of its technical lineage.
import { z, type ZodType } from 'zod';
import { getOrAdd } from '../../model/collections';
import { HttpClient } from '../core/http';
import { concernsOneObject, HttpError } from '../core/http-error';
import { byToken } from '../core/http-pages';
import {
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

const ACCESS = 'the user has the Technical lineage permission, and that the sources have been harvested';
const BASE = '/technical_lineage_resource/rest/lineageGraphRead/v1';
const PAGE = 100;
const MAX_ANCESTORS = 20;

const Entity = z.object({
  id: z.string(),
  name: z.string(),
  type: z.string().toLowerCase(),
  // Some servers say only whether there is one.
  parentId: z.union([z.string(), z.object({ present: z.boolean().optional() })]).nullish(),
});
type Entity = z.infer<typeof Entity>;
const Page = z.object({ nextCursor: z.string().nullish(), warnings: z.array(z.unknown()).nullish() });
const Entities = Page.extend({ results: z.array(Entity) }).transform((page) => ({ ...page, items: page.results }));
const Relations = Page.extend({
  relations: z.array(z.object({ sourceEntityId: z.string(), targetEntityId: z.string() })),
}).transform((page) => ({ ...page, items: page.relations }));

const WARNED = { missed: 'Collibra warned that a reply may be partial. Try again when no harvest is running.' };

export const COLLIBRA: Vendor = {
  source: 'collibra',
  name: 'Collibra',
  access: ACCESS,
  open({ env, signal }) {
    const address = addressIn(env, 'COLLIBRA_URL', 'https://acme.collibra.com');
    const token = env.COLLIBRA_TOKEN?.trim();
    const login = (): string =>
      `${required(env, 'COLLIBRA_USERNAME', 'a user name, or set COLLIBRA_TOKEN')}:${required(env, 'COLLIBRA_PASSWORD', "that user's password")}`;
    const authorization = token ? `Bearer ${token}` : `Basic ${Buffer.from(login()).toString('base64')}`;
    const cures = { 403: `Check that ${ACCESS}.` };
    const credentials = fixedHeaders({ authorization });
    return new Collibra(new HttpClient({ name: 'Collibra', address, env, signal, credentials, cures }));
  },
};

class Collibra implements Catalog {
  private readonly entities = new Map<string, Promise<Entity>>();

  constructor(private readonly client: HttpClient) {}

  async *tables(): ReturnType<Catalog['tables']> {
    for (const type of ['table', 'view'])
      for await (const entity of this.list('/entities', { type }, Entities)) {
        if ('missed' in entity) {
          yield entity;
          continue;
        }
        this.entities.set(entity.id, Promise.resolve(entity));
        const asset = await orMissed(this.assetOf(entity));
        if ('missed' in asset) yield asset;
        else yield* onlyTable(asset);
      }
  }

  async *around(asset: Asset, direction: Direction): AsyncGenerator<Finding> {
    const path = `/entities/${encodeURIComponent(asset.id)}/${direction}`;
    for (const entityType of [undefined, 'column'])
      for await (const relation of this.list(path, { entityType }, Relations)) {
        if ('missed' in relation) yield relation;
        else {
          const { sourceEntityId: source, targetEntityId: target } = relation;
          const findings = await orMissed(this.findingsOn(source, target, asset, direction));
          yield* 'missed' in findings ? [findings] : findings;
        }
      }
  }

  /** A reply may go on past the nearest assets. Each of those is asked in its turn, so that none is cut short. */
  private async findingsOn(source: string, target: string, asset: Asset, direction: Direction): Promise<Finding[]> {
    const isUpstream = direction === 'upstream';
    const near = await this.endOf(isUpstream ? target : source);
    if (near.holder.id !== asset.id) return [];
    const far = await this.endOf(isUpstream ? source : target);
    const [from, to] = isUpstream ? [far, near] : [near, far];
    const findings: Finding[] = [{ neighbour: await this.assetOf(far.holder) }];
    if (from.column && to.column)
      findings.push({
        columns: { from: from.holder.id, to: to.holder.id, fromColumn: from.column, toColumn: to.column },
      });
    return findings;
  }

  private async endOf(id: string): Promise<{ readonly holder: Entity; readonly column?: string }> {
    const entity = await this.entity(id);
    const holder = /column|field|attribute/.test(entity.type) ? await this.parentOf(entity) : undefined;
    return holder ? { holder, column: entity.name } : { holder: entity };
  }

  /** A table is named by its schema and database. What stands above those is its system. */
  private async assetOf(entity: Entity): Promise<Asset> {
    const { id, name, type } = entity;
    const reader = readerOfType(type, id, name);
    if (reader) return reader;
    const ancestors: Entity[] = [];
    for (let up = await this.parentOf(entity); up && ancestors.length < MAX_ANCESTORS; up = await this.parentOf(up))
      ancestors.unshift(up);
    if (type !== 'table' && type !== 'view') return outside(id, ancestors[0]?.name ?? type, name);
    const names = (isPart: boolean): string[] =>
      ancestors.filter((one) => /schema|database|catalog/.test(one.type) === isPart).map((one) => one.name);
    const system = names(false).join('/');
    return table(id, system ? `collibra://${system}` : 'collibra', [...names(true), name]);
  }

  private async parentOf({ parentId }: Entity): Promise<Entity | undefined> {
    if (typeof parentId === 'string') return parentId ? this.entity(parentId) : undefined;
    if (!parentId?.present) return undefined;
    const cure = 'Ask Collibra for a version whose lineage API gives parentId.';
    throw new HttpError(`Collibra did not say which schema or table holds it. ${cure}`, { status: 404 });
  }

  private entity(id: string): Promise<Entity> {
    const path = `${BASE}/entities/${encodeURIComponent(id)}`;
    return getOrAdd(this.entities, id, () => this.client.json({ path }, Entity));
  }

  private list<Item>(
    path: string,
    query: Readonly<Record<string, string | undefined>>,
    shape: ZodType<z.infer<typeof Page> & { items: Item[] }>,
  ): AsyncGenerator<Item | typeof WARNED> {
    return byToken<Item | typeof WARNED>(this.client, async (cursor) => {
      const page = await this.client.json({ path: BASE + path, query: { ...query, limit: PAGE, cursor } }, shape);
      return { items: page.warnings?.length ? [...page.items, WARNED] : page.items, next: page.nextCursor };
    });
  }
}

/** One entity that cannot be read costs only what it is part of. Its id is left out, so that many make one warning. */
async function orMissed<Value>(reading: Promise<Value>): Promise<Value | { readonly missed: string }> {
  try {
    return await reading;
  } catch (error) {
    if (!concernsOneObject(error)) throw error;
    return { missed: `An entity could not be read. ${error.message.replace(/ GET \S+/, '')}` };
  }
}
