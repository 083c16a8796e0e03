import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readContent } from './read-content';

/** The top of the git work tree that holds `folder`, if one does. */
export function findRepositoryTop(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  const parent = dirname(folder);
  return parent === folder ? undefined : findRepositoryTop(parent);
}

/** In a submodule or a linked work tree, `.git` is a file that points elsewhere. */
export function findGitFolder(top: string): string {
  return followPointer(top, '.git') ?? join(top, '.git');
}

/** Where `info/exclude` and the branches live. */
export function findCommonGitFolder(top: string): string {
  const gitFolder = findGitFolder(top);
  return followPointer(gitFolder, 'commondir') ?? gitFolder;
}

function followPointer(folder: string, file: string): string | undefined {
  const content = readContent(folder, file);
  return typeof content === 'string' ? resolve(folder, content.replace(/^gitdir:/, '').trim()) : undefined;
}
