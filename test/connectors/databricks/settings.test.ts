import { expect, test } from 'vitest';
import { renewing } from '../../../src/connectors/core/grant';
import { profileNames } from '../../../src/connectors/databricks/auth/profiles';
import { openSession } from '../../../src/connectors/databricks/session';
import { folderWith } from '../../host/temporary-folder';

const PROFILES = [
  '\ufeff; written by hand',
  '[DEFAULT]',
  'host = first.example',
  'token = first',
  'warehouse_id = w0',
  '[team.prod] # the real one',
  'host: https://second.example/browse?o=1',
  'token = "sec#ond" ; rotated',
  '[azure]',
  'host = third.example',
  'auth_type = azure-cli',
].join('\r\n');

const home = (text = PROFILES) => {
  const folder = folderWith({ '.databrickscfg': text });
  return { HOME: folder, USERPROFILE: folder };
};

async function signIn(env: Record<string, string>, profile?: string) {
  const session = await openSession({ profile, env: { ...home(), ...env }, signal: new AbortController().signal });
  return [session.origin, await session.token(), session.httpPath];
}

test('the picker gets the default profile first, and not the settings section', async () => {
  const env = home(`${PROFILES}\n[__settings__]\ndefault_profile = team.prod`);
  expect(await profileNames(env)).toEqual(['team.prod', 'DEFAULT', 'azure']);
  expect(await signIn(env)).toContain('sec#ond');
  expect(await profileNames({ ...env, DATABRICKS_CONFIG_FILE: '~/missing' })).toEqual([]);
});

test('a named profile has only its own keys', async () => {
  expect(await signIn({})).toEqual(['https://first.example', 'first', '/sql/1.0/warehouses/w0']);
  expect(await signIn({ DATABRICKS_CONFIG_PROFILE: 'team.prod' })).toEqual([
    'https://second.example',
    'sec#ond',
    undefined,
  ]);
});

test("one workspace's token never goes to another's host", async () => {
  const env = { DATABRICKS_HOST: 'other.example', DATABRICKS_TOKEN: 'other', DATABRICKS_WAREHOUSE_ID: 'w9' };
  expect(await signIn(env)).toEqual(['https://other.example', 'other', '/sql/1.0/warehouses/w9']);
  expect(await signIn(env, 'DEFAULT')).toEqual(['https://first.example', 'first', '/sql/1.0/warehouses/w9']);
  await expect(signIn({ DATABRICKS_TOKEN: 'other' })).rejects.toThrow('Set DATABRICKS_HOST');
});

test.each([
  [{}, 'prod', /no profile prod\. Pass --profile with DEFAULT, team.prod or azure/],
  [{}, 'azure', /azure-cli is not supported\. Set auth_type in the profile azure/],
  [{ DATABRICKS_CONFIG_FILE: '~/missing' }, undefined, /No Databricks sign-in was found/],
  [{ DATABRICKS_HOST: 'http://plain.example', DATABRICKS_TOKEN: 't' }, undefined, /https address/],
  [{ DATABRICKS_HOST: 'a.example', DATABRICKS_TOKEN: 'two\nlines' }, undefined, /^DATABRICKS_TOKEN has a space/],
  [{ DATABRICKS_HOST: 'a.example', DATABRICKS_CLIENT_SECRET: 's' }, undefined, /Set DATABRICKS_CLIENT_ID/],
])('%j with profile %s is refused with a cure', async (env, profile, message) => {
  await expect(signIn(env, profile)).rejects.toThrow(message);
});

test('a token is kept until it is about to expire, and renewed once for all who wait', async () => {
  const lives = [1000, 3_600_000];
  let issued = 0;
  const token = renewing(async () => ({ expiresAt: Date.now() + lives[issued], token: `t${++issued}` }));
  expect(await token()).toBe('t1');
  expect(await Promise.all([token(), token()])).toEqual(['t2', 't2']);
  expect(await token()).toBe('t2');
});
