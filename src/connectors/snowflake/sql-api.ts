// Runs statements through Snowflake's SQL API.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { UserError } from '../../model/user-error';
import type { Sync } from '../core/connector';
import { pause } from '../core/history-reading';
import { HttpClient, type HttpService } from '../core/http';
import { HttpError, statusOf } from '../core/http-error';
import type { Row } from '../core/information-schema';
import { addressOf, type Connection } from './connection';
import { credentialsOf } from './credentials';

const PARTITION = z.object({ data: z.array(z.array(z.string().nullable())) });
const REPLY = z.object({
  statementHandle: z.string(),
  data: PARTITION.shape.data.optional(),
  resultSetMetaData: z
    .object({
      numRows: z.number(),
      rowType: z.array(z.object({ name: z.string() })),
      partitionInfo: z.array(z.unknown()).default([]),
    })
    .optional(),
});

const RUNNING = 202;
const NO_WAREHOUSE = '000606';
const STATEMENT_SECONDS = 1800;
const CANCEL_MS = 5000;

export interface Query {
  readonly sql: string;
  /** One for each `?`. */
  readonly values?: readonly string[];
  /** What to do if Snowflake refuses it. */
  readonly cure: string;
}

/** Whether the statement does not compile for this role or edition, so that another try would fail alike. */
export function isRefusal({ failure: { status, code = '' } }: HttpError): boolean {
  return status === 422 && ['000002', '002003', '002037', '002043', '003001'].includes(code);
}

export class SqlApi {
  private readonly service: HttpService;
  private readonly client: HttpClient;
  private readonly context: Readonly<Record<'role' | 'warehouse', string | undefined>>;

  constructor(connection: Connection, { env, signal }: Pick<Sync, 'env' | 'signal'>) {
    const address = `${addressOf(connection)}/api/v2`;
    const credentials = credentialsOf(connection, env);
    this.service = {
      name: 'Snowflake',
      address,
      env,
      signal,
      credentials: () => Promise.resolve(credentials()),
      cures: {
        400: "Check the connection's account, role and warehouse.",
        401: "Check the token or key pair, its expiry, and that the user's network policy allows this machine.",
        408: 'The statement took too long: use fewer --days, or a larger warehouse.',
      },
    };
    this.client = new HttpClient(this.service);
    this.context = { role: storedName(connection('role')), warehouse: storedName(connection('warehouse')) };
  }

  /** Holds one partition of the result at a time. */
  async each(query: Query, use: (row: Row) => void): Promise<void> {
    const { statementHandle, data = [], resultSetMetaData } = await this.run(query);
    const { rowType = [], partitionInfo = [], numRows } = resultSetMetaData ?? {};
    const names = rowType.map(({ name }) => name.toLowerCase());
    let read = 0;
    const take = (rows: typeof data): void => {
      for (const cells of rows) use(Object.fromEntries(names.map((name, place) => [name, cells[place] ?? undefined])));
      read += rows.length;
    };
    take(data);
    for (let partition = 1; partition < partitionInfo.length; partition++)
      take((await this.client.json({ path: pathOf(statementHandle), query: { partition } }, PARTITION)).data);
    if (read !== numRows) throw new HttpError('Snowflake gave only part of a result. Sync again, with fewer --days.');
  }

  private async run({ sql, values = [], cure }: Query): Promise<z.infer<typeof REPLY>> {
    const cures = { 403: cure, 422: cure };
    const bindings = values.map((value, place) => [place + 1, { type: 'TEXT', value }] as const);
    const json = {
      statement: sql,
      timeout: STATEMENT_SECONDS,
      bindings: values.length > 0 ? Object.fromEntries(bindings) : undefined,
      parameters: { query_tag: 'lineage-lens' },
      ...this.context,
    };
    // With these, a call that is sent twice runs once.
    const query = { async: true, requestId: randomUUID(), retry: true };
    let path: string | undefined;
    try {
      const request = { method: 'POST', path: '/statements', query, json, cures, isRepeatable: true } as const;
      let reply = await this.client.reply(request, REPLY);
      path = pathOf(reply.body.statementHandle);
      for (let look = 0; reply.status === RUNNING; look++) {
        await pause(look, this.service.signal);
        reply = await this.client.reply({ path, cures }, REPLY);
      }
      return reply.body;
    } catch (error) {
      if (path !== undefined && statusOf(error) !== 422) await this.cancel(path);
      if (error instanceof HttpError && error.failure.code === NO_WAREHOUSE)
        throw new UserError(
          "Snowflake has no warehouse to run on. Set SNOWFLAKE_WAREHOUSE or the connection's warehouse, and check that the role has USAGE on it.",
        );
      throw error;
    }
  }

  private async cancel(path: string): Promise<void> {
    const client = new HttpClient({ ...this.service, signal: AbortSignal.timeout(CANCEL_MS) });
    await client.json({ method: 'POST', path: `${path}/cancel`, json: {} }, z.unknown()).catch(() => undefined);
  }
}

function pathOf(handle: string): string {
  return `/statements/${encodeURIComponent(handle)}`;
}

/** The API takes a name as it is stored, where other clients take it as it is written in SQL. */
function storedName(name: string | undefined): string | undefined {
  return name && (/^"(.*)"$/.exec(name)?.[1] ?? (isBare(name) ? name.toUpperCase() : name));
}

export function isBare(name: string): boolean {
  return /^[a-z_][\w$]*$/i.test(name);
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
