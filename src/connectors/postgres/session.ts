// One read-only transaction on a live PostgreSQL. This file is a bundle of its own, with the driver.
import { connect } from 'node:net';
import { Client, type QueryArrayConfig, type QueryArrayResult } from 'pg';
import { explained } from './errors';
import { type Settings, settingsFrom } from './settings';

// The driver warns of a change in its next version whenever it reads ~/.pgpass, which is no concern of a user's.
process.noDeprecation = true;

const BATCH_ROWS = 2000;
const CANCEL_REQUEST_CODE = 80877102;
const CANCEL_WAIT_MS = 2000;
/** int8, int2, int4, float4, float8 and numeric. */
const NUMBER_TYPES = new Set([20, 21, 23, 700, 701, 1700]);
const BOOLEAN_TYPE = 16;
/** Those, with date, time, timestamp and timestamptz. */
const VALUE_TYPES = new Set([...NUMBER_TYPES, BOOLEAN_TYPE, 1082, 1083, 1114, 1184]);

/** Every value is the server's own text, so no number is rounded and no date is shifted. */
export type Row = readonly (string | null)[];

export interface Column {
  readonly name: string;
  readonly isNumber: boolean;
  /** Neither a number, a truth value, a date nor a time. */
  readonly isText: boolean;
}

export interface Rows {
  readonly columns: readonly Column[];
  readonly isEmpty: boolean;
  /** From the first row, each time that it is called. */
  batches(): AsyncIterable<readonly Row[]>;
}

export interface Session {
  /** `shop on localhost:5432`. */
  readonly database: string;
  /** In each, `doing` completes "Could not" in an error. */
  query(doing: string, sql: string, values?: readonly string[]): Promise<readonly Row[]>;
  /** For a result of any size. It stays on the server, and comes a batch at a time. */
  open(doing: string, sql: string, values?: readonly string[]): Promise<Rows>;
}

/** All that `work` reads is one snapshot. An abort cancels the running query on the server. */
export async function withSession<Result>(
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const settings = settingsFrom(env);
  const { host, port, database } = settings.config;
  const name = `${database} on ${host}:${port}`;
  const client = await connected(settings, signal).catch((error: unknown) => {
    throw explained(error, `connect to ${name}`);
  });
  try {
    const session = sessionOn(client, name, signal);
    for (const sql of [
      'BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY',
      "SET LOCAL DateStyle = 'ISO'",
      'SET LOCAL extra_float_digits = 3',
      // Every row is fetched, so a plan that is quick only to the first ones is no use.
      'SET LOCAL cursor_tuple_fraction = 1',
    ])
      await session.query('start a read-only transaction', sql);
    // The planner overrates a recursive query, and would spend longer compiling it than running it. Before 11 there is no jit.
    await session.query(
      'turn jit off',
      "SELECT pg_catalog.set_config(name, 'off', true) FROM pg_catalog.pg_settings WHERE name = 'jit'",
    );
    if (env.PGTZ) await session.query('use PGTZ', "SELECT pg_catalog.set_config('TimeZone', $1, true)", [env.PGTZ]);
    return await work(session);
  } finally {
    await client.end();
  }
}

async function connected({ config, allowsPlain }: Settings, signal: AbortSignal): Promise<Client> {
  signal.throwIfAborted();
  const client = new Client({ ...config, types: { getTypeParser: () => (text: string) => text } });
  // A lost connection also fails the next query, which reports it.
  client.on('error', () => undefined);
  signal.addEventListener('abort', () => cancel(client), { once: true });
  try {
    await client.connect();
    return client;
  } catch (error) {
    client.connection.stream.destroy();
    // The server has no TLS, or admits this user only without it.
    if (!allowsPlain || !/does not support SSL|SSL (on|encryption)/.test(String(error))) throw error;
    return connected({ config: { ...config, ssl: false }, allowsPlain: false }, signal);
  }
}

/** Closing the connection alone would leave the query running. The driver has no public call for the request. */
function cancel(client: Client): void {
  const { host, port, connection } = client;
  const { processID, secretKey } = client as unknown as { processID: number | null; secretKey: number | null };
  if (processID !== null && secretKey !== null) {
    const request = Buffer.alloc(16);
    [16, CANCEL_REQUEST_CODE, processID, secretKey].forEach((word, index) => request.writeInt32BE(word, index * 4));
    const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
    socket.on('error', () => undefined).setTimeout(CANCEL_WAIT_MS, () => socket.destroy());
    socket.resume().end(request);
  }
  connection.stream.destroy();
}

function sessionOn(client: Client, database: string, signal: AbortSignal): Session {
  let cursors = 0;
  const run = async (
    doing: string,
    text: string,
    values: readonly string[] = [],
  ): Promise<QueryArrayResult<(string | null)[]>> => {
    signal.throwIfAborted();
    // The extended protocol takes one statement only, even when there are no values.
    const query: QueryArrayConfig & { queryMode: string } = {
      text,
      values: [...values],
      rowMode: 'array',
      queryMode: 'extended',
    };
    return client.query<(string | null)[]>(query).catch((error: unknown) => {
      throw explained(error, doing);
    });
  };
  return {
    database,
    query: async (doing, sql, values) => (await run(doing, sql, values)).rows,
    async open(doing, sql, values) {
      const cursor = `rows_${++cursors}`;
      await run(doing, `DECLARE ${cursor} SCROLL CURSOR FOR ${sql}`, values);
      const fetch = (): ReturnType<typeof run> => run(doing, `FETCH ${BATCH_ROWS} FROM ${cursor}`);
      const { fields, rows: first } = await fetch();
      const isBoolean = fields.map(({ dataTypeID }) => dataTypeID === BOOLEAN_TYPE);
      const readable = (rows: readonly Row[]): readonly Row[] =>
        isBoolean.includes(true)
          ? rows.map((row) => row.map((text, index) => (isBoolean[index] && text ? String(text === 't') : text)))
          : rows;
      return {
        columns: fields.map(({ name, dataTypeID }) => ({
          name,
          isNumber: NUMBER_TYPES.has(dataTypeID),
          isText: !VALUE_TYPES.has(dataTypeID),
        })),
        isEmpty: first.length === 0,
        async *batches() {
          yield readable(first);
          if (first.length < BATCH_ROWS) return;
          await run(doing, `MOVE ABSOLUTE ${BATCH_ROWS} IN ${cursor}`);
          for (let { rows } = await fetch(); rows.length > 0; { rows } = await fetch()) yield readable(rows);
        },
      };
    },
  };
}
