import { describe, expect, test } from 'vitest';
import { Collection } from '../../src/connectors/core/collection';
import type { Connector } from '../../src/connectors/core/connector';
import type { HttpClient } from '../../src/connectors/core/http';
import { runSync } from '../../src/connectors/core/run';
import { restClient } from '../../src/connectors/databricks/rest/client';
import { readDeclaredLineage } from '../../src/connectors/databricks/rest/declared-lineage';
import { nameEntities } from '../../src/connectors/databricks/rest/entity-names';
import { trackedLineage } from '../../src/connectors/databricks/rest/tracked-lineage';
import { nameOfDataset } from '../../src/graph/evidence/names';
import { syncWorkspace } from '../../src/service/sync-workspace';
import { Workspace } from '../../src/workspace/workspace';
import type { Dataset, EvidenceSet, TableEnd } from '../../src/model/evidence';
import { type Handler, inTurn, standIn, THROTTLED } from './stand-in';
import { object, refused, table, TOKEN, UnityCatalog } from './unity-catalog';

const SALE: TableEnd = { kind: 'table', parts: ['prod', 'gold', 'sale'] };
const context = { env: {}, signal: new AbortController().signal, progress: () => undefined };

async function served(handler: Handler) {
  const { origin, calls } = await standIn(handler);
  const session = { origin, httpPath: undefined, workspaceId: '42', token: () => Promise.resolve(TOKEN) };
  return { calls, client: restClient(session, context) };
}

async function synced(connector: Connector, previous?: EvidenceSet) {
  const workspace = new Workspace({});
  workspace.setFile('sale.sql', 'SELECT * FROM prod.gold.sale');
  const [outcome] = await runSync(connector, {
    ...context,
    options: { days: 90, catalogs: [] },
    now: '2026-03-01T00:00:00.000Z',
    workspace: (noted) => syncWorkspace(workspace, [], noted),
    open: () => Promise.resolve({ previous, save: () => Promise.resolve(), close: () => Promise.resolve() }),
  });
  return outcome?.set as EvidenceSet;
}

describe('declared lineage', () => {
  const read = (client: HttpClient, previous?: EvidenceSet) =>
    synced((sync) => readDeclaredLineage(client, sync), previous);
  const edgesOf = ({ edges }: EvidenceSet) =>
    edges
      .map(({ from, to, fromColumn, toColumn }) =>
        [nameOfDataset(from).text, fromColumn, '>', nameOfDataset(to as Dataset).text, toColumn]
          .filter(Boolean)
          .join(' '),
      )
      .sort();

  async function chain() {
    const catalog = new UnityCatalog();
    const systems = { vbap: 'SAP', orders: 'KAFKA', model: 'POWER_BI', report: 'POWER_BI', crm: 'SALESFORCE' };
    catalog.objects = Object.entries(systems).map(([name, system_type]) => ({ name, system_type }));
    catalog.relationships = [
      { source: { path: { url: 's3://in' } }, target: object('vbap') },
      { source: object('vbap'), target: object('orders') },
      { source: object('orders'), target: table('prod.gold.sale'), columns: [{ source: 'NETWR', target: 'amount' }] },
      { source: table('prod.gold.sale'), target: object('model') },
      { source: object('model'), target: object('report') },
      { source: object('report'), target: object('model') },
      { source: object('crm'), target: table('other.s.t') },
      { source: object('vbap'), target: table('other.s.u') },
    ];
    return { catalog, ...(await served(catalog.handler)) };
  }

  test('stores neither the secret of a path nor the address in a name', async () => {
    const { client, catalog } = await chain();
    catalog.objects.push({ name: 'sheet', properties: { lineage_lens_name: 'Plan of jo@example.com' } });
    catalog.relationships = [
      { source: { path: { url: 's3://in/file?sig=hush' } }, target: object('sheet') },
      { source: object('sheet'), target: table('prod.gold.sale') },
    ];
    expect(edgesOf(await read(client))).toEqual([
      expect.stringMatching(/^Other:Plan of …\w+ > prod.gold.sale$/),
      expect.stringMatching(/^s3:..in.file > Other:Plan of …\w+$/),
    ]);
  });

  test('keeps whole chains to and from the workspace, and nothing beside them', async () => {
    const { client, calls } = await chain();
    const set = await read(client);
    expect(set).toMatchObject({ source: 'databricks-external', origin: 'catalog', lastSync: { complete: true } });
    expect(edgesOf(set)).toEqual([
      'Kafka:orders > prod.gold.sale',
      'Kafka:orders NETWR > prod.gold.sale amount',
      'Power BI:model > Power BI:report',
      'Power BI:report > Power BI:model',
      'SAP:vbap > Kafka:orders',
      'prod.gold.sale > Power BI:model',
      's3://in > SAP:vbap',
    ]);
    expect(calls[0]?.headers['x-databricks-workspace-id']).toBe('42');
  });

  test('loses an edge only to a complete sync', async () => {
    const { client, catalog } = await chain();
    const first = await read(client);
    catalog.relationships.shift();
    const failures: [Handler, string][] = [
      [() => refused('jo@example.com may not'), 'Ask for BROWSE on the external metadata objects'],
      [({ query }) => (query['object_info.external_metadata.name'] === 'crm' ? refused('') : undefined), 'of crm was'],
      [({ path }) => (path.endsWith('lineage') ? { json: { next_page_token: 'x' } } : undefined), 'already given'],
      [
        ({ path }) => (path.endsWith('lineage') ? { json: { external_lineage_relationships: [{}] } } : undefined),
        'hidden from you',
      ],
    ];
    for (const [override, warning] of failures) {
      catalog.override = override;
      const set = await read(client, first);
      expect(set.lastSync).toMatchObject({ complete: false, warnings: [expect.stringContaining(warning)] });
      expect(set.edges).toEqual(first.edges);
      expect(JSON.stringify(set)).not.toContain('jo@');
    }
    catalog.override = () => undefined;
    expect(edgesOf(await read(client, first))).toEqual(edgesOf(first).slice(0, -1));
  });
});

describe('names', () => {
  const heading = { source: 'databricks', label: 'Databricks lineage', origin: 'collected' } as const;
  function readBy(keys: string[], previous?: Partial<EvidenceSet>) {
    const collection = new Collection(heading, previous as EvidenceSet, () => true);
    for (const [type = '', id = ''] of keys.map((key) => key.split(':')))
      collection.observe({ from: SALE, to: { kind: 'entity', type, id }, basis: 'recorded' });
    return collection;
  }
  const folder = (path: string) => ({ object_type: 'DIRECTORY', object_id: 1, path });
  const notebook = (object_id: number, path: string) => ({ object_type: 'NOTEBOOK', object_id, path });
  const REPLIES: Record<string, unknown> = {
    '/api/2.2/jobs/get 1': { settings: { name: '[dev jo_smith] Load' }, creator_user_name: 'jo@example.com' },
    '/api/2.0/pipelines/p-1': { name: 'Orders' },
    '/api/2.0/lakeview/dashboards/01ef': { display_name: 'Sales' },
    '/api/2.0/preview/sql/dashboards/d-1': { name: 'Old sales' },
    '/api/2.0/sql/queries/q-1': { display_name: 'Margin' },
    '/api/2.0/workspace/list /': { objects: [folder('/Private'), folder('/Users'), folder('/Empty')] },
    '/api/2.0/workspace/list /Empty': {},
    '/api/2.0/workspace/list /Users': { objects: [folder('/Users/jo@example.com')] },
    '/api/2.0/workspace/list /Users/jo@example.com': {
      objects: [notebook(7, '/Users/jo@example.com/check'), notebook(8, '/Users/jo@example.com/For al@example.com')],
    },
  };
  const workspace: Handler = ({ path, query }) => {
    const json = REPLIES[[path, ...Object.values(query)].join(' ')];
    return json ? { json } : refused('jo@example.com may not');
  };

  test("are found for each type, and hold no user's name", async () => {
    const names = {
      'job:1': '[dev] Load',
      'pipeline:p-1': 'Orders',
      'dashboard:01ef': 'Sales',
      'dashboard:d-1': 'Old sales',
      'query:q-1': 'Margin',
      'notebook:7': 'check',
      'notebook:8': 'For …',
    };
    const collection = readBy([...Object.keys(names), 'job:2', 'client:', 'query:..']);
    await nameEntities((await served(workspace)).client, context, collection);
    expect(Object.fromEntries(collection.names)).toEqual(names);
    expect([...collection.warnings]).toEqual([expect.stringContaining('No name was found for 1 id')]);
    expect(collection.isComplete).toBe(true);
  });

  test('are asked for only where there is none, for edges of earlier syncs too', async () => {
    const by = [{ kind: 'entity', type: 'pipeline', id: 'p-1' } as const];
    const edges = [{ from: SALE, to: SALE, basis: 'recorded', by } as const];
    const { client, calls } = await served(workspace);
    await nameEntities(client, context, readBy(['job:1'], { names: { 'job:1': 'Load' }, edges }));
    expect(calls.map(({ path }) => path)).toEqual(['/api/2.0/pipelines/p-1']);
  });

  test('are given up on when the token is refused', async () => {
    const { client, calls } = await served(inTurn({ status: 401 }));
    const collection = readBy(Array.from({ length: 100 }, (_, id) => `job:${id}`));
    await nameEntities(client, context, collection);
    expect([...collection.warnings]).toEqual([expect.stringMatching(/100 ids.*401/)]);
    expect(collection.observations.size).toBe(100);
    expect(calls.length).toBeLessThan(10);
  });
});

describe('tracked lineage', () => {
  const info = { catalog_name: 'prod', schema_name: 'silver', lineage_timestamp: '2024-11-14 06:00:00.0' };
  const from = { kind: 'table', parts: ['prod', 'silver', 'sale'] };
  const lastSeen = '2024-11-14T06:00:00.000Z';

  test('of a table has its writers, its consumers and what is hidden', async () => {
    const upstreams = [
      { tableInfo: { ...info, name: 'sale' }, jobInfos: [{ job_id: 101 }] },
      { fileInfo: { path: 's3://in' } },
      { fileInfo: { path: '', has_permission: false } },
      { notebookInfos: [{ notebook_id: 5 }] },
    ];
    const downstreams = [
      { dashboardV3Infos: [{ dashboard_id: '01ef', lineage_timestamp: info.lineage_timestamp }] },
      { tableInfo: {}, jobInfos: [{ job_id: 102 }] },
    ];
    const { client, calls } = await served(inTurn(THROTTLED, { json: { upstreams, downstreams } }));
    expect(await trackedLineage(client, SALE)).toMatchObject({
      upstream: [
        { from, to: SALE, lastSeen, basis: 'recorded', by: [{ type: 'job', id: '101' }] },
        { from: { kind: 'path', path: 's3://in' }, lastSeen: undefined },
      ],
      downstream: [{ from: SALE, to: { type: 'dashboard', id: '01ef' }, lastSeen }],
      hidden: 2,
    });
    expect(calls[1]?.query).toEqual({ table_name: 'prod.gold.sale', include_entity_lineage: 'true' });
  });

  test('of a column, of nothing, and of what may not be seen', async () => {
    const upstream_cols = [{ ...info, table_name: 'sale', name: 'net' }];
    const { client } = await served(inTurn({ json: { upstream_cols } }, { json: {} }, refused('No')));
    expect((await trackedLineage(client, SALE, 'amount')).upstream).toMatchObject([
      { from, fromColumn: 'net', to: SALE, toColumn: 'amount', lastSeen },
    ]);
    expect(await trackedLineage(client, SALE)).toEqual({ upstream: [], downstream: [], hidden: 0 });
    await expect(trackedLineage(client, SALE)).rejects.toThrow('Ask for BROWSE on the catalog of prod.gold.sale');
  });
});
