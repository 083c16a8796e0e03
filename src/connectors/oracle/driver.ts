// One connection through node-oracledb, in its Thin mode. This file is a bundle of its own, with the driver.
import oracledb, { type Connection, type ConnectionAttributes } from 'oracledb';
import type { Query } from './live-rows';

const FETCHED_ROWS = 1000;
const CALL_TIMEOUT_MS = 600_000;

oracledb.fetchAsString = [oracledb.CLOB];

export interface OracleSession {
  readonly query: Query;
  /** The user's own. In `proxy[user]`, it is the second. */
  readonly schema: string | undefined;
  close(): Promise<void>;
}

/** An abort cancels the running query on the server. */
export async function connect(settings: ConnectionAttributes, signal: AbortSignal): Promise<OracleSession> {
  const connection = await oracledb.getConnection(settings);
  connection.callTimeout = CALL_TIMEOUT_MS;
  connection.module = 'lineage-lens';
  // A connection that is lost has failed its query too, which reports it.
  const cancel = (): void => void connection.break().catch(() => undefined);
  signal.addEventListener('abort', cancel, { once: true });
  return {
    query: queryOn(connection, signal),
    schema: settings.user?.replace(/^.*\[|[\]"]/g, '').toUpperCase(),
    async close() {
      signal.removeEventListener('abort', cancel);
      await connection.close().catch(() => undefined);
    },
  };
}

function queryOn(connection: Connection, signal: AbortSignal): Query {
  return async function* (sql, binds) {
    signal.throwIfAborted();
    const options = { outFormat: oracledb.OUT_FORMAT_OBJECT, fetchArraySize: FETCHED_ROWS };
    const rows = connection.queryStream(sql, [...binds], options);
    for await (const row of rows as AsyncIterable<Record<string, string | number | null>>) {
      signal.throwIfAborted();
      yield Object.fromEntries(Object.entries(row).map(([name, cell]) => [name.toLowerCase(), cell?.toString()]));
    }
  };
}
