import { existsSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Repository } from '../../src/host';
import { commitAll, git, repositoryWith, write } from './git-repository';
import { folderWith } from './temporary-folder';

async function changesIn(root: string) {
  const repository = await Repository.require(root);
  const head = await repository.head();
  return Object.fromEntries(await repository.read(head, await repository.pathsChangedSince(head)));
}

test('a folder outside git has no repository', async () => {
  expect(await Repository.open(folderWith({}))).toBeUndefined();
});

test('before the first commit, every file is new', async () => {
  const root = folderWith({ 'a.sql': 'a', 'b.sql': 'b' });
  git(root, 'init', '-q');
  git(root, 'add', 'a.sql');
  expect(await (await Repository.require(root)).head()).toBeUndefined();
  expect(await changesIn(root)).toStrictEqual({ 'a.sql': undefined, 'b.sql': undefined });
});

test('finds edited, deleted and untracked files below the top, whatever their names', async () => {
  const odd = '-ü "x"\t\n*.sql';
  const top = repositoryWith({
    '.gitignore': 'ignored.sql',
    'outside.sql': 'o',
    [`:w[1]/${odd}`]: 'odd',
    ':w[1]/gone.sql': Buffer.from('\ufeffé', 'utf16le'),
    ':w[1]/touched.sql': 't',
  });
  write(top, { 'outside.sql': '', [`:w[1]/${odd}`]: '', ':w[1]/gone.sql': null });
  write(top, { ':w[1]/a/new.sql': '', ':w[1]/ignored.sql': '' });
  utimesSync(join(top, ':w[1]/touched.sql'), 1, 1);
  const index = readFileSync(join(top, '.git/index'));
  expect(await changesIn(join(top, ':w[1]'))).toStrictEqual({ [odd]: 'odd', 'gone.sql': 'é', 'a/new.sql': undefined });
  expect(readFileSync(join(top, '.git/index'))).toEqual(index);
});

test('converted line endings are no change', async () => {
  const root = repositoryWith({ '.gitattributes': '*.sql text eol=crlf', 'a.sql': 'a\r\nb\r\n' });
  utimesSync(join(root, 'a.sql'), 1, 1);
  expect(await changesIn(root)).toStrictEqual({});
});

test('follows links out of the root, as they were in the commit', async () => {
  const top = repositoryWith({ 'w/own.sql': '', 'lib/a.sql': 'a', 'lib/same.sql': '', 'one.sql': 'one' });
  symlinkSync('../lib', join(top, 'w/lib'));
  symlinkSync('../one.sql', join(top, 'w/one.sql'));
  symlinkSync('..', join(top, 'w/up'));
  commitAll(top);
  write(top, { 'lib/a.sql': '', 'lib/new.sql': '', 'one.sql': '' });
  expect(await changesIn(join(top, 'w'))).toStrictEqual({
    'lib/a.sql': 'a',
    'lib/new.sql': undefined,
    'one.sql': 'one',
  });
});

test.each(['plain', 'a=b'])("runs none of the repository's commands, with a filter named %s", async (name) => {
  const root = repositoryWith({ '.gitattributes': `*.sql filter=${name} diff=x`, 'a.sql': 'a', 'b.sql': 'b' });
  // A file that is newer than the index is one whose content git reads.
  utimesSync(join(root, 'a.sql'), 2 ** 31 - 1, 2 ** 31 - 1);
  git(root, 'add', 'a.sql');
  const commands = [
    `filter.${name}.clean`,
    `filter.${name}.smudge`,
    'diff.x.textconv',
    'diff.external',
    'core.fsmonitor',
  ];
  for (const key of commands) git(root, 'config', key, 'touch .git/ran');
  git(root, 'config', `filter.${name}.required`, 'true');
  write(root, { 'b.sql': 'c' });
  expect(await changesIn(root)).toStrictEqual({ 'b.sql': 'b' });
  expect(existsSync(join(root, '.git/ran'))).toBe(false);
});
