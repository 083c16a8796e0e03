// Alation, through its relational and lineage APIs.
import { z } from 'zod';
import { getOrAdd, groupBy } from '../../model/collections';
import { renewing } from '../core/grant';
import { HttpClient, type HttpService } from '../core/http';
import { allOf, byHeader } from '../core/http-pages';
import { type AlationObject, AlationObjects, findingsOn } from './alation-paths';
import type { Asset, Catalog, Direction, Finding, Vendor } from './catalog';
import { datastoreAt } from './datastores';
import { addressIn, fixedHeaders, required } from './settings';

const ACCESS = "the token's user may view the data sources, private ones included";
const NEXT_PAGE = 'X-Next-Page';
const PAGE = 1000;
/** If Alation does not say. */
const TOKEN_LIFE_MS = 3_600_000;

const Token = z.object({ api_access_token: z.string(), token_expires_at: z.string().nullish() });
const Sources = z.array(z.object({ id: z.number(), dbtype: z.string().nullish(), uri: z.string().nullish() }));
const Tables = z.array(z.object({ key: z.string() }));
const Paths = z
  .object({ paths: z.array(z.array(z.array(z.object({ otype: z.string(), key: z.string() })))) })
  .transform(({ paths }) => paths);

export const ALATION: Vendor = {
  source: 'alation',
  name: 'Alation',
  access: ACCESS,
  async open({ env, signal }) {
    const address = addressIn(env, 'ALATION_BASE_URL', 'https://acme.alationcloud.com');
    const service = { name: 'Alation', address, env, signal };
    const cures = { 401: 'The token is wrong or has expired: make a new one.', 403: `Check that ${ACCESS}.` };
    const client = new HttpClient({ ...service, cures, credentials: credentialsFor(service) });
    return new Alation(client, new AlationObjects(await datastoresOf(client)));
  },
};

function credentialsFor(service: HttpService): HttpService['credentials'] {
  const { env } = service;
  const access = env.ALATION_API_ACCESS_TOKEN?.trim();
  if (access) return fixedHeaders({ token: access });
  const secret = required(env, 'ALATION_API_REFRESH_TOKEN', 'a refresh token, or set ALATION_API_ACCESS_TOKEN');
  const user = required(env, 'ALATION_USER_ID', 'the number of the user whose refresh token it is');
  const cure = 'Check ALATION_API_REFRESH_TOKEN and ALATION_USER_ID.';
  const client = new HttpClient({ ...service, cures: { 400: cure, 401: cure, 403: cure, 404: cure } });
  const token = renewing(async () => {
    const json = { refresh_token: secret, user_id: Number(user) };
    const path = '/integration/v1/createAPIAccessToken/';
    const issued = await client.json({ method: 'POST', path, json, secrets: [secret] }, Token);
    const expiresAt = Date.parse(issued.token_expires_at ?? '') || Date.now() + TOKEN_LIFE_MS;
    return { token: issued.api_access_token, expiresAt };
  });
  return async () => ({ token: await token() });
}

/** By the id of each data source. The first version lists the native and virtual ones, and the second the rest. */
async function datastoresOf(client: HttpClient): Promise<Map<string, string>> {
  const datastores = new Map<string, string>();
  for (const version of ['v1', 'v2']) {
    const request = { path: `/integration/${version}/datasource/`, query: { include_hidden: true } };
    for (const { id, dbtype, uri } of await allOf(byHeader(client, NEXT_PAGE, request, Sources))) {
      // Only the host is taken, since the rest of a connection string may hold a user or a password.
      const [, scheme, server] =
        /^(?:jdbc:)?(\w+)(?::\w+)?:@?\/\/(?:[^/;?]*@)?([\w.-]+(?::\d+)?)(?=[/;?]|$)/.exec(uri ?? '') ?? [];
      if (scheme && server) datastores.set(String(id), datastoreAt(scheme, server));
      else if (dbtype) datastores.set(String(id), `${dbtype}://${id}`);
    }
  }
  // Two sources on one server may be two databases, which a key does not always name.
  for (const sharing of groupBy(datastores, ([, datastore]) => datastore).values())
    if (sharing.length > 1) for (const [id, datastore] of sharing) datastores.set(id, `${datastore}/${id}`);
  return datastores;
}

class Alation implements Catalog {
  /** One reply has both directions. */
  private readonly paths = new Map<string, Promise<AlationObject[][][]>>();

  constructor(
    private readonly client: HttpClient,
    private readonly objects: AlationObjects,
  ) {}

  async *tables(): ReturnType<Catalog['tables']> {
    const request = { path: '/integration/v2/table/', query: { limit: PAGE } };
    for await (const { key } of byHeader(this.client, NEXT_PAGE, request, Tables)) yield this.objects.tableOf(key);
  }

  async *around(asset: Asset, direction: Direction): AsyncGenerator<Finding> {
    // A path holds both sides of a dataflow, so one that is reached as an asset is known to lead nowhere.
    if (asset.kind === 'step') return;
    const paths = await getOrAdd(this.paths, asset.id, () => {
      const { otype, key } = this.objects.objectOf(asset);
      const request = { path: '/integration/v2/lineage/', query: { otype, oid: key, keyField: 'key' } };
      return allOf(byHeader(this.client, NEXT_PAGE, request, Paths));
    });
    for (const path of paths) yield* findingsOn(path, asset, direction, this.objects);
  }
}
