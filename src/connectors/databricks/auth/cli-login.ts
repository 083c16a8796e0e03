// The login that the Databricks CLI keeps. Its cache may be a keyring, so only the CLI can be asked.
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { promisify } from 'node:util';
import { UserError } from '../../../model/user-error';
import type { Environment } from '../../core/http-address';
import { parsedJson } from '../../core/http-error';
import type { Grant } from '../../core/grant';
import type { Settings } from './settings';

const TIMEOUT = 60_000;

export async function cliLogin(settings: Settings, env: Environment, signal: AbortSignal): Promise<Grant> {
  const { profile, origin } = settings;
  const which = profile === undefined ? ['--host', origin] : ['--profile', profile];
  const login = `\`databricks auth login ${which.join(' ')}\``;
  const program = settings.get('databricks_cli_path') ?? 'databricks';
  // Not in the current folder: Windows would look for the program there, and the CLI would read a bundle there.
  const options = { env, signal, cwd: homedir(), timeout: TIMEOUT, windowsHide: true };
  const { stdout } = await promisify(execFile)(program, ['auth', 'token', ...which], options).catch(
    (error: unknown) => {
      signal.throwIfAborted();
      throw new UserError(
        (error as NodeJS.ErrnoException).code === 'ENOENT'
          ? `There is no token for ${origin}, and the Databricks CLI was not found. Set ${settings.place('token')}, or install the CLI and run ${login}.`
          : `The Databricks CLI has no valid login for ${origin}. Run ${login}.`,
      );
    },
  );
  const { access_token: token, expiry } = (parsedJson(stdout) ?? {}) as Record<string, unknown>;
  if (typeof token !== 'string')
    throw new UserError(`The Databricks CLI printed no token. Update it to 0.207.1 or later, and run ${login}.`);
  return { token, expiresAt: Date.parse(String(expiry)) };
}
