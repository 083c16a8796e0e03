import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../model/config';
import { UserError } from '../model/user-error';
import { attempt } from './io-error';
import { readContent } from './read-content';

export const CONFIG_FILE = 'lineage-lens.yml';

/** The root's configuration, or an empty one if it has none. Rejects with a UserError. */
export async function loadConfig(root: string): Promise<Config> {
  if (!attempt(() => lstatSync(join(root, CONFIG_FILE), { throwIfNoEntry: false }))) return {};
  const content = readContent(root, CONFIG_FILE);
  if (typeof content !== 'string') throw new UserError(`${CONFIG_FILE}: ${content.message}`);
  return parseConfig(content);
}

/** Rejects with a UserError that names the line. Asynchronous so that only its callers pay for loading zod and yaml. */
export async function parseConfig(text: string): Promise<Config> {
  const { validateConfig } = await import('./validate-config');
  const result = validateConfig(text);
  if ('config' in result) return result.config;
  throw new UserError(`${CONFIG_FILE}:${result.line}: ${result.message}`);
}
