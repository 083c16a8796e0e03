import { UserError } from '../../model/user-error';
import { renewing } from '../core/grant';
import type { Environment } from '../core/http-address';
import { cliLogin } from './auth/cli-login';
import { servicePrincipalGrant } from './auth/service-principal';
import { readSettings, type SettingKey, type Settings } from './auth/settings';

/** A signed-in connection to one Databricks workspace, for the SQL driver and the REST calls alike. */
export interface DatabricksSession {
  /** `https://host`, with any port and no path. */
  readonly origin: string;
  /** The SQL warehouse's HTTP path, if the user's settings name one. */
  readonly httpPath: string | undefined;
  /** For the `X-Databricks-Workspace-Id` header. */
  readonly workspaceId: string | undefined;
  /** What to do if the workspace refuses the token, as a sentence. */
  readonly signInCure?: string;
  /** A bearer token, renewed when it is about to expire. It rejects with a UserError. */
  token(): Promise<string>;
}

export interface SignIn {
  readonly profile?: string;
  readonly env: Environment;
  readonly signal: AbortSignal;
}

/** Rejects with a UserError if no token can be had. Whether the workspace takes it shows only at the first call. */
export async function openSession({ profile, env, signal }: SignIn): Promise<DatabricksSession> {
  const settings = await readSettings(profile, env);
  const { origin, httpPath } = settings;
  const session = { origin, httpPath, workspaceId: settings.get('workspace_id'), ...methodOf(settings, env, signal) };
  await session.token();
  return session;
}

function methodOf(
  settings: Settings,
  env: Environment,
  signal: AbortSignal,
): Pick<DatabricksSession, 'token' | 'signInCure'> {
  const required = (key: SettingKey): string => {
    const value = settings.get(key);
    if (value === undefined) throw new UserError(`Set ${settings.place(key)} to sign in to ${settings.origin}.`);
    // An HTTP client would refuse such a header, and quote it in its error.
    if (/[^!-~]/.test(value))
      throw new UserError(`${settings.place(key)} has a space or a stray character in it. Copy it again.`);
    return value;
  };
  const type = settings.get('auth_type') ?? impliedType(settings);
  switch (type) {
    case 'pat': {
      const token = required('token');
      return {
        token: () => Promise.resolve(token),
        signInCure: `Make a new token, and set ${settings.place('token')}.`,
      };
    }
    case 'oauth-m2m':
      required('client_id');
      required('client_secret');
      return {
        token: renewing(() => servicePrincipalGrant(settings, env, signal)),
        signInCure: 'Add the service principal to the workspace.',
      };
    case 'databricks-cli':
      return {
        token: renewing(() => cliLogin(settings, env, signal)),
        signInCure: 'Run `databricks auth login` again.',
      };
    default:
      throw new UserError(
        `Signing in by ${type} is not supported. Set ${settings.place('auth_type')} to pat, oauth-m2m or databricks-cli.`,
      );
  }
}

/** In the order in which Databricks' own tools try them. */
function impliedType(settings: Settings): string {
  if (settings.get('token') !== undefined) return 'pat';
  return settings.get('client_secret') === undefined ? 'databricks-cli' : 'oauth-m2m';
}
