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
