import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { inject } from 'vitest';

/** An empty database in the tests' cluster. `env` leads a command to it, and `client` is its superuser. */
export async function newDatabase() {
  const server = { ...inject('postgres'), ssl: false };
  const database = `test_${randomUUID().slice(0, 8)}`;
  const admin = new pg.Client({ ...server, database: 'postgres' });
  await admin.connect();
  await admin.query(`CREATE DATABASE ${database}`);
  await admin.end();

  const client = new pg.Client({ ...server, database });
  await client.connect();
  const env = {
    PGHOST: server.host,
    PGPORT: String(server.port),
    PGUSER: server.user,
    PGPASSWORD: server.password,
    PGDATABASE: database,
  };
  return { env, client, exec: (sql: string) => client.query(sql), close: () => client.end() };
}
