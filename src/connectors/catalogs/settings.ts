// Hosts and secrets, from the user's environment.
import { UserError } from '../../model/user-error';
import type { Environment } from '../core/http-address';

export function required(env: Environment, variable: string, meaning: string): string {
  const value = env[variable]?.trim();
  if (!value) throw new UserError(`${variable} is not set. Set it to ${meaning}.`);
  return value;
}

export function addressIn(env: Environment, variable: string, example: string): string {
  const address = required(env, variable, `the catalog's address, such as ${example}`);
  return address.includes('://') ? address : `https://${address}`;
}

export function fixedHeaders(headers: Record<string, string>): () => Promise<Record<string, string>> {
  return () => Promise.resolve(headers);
}

const RENEWAL_MARGIN_MS = 120_000;

/** Keeps a token until it is about to expire. Calls that come at once share one renewal. */
export function renewed(
  issue: () => Promise<{ readonly token: string; readonly expiresAt: number }>,
): () => Promise<string> {
  let current: ReturnType<typeof issue> | undefined;
  return async () => {
    const held = (current ??= issue());
    const { token, expiresAt } = await held;
    if (expiresAt - Date.now() > RENEWAL_MARGIN_MS) return token;
    if (current === held) current = issue();
    return (await current).token;
  };
}
