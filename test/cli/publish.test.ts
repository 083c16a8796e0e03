import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { standIn } from '../connectors/stand-in';
import { object, refused, table, TOKEN, UnityCatalog } from '../connectors/unity-catalog';
import { folderWith } from '../host/temporary-folder';
import { CLI, SHOP } from './run';

const CONFIG = `defaultCatalog: prod
edges:
  - from: { system: SAP, name: ERP.VBAP }
    to: bronze.sale
    columns:
      - { from: KWMENG, to: qty }
  - from: gold.revenue
    to: { system: Power BI, name: Sales / EMEA }
`;

async function workspace(config = CONFIG) {
  const catalog = new UnityCatalog();
  const { origin, calls, certificate } = await standIn(catalog.handler, { https: true });
  const cwd = folderWith({ ...SHOP, 'lineage-lens.yml': config });
  const env: NodeJS.ProcessEnv = {
    HOME: folderWith({}),
    NODE_EXTRA_CA_CERTS: certificate,
    DATABRICKS_HOST: origin,
    DATABRICKS_TOKEN: TOKEN,
  };
  const run = (...args: string[]) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>((done) => {
      execFile(process.execPath, [CLI, ...args], { cwd, env }, (error, stdout, stderr) => {
        done({ status: error?.code ?? 0, stdout, stderr });
      });
    });
  return {
    catalog,
    origin,
    cwd,
    env,
    run,
    publish: (...flags: string[]) => run('publish', 'databricks', ...flags),
    writes: () => calls.filter(({ method }) => method !== 'GET'),
    configure: (text: string) => writeFileSync(join(cwd, 'lineage-lens.yml'), text),
  };
}

test('a dry run lists the changes and their privileges, and makes none', async () => {
  const { publish, writes, origin } = await workspace();
  expect(await publish()).toEqual({
    status: 0,
    stderr: '',
    stdout: `Would create object SAP:ERP.VBAP as sap_erp_vbap (1 column)
Would create object Power BI:Sales / EMEA as power_bi_sales_emea
Would create edge SAP:ERP.VBAP -> prod.bronze.sale (1 column)
Would create edge prod.gold.revenue -> Power BI:Sales / EMEA
Nothing was changed. With --apply, this makes 4 changes in ${origin}.
  It takes CREATE EXTERNAL METADATA on the metastore.
  It takes MODIFY on prod.bronze.sale.
  It takes SELECT on prod.gold.revenue.
`,
  });
  expect(writes()).toEqual([]);
});

test('a dry run sends its plan to an editor that forked it, only if there is something to apply', async () => {
  const { publish, cwd, env, origin } = await workspace();
  const plans = async () => {
    const sent: unknown[] = [];
    const child = fork(CLI, ['publish', 'databricks'], { cwd, env, execArgv: [], stdio: 'ignore' });
    await once(
      child.on('message', (plan) => sent.push(plan)),
      'close',
    );
    return sent;
  };
  expect(await plans()).toMatchObject([
    { steps: { length: 4 }, changes: `4 changes in ${origin}`, privileges: { length: 3 } },
  ]);
  await publish('--apply');
  expect(await plans()).toEqual([]);
});

test('what is published is read back as the same nodes and edges, with both origins', async () => {
  const { publish, run } = await workspace();
  await publish('--apply');
  const { status, stdout } = await run('sync', 'databricks');
  expect([status, stdout]).toEqual([0, expect.stringContaining('Unity Catalog external lineage: read 3 edges')]);

  const outside = async (...args: string[]) => {
    const { nodes } = JSON.parse((await run(...args, '--format', 'json')).stdout);
    return nodes.filter(({ system }: { system?: string }) => system);
  };
  const origins = [{ origin: 'manual' }, { origin: 'catalog', source: 'databricks-external' }];
  expect(await outside('upstream', 'bronze.sale.qty')).toMatchObject([{ name: 'SAP:ERP.VBAP.KWMENG', origins }]);
  expect(await outside('downstream', 'gold.revenue')).toMatchObject([{ name: 'Power BI:Sales / EMEA', origins }]);
});

test('publishing again changes only the columns that differ', async () => {
  const { publish, writes, catalog, configure } = await workspace();
  expect(await publish('--apply')).toMatchObject({ status: 0, stdout: expect.stringContaining('Made 4 changes') });
  expect(catalog.objects.map(({ system_type }) => system_type)).toEqual(['SAP', 'POWER_BI']);
  const sent = writes().length;
  expect((await publish('--apply')).stdout).toContain('Nothing was changed');
  expect(writes()).toHaveLength(sent);

  configure(CONFIG.replace('KWMENG, to: qty', 'NETPR, to: price'));
  expect((await publish('--apply')).stdout).toContain('Made 2 changes');
  expect(catalog.objects[0]?.columns).toEqual(['KWMENG', 'NETPR']);
  expect(catalog.relationships).toMatchObject([
    { source: object('sap_erp_vbap'), target: table('prod.bronze.sale'), columns: [{ source: 'NETPR' }] },
    { source: table('prod.gold.revenue'), target: object('power_bi_sales_emea') },
  ]);
});

test('what others declared is used, and loses no column; a name of theirs is not taken over', async () => {
  const { publish, catalog } = await workspace(CONFIG.replace('ERP.VBAP', 'VBAP'));
  catalog.objects = [
    { name: 'vbap', system_type: 'SAP', columns: ['kwmeng', 'netpr'] },
    { name: 'power_bi_sales_emea', system_type: 'TABLEAU' },
  ];
  const theirs = { source: 'netpr', target: 'price' };
  catalog.relationships = [{ source: object('vbap'), target: table('prod.bronze.sale'), columns: [theirs] }];
  expect((await publish('--apply')).stdout).toContain('Made 3 changes');
  expect(catalog.objects[2]?.name).toMatch(/^power_bi_sales_emea_[0-9a-f]{8}$/);
  expect(catalog.relationships[0]?.columns).toEqual([{ source: 'KWMENG', target: 'qty' }, theirs]);
  expect((await publish('--apply')).stdout).toContain('Nothing was changed');
});

test('each edge that cannot be published has its line and cause, and the rest are published', async () => {
  const { publish, catalog } = await workspace(`edges:
  - { from: bronze.sale, to: gold.revenue }
  - { from: { system: SAP, name: A }, to: bronze.sale }
  - { from: { system: SAP, name: A }, to: hive_metastore.s.t }
  - { from: { system: SAP, name: A }, to: prod.s.gone }
  - { from: prod.s.t, to: { system: PowerBI, name: Sales } }
  - { from: { system: 倉庫, name: 売上 }, to: { system: 倉庫, name: 在庫 } }
`);
  catalog.absentTables = ['prod.s.gone'];
  catalog.objects = [{ name: 'sales', system_type: 'POWER_BI' }];
  const { status, stdout } = await publish('--apply');
  expect(stdout.match(/lineage-lens.yml:.*/g)).toEqual([
    'lineage-lens.yml:2: External lineage needs an outside system at one end.',
    'lineage-lens.yml:3: bronze.sale names no catalog. Write all three parts, or set defaultCatalog.',
    expect.stringContaining(':4: hive_metastore.s.t is not in Unity Catalog'),
    expect.stringContaining(':5: Unity Catalog has no table prod.s.gone.'),
    'lineage-lens.yml:6: Unity Catalog has this object as Power BI:sales. Write its system as Power BI.',
  ]);
  expect([status, catalog.objects.length, catalog.relationships.length]).toEqual([2, 3, 1]);
});

test('a missing privilege is named, and a later run finishes the job', async () => {
  const { publish, catalog } = await workspace();
  catalog.override = ({ method, body }) =>
    method === 'POST' && /"POWER_BI"|prod.bronze/.test(JSON.stringify(body)) ? refused(`No, ${TOKEN}`) : undefined;
  const { status, stdout } = await publish('--apply');
  expect(status).toBe(2);
  expect(stdout).toContain('It takes CREATE EXTERNAL METADATA on the metastore. Databricks says: No, [secret]');
  expect(stdout).toContain('It takes MODIFY on the external metadata sap_erp_vbap and MODIFY on prod.bronze.sale.');
  expect(stdout).toContain('Its object Power BI:Sales / EMEA could not be made.');
  catalog.override = () => undefined;
  expect((await publish('--apply')).stdout).toContain('Made 3 changes');
});

test('nothing is sent if a quota would be passed', async () => {
  const { publish, catalog, writes } = await workspace();
  const external_metadata = Array.from({ length: 9999 }, (_, index) => ({ name: `o${index}` }));
  catalog.override = ({ path }) => (path.endsWith('metadata') ? { json: { external_metadata } } : undefined);
  expect((await publish('--apply')).stderr).toContain('has 9,999 external metadata objects, and 2 more would pass');

  catalog.objects = [{ name: 'hub', system_type: 'KAFKA' }];
  const external_lineage_relationships = Array.from({ length: 99_999 }, (_, index) => ({
    external_lineage_info: { source: object('hub'), target: table(`c.s.t${index}`) },
  }));
  catalog.override = ({ query }) =>
    query.lineage_direction === 'DOWNSTREAM' ? { json: { external_lineage_relationships } } : undefined;
  expect((await publish('--apply')).stderr).toContain('has 99,999 external relationships, and 2 more would pass');
  expect(writes()).toEqual([]);
});

test('an expired token gets one line with the cure', async () => {
  const { publish, env } = await workspace();
  env.DATABRICKS_TOKEN = 'dapi-expired';
  const { status, stdout, stderr } = await publish();
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^error: .* 401 .*Make a new token, and set DATABRICKS_TOKEN\.\n$/);
  expect(stderr).not.toContain('dapi-expired');
});

test('calls go through HTTPS_PROXY', async () => {
  const { publish, env, origin } = await workspace();
  const proxy = await standIn(() => undefined);
  const tunnels = new Set<unknown>();
  proxy.server.on('connect', ({ url, headers }, socket) => {
    tunnels.add(`https://${url} ${headers.authorization}`);
    const onward = connect(Number(new URL(origin).port), '127.0.0.1');
    for (const side of [socket, onward]) side.on('error', () => undefined);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  env.HTTPS_PROXY = proxy.origin;
  expect((await publish()).status).toBe(0);
  expect([...tunnels]).toEqual([`${origin} undefined`]);
});
