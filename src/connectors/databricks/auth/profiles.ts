// The user's ~/.databrickscfg. This module is light, so that a picker can list the profiles without loading the driver.
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { getOrAdd } from '../../../model/collections';
import { UserError } from '../../../model/user-error';
import type { Environment } from '../../core/http-address';

export type Profile = ReadonlyMap<string, string>;

export interface ProfileFile {
  readonly path: string;
  readonly profiles: ReadonlyMap<string, Profile>;
  /** The one that is meant when none is named. */
  readonly defaultName: string;
}

const SETTINGS = '__settings__';

/** The default one comes first. */
export async function profileNames(env: Environment): Promise<string[]> {
  const { profiles, defaultName } = await readProfiles(env);
  return [...profiles.keys()].sort((a, b) => Number(b === defaultName) - Number(a === defaultName));
}

/** A missing file has no profiles. */
export async function readProfiles(env: Environment): Promise<ProfileFile> {
  const path = (env.DATABRICKS_CONFIG_FILE || join('~', '.databrickscfg')).replace(/^~(?=[\\/])/, () => homeOf(env));
  const sections = sectionsOf(await textOf(path));
  return {
    path,
    profiles: new Map([...sections].filter(([name, keys]) => name !== SETTINGS && keys.size > 0)),
    defaultName: sections.get(SETTINGS)?.get('default_profile') ?? 'DEFAULT',
  };
}

function homeOf(env: Environment): string {
  return (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
}

async function textOf(path: string): Promise<string> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    const { code = 'unknown cause' } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    throw new UserError(`Cannot read ${path} (${code}). Check its permissions, or set DATABRICKS_CONFIG_FILE.`);
  }
}

/** INI libraries end a value at any `#` and nest names with dots. Databricks does neither: secrets and names hold both. */
function sectionsOf(text: string): Map<string, Map<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let name = 'DEFAULT';
  for (const written of text.split('\n')) {
    const line = written.replace(/(^|\s)[#;][^]*/, '').trim();
    const heading = /^\[(.*)\]$/.exec(line)?.[1];
    const [, key, value] = /^(\w+)\s*[=:]\s*(.+)$/.exec(line) ?? [];
    if (heading !== undefined) name = heading.trim();
    else if (key && value)
      getOrAdd(sections, name, () => new Map<string, string>()).set(key, value.replace(/^(["'])(.*)\1$/, '$2'));
  }
  return sections;
}
