import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { type Answer, standIn } from '../../connectors/stand-in';
import { folderWith } from '../../host/temporary-folder';
import { daysAgo, oneDay, setIn, start, workspaceIn } from './cloud';
import { jsonl } from './fixture';

const SYNC = ['sync', 'bigquery'];
const table = (dataset_id: string, table_id: string) => ({ project_id: 'prod', dataset_id, table_id });
const SALE = table('silver', 'sale');
const job = (statement_type: string, query: string, destination?: object, rest = {}) => ({
  project_id: 'prod',
  statement_type,
  query,
  destination: JSON.stringify(destination ?? null),
  referenced: JSON.stringify([SALE]),
  ...oneDay(1),
  ...rest,
});
const refused = (status: number, message: string): Answer => ({ status, json: { error: { code: status, message } } });
const COLUMNS = [{ table_catalog: 'prod', table_schema: 'silver', table_name: 'sale', column_name: 'amount' }];
const VIEW = {
  table_catalog: 'prod',
  table_schema: 'gold',
  table_name: 'v',
  view_definition: 'SELECT * FROM silver.sale',
};

type Reply = object[] | Answer | 'running';

/** Every query is unfinished at first, and each row is a page. The first key that is in a query decides its reply. */
async function bigQuery(replies: Record<string, Reply>) {
  const jobs: Reply[] = [];
  const queries: Record<string, never>[] = [];
  let isThrottling = true;
  const server = await standIn(({ method, path, query, body }) => {
    if (path === '/token')
      return { headers: { 'content-type': 'application/json' }, json: { access_token: 'granted', expires_in: 3600 } };
    if (path.endsWith('/cancel')) return { json: {} };
    if (path.endsWith('/prod/datasets')) {
      const [datasetId, location] = query.pageToken ? ['gold', 'europe-west2'] : ['silver', 'US'];
      const datasets = [
        { datasetReference: { datasetId }, location },
        { datasetReference: { datasetId: 'unused' }, location: 'asia-east1' },
      ];
      return { json: { datasets, nextPageToken: query.pageToken ? undefined : 'next' } };
    }
    if (method === 'POST') {
      if (isThrottling) {
        isThrottling = false;
        return refused(403, 'Exceeded rate limits: too many api requests');
      }
      const sent = body as Record<string, never>;
      queries.push(sent);
      jobs.push(Object.entries(replies).find(([key]) => String(sent.query).includes(key))?.[1] ?? []);
      return { json: { jobReference: { jobId: String(jobs.length - 1) }, jobComplete: false } };
    }
    const jobReference = { jobId: path.split('/').at(-1) };
    const rows = jobs[Number(jobReference.jobId)];
    if (query.location !== queries[Number(jobReference.jobId)].location) return refused(404, 'Not found: Job');
    if (rows === 'running') return { json: { jobReference, jobComplete: false } };
    if (!Array.isArray(rows)) return rows;
    const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
    const place = Number(query.pageToken ?? 0);
    return {
      json: {
        jobReference,
        jobComplete: true,
        schema: { fields: names.map((name) => ({ name })) },
        rows: rows[place] && [{ f: names.map((name) => ({ v: rows[place][name] ?? null })) }],
        totalRows: String(rows.length),
        pageToken: place + 1 < rows.length ? String(place + 1) : undefined,
      },
    };
  });
  const address = {
    CLOUDSDK_API_ENDPOINT_OVERRIDES_BIGQUERY: `${server.origin}/bigquery/v2/`,
    GOOGLE_CLOUD_PROJECT: 'prod',
  };
  return { ...server, queries, address, env: { ...address, GOOGLE_OAUTH_ACCESS_TOKEN: 'secret-token' } };
}

test("a live sync reads jobs in each dataset's region, by their text or else their record, and goes on from there", async () => {
  const { env, queries } = await bigQuery({
    'region-us`.INFORMATION_SCHEMA.JOBS': [
      job(
        'CREATE_TABLE_AS_SELECT',
        'CREATE OR REPLACE TABLE gold.fact AS SELECT amount AS total FROM sale',
        table('gold', 'fact'),
      ),
      job('SELECT', 'SELECT amount FROM `prod.silver.sale`', table('gold', 'daily$20260101'), oneDay(1, 2)),
      job('SELECT', "SELECT amount, 'private' FROM silver.sale", undefined, { dashboard: 'r1' }),
      job('INSERT', 'INSERT gold.odd SELECT ))', table('gold', 'odd')),
    ],
    'region-us`.INFORMATION_SCHEMA.COLUMNS': COLUMNS,
    'region-europe-west2`.INFORMATION_SCHEMA.VIEWS': refused(403, 'Access Denied: jo@example.com'),
    'gold`.INFORMATION_SCHEMA.VIEWS': [VIEW],
  });
  const root = workspaceIn('bigquery');
  const { status, stderr } = await start(root, env, ...SYNC);
  expect(status, stderr).toBe(0);
  const first = setIn(root, 'bigquery');
  expect(first.lines).toEqual([
    'silver.sale > dashboard r1 history ×1',
    'silver.sale > gold.daily history ×2',
    'silver.sale > gold.fact history ×1',
    'silver.sale > gold.odd recorded ×1 jobs.referenced_tables',
    'silver.sale > gold.v definition',
    'silver.sale.amount > dashboard r1 history ×1',
    'silver.sale.amount > gold.daily.amount history ×2',
    'silver.sale.amount > gold.fact.total history ×1',
    'silver.sale.amount > gold.v.amount definition',
  ]);
  expect(Object.keys(first.factsOf('gold.fact'))).toEqual(['table', 'recreatedAt']);
  expect(Object.keys(first.factsOf('gold.daily'))).toEqual(['table', 'lastUntypedWrite']);
  expect(first.text + stderr).not.toMatch(/secret-token|private|jo@/);

  await start(root, env, ...SYNC);
  expect(setIn(root, 'bigquery').edges).toEqual(first.edges);
  const asked = queries.filter(({ query }) => String(query).includes('.JOBS'));
  expect(asked.map(({ location, queryParameters: [since] }) => `${location} ${since.parameterValue.value}`)).toEqual(
    [90, 3].flatMap((days) => ['US', 'europe-west2'].map((region) => `${region} ${daysAgo(days).slice(0, 10)}`)),
  );
});

test('the cap is for the whole sync, and its message says how to raise it', async () => {
  const { env, queries } = await bigQuery({
    'region-us`.INFORMATION_SCHEMA.JOBS': refused(
      400,
      'Query exceeded limit for bytes billed: 1. 90000000 or higher required.',
    ),
    JOBS: { json: { jobReference: { jobId: '5' }, jobComplete: true, totalRows: '7' } },
    VIEWS: [VIEW],
  });
  const root = workspaceIn('bigquery');
  const { stderr } = await start(root, { ...env, LINEAGE_LENS_BIGQUERY_MAX_BYTES: '100000000' }, ...SYNC);
  expect(queries.slice(0, 2).map(({ maximumBytesBilled }) => maximumBytesBilled)).toEqual(['100000000', '89514240']);
  expect(stderr).toContain('Set LINEAGE_LENS_BIGQUERY_MAX_BYTES to 131943040 or more');
  expect(stderr).toContain('only part of a result');
  expect(setIn(root, 'bigquery')).toMatchObject({ windows: [], lastSync: { complete: false } });
});

test('a refused sync names the roles, and an empty one says what to check', async () => {
  const root = workspaceIn('bigquery');
  const denied = await start(root, (await bigQuery({ SELECT: refused(403, 'Access Denied') })).env, ...SYNC);
  expect(denied.status).toBe(2);
  expect(denied.stderr).toMatch(/metadataViewer.*resourceViewer/);
  expect((await start(root, (await bigQuery({})).env, ...SYNC)).stderr).toMatch(
    /No lineage was found.*INFORMATION_SCHEMA.JOBS/,
  );
});

test("Google's library signs in with gcloud's file, and Ctrl-C cancels the job", async () => {
  const { address, origin, calls } = await bigQuery({ COLUMNS: 'running' });
  const HOME = folderWith({
    '.config/gcloud/application_default_credentials.json': JSON.stringify({
      type: 'external_account_authorized_user',
      token_url: `${origin}/token`,
      refresh_token: 'refresh',
      client_id: 'id',
      client_secret: 'secret',
    }),
  });
  const running = start(workspaceIn('bigquery'), { ...address, HOME }, ...SYNC);
  await vi.waitUntil(() => calls.some(({ path }) => path.endsWith('/queries/0')), { timeout: 50_000 });
  running.interrupt();
  expect((await running).stderr).toContain('cancelled');
  expect(calls.at(-1)).toMatchObject({
    path: '/bigquery/v2/projects/prod/jobs/0/cancel',
    headers: { authorization: 'Bearer granted' },
  });
});

test.each([
  ['absent.json', 'Cannot read Google credentials'],
  ['broken.json', 'is not a Google credentials file'],
])('with %s for credentials it stops, and says how to sign in', async (name, cause) => {
  const { address, calls } = await bigQuery({});
  const GOOGLE_APPLICATION_CREDENTIALS = join(folderWith({ 'broken.json': '{"private_key": hunter2' }), name);
  const { status, stderr } = await start(
    workspaceIn('bigquery'),
    { ...address, GOOGLE_APPLICATION_CREDENTIALS },
    ...SYNC,
  );
  expect([status, calls]).toEqual([2, []]);
  expect(stderr).toMatch(new RegExp(`${cause}.*application-default login`));
  expect(stderr).not.toContain('hunter2');
});

test('an export leaves out scripts, failed jobs, repeated rows and temporary tables', async () => {
  const row = (job_id: string, statement_type: string, query: string, rest = {}) => ({
    job_id,
    statement_type,
    query,
    project_id: 'prod',
    creation_time: '2026-03-01 06:00:00.123456 UTC',
    ...rest,
  });
  const insert = 'INSERT gold.fact (total) SELECT amount FROM silver.sale';
  const hidden = '0123456789abcdef'.repeat(2);
  const root = workspaceIn('bigquery', {
    'out/views.jsonl': jsonl(VIEW),
    'out/columns.jsonl': jsonl(...COLUMNS, { ...COLUMNS[0], column_name: '_PARTITIONTIME', is_hidden: 'YES' }),
    'out/jobs.jsonl': jsonl(
      row('1', 'SCRIPT', insert),
      row('2', 'INSERT', insert),
      row('2', 'INSERT', insert),
      row('3', 'INSERT', insert, { error_result: { reason: 'invalidQuery' } }),
      row('4', 'SELECT', 'SELECT 1 FROM gold.fact', { destination_table: table(`_${hidden}`, 'anon1') }),
      row('5', 'INSERT', 'INSERT gold.fact (total) SELECT a FROM t', {
        referenced_tables: [table(`_script${hidden}`, 't')],
      }),
    ),
  });
  const { stderr } = await start(root, {}, ...SYNC, '--from', 'out');
  expect(stderr).toContain('1 statement named a temporary table');
  expect(setIn(root, 'bigquery').lines).toEqual([
    'gold.fact > client history ×1',
    'silver.sale > gold.fact history ×1',
    'silver.sale > gold.v definition',
    'silver.sale.amount > gold.fact.total history ×1',
    'silver.sale.amount > gold.v.amount definition',
  ]);
});

test('a query with a destination writes it, after a temporary function too, and a destination that is cut off costs its row', async () => {
  const row = (query: string, destination_table: unknown) => ({
    query,
    destination_table,
    statement_type: 'SELECT',
    project_id: 'prod',
    creation_time: '2026-03-01 06:00:00 UTC',
  });
  const root = workspaceIn('bigquery', {
    'out/jobs.jsonl': jsonl(
      row('CREATE TEMP FUNCTION f(x INT64) AS (x + 1); SELECT f(amount) AS a FROM silver.sale', table('gold', 'daily')),
      row('SELECT total FROM gold.fact', '{"project_id":"prod","data'),
    ),
  });
  const { stderr } = await start(root, {}, ...SYNC, '--from', 'out');
  expect(setIn(root, 'bigquery').lines).toEqual([
    'silver.sale > gold.daily history ×1',
    'silver.sale.amount > gold.daily history ×1',
  ]);
  expect(stderr).toContain('jobs.jsonl:2: This row was left out, because its destination_table is not whole JSON');
});
