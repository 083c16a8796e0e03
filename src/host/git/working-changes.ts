import { lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../io-error';
import { SIZE_LIMIT } from '../read-content';
import type { Git } from './git';
import type { Snapshot } from './snapshot';

type IdCheck = (bytes: Buffer, id: string) => boolean;

/** The paths under the root at which the disk differs from a commit. Git names the suspects, and we compare them. */
export async function workingChanges(
  git: Git,
  prefix: string,
  commit: string | undefined,
  base: Snapshot,
): Promise<string[]> {
  const folders: [path: string, source: string][] = [['', prefix], ...base.linkedFolders];
  const scope = ['--', ...folders.map(([, source]) => source || '.')];
  const [touched, untracked] = await Promise.all([
    commit === undefined ? git.records('ls-files', '-z', ...scope) : touchedSince(git, commit, scope),
    // The user's global ignore file does not keep a file out of the workspace.
    git.records('-c', 'core.excludesFile=/dev/null', 'ls-files', '-z', '--others', '--exclude-standard', ...scope),
  ]);

  const suspects = new Set<string>();
  for (const source of [...touched, ...untracked]) {
    for (const [path, folder] of folders)
      if (source.startsWith(folder)) suspects.add(path + source.slice(folder.length));
  }
  for (const [path, { source }] of base.files) if (source !== prefix + path) suspects.add(path);
  // Every command loads this file, and few of them need that module.
  const { createHash } = await import('node:crypto');
  const hasId: IdCheck = (bytes, id) => {
    const hash = createHash(id.length === 40 ? 'sha1' : 'sha256');
    return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
  };
  return [...suspects]
    .filter((path) => differs(join(git.folder, prefix, path), base.files.get(path)?.id, hasId))
    .sort();
}

/** Goes by sizes and times, except that git reads a file as new as the index, and would run its clean filter. */
async function touchedSince(git: Git, commit: string, scope: readonly string[]): Promise<string[]> {
  const keys = (await git.lookUp('config', '-z', '--name-only', '--get-regexp', '^filter\\.')) ?? '';
  const filters = new Set(keys.split('\0').flatMap((key) => /^filter\.[^]*\./.exec(key) ?? []));
  const blanks = [...filters].flatMap((filter) =>
    ['clean', 'process', 'required'].flatMap((key) => blank(filter + key)),
  );
  const flags = ['-z', '--name-only', '--no-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules=all'];
  return git.records(...blanks, 'diff-index', ...flags, '--end-of-options', commit, ...scope);
}

/** `-c` cannot take a key that holds `=`. The other way is newer, and needs a variable that is always empty. */
function blank(key: string): string[] {
  return key.includes('=') ? [`--config-env=${key}=GIT_ALLOW_PROTOCOL`] : ['-c', `${key}=`];
}

function differs(location: string, id: string | undefined, hasId: IdCheck): boolean {
  const stats = attempt(() => statSync(location)) ?? attempt(() => lstatSync(location));
  if (id === undefined) return stats !== undefined && !stats.isDirectory();
  const bytes = stats?.isFile() && stats.size <= SIZE_LIMIT ? attempt(() => readFileSync(location)) : undefined;
  if (!bytes) return true;
  // Git may store LF for a file that it checks out with CRLF.
  return !hasId(bytes, id) && !hasId(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), id);
}
