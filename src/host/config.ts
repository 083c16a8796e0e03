import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Config, CONFIG_FILE } from '../model/config';
import type { FileContent } from '../model/file-content';
import { UserError } from '../model/user-error';
import { attempt } from './io-error';
import { readContent } from './read-content';

/** What the command line says. It wins over the configuration. */
export type Overrides = Pick<Config, 'dialect' | 'variables'>;

export function withOverrides(config: Config, { dialect, variables }: Overrides): Config {
  return { ...config, dialect: dialect ?? config.dialect, variables: { ...config.variables, ...variables } };
}

export function resemblesConfig(path: string): boolean {
  return /^lineage-lens\.ya?ml$/i.test(path);
}

/** For a root with no configuration. One under a near name would otherwise be passed over in silence. */
export function refuseMisnamedConfig(paths: Iterable<string>): void {
  const misnamed = [...paths].find(resemblesConfig);
  if (misnamed !== undefined) throw new UserError(`${misnamed} is not read. Rename it to ${CONFIG_FILE}.`);
}

/** The root's configuration, or an empty one if it has none. Rejects with a UserError. */
export async function loadConfig(root: string): Promise<Config> {
  if (attempt(() => lstatSync(join(root, CONFIG_FILE), { throwIfNoEntry: false })))
    return configIn(readContent(root, CONFIG_FILE));
  refuseMisnamedConfig(attempt(() => readdirSync(root)) ?? []);
  return {};
}

/** As `loadConfig`, for a file that has been read already or does not exist. */
export async function configIn(content: FileContent | undefined): Promise<Config> {
  if (content === undefined) return {};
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
