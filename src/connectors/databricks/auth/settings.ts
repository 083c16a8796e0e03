// Which workspace to reach, and with what, from the user's profiles and variables.
import { listOf } from '../../../model/text';
import { UserError } from '../../../model/user-error';
import type { Environment } from '../../core/http-address';
import { type Profile, readProfiles } from './profiles';

const VARIABLES = {
  host: 'DATABRICKS_HOST',
  token: 'DATABRICKS_TOKEN',
  client_id: 'DATABRICKS_CLIENT_ID',
  client_secret: 'DATABRICKS_CLIENT_SECRET',
  auth_type: 'DATABRICKS_AUTH_TYPE',
  workspace_id: 'DATABRICKS_WORKSPACE_ID',
  warehouse_id: 'DATABRICKS_WAREHOUSE_ID',
  http_path: 'DATABRICKS_HTTP_PATH',
  databricks_cli_path: 'DATABRICKS_CLI_PATH',
} as const;

export type SettingKey = keyof typeof VARIABLES;

const CREDENTIALS: readonly SettingKey[] = ['token', 'client_id', 'client_secret'];
const IDENTITY: readonly SettingKey[] = ['host', 'auth_type', 'workspace_id', ...CREDENTIALS];

export interface Settings {
  readonly origin: string;
  readonly httpPath: string | undefined;
  readonly profile: string | undefined;
  get(key: SettingKey): string | undefined;
  /** Where the user sets it, for a message. */
  place(key: SettingKey): string;
}

export async function readSettings(asked: string | undefined, env: Environment): Promise<Settings> {
  const variable = (key: SettingKey): string | undefined => env[VARIABLES[key]]?.trim() || undefined;
  const named = asked ?? (env.DATABRICKS_CONFIG_PROFILE || undefined);
  const isSetByVariables = named === undefined && ['host' as const, ...CREDENTIALS].some(variable);
  const profile = isSetByVariables ? undefined : await findProfile(named, env);

  // A host and a secret never come from two places, so that one workspace's token is not sent to another.
  const ownsIdentity = profile?.keys.has('host') ?? false;
  const fromVariable = (key: SettingKey): string | undefined =>
    ownsIdentity && IDENTITY.includes(key) ? undefined : variable(key);
  const get = (key: SettingKey): string | undefined => fromVariable(key) ?? profile?.keys.get(key);
  const place = (key: SettingKey): string =>
    profile && fromVariable(key) === undefined ? `${key} in the profile ${profile.name}` : VARIABLES[key];

  const origin = originOf(get('host'), place('host'));
  const httpPath =
    pathOf(variable('http_path'), variable('warehouse_id')) ?? pathOf(get('http_path'), get('warehouse_id'));
  return { origin, httpPath, profile: profile?.name, get, place };
}

async function findProfile(named: string | undefined, env: Environment): Promise<{ name: string; keys: Profile }> {
  const { path, profiles, defaultName } = await readProfiles(env);
  const name = named ?? defaultName;
  const keys = profiles.get(name);
  if (keys) return { name, keys };
  if (profiles.size > 0)
    throw new UserError(
      `${path} has no profile ${name}. Pass --profile with ${listOf([...profiles.keys()], 10, 'or')}.`,
    );
  throw new UserError(
    named === undefined
      ? 'No Databricks sign-in was found. Run `databricks auth login`, or set DATABRICKS_HOST and DATABRICKS_TOKEN.'
      : `${path} has no profile ${name}. Run \`databricks auth login --profile ${name}\`.`,
  );
}

/** People paste a page's whole address, or a bare name. The message leaves out the value, which may be a misplaced secret. */
function originOf(host: string | undefined, place: string): string {
  const address = host?.includes('://') ? host : `https://${host ?? ''}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === 'https:') return url.origin;
  throw new UserError(`Set ${place} to the workspace's https address, such as https://acme.cloud.databricks.com.`);
}

function pathOf(httpPath: string | undefined, warehouseId: string | undefined): string | undefined {
  if (httpPath !== undefined) return httpPath.replace(/^\/*/, '/');
  return warehouseId && `/sql/1.0/warehouses/${encodeURIComponent(warehouseId)}`;
}
