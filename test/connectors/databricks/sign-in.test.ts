import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../../host/temporary-folder';
import { sendJson, startHost, startSync } from './workspace-host';

type Answer = (response: ServerResponse) => unknown;
const status =
  (code: number, headers = {}): Answer =>
  (response) =>
    response.writeHead(code, headers).end();

/** A workspace that grants one service principal its token, and whose warehouse answers as it is told. */
async function workspace(warehouse: Answer = status(401)) {
  const calls: { url?: string; authorization?: string }[] = [];
  const rest: Record<string, unknown> = {};
  const host = await startHost(({ url = '', headers: { authorization } }, body, response) => {
    if (url.startsWith('/api/')) return sendJson(response, rest[url.split('?')[0]] ?? {});
    if (url !== '/oidc/v1/token') {
      calls.push({ url, authorization });
      return warehouse(response);
    }
    const isKnown = authorization === `Basic ${btoa('app:se#cret')}` && String(body).includes('=client_credentials');
    return isKnown
      ? sendJson(response, { access_token: 'granted', expires_in: 3600 })
      : sendJson(response, { error: 'invalid_client' }, 401);
  });
  onTestFinished(host.close);
  const root = folderWith({ 'a.sql': 'SELECT a FROM dwh.gold.sale' });
  const start = (env: object, ...args: string[]) => startSync(root, { ...host.env, ...env }, ...args);
  return {
    ...host,
    calls,
    rest,
    root,
    start,
    sync: (env: object, ...args: string[]) => start(env, ...args).result,
    withToken: { DATABRICKS_HOST: host.origin, DATABRICKS_TOKEN: 'dapi-typed', DATABRICKS_WAREHOUSE_ID: 'w1' },
    profiles: (text: string) => writeFileSync(join(host.home, '.databrickscfg'), text),
  };
}

describe('signing in', () => {
  test('by variables, where a refused token gets its cure and nothing is stored', async () => {
    const { sync, withToken, calls, root } = await workspace();
    const { status, stdout, stderr } = await sync(withToken);
    expect(calls).toEqual([{ url: '/sql/1.0/warehouses/w1', authorization: 'Bearer dapi-typed' }]);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/error: .* may have expired\. Make a new token, and set DATABRICKS_TOKEN\.\n$/);
    expect(stderr).not.toMatch(/dapi-typed|Deprecation/);
    expect(existsSync(join(root, '.lineage-lens/databricks.json'))).toBe(false);
  });

  test('as the service principal of a profile', async () => {
    const { sync, profiles, origin, calls } = await workspace();
    profiles(`[ci]\nhost = ${origin}/?o=7\nclient_id = app\nclient_secret = se#cret # rotated\nwarehouse_id = w2`);
    await sync({}, '--profile', 'ci');
    expect(calls).toEqual([{ url: '/sql/1.0/warehouses/w2', authorization: 'Bearer granted' }]);
  });

  test('with a wrong secret, which is not repeated', async () => {
    const { sync, origin } = await workspace();
    const { stderr } = await sync({
      DATABRICKS_HOST: origin,
      DATABRICKS_CLIENT_ID: 'app',
      DATABRICKS_CLIENT_SECRET: 'old-one',
    });
    expect(stderr).toContain('Check DATABRICKS_CLIENT_ID and DATABRICKS_CLIENT_SECRET');
    expect(stderr).not.toContain('old-one');
  });

  test.skipIf(process.platform === 'win32')("by the Databricks CLI's login", async () => {
    const { sync, profiles, origin, home, calls } = await workspace();
    profiles(`[DEFAULT]\nhost = ${origin}\nauth_type = databricks-cli`);
    const env = { PATH: home, DATABRICKS_HTTP_PATH: 'sql/protocolv1/o/7/cluster' };
    const install = (script: string) =>
      writeFileSync(join(home, 'databricks'), `#!/bin/sh\n${script}`, { mode: 0o755 });
    expect((await sync(env)).stderr).toContain('the Databricks CLI was not found');
    install('exit 1');
    expect((await sync(env)).stderr).toContain('Run `databricks auth login --profile DEFAULT`');
    install(`echo "$@" >> asked; echo '{"access_token": "logged-in", "expiry": "2999-01-01T00:00:00.123456+01:00"}'`);
    await sync(env);
    expect(calls).toEqual([{ url: '/sql/protocolv1/o/7/cluster', authorization: 'Bearer logged-in' }]);
    expect(readFileSync(join(home, 'asked'), 'utf8')).toBe('auth token --profile DEFAULT\n');
  });

  test('through the proxy in HTTPS_PROXY', async () => {
    const { sync, withToken, port, calls } = await workspace();
    const tunnels: unknown[] = [];
    const proxy = createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url);
      const onward = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
      for (const end of [socket, onward]) end.on('error', () => undefined);
      socket.pipe(onward).pipe(socket);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    await sync({
      ...withToken,
      DATABRICKS_HOST: `localhost:${port}`,
      HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    });
    expect(tunnels).toEqual([`localhost:${port}`]);
    expect(calls).toHaveLength(1);
  });
});

describe('a warehouse that cannot be used', () => {
  test.each([
    ['stays stopped', status(503, { 'retry-after': '0' }), /Waiting for the SQL warehouse[^]*is stopped.*Start it/],
    ['is not ours to use', status(403), /Ask for CAN USE/],
    ['takes no old token', status(403, { 'x-databricks-reason-phrase': 'Invalid access token.' }), /Make a new token/],
    ['does not exist', status(404), /no SQL warehouse at \/sql\/1.0\/warehouses\/w1/],
  ])('because it %s', async (_, answer, message) => {
    const { sync, withToken } = await workspace(answer);
    expect(await sync(withToken)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });

  test('because its certificate is not trusted', async () => {
    const { sync, withToken } = await workspace();
    expect((await sync({ ...withToken, NODE_EXTRA_CA_CERTS: undefined })).stderr).toMatch(
      /error: .*NODE_EXTRA_CA_CERTS/,
    );
  });

  test('because none is named still leaves external lineage to be read', async () => {
    const { sync, withToken, rest } = await workspace();
    const env = { ...withToken, DATABRICKS_WAREHOUSE_ID: undefined };
    expect(await sync(env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Set DATABRICKS_WAREHOUSE_ID'),
    });

    const link = { source: { external_metadata: { name: 'vbap' } }, target: { table: { name: 'dwh.gold.sale' } } };
    rest['/api/2.0/lineage-tracking/external-metadata'] = { external_metadata: [{ name: 'vbap', system_type: 'SAP' }] };
    rest['/api/2.0/lineage-tracking/external-lineage'] = {
      external_lineage_relationships: [{ external_lineage_info: link }],
    };
    expect(await sync(env)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('external lineage: read 1 edge'),
      stderr: expect.stringContaining('Set DATABRICKS_WAREHOUSE_ID'),
    });
  });

  test.skipIf(process.platform === 'win32')('because it never answers can be cancelled', async () => {
    const { start, withToken } = await workspace(() => running.child.kill('SIGINT'));
    const running = start(withToken);
    expect(await running.result).toMatchObject({ status: 2, stderr: expect.stringContaining('was cancelled') });
  });
});
