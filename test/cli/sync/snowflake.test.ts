import { generateKeyPairSync, verify } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import { expect, test, vi } from 'vitest';
import { type Answer, standIn, THROTTLED } from '../../connectors/stand-in';
import { folderWith } from '../../host/temporary-folder';
import { daysAgo, oneDay, setIn, start, workspaceIn } from './cloud';
import { jsonl } from './fixture';

const SYNC = ['sync', 'snowflake'];
const SALE = { objectDomain: 'Table', objectName: 'PROD.SILVER."SALE"' };
const READ = [{ ...SALE, columns: [{ columnName: 'AMOUNT' }, { columnName: 'STATE' }] }];
const writeOf = (name: string) => ({
  objectDomain: 'TABLE',
  objectName: `PROD.GOLD.${name}`,
  columns: [
    {
      columnName: 'TOTAL',
      directSources: [
        { ...SALE, columnName: 'AMOUNT' },
        { objectDomain: 'FUNCTION', objectName: 'PROD.UTIL.ROUNDED' },
      ],
      baseSources: [{ objectDomain: 'Table', objectName: 'PROD.BRONZE.RAW', columnName: 'A' }],
    },
  ],
});
const named = (table_schema: string, table_name: string) => ({ table_catalog: 'PROD', table_schema, table_name });
const COLUMNS = ['AMOUNT', 'STATE'].map((column_name, place) => ({
  ...named('SILVER', 'SALE'),
  column_name,
  ordinal_position: String(place + 1),
}));
const recorded = (accessed: unknown, modified: unknown, rest: object) => ({
  is_recorded: 'true',
  direct_objects_accessed: JSON.stringify(accessed),
  objects_modified: JSON.stringify(modified),
  ...rest,
});
const lineageOf = (source: string, target: string) =>
  Object.fromEntries(
    Object.entries({ source, target }).flatMap(([side, name]) =>
      ['database', 'schema', 'name'].map((part, place) => [`${side}_object_${part}`, name.split('.')[place]]),
    ),
  );
const refused = (code: string): Answer => ({ status: 422, json: { code, message: 'User JO may not.' } });

type Reply = object[] | Answer | 'running';

/** The SQL API: every statement is first 202, and each row is a partition of its own. The first key in a statement decides. */
async function snowflake(replies: Record<string, Reply>) {
  const handles: Reply[] = [];
  const statements: { statement: string; values: string[] }[] = [];
  const server = await standIn(({ method, path, query, body }) => {
    if (server.calls.length === 1) return THROTTLED;
    if (path.endsWith('/cancel')) return { json: {} };
    if (method === 'POST') {
      const { statement, bindings = {} } = body as { statement: string; bindings?: Record<string, { value: string }> };
      const values = Object.values(bindings).map(({ value }) => value);
      if (statement.split('?').length - 1 !== values.length) return refused('002049');
      statements.push({ statement, values });
      handles.push(Object.entries(replies).find(([key]) => `${statement} ${values.join()}`.includes(key))?.[1] ?? []);
      return { status: 202, json: { statementHandle: String(handles.length - 1) } };
    }
    const statementHandle = path.split('/').at(-1);
    const rows = handles[Number(statementHandle)];
    if (rows === 'running') return { status: 202, json: { statementHandle } };
    if (!Array.isArray(rows)) return rows;
    const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
    const place = Number(query.partition ?? 0);
    const data = rows.slice(place, place + 1).map((row) => names.map((name) => row[name] ?? null));
    if (place > 0)
      return {
        raw: (out) => out.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(JSON.stringify({ data }))),
      };
    const rowType = names.map((name) => ({ name: name.toUpperCase() }));
    const partitionInfo = rows.map(() => ({ rowCount: 1 }));
    return { json: { statementHandle, data, resultSetMetaData: { numRows: rows.length, rowType, partitionInfo } } };
  });
  const { hostname, port } = new URL(server.origin);
  const address = { SNOWFLAKE_HOST: hostname, SNOWFLAKE_PORT: port, SNOWFLAKE_PROTOCOL: 'http' };
  const history = () => statements.filter(({ statement }) => statement.includes('FULL JOIN'));
  return { ...server, history, address, env: { ...address, SNOWFLAKE_TOKEN: 'secret-token' } };
}

test('a live sync takes each statement from its record or its text, then views and GET_LINEAGE, and goes on from there', async () => {
  const { env, history } = await snowflake({
    'FULL JOIN': [
      recorded(READ, [writeOf('FACT'), writeOf('COPY')], { query_type: 'MULTI_TABLE_INSERT', ...oneDay(2, 3) }),
      recorded(READ, [], { query_type: 'SELECT', ...oneDay(2) }),
      recorded(READ, [{ objectDomain: 'TRUNCATED', objectName: 'TRUNCATED', objectId: -1 }], {
        sql_text: "CREATE OR REPLACE TABLE wide AS SELECT amount FROM silver.sale WHERE 'private' = ''",
        database_name: 'PROD',
        schema_name: 'GOLD',
        ...oneDay(1),
      }),
      { sql_text: 'CREATE TASK t AS INSERT INTO prod.gold.never SELECT amount FROM prod.silver.sale', ...oneDay(1) },
    ],
    'INFORMATION_SCHEMA.COLUMNS': COLUMNS,
    'INFORMATION_SCHEMA.VIEWS': [
      { ...named('SILVER', 'OPEN'), view_definition: 'create view OPEN as select * from sale;' },
      named('GOLD', 'SECURE'),
    ],
    'ACCOUNT_USAGE.VIEWS': [
      { ...named('SILVER', 'OPEN'), view_definition: 'create view OPEN as select 1 as old from gold.fact' },
      { ...named('GOLD', 'SECURE'), view_definition: 'create secure view secure as select total from fact' },
    ],
    GET_LINEAGE: [lineageOf('PROD.BRONZE.RAW', 'PROD.SILVER.SALE'), lineageOf('PROD.SILVER.SALE', 'PROD.GOLD.FACT')],
  });
  const root = workspaceIn('snowflake');
  const { status, stderr } = await start(root, env, ...SYNC);
  expect(status, stderr).toBe(0);
  const first = setIn(root, 'snowflake');
  expect(first.lastSync.warnings).toEqual([]);
  expect(first.lines).toEqual([
    'bronze.raw > silver.sale recorded get_lineage',
    'gold.fact > gold.secure definition account_usage.views',
    'gold.fact.total > gold.secure.total definition account_usage.views',
    'silver.sale > client recorded ×1',
    'silver.sale > gold.copy recorded ×3',
    'silver.sale > gold.fact recorded ×3',
    'silver.sale > gold.wide history ×1',
    'silver.sale > silver.open definition',
    'silver.sale.amount > client recorded ×1',
    'silver.sale.amount > gold.copy.total recorded ×3',
    'silver.sale.amount > gold.fact.total recorded ×3',
    'silver.sale.amount > gold.wide.amount history ×1',
    'silver.sale.amount > silver.open.amount definition',
    'silver.sale.state > client recorded ×1',
    'silver.sale.state > gold.copy recorded ×3',
    'silver.sale.state > gold.fact recorded ×3',
    'silver.sale.state > silver.open.state definition',
  ]);
  expect(first.text + stderr).not.toMatch(/secret-token|private|truncated/i);

  await start(root, env, ...SYNC);
  expect(setIn(root, 'snowflake').edges).toEqual(first.edges);
  expect(history().map(({ values }) => values[0].slice(0, 10))).toEqual(
    [90, 3].map((days) => daysAgo(days).slice(0, 10)),
  );
  expect(history()[0].statement).not.toMatch(/silver|user_name/i);
});

test('without ACCESS_HISTORY the text is parsed, and each refusal has its cure', async () => {
  const { env, history } = await snowflake({
    'FULL JOIN': [
      { sql_text: 'INSERT INTO gold.fact (total) SELECT amount FROM silver.sale', database_name: 'PROD', ...oneDay(1) },
    ],
    ACCESS_HISTORY: refused('002003'),
    'INFORMATION_SCHEMA.COLUMNS': COLUMNS,
    'INFORMATION_SCHEMA.VIEWS': refused('002043'),
    GET_LINEAGE: refused('000002'),
  });
  const root = workspaceIn('snowflake');
  const { stderr } = await start(root, env, ...SYNC);
  const { lines, lastSync, text } = setIn(root, 'snowflake');
  expect(lines).toContain('silver.sale.amount > gold.fact.total history ×1');
  expect(history()[0].statement).not.toContain('ACCESS_HISTORY');
  expect(lastSync.complete).toBe(false);
  expect(stderr).toMatch(/came from ACCOUNT_USAGE.VIEWS[^]*GOVERNANCE_VIEWER[^]*GET_LINEAGE.*Enterprise/);
  expect(text).not.toContain('User JO');
});

test('a result that is cut short covers no days, and an empty one says what to check', async () => {
  const cut = { json: { statementHandle: '0', data: [], resultSetMetaData: { numRows: 2, rowType: [] } } };
  const root = workspaceIn('snowflake');
  const failed = await start(root, (await snowflake({ 'FULL JOIN': cut })).env, ...SYNC);
  expect([failed.status, existsSync(join(root, '.lineage-lens/snowflake.json'))]).toEqual([2, false]);
  expect(failed.stderr).toContain('only part of a result');
  const empty = await start(root, (await snowflake({})).env, ...SYNC);
  expect(empty.stderr).toMatch(/No lineage was found.*ACCESS_HISTORY.*GOVERNANCE_VIEWER/);
});

test('a key pair from connections.toml signs the calls, and Ctrl-C cancels the statement', async () => {
  const { address, calls } = await snowflake({ COLUMNS: 'running' });
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const HOME = folderWith({
    'key.p8': privateKey.export({ type: 'pkcs8', format: 'pem', cipher: 'aes-256-cbc', passphrase: 'open' }),
    '.snowflake/connections.toml':
      '[work]\naccount = "xy1.eu-west-1"\nuser = "etl"\nrole = "reader"\nprivate_key_file = "~/key.p8"',
  });
  const env = { ...address, HOME, PRIVATE_KEY_PASSPHRASE: 'open', SNOWFLAKE_ROLE: 'other' };
  const running = start(workspaceIn('snowflake'), env, ...SYNC, '--profile', 'work');
  await vi.waitUntil(() => calls.length > 2, { timeout: 50_000 });
  running.interrupt();
  expect((await running).stderr).toContain('cancelled');
  expect(calls.at(-1)?.path).toBe('/api/v2/statements/0/cancel');

  const [header, claims, signature] = String(calls[0].headers.authorization).slice('Bearer '.length).split('.');
  expect(verify('sha256', Buffer.from(`${header}.${claims}`), publicKey, Buffer.from(signature, 'base64url'))).toBe(
    true,
  );
  expect(JSON.parse(Buffer.from(claims, 'base64url').toString()).iss).toMatch(/^XY1\.ETL\.SHA256:.{44}$/);
  expect(calls[0].body).toMatchObject({ role: 'READER' });
});

test.each([
  ['[default]\npassword = "hunter2"', 'neither a password nor a browser'],
  ['[default]\npassword = hunter2', 'connections.toml:2: This is not valid TOML'],
])('a connection that cannot sign in is explained, and its password is neither sent nor shown', async (toml, cause) => {
  const { address, calls } = await snowflake({});
  const SNOWFLAKE_HOME = folderWith({ 'connections.toml': toml });
  const { status, stderr } = await start(workspaceIn('snowflake'), { ...address, SNOWFLAKE_HOME }, ...SYNC);
  expect([status, calls]).toEqual([2, []]);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('hunter2');
});

test('an export joins records to texts by id, and both kinds of write make older inputs stale', async () => {
  const old = [{ objectDomain: 'Table', objectName: 'PROD.SILVER.OLD' }];
  const record = (id: string, time: string, accessed: object, modified: object) => ({
    QUERY_ID: id,
    QUERY_START_TIME: `${time} 06:00:00.000 -0800`,
    DIRECT_OBJECTS_ACCESSED: JSON.stringify(accessed, undefined, 2),
    OBJECTS_MODIFIED: JSON.stringify(modified, undefined, 2),
  });
  const query = (query_id: string, query_text: string, execution_status = 'SUCCESS') => ({
    query_id,
    query_text,
    execution_status,
    start_time: '2026-03-01T14:00:00Z',
    database_name: 'PROD',
  });
  const targets = ['FACT', 'COPY'].map((name) => ({ ...writeOf(name), columns: [] }));
  const records = [
    record('1', '2026-01-01', old, targets),
    record('2', '2026-03-01', READ, [writeOf('FACT')]),
    record('2', '2026-03-01', READ, [writeOf('FACT')]),
    record('3', '2026-03-01', READ, [writeOf('COPY')]),
  ];
  const root = workspaceIn('snowflake', {
    'out/access_history.csv': stringify(records, { header: true }),
    'out/query_history.jsonl': jsonl(
      query('2', 'CREATE OR REPLACE TABLE gold.fact AS SELECT amount AS total FROM silver.sale'),
      query('4', 'INSERT ALL INTO gold.a INTO gold.b SELECT amount FROM silver.sale'),
      query('6', 'INSERT INTO bare SELECT amount FROM silver.sale'),
      query('5', 'INSERT INTO gold.failed SELECT amount FROM silver.sale', 'FAIL'),
    ),
  });
  const { status, stderr } = await start(root, {}, ...SYNC, '--from', 'out', '--catalog', 'prod');
  expect(status, stderr).toBe(0);
  expect(stderr).toContain('Names with no database or schema were left out of 1 statement');
  const { lines, windows } = setIn(root, 'snowflake');
  expect(lines.filter((line) => line.startsWith('silver.sale >'))).toEqual([
    'silver.sale > gold.a history ×1',
    'silver.sale > gold.b history ×1',
    'silver.sale > gold.copy recorded ×1',
    'silver.sale > gold.fact recorded ×1',
  ]);
  expect(windows).toEqual([{ from: '2026-01-01', to: '2026-03-01' }]);
  const { stdout } = await start(root, {}, 'downstream', 'silver.old', '--history');
  expect(stdout).toMatch(/fact was re-created on 2026-03-01/i);
  expect(stdout).toMatch(/copy got new lineage on 2026-03-01/i);
});

const columnsOf = (schema: string, table: string, ...names: string[]) =>
  names.map((column_name, ordinal_position) => ({ ...named(schema, table), column_name, ordinal_position }));

test('a column that needs quotes for its case is not reported as missing, even after an earlier list', async () => {
  const root = workspaceIn('snowflake', {
    'new.sql': 'SELECT "createdAt" FROM silver.sale',
    'old/columns.jsonl': jsonl(...COLUMNS),
    'out/columns.jsonl': jsonl(...columnsOf('SILVER', 'SALE', 'AMOUNT', 'createdAt')),
  });
  await start(root, {}, ...SYNC, '--from', 'old');
  expect((await start(root, {}, 'check')).stdout).toContain('missing-column');
  expect((await start(root, {}, ...SYNC, '--from', 'out')).stderr).toContain(
    'No column list is stored for PROD.SILVER.SALE',
  );
  expect((await start(root, {}, 'check')).stdout).not.toContain('missing-column');
});

test('NA and NONE are names in an export, and not NULL', async () => {
  const root = workspaceIn('snowflake', {
    'na.sql': 'SELECT * FROM na.sale',
    'out/columns.jsonl': jsonl(...columnsOf('NA', 'SALE', 'AMOUNT', 'NONE')),
    'out/query_history.jsonl': jsonl({
      query_id: '1',
      start_time: '2026-03-01T14:00:00Z',
      query_text: 'CREATE TABLE copy AS SELECT * FROM sale',
      database_name: 'PROD',
      schema_name: 'NA',
    }),
    'out/get_lineage.jsonl': jsonl(lineageOf('PROD.NA.RAW', 'PROD.NA.SALE')),
  });
  await start(root, {}, ...SYNC, '--from', 'out');
  expect(setIn(root, 'snowflake').lines).toEqual([
    'na.raw > na.sale recorded get_lineage',
    'na.sale > na.copy history ×1',
    'na.sale.amount > na.copy.amount history ×1',
    'na.sale.none > na.copy.none history ×1',
  ]);
});

test('the edges of a view that was read in part go stale with its next definition, and its text is not shown', async () => {
  const view = (view_definition: string) => jsonl({ ...named('GOLD', 'V'), view_definition });
  const root = workspaceIn('snowflake', {
    'v.sql': 'SELECT 1 FROM gold.v',
    'old/views.jsonl': view("create view v as select a from silver.old; select 'private' 'hush' hush hush"),
    'out/views.jsonl': view('create view v as select amount from silver.sale'),
  });
  const { stdout, stderr } = await start(root, {}, ...SYNC, '--from', 'old');
  expect(stderr).toContain('1 view definition could not be analysed in full');
  expect(stdout + stderr + setIn(root, 'snowflake').text).not.toMatch(/private|hush/);
  await start(root, {}, ...SYNC, '--from', 'out');
  expect((await start(root, {}, 'upstream', 'gold.v', '--history')).stdout).toMatch(/redefined since/);
});
