// The user's connection, from the files and variables that Snowflake's own tools read, in their order.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { causeOf } from '../../host/io-error';
import { listOf } from '../../model/text';
import { UserError } from '../../model/user-error';
import type { Environment } from '../core/http-address';

/** Gives the first of these settings that has a value. */
export type Connection = (...keys: string[]) => string | undefined;

type Table = Readonly<Record<string, unknown>>;

export function connectionOf(profile: string | undefined, env: Environment): Connection {
  const folder = folderOf(env);
  const config = tomlIn(join(folder, 'config.toml'));
  const connections = tomlIn(join(folder, 'connections.toml')) ?? tableOf(config?.connections) ?? {};
  const named = [profile, env.SNOWFLAKE_DEFAULT_CONNECTION_NAME, textOf(config?.default_connection_name)].find(Boolean);
  const name = named ?? 'default';
  const written = tableOf(connections[name]);
  const prefix = `SNOWFLAKE_CONNECTIONS_${name.toUpperCase()}_`;
  if (named !== undefined && !written && !env[`${prefix}ACCOUNT`]) {
    const others = Object.keys(connections);
    const cure =
      others.length > 0 ? `Give --profile ${listOf(others, 10, 'or')}.` : 'Add it to connections.toml there.';
    throw new UserError(`${folder} has no connection called ${name}. ${cure}`);
  }
  return (...keys) =>
    [
      ...keys.map((key) => env[prefix + key.toUpperCase()]),
      ...keys.map((key) => textOf(written?.[key])),
      ...keys.map((key) => env[`SNOWFLAKE_${key.toUpperCase()}`]),
    ].find(Boolean);
}

export function addressOf(connection: Connection): string {
  const account = connection('account');
  if (account !== undefined && !/^[\w.-]+$/.test(account))
    throw new UserError('The Snowflake account is not an account identifier. Write it as myorg-myaccount.');
  const host = connection('host') ?? (account && `${account.replaceAll('_', '-')}.snowflakecomputing.com`);
  if (!host)
    throw new UserError(
      'No Snowflake account is set. Name a connection of ~/.snowflake/connections.toml with --profile, or set SNOWFLAKE_ACCOUNT.',
    );
  const port = connection('port');
  return `${connection('protocol') ?? 'https'}://${host}${port ? `:${port}` : ''}`;
}

export function readUserFile(path: string, env: Environment): string {
  try {
    return readFileSync(withHome(path, env), 'utf8');
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${causeOf(error)}. Check the file and its permissions.`);
  }
}

function withHome(path: string, env: Environment): string {
  return path.replace(/^~(?=[\\/])/, () => (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir());
}

function folderOf(env: Environment): string {
  const usual = withHome(env.SNOWFLAKE_HOME || '~/.snowflake', env);
  if (env.SNOWFLAKE_HOME || existsSync(usual)) return usual;
  const byPlatform: Environment = { win32: '~/AppData/Local', darwin: '~/Library/Application Support' };
  return join(withHome(byPlatform[process.platform] ?? (env.XDG_CONFIG_HOME || '~/.config'), env), 'snowflake');
}

function tomlIn(path: string): Table | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return parse(readUserFile(path, {}));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The parser's own message quotes the lines around, which may hold a secret.
    throw new UserError(`${path}:${error.line}: This is not valid TOML. Check the line's quotes and brackets.`);
  }
}

function tableOf(value: unknown): Table | undefined {
  return typeof value === 'object' && value !== null ? (value as Table) : undefined;
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}
