import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith } from '../host/temporary-folder';

const DIST = fileURLToPath(new URL('../../dist', import.meta.url));

test('the command works the same when its bytecode is of no use', () => {
  const copy = folderWith({ 'a.sql': 'CREATE TABLE t AS SELECT id FROM s' });
  for (const name of ['cli.js', 'cli-commands.js']) copyFileSync(join(DIST, name), join(copy, name));
  const caches = readdirSync(DIST).filter((name) => name.endsWith('.cache'));
  expect(caches).toHaveLength(1);
  for (const name of caches) writeFileSync(join(copy, name), 'made by another engine');

  const [built, damaged] = [DIST, copy].map((folder) =>
    spawnSync(process.execPath, [join(folder, 'cli.js'), 'upstream', 't.id'], { cwd: copy, encoding: 'utf8' }),
  );
  expect(damaged).toMatchObject({ status: 0, stderr: '', stdout: built?.stdout });
  expect(built?.stdout).toContain('s.id');
});
