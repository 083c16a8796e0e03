// What went wrong in a call to the warehouse, and its cure. A server's own words may name a user, and warnings are
// stored, so only its codes are passed on.
import type { DatabricksSession } from '../session';

/** `token` and `connection` end the reading. The others cost one statement. */
type FailureKind = 'token' | 'connection' | 'denied' | 'missing' | 'statement';

class Failure extends Error {
  constructor(
    readonly failureKind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}

/** The driver's bundle has its own copy of the class. */
export function isFailure(error: unknown): error is Failure {
  return error instanceof Error && 'failureKind' in error;
}

/** The fields that the driver's several kinds of error may have. */
export interface DriverError {
  readonly name?: string;
  readonly message?: string;
  readonly code?: string | number;
  readonly statusCode?: number;
  readonly response?: {
    readonly errorMessage?: string | null;
    readonly displayMessage?: string | null;
    readonly sqlState?: string | null;
    readonly headers?: { get(name: string): string | null };
  };
}

export const NAME_A_WAREHOUSE = 'Set DATABRICKS_WAREHOUSE_ID or DATABRICKS_HTTP_PATH, or warehouse_id in the profile.';
const START_IT = 'Start it under SQL Warehouses in Databricks, and sync again.';

export function failureOf(error: DriverError, session: DatabricksSession): Failure {
  const { statusCode, code, response, name, message } = error;
  if (statusCode !== undefined) return httpFailure(statusCode, response?.headers, session);
  if (typeof code === 'string') return networkFailure(code, session.origin);
  if (response || name === 'Status Error')
    return statementFailure(response?.displayMessage ?? response?.errorMessage ?? message ?? '', response?.sqlState);
  return new Failure(
    'connection',
    `${session.origin} did not answer as a SQL warehouse does, or not in time. Check the host and the HTTP path, and sync again.`,
  );
}

function httpFailure(
  status: number,
  headers: { get(name: string): string | null } | undefined,
  { origin, httpPath = '', signInCure = '' }: DatabricksSession,
): Failure {
  const reason = ['x-thriftserver-error-message', 'x-databricks-reason-phrase']
    .map((name) => headers?.get(name))
    .join();
  if (status === 401 || (status === 403 && /token/i.test(reason)))
    return new Failure('token', `${origin} refused the token, which may have expired. ${signInCure}`);
  const warehouse = `The SQL warehouse at ${httpPath}`;
  const failure = (message: string): Failure => new Failure('connection', message);
  if (status === 503 || /stopped|not running|terminated/i.test(reason))
    return failure(`${warehouse} is stopped or still starting. ${START_IT}`);
  if (status === 403)
    return failure(`${warehouse} refused access. Ask for CAN USE on it, and check that the token has not expired.`);
  if (status === 404) return failure(`${origin} has no SQL warehouse at ${httpPath}. ${NAME_A_WAREHOUSE}`);
  if (status === 429) return failure(`${warehouse} is too busy (HTTP 429). Sync again later.`);
  return failure(`${warehouse} answered HTTP ${status}. Check that it exists and is running, and sync again.`);
}

function networkFailure(code: string, origin: string): Failure {
  return new Failure(
    'connection',
    /CERT|SELF_SIGNED|VERIFY/.test(code)
      ? `The certificate of ${origin} is not trusted (${code}). Behind a company proxy, set NODE_EXTRA_CA_CERTS.`
      : `Cannot reach ${origin} (${code}). Check the host, the network and HTTPS_PROXY.`,
  );
}

function statementFailure(text: string, sqlState: string | null | undefined): Failure {
  const state = sqlState ?? /SQLSTATE: (\w{5})/.exec(text)?.[1];
  const code = /\[([A-Z][A-Z_.]+)\]/.exec(text)?.[1] ?? (state ? `SQLSTATE ${state}` : 'no error code');
  if (state === '42501' || /INSUFFICIENT_PERMISSIONS|PERMISSION_DENIED/.test(text)) return new Failure('denied', code);
  if (state === '42P01' || /(VIEW|SCHEMA|CATALOG)_NOT_FOUND|NO_SUCH_CATALOG/.test(text))
    return new Failure('missing', code);
  return new Failure('statement', code);
}

/** A part of the reading that may fail by itself. */
export interface Part {
  readonly relation: string;
  /** What the user goes without if it fails, as a clause. */
  readonly loss: string;
  /** For one that is no system table: what to do if it is refused or not found. */
  readonly cure?: string;
}

export function explain({ failureKind, message }: Failure, { relation, loss, cure }: Part): string {
  const schema = relation.split('.').slice(0, 2).join('.');
  switch (failureKind) {
    case 'token':
    case 'connection':
      return message;
    case 'denied':
      return `You may not read ${relation}, so ${loss}. ${cure ?? `Ask an admin for USE CATALOG, and for USE SCHEMA and SELECT on ${schema}.`}`;
    case 'missing':
      return `${relation} was not found, so ${loss}. ${cure ?? `Ask an admin to enable ${schema}, and to grant you USE SCHEMA and SELECT on it.`}`;
    case 'statement':
      return `A query on ${relation} failed (${message}), so ${loss}. Query History in Databricks has the cause. If it ran too long, pass fewer --days.`;
  }
}
