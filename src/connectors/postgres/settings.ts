// Where to connect, from libpq's variables. Nothing here comes from a workspace.
import { existsSync, readFileSync } from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { join } from 'node:path';
import type { ClientConfig } from 'pg';
import { causeOf } from '../../host/io-error';
import { listOf } from '../../model/text';
import { UserError } from '../../model/user-error';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const CONNECT_SECONDS = 15;

export interface Settings {
  readonly config: ClientConfig & { host: string; port: number; database: string };
  /** Whether a server with no TLS will do. */
  readonly allowsPlain: boolean;
}

export function settingsFrom(env: NodeJS.ProcessEnv): Settings {
  // Ignoring these would lead to another database than the user means.
  for (const name of ['PGSERVICE', 'PGHOSTADDR'])
    if (env[name]) throw new UserError(`${name} is not supported. Unset it, and set PGHOST, PGUSER and PGDATABASE.`);
  const host = env.PGHOST || 'localhost';
  const port = Number(env.PGPORT || 5432);
  if (!Number.isInteger(port) || port < 1 || port > 65535)
    throw new UserError('Set PGPORT to a number from 1 to 65535.');
  const mode = host.startsWith('/') ? 'disable' : env.PGSSLMODE || 'prefer';
  if (!SSL_MODES.includes(mode)) throw new UserError(`Set PGSSLMODE to ${listOf(SSL_MODES, Infinity, 'or')}.`);
  const user = env.PGUSER || userInfo().username;
  const seconds = Number(env.PGCONNECT_TIMEOUT || CONNECT_SECONDS);
  return {
    config: {
      host,
      port,
      user,
      database: env.PGDATABASE || user,
      password: env.PGPASSWORD,
      application_name: env.PGAPPNAME || 'lineage-lens',
      connectionTimeoutMillis: 1000 * (seconds >= 0 ? seconds : CONNECT_SECONDS),
      ssl: mode !== 'disable' && tlsOptions(mode, env),
    },
    allowsPlain: mode === 'prefer' || mode === 'allow',
  };
}

/** As in libpq, `require` checks the certificate only if there is a root to check it against. */
function tlsOptions(mode: string, env: NodeJS.ProcessEnv): ClientConfig['ssl'] {
  const read = (variable: string, usual: string): Buffer | undefined => {
    const path = env[variable] || join(homedir(), '.postgresql', usual);
    if (path === 'system' || (!env[variable] && !existsSync(path))) return undefined;
    try {
      return readFileSync(path);
    } catch (error) {
      throw new UserError(`Cannot read ${path}: ${causeOf(error)}. Check ${variable}.`);
    }
  };
  const ca = read('PGSSLROOTCERT', 'root.crt');
  const checksName = mode === 'verify-full' || env.PGSSLROOTCERT === 'system';
  return {
    ca,
    cert: read('PGSSLCERT', 'postgresql.crt'),
    key: read('PGSSLKEY', 'postgresql.key'),
    rejectUnauthorized: checksName || mode === 'verify-ca' || (mode === 'require' && ca !== undefined),
    // With no root of the user's own, any public certificate would pass, so the name has to be checked.
    ...(!checksName && ca ? { checkServerIdentity: () => undefined } : {}),
  };
}
