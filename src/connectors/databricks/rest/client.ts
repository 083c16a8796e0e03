import { HttpClient } from '../../core/http';
import type { Environment } from '../../core/http-address';
import type { DatabricksSession } from '../session';

/** What REST calls need besides a session. A `Sync` is one. */
export interface RestContext {
  readonly env: Environment;
  readonly signal: AbortSignal;
}

export const LINEAGE_API = '/api/2.0/lineage-tracking';

/** How many calls are under way at once. */
export const CONCURRENCY = 6;

export function restClient(session: DatabricksSession, { env, signal }: RestContext): HttpClient {
  return new HttpClient({
    name: 'Databricks',
    address: session.origin,
    env,
    signal,
    credentials: async () => ({ authorization: `Bearer ${await session.token()}` }),
    headers: session.workspaceId ? { 'x-databricks-workspace-id': session.workspaceId } : {},
    cures: session.signInCure ? { 401: `The token is wrong or has expired. ${session.signInCure}` } : {},
  });
}
