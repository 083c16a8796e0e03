import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Files, folderWith } from './temporary-folder';

// The tests and the commands that they start must see neither the user's git settings nor a hook's variables.
for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) Reflect.deleteProperty(process.env, name);
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
});

export function tryGit(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync('git', args, { cwd, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

export function git(cwd: string, ...args: string[]): string {
  const { status, output } = tryGit(cwd, ...args);
  if (status !== 0) throw new Error(`git ${args.join(' ')}: ${output}`);
  return output.trim();
}

/** Writes files, and deletes those that are null. */
export function write(root: string, files: Record<string, Files[string] | null>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content === null) rmSync(join(root, path));
    else writeFileSync(join(root, path), content);
  }
}

export function commitAll(root: string): void {
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Change', '--allow-empty', '--no-verify');
}

/** A new repository whose branch `main` holds these files. */
export function repositoryWith(files: Files): string {
  const root = folderWith(files);
  git(root, 'init', '-qb', 'main');
  commitAll(root);
  return root;
}

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}
