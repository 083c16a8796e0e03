import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { folderWith } from '../host/temporary-folder';
import { type Database, startTrace, trace, workspaceOf } from '../trace/command';
import { traceScenarios } from '../trace/scenarios';
import { newDatabase } from './harness/database';

let database: Database;

beforeAll(async () => {
  const { env, exec, close } = await newDatabase();
  database = { env, exec, rows: async (sql) => [await exec(sql)].flat().at(-1).rows };
  return close;
});

traceScenarios(() => database);

describe('the connection', () => {
  const graphOver = (table: string) =>
    workspaceOf(`CREATE PROPERTY GRAPH g VERTEX TABLES (${table} AS a KEY (id), total KEY (id)) EDGE TABLES (
      link KEY (id) SOURCE KEY (id) REFERENCES a (id) DESTINATION KEY (id) REFERENCES total (id));`);
  beforeAll(() =>
    database.exec(`
      CREATE TABLE total (id int); CREATE TABLE link (id int); CREATE TABLE item AS SELECT 1 AS id;
      CREATE SEQUENCE counter;
      CREATE VIEW writing AS SELECT nextval('counter') AS id;
      CREATE VIEW slow AS SELECT 1 AS id FROM pg_sleep(100);
      CREATE ROLE visitor LOGIN PASSWORD 'of the visitor'`),
  );

  test.each([
    [{ PGPASSWORD: 'not-the-password' }, 'item', /password authentication failed.*Check PGUSER/],
    [{ PGPASSWORD: '' }, 'item', /asks for a password/],
    [{ PGDATABASE: 'absent' }, 'item', /does not exist\. Check PGDATABASE/],
    [{ PGSSLMODE: 'require' }, 'item', /does not support SSL.*Check PGSSLMODE/],
    [{ PGUSER: 'visitor', PGPASSWORD: 'of the visitor' }, 'item', /permission denied.*grant this user SELECT/],
    [{}, 'absent', /graph\.sql:1.*does not exist.*search_path/],
    [{}, 'writing', /read-only transaction/],
  ])('says the cause and the cure: %o on %s', async (changes, table, message) => {
    const env = { ...database.env, ...changes };
    const { status, stdout, stderr } = await trace(env, graphOver(table), 'orphans');
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr.trimEnd().split('\n')).toHaveLength(1);
    if (env.PGPASSWORD) expect(stderr).not.toContain(env.PGPASSWORD);
  });

  test('takes the password from a password file, and keeps columns that only the database knows', async () => {
    const { PGPASSWORD, ...env } = database.env;
    const PGPASSFILE = join(folderWith({ pgpass: `*:*:*:*:${PGPASSWORD}\n` }), 'pgpass');
    chmodSync(PGPASSFILE, 0o600);
    const { stdout, stderr } = await trace({ ...env, PGPASSFILE }, graphOver('item'), 'orphans');
    expect(stderr).toBe('');
    expect(stdout).toContain('Orphans in item as a: 1 row\n  id\n');
  });

  test('Ctrl-C cancels the query on the server', async () => {
    const sleepers = async () =>
      (
        await database.rows(
          "SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()",
        )
      ).length;
    const { child, done } = startTrace(database.env, graphOver('slow'), 'orphans');
    await expect.poll(sleepers, { timeout: 30_000 }).toBe(1);
    child.kill('SIGINT');
    expect(await done).toMatchObject({ status: 2, stderr: expect.stringContaining('The trace was cancelled') });
    await expect.poll(sleepers, { timeout: 30_000 }).toBe(0);
  });
});
