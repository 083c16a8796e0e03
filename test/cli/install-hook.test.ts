import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, repositoryWith, tryGit, under, write } from '../host/git-repository';
import { folderWith } from '../host/temporary-folder';
import { run, SHOP, WITHOUT_STATE } from './run';

const HOOK = '.git/hooks/pre-commit';
const REFUSED = { status: 1, output: expect.stringContaining('gold.sql:6') };

function shopWithHook(script: string, mode = 0o755, path = HOOK): string {
  const root = repositoryWith(SHOP);
  write(root, { [path]: script });
  chmodSync(join(root, path), mode);
  return root;
}

test.each(['main', 'linked'])('judges what each kind of commit holds, below the top of the %s work tree', (tree) => {
  let top = repositoryWith(under("it's", SHOP));
  if (tree === 'linked') git(top, 'worktree', 'add', '-q', (top = join(folderWith({}), 'tree')));
  expect(run(join(top, "it's"), 'install-hook').status).toBe(0);

  write(top, { "it's/silver.sql": WITHOUT_STATE, "it's/query.sql": 'SELECT 1' });
  expect(tryGit(top, 'commit', '-am', 'All')).toMatchObject(REFUSED);
  expect(tryGit(join(top, "it's"), 'commit', '-m', 'Part', 'silver.sql')).toMatchObject(REFUSED);
  git(top, 'add', '-A');
  expect(tryGit(top, 'commit', '-m', 'Staged')).toMatchObject(REFUSED);
  expect(tryGit(top, 'commit', '-m', 'Other part', "it's/query.sql").status).toBe(0);
});

test.each([
  ['shell', '#!/usr/bin/env bash\nset -eu\necho "ran $(basename "$0")"\nexit 3\n'],
  ['node', '#!/usr/bin/env node\nconsole.log("ran pre-commit");\nprocess.exit(3);\n'],
])('an existing %s hook keeps its say, and installing twice changes nothing', (_, script) => {
  const root = shopWithHook(script);
  run(root, 'install-hook');
  const installed = readFileSync(join(root, HOOK), 'utf8');
  expect(run(root, 'install-hook').stdout).toContain('already');
  expect(readFileSync(join(root, HOOK), 'utf8')).toBe(installed);
  expect(tryGit(root, 'commit', '--allow-empty', '-m', 'Empty')).toMatchObject({
    status: 1,
    output: expect.stringMatching(/ran pre-commit\n$/),
  });
  write(root, { 'silver.sql': WITHOUT_STATE });
  expect(tryGit(root, 'commit', '-am', 'Break')).toMatchObject(REFUSED);
});

test('a linked hook keeps its target as it is', () => {
  const script = '#!/bin/sh\necho ran\n';
  const root = shopWithHook(script, 0o755, 'tools/hook');
  symlinkSync('../../tools/hook', join(root, HOOK));
  run(root, 'install-hook');
  expect(readFileSync(join(root, 'tools/hook'), 'utf8')).toBe(script);
  expect(git(root, 'commit', '--allow-empty', '-m', 'Empty')).toMatch(/^ran$/m);
});

test('a hook that was switched off stays off', () => {
  const root = shopWithHook('#!/bin/sh\nexit 1\n', 0o644);
  run(root, 'install-hook');
  expect(tryGit(root, 'commit', '--allow-empty', '-m', 'Empty').status).toBe(0);
});

test('a hook that depends on its name is left alone', () => {
  const script = '#!/usr/bin/env ruby\nrun File.basename($0)\n';
  const root = shopWithHook(script);
  expect(run(root, 'install-hook')).toMatchObject({ status: 2, stderr: expect.stringContaining('impact --staged') });
  expect(readFileSync(join(root, HOOK), 'utf8')).toBe(script);
});

test('follows core.hooksPath, and takes new options the second time', () => {
  const root = repositoryWith(SHOP);
  git(root, 'config', 'core.hooksPath', 'tools/hooks');
  run(root, 'install-hook');
  expect(existsSync(join(root, HOOK))).toBe(false);
  write(root, { 'silver.sql': WITHOUT_STATE });
  expect(tryGit(root, 'commit', '-am', 'Break')).toMatchObject(REFUSED);
  run(root, 'install-hook', '--fail-on', 'never');
  expect(tryGit(root, 'commit', '-am', 'Break').status).toBe(0);
});
