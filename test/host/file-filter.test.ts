import { execFileSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FileFilter, readContent } from '../../src/host';
import type { Config } from '../../src/model/config';
import * as kinds from '../../src/source/file-kinds';
import { type Files, folderWith } from './temporary-folder';

const filterFor = (root: string, config: Config = {}) => new FileFilter(root, config, kinds);
const empty = (...paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, '']));

function git(cwd: string, ...args: string[]): string {
  const settings = ['core.excludesFile=', 'user.name=Test', 'user.email=test@example.com', 'commit.gpgSign=false'];
  // Under a git hook, the GIT_ variables would point these commands at the project's own repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env,
    encoding: 'utf8',
  });
}

/** Also checks that asking about each file gives the same answer as listing. */
function listed(files: Files, config?: Config): string[] {
  const root = folderWith(files);
  const paths = filterFor(root, config).list();
  const fresh = filterFor(root, config);
  expect(
    Object.keys(files)
      .filter((path) => fresh.accepts(path))
      .sort(),
  ).toEqual(paths);
  return paths;
}

test('analysable files are listed in order, at any depth', () => {
  expect(listed(empty('z.sql', 'notes.md', '4. Gold/Größe.SQL', 'a/b/c.sql', '.../x.sql'))).toEqual([
    '.../x.sql',
    '4. Gold/Größe.SQL',
    'a/b/c.sql',
    'z.sql',
  ]);
});

test('git, node_modules and virtual environments of any name are skipped', () => {
  const tools = empty('.git/a.sql', 'web/node_modules/a.sql', 'py/pyvenv.cfg', 'py/a.sql', 'c/conda-meta/x', 'c/a.sql');
  expect(listed({ ...tools, 'env/a.sql': '' }, { include: ['*.sql'] })).toEqual(['env/a.sql']);
});

test('a path is judged whether or not it exists, and never outside the root', () => {
  const filter = filterFor(folderWith({ '.gitignore': 'target/' }));
  const paths = ['new/a.sql', 'new/target/a.sql', '../a.sql', '/a.sql', ''];
  expect(paths.filter((path) => filter.accepts(path))).toEqual(['new/a.sql']);
});

describe('include and exclude', () => {
  const files = empty('sql/a.sql', 'sql/old/b.sql', 'sql/c.bak.sql', 'docs/d.sql');

  test('include narrows the workspace', () => {
    expect(listed(files, { include: ['/docs/', 'b.sql'] })).toEqual(['docs/d.sql', 'sql/old/b.sql']);
  });

  test('exclude wins over include', () => {
    expect(listed(files, { include: ['sql/'], exclude: ['old/', '*.bak.sql'] })).toEqual(['sql/a.sql']);
  });
});

describe('.gitignore', () => {
  test('nested files, exceptions and odd patterns give what git gives', () => {
    const root = folderWith({
      '.gitignore': '*.tmp.sql\r\nbuild/\n/top.sql\nUpper.sql\n[z-a\nout*/\n',
      'a/.gitignore': '!keep.tmp.sql\n!build/\n!out*/\n/local.sql\n',
      'build/.gitignore': '!x.sql\n',
      ...empty('top.sql', 'upper.sql', 'x.tmp.sql', 'build/x.sql', 'b/keep.tmp.sql', 'b/local.sql'),
      ...empty('a/top.sql', 'a/local.sql', 'a/keep.tmp.sql', 'a/build/x.sql', 'a/build/x.tmp.sql', 'a/out[1]/x.sql'),
    });
    git(root, 'init', '--quiet');
    const byGit = git(root, '-c', 'core.ignoreCase=false', 'ls-files', '--others', '--exclude-standard', '*.sql');
    const expected = ['a/build/x.sql', 'a/keep.tmp.sql', 'a/out[1]/x.sql', 'a/top.sql', 'b/local.sql', 'upper.sql'];
    expect(byGit.trim().split('\n')).toEqual(expected);
    expect(filterFor(root).list()).toEqual(expected);
  });

  test('the files above the root count, up to the top of the repository', () => {
    const outer = folderWith({
      '.gitignore': 'a.sql',
      'repo/.git/info/exclude': 'b.sql\nc.sql',
      'repo/.gitignore': '/dwh/sql/d.sql\n!c.sql',
      'repo/dwh/.gitignore': 'sql/e.sql',
      ...empty(...['a', 'b', 'c', 'd', 'e'].map((name) => `repo/dwh/sql/${name}.sql`)),
    });
    expect(filterFor(join(outer, 'repo/dwh/sql')).list()).toEqual(['a.sql', 'c.sql']);
  });

  test('a root that is itself ignored still has its files', () => {
    const top = folderWith({
      '.git/HEAD': '',
      '.gitignore': '*',
      'out/.gitignore': 'b.sql',
      ...empty('out/a.sql', 'out/b.sql'),
    });
    expect(filterFor(join(top, 'out')).list()).toEqual(['a.sql']);
  });

  test("a linked work tree uses its repository's info/exclude", () => {
    const outer = folderWith({ ...empty('main/a.sql', 'main/b.sql'), 'main/.git/info/exclude': 'b.sql' });
    const main = join(outer, 'main');
    git(main, 'init', '--quiet');
    git(main, 'add', '--force', '.');
    git(main, 'commit', '--quiet', '--message', 'First');
    git(main, 'worktree', 'add', '--quiet', '../linked');
    expect(filterFor(join(outer, 'linked')).list()).toEqual(['a.sql']);
  });
});

describe.skipIf(process.platform === 'win32')('symbolic links', () => {
  function linkedRoot(files: Files, links: Record<string, string>): string {
    const root = join(folderWith(files), 'root');
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(root, path));
    return root;
  }

  test('a file is listed once, under its own path', () => {
    const filter = filterFor(linkedRoot(empty('root/z/a.sql'), { alias: 'z', 'b.sql': 'z/a.sql' }));
    expect(['alias/a.sql', 'b.sql', 'z/a.sql'].filter((path) => filter.accepts(path))).toEqual(['z/a.sql']);
    expect(filter.list()).toEqual(['z/a.sql']);
  });

  test('a folder outside the root is followed, through the first link to it', () => {
    const filter = filterFor(linkedRoot(empty('root/x.md', 'common/a.sql'), { two: '../common', one: '../common' }));
    expect(filter.list()).toEqual(['one/a.sql']);
    expect(['one/a.sql', 'two/a.sql'].filter((path) => filter.accepts(path))).toEqual(['one/a.sql']);
  });

  test('a link brings in a folder that is ignored under its own name', () => {
    const filter = filterFor(linkedRoot({ 'root/.gitignore': 'build/', 'root/build/a.sql': '' }, { sql: 'build' }));
    expect(filter.list()).toEqual(['sql/a.sql']);
    expect(filter.accepts('sql/a.sql')).toBe(true);
  });

  test('loops end, and draw in nothing from above the root', () => {
    const links = { 'a/up': '..', above: '..', 'a/to-b': '../b', 'b/to-a': '../a', self: 'self' };
    const root = linkedRoot(empty('root/a/a.sql', 'root/b/b.sql', 'beside.sql'), links);
    expect(filterFor(root).list()).toEqual(['a/a.sql', 'b/b.sql']);
  });

  test('a broken link is listed, so that it becomes a gap', () => {
    const root = linkedRoot(empty('root/x.md'), { 'a.sql': 'gone.sql' });
    expect(filterFor(root).list()).toEqual(['a.sql']);
    expect(readContent(root, 'a.sql')).toMatchObject({ kind: 'unreadable' });
  });
});

test.skipIf(process.platform === 'win32')('a folder that cannot be listed becomes a gap', () => {
  const root = folderWith(empty('a.sql', 'locked/b.sql'));
  chmodSync(root, 0o755);
  chmodSync(join(root, 'locked'), 0o000);
  // Permissions do not bind the superuser, so look as somebody else.
  const isSuperuser = process.geteuid?.() === 0;
  if (isSuperuser) process.seteuid?.('nobody');
  try {
    expect(filterFor(root).list()).toEqual(['a.sql', 'locked/']);
    expect(readContent(root, 'locked/')).toEqual({
      kind: 'unreadable',
      message: 'The folder could not be listed: permission denied.',
    });
  } finally {
    if (isSuperuser) process.seteuid?.(0);
    chmodSync(join(root, 'locked'), 0o755);
  }
});
