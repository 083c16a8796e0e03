// The only importer of @databricks/sql. It is a bundle of its own, loaded when a warehouse is first needed.
import { setTimeout as sleep } from 'node:timers/promises';
import { DBSQLClient } from '@databricks/sql';
import { isUserError } from '../../../model/user-error';
import type { Sync } from '../../core/connector';
import { type Environment, proxyFor } from '../../core/http-address';
import type { DatabricksSession } from '../session';
import { type DriverError, failureOf } from './failure';
import { type Query, type Row, SIGNATURE, type Warehouse } from './warehouse';

type ConnectionOptions = Parameters<DBSQLClient['connect']>[0];
type DriverSession = Awaited<ReturnType<DBSQLClient['openSession']>>;
type Operation = Awaited<ReturnType<DriverSession['executeStatement']>>;
type Caller = Pick<Sync, 'env' | 'signal' | 'progress'>;

const CHUNK_ROWS = 2000;
/** A warehouse starts when it is first called, and answers 503 for the few minutes that this takes. */
const START_ATTEMPTS = 60;
const START_PAUSE_SECONDS = 5;
const TIDY_UP_TIMEOUT = 10_000;

export async function connect(session: DatabricksSession, path: string, caller: Caller): Promise<Warehouse> {
  const warehouse = new DriverWarehouse(session, caller);
  try {
    await warehouse.open(path);
    return warehouse;
  } catch (error) {
    await warehouse.close();
    throw error;
  }
}

class DriverWarehouse implements Warehouse {
  // The default logger prints to standard output, and takes over the process's uncaught exceptions.
  private readonly client = new DBSQLClient({ logger: { log: () => undefined } });
  private opened!: DriverSession;

  constructor(
    private readonly session: DatabricksSession,
    private readonly caller: Caller,
  ) {}

  async open(path: string): Promise<void> {
    // Each error also rejects the call that met it, but an event with no listener would be thrown.
    this.client.on('error', () => undefined);
    await this.call(this.client.connect(connectionOptions(this.session, path, this.caller.env)));
    this.opened = await this.call(this.openOnceStarted());
  }

  async *rows(query: Query): AsyncIterable<Row> {
    const started = this.start(query);
    try {
      const operation = await this.call(started);
      do {
        const chunk = await this.call(operation.fetchChunk({ maxRows: CHUNK_ROWS, disableBuffering: true }));
        yield* chunk.map(rowOf);
      } while (await this.call(operation.hasMoreRows()));
    } finally {
      await this.end(started);
    }
  }

  async columnsOf(query: Query): Promise<string[]> {
    const started = this.start(query);
    try {
      const schema = await this.call(started.then((operation) => operation.getSchema()));
      return schema?.columns.map(({ columnName }) => columnName.toLowerCase()) ?? [];
    } finally {
      await this.end(started);
    }
  }

  async close(): Promise<void> {
    const agent = this.client.getConnectionProvider().then((provider) => provider.getAgent());
    await tidyUp(agent.then(() => this.client.close()));
    // A request that still waits for its answer would keep the process alive.
    await tidyUp(agent.then((sockets) => sockets?.destroy()));
  }

  private async openOnceStarted(): Promise<DriverSession> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.client.openSession();
      } catch (error) {
        const { statusCode, response } = error as DriverError;
        if ((statusCode !== 503 && statusCode !== 429) || attempt === START_ATTEMPTS) throw error;
        if (attempt === 1) this.caller.progress('Waiting for the SQL warehouse to start');
        const asked = Number.parseInt(response?.headers?.get('retry-after') ?? '');
        const seconds = asked < START_PAUSE_SECONDS ? asked : START_PAUSE_SECONDS;
        await sleep(seconds * 1000, undefined, { signal: this.caller.signal });
      }
    }
  }

  private start({ sql, parameters = {} }: Query): Promise<Operation> {
    this.caller.signal.throwIfAborted();
    const markers = new Set(sql.match(/:\w+/g));
    return this.opened.executeStatement(`${SIGNATURE} ${sql}`, {
      namedParameters: Object.fromEntries(Object.entries(parameters).filter(([name]) => markers.has(`:${name}`))),
      // With no rows in the first answer it comes at once, and with it the handle that cancels the statement.
      maxRows: null,
      // Results then come from the workspace's own host, and not from cloud storage that a firewall may block.
      useCloudFetch: false,
    });
  }

  private end(started: Promise<Operation>): Promise<void> {
    return tidyUp(started.then((operation) => (this.caller.signal.aborted ? operation.cancel() : operation.close())));
  }

  /** The driver takes no signal, so a cancelled call is left behind. */
  private async call<Result>(work: Promise<Result>): Promise<Result> {
    const { signal } = this.caller;
    let abandon = (): void => undefined;
    const abandoned = new Promise<never>((_, reject) => (abandon = reject));
    signal.addEventListener('abort', abandon);
    if (signal.aborted) abandon();
    try {
      return await Promise.race([work, abandoned]);
    } catch (error) {
      signal.throwIfAborted();
      throw isUserError(error) ? error : failureOf(error as DriverError, this.session);
    } finally {
      signal.removeEventListener('abort', abandon);
    }
  }
}

function connectionOptions(session: DatabricksSession, path: string, env: Environment): ConnectionOptions {
  const { origin, workspaceId } = session;
  const { hostname, port } = new URL(origin);
  const proxy = proxyFor(new URL(origin), env);
  return {
    host: hostname,
    port: Number(port) || undefined,
    // A host that serves several workspaces tells them apart by `o`.
    path: workspaceId === undefined || path.includes('?') ? path : `${path}?o=${encodeURIComponent(workspaceId)}`,
    authType: 'custom',
    provider: { authenticate: async () => ({ Authorization: `Bearer ${await session.token()}` }) },
    proxy: proxy && proxyOptions(proxy),
    userAgentEntry: 'lineage-lens',
    telemetryEnabled: false,
    retryDelayMax: 4000,
  };
}

function proxyOptions({ protocol, hostname, port, username, password }: URL): ConnectionOptions['proxy'] {
  return {
    protocol: protocol === 'https:' ? 'https' : 'http',
    host: hostname,
    port: Number(port) || (protocol === 'https:' ? 443 : 80),
    auth: { username, password },
  };
}

/** The queries select only text, numbers and truth values, which every result format gives alike. */
function rowOf(values: object): Row {
  const row: Record<string, string> = {};
  for (const [name, value] of Object.entries(values)) if (value !== null) row[name] = String(value);
  return row;
}

/** What was read stands even if the server does not take its leave. It ends an idle session by itself. */
async function tidyUp(work: Promise<unknown>): Promise<void> {
  await Promise.race([work.catch(() => undefined), sleep(TIDY_UP_TIMEOUT, undefined, { ref: false })]);
}
