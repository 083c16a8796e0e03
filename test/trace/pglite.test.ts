import { PGlite } from '@electric-sql/pglite';
import { beforeAll } from 'vitest';
import { serve } from '../../examples/shop/database.mjs';
import type { Database } from './command';
import { traceScenarios } from './scenarios';

let database: Database;

beforeAll(async () => {
  const pglite = await PGlite.create();
  const { env, idle, close } = await serve(pglite);
  const exec = (sql: string) => idle().then(() => pglite.exec(sql));
  database = { env, exec, rows: async (sql) => (await exec(sql)).at(-1).rows };
  return close;
});

traceScenarios(() => database);
