// What is particular to one catalog, and the walk's rarer turns.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AlationObjects } from '../../../src/connectors/catalogs/alation-paths';
import { DatasetUrns, fieldName } from '../../../src/connectors/catalogs/datahub-urns';
import { otherAsset, tableNamed } from '../../../src/connectors/catalogs/purview/qualified-names';
import { renewing } from '../../../src/connectors/core/grant';
import { folderWith } from '../../host/temporary-folder';
import { atlan } from './atlan';
import { collibra } from './collibra';
import { datahub } from './datahub';
import { SECRET } from './estate';
import { purview } from './purview';
import { CODE, served } from './serve';

const spelled = ({ dataset }) =>
  dataset.path ?? `${dataset.datastore ?? dataset.system} ${dataset.parts?.join('|') ?? dataset.name}`;

/** A stand-in whose usual replies are changed as text. */
async function altered(catalog, from: string | RegExp, to: string) {
  const stand = await served(catalog);
  stand.faults.answer = (call) => ({
    text: JSON.stringify(catalog.answer(stand.estate, call).json).replaceAll(from, to),
  });
  return stand;
}

describe('the walk', () => {
  test('says which default catalog would make the names meet', async () => {
    const { sync } = await served(datahub);
    const { complete, warnings } = await sync({ code: 'SELECT 1 FROM gold.fact' });
    expect([complete, warnings]).toEqual([false, expect.stringContaining('set "defaultCatalog: dwh"')]);
  });

  test('does not take a job for a consumer when its outputs were refused', async () => {
    const { sync, estate } = await served(datahub);
    estate.refused.add('extract');
    expect((await sync()).edges.filter((edge) => edge.includes('> job'))).toEqual([
      'databricks:dwh.gold.fact > job mail',
    ]);
  });

  test('stops asking once the token has expired', async () => {
    const { sync, faults, calls } = await served(datahub);
    faults.answer = ({ body }) => (body.variables.urn ? { status: 401, json: {} } : undefined);
    expect((await sync()).warnings).toContain('The rest of the lineage was not asked for.');
    expect(calls.filter(({ body }) => body.variables.urn)).toHaveLength(1);
  });

  test('fails when it is cancelled', async () => {
    const { sync, faults } = await served(datahub);
    const controller = new AbortController();
    faults.answer = ({ body }) => void (body.variables.urn && controller.abort(new Error('cancelled')));
    await expect(sync({ signal: controller.signal })).rejects.toThrow('cancelled');
  });

  test('renews a token once when it is about to expire, and again after a renewal that failed', async () => {
    let asked = 0;
    const token = renewing(async () => {
      if (++asked === 2) throw new Error('unreachable');
      return { token: `t${asked}`, expiresAt: Date.now() + (asked - 1) * 3_600_000 };
    });
    expect(await token()).toBe('t1');
    await expect(token()).rejects.toThrow('unreachable');
    expect([...(await Promise.all([token(), token()])), await token()]).toEqual(['t3', 't3', 't3']);
  });
});

describe.each([
  ['Atlan', atlan],
  ['DataHub', datahub],
  ['Purview', purview],
])('the name of a job in %s', (_, catalog) => {
  test.each([
    ["INSERT INTO fact SELECT 'private' FROM sale", 'SQL statement'],
    ["create table fact as\nselect 'private'", 'SQL statement'],
    ["COPY fact FROM 's3://in' CREDENTIALS 'private'", 'SQL statement'],
    ['Copy data from the lake as it is', 'Copy data from the lake as it is'],
  ])('%s is stored as %s', async (name, kept) => {
    const { sync, estate } = await served(catalog);
    estate.get('build').name = name;
    const { set } = await sync();
    expect(Object.values(set.names)).toContain(kept);
    expect(JSON.stringify(set)).not.toContain('private');
  });
});

describe('DataHub', () => {
  const urn = (platform: string, name: string, env = 'PROD') =>
    `urn:li:dataset:(urn:li:dataPlatform:${platform},${name},${env})`;

  test('names', () => {
    const urns = new DatasetUrns();
    const named = (id: string, instance?: string, siblings = []) => spelled(urns.assetOf(id, instance, siblings));
    expect(named(urn('mysql', 'eu.shop.sale'), 'eu')).toBe('mysql://eu shop|sale');
    expect(named(urn('mysql', 'eu.shop.stub', 'DEV'))).toBe('mysql://eu/dev shop|stub');
    expect(named(urn('dbt', 'a.b.c'), undefined, [urn('snowflake', 'a.b.c')])).toBe('snowflake a|b|c');
    expect(named(urn('gcs', 'lake/sale%281%29'))).toBe('gs://lake/sale(1)');
    expect(named(urn('kafka', 'shop.orders'))).toBe('kafka shop.orders');
    expect(fieldName('[version=2.0].[type=struct].address.[type=string].city')).toBe('address');
  });

  test('a dbt model is its sibling, even when it is listed first', async () => {
    const { sync, estate, faults } = await served(datahub);
    estate.items.unshift({ ...estate.get('clean'), id: 'model', platform: 'dbt' });
    estate.job('compile', 'staff.rate', 'model.amount');
    const siblings = JSON.stringify({ siblings: [{ urn: urn('snowflake', 'acme.dwh.silver.sale') }] });
    faults.answer = (call) => ({
      text: JSON.stringify(datahub.answer(estate, call)?.json).replace(/(dbt,[^}]*"siblings":)null/g, `$1${siblings}`),
    });
    const { edges } = await sync({ code: `${CODE}SELECT 1 FROM dwh.silver.sale;` });
    expect(edges).toContain('postgres:hr.people.staff.rate > snowflake:dwh.silver.sale.amount');
  });

  test('an id loses its e-mail address, and keeps its name', async () => {
    const { sync, estate } = await served(datahub);
    estate.add({ kind: 'report', id: 'jo@example.com', name: 'Mine', inputs: ['fact'] });
    const { set, edges } = await sync();
    expect(edges).toContain('databricks:dwh.gold.fact > report Mine');
    expect(JSON.stringify(set)).not.toContain('example.com');
  });

  test('a restricted entity makes the sync incomplete', async () => {
    const { sync } = await altered(datahub, '"CHART"', '"RESTRICTED"');
    expect(await sync()).toMatchObject({ complete: false, warnings: expect.stringContaining('DataHub hid') });
  });

  test('so does a list that ends before its total', async () => {
    const { sync } = await altered(datahub, '"total":3', '"total":9');
    expect((await sync()).complete).toBe(false);
  });

  test('the order of two jobs is not lineage', async () => {
    const { sync, estate } = await served(datahub);
    estate.get('build').inputs.push('pay');
    expect((await sync()).edges.join()).not.toContain('staff');
  });
});

describe('Atlan', () => {
  test('keeps apart two outside objects with one title', async () => {
    const { sync, estate, faults } = await served(atlan);
    estate.add({ kind: 'report', id: 'other', name: 'eu.revenue', inputs: ['fact'] });
    faults.answer = (call) => ({
      text: JSON.stringify(atlan.answer(estate, call)?.json).replaceAll('PowerBIReport', 'PowerBIDataset'),
    });
    expect((await sync()).edges.filter((edge) => edge.includes('> powerbi:revenue ('))).toHaveLength(2);
  });
});

test("Alation's keys may have quotes", () => {
  const objects = new AlationObjects(new Map());
  const end = objects.endOf({ otype: 'attribute', key: '4."dwh.gold".fact."net.eur"' });
  expect([spelled(end?.asset), end?.column]).toEqual(['alation://4 dwh|gold|fact', 'net.eur']);
  expect(end?.asset.id).toBe(objects.tableOf('4.DWH.gold.fact').id);
});

describe('Collibra', () => {
  test('a warning in a reply makes the sync incomplete', async () => {
    const { sync } = await altered(
      collibra,
      '"relations":',
      '"warnings":[{"code":"X","message":"Partial"}],"relations":',
    );
    expect(await sync()).toMatchObject({ complete: false, warnings: expect.stringContaining('may be partial') });
  });

  test('a table whose parent is not given is left out, and not misnamed', async () => {
    const { sync } = await altered(collibra, '"postgres.shop.bronze"', '{"undefined":false,"present":true}');
    const { edges, complete, warnings } = await sync();
    expect([complete, edges.length, edges.join()]).toEqual([false, 5, expect.not.stringContaining('price')]);
    expect(warnings).toContain('parentId');
  });
});

describe('Purview', () => {
  test('names', () => {
    expect(spelled(tableNamed('mssql://Acme.database.windows.net/dwh/dbo/Sale'))).toBe(
      'mssql://acme.database.windows.net:1433 dwh|dbo|Sale',
    );
    expect(spelled(tableNamed('mssql://erp/MSSQLSERVER/dwh/dbo/Sale'))).toBe(
      'mssql://erp:1433/mssqlserver dwh|dbo|Sale',
    );
    expect(spelled(tableNamed('gold.fact@east'))).toBe('hive://east gold|fact');
    expect(spelled(otherAsset('azure_datalake_gen2_path', 'https://acme.dfs.core.windows.net/raw/sale', 'sale'))).toBe(
      'abfss://raw@acme.dfs.core.windows.net/sale',
    );
  });

  test('a damaged column mapping makes the sync incomplete', async () => {
    const { sync } = await altered(purview, 'DatasetMapping', 'Other');
    expect(await sync()).toMatchObject({ complete: false, warnings: expect.stringContaining('columnMapping') });
  });

  test('signs in as a service principal, at the authority that the user names', async () => {
    const { command, faults, origin, calls } = await served(purview, { https: true });
    const base = `${origin}/acme`;
    faults.answer = ({ path, body }) => {
      if (path === '/acme/v2.0/.well-known/openid-configuration') {
        const endpoints = { token_endpoint: `${base}/oauth2/v2.0/token`, authorization_endpoint: `${base}/authorize` };
        return { json: { ...endpoints, issuer: `${base}/v2.0`, jwks_uri: `${base}/keys` } };
      }
      if (path !== '/acme/oauth2/v2.0/token') return undefined;
      const form = new URLSearchParams(body as string);
      return form.get('client_secret') === 'right' && form.get('scope') === 'https://purview.azure.net/.default'
        ? { json: { token_type: 'Bearer', access_token: SECRET, expires_in: 3600 } }
        : { status: 401, json: { error: 'invalid_client', error_description: 'AADSTS7000215: mistyped is invalid' } };
    };
    const root = folderWith({ 'a.sql': CODE });
    const env = {
      PURVIEW_ENDPOINT: origin,
      AZURE_AUTHORITY_HOST: origin,
      AZURE_TENANT_ID: 'acme',
      AZURE_CLIENT_ID: 'app',
    };

    const accepted = await command(root, { ...env, AZURE_CLIENT_SECRET: 'right' });
    expect(accepted).toMatchObject({ status: 0, stdout: expect.stringContaining('read 8 edges') });
    expect(calls.filter(({ path }) => path.endsWith('/token'))).toHaveLength(1);

    const { status, stderr } = await command(root, { ...env, AZURE_CLIENT_SECRET: 'mistyped' });
    expect([status, stderr]).toEqual([2, expect.stringContaining('Microsoft Entra (AADSTS7000215). Check AZURE_')]);
    expect(stderr).not.toContain('mistyped');
  });

  test.skipIf(process.platform === 'win32')('asks the Azure CLI when nothing else is set up', async () => {
    const { command, origin } = await served(purview);
    const issued = JSON.stringify({ accessToken: SECRET, expires_on: 4_000_000_000 });
    const tools = folderWith({ az: `#!/bin/sh\necho '${issued}'\n` });
    chmodSync(join(tools, 'az'), 0o755);
    const syncWith = (PATH: string) => command(folderWith({ 'a.sql': CODE }), { PURVIEW_ENDPOINT: origin, PATH });
    expect(await syncWith(tools)).toMatchObject({ status: 0, stdout: expect.stringContaining('read 8 edges') });
    expect(await syncWith(folderWith({}))).toMatchObject({ status: 2, stderr: expect.stringContaining('"az login"') });
  });
});
