import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../host/temporary-folder';
import { CLI, run, runJson, SHOP } from './run';

const ESCAPE = '\u001b';

describe('an answer many times the size of a pipe', () => {
  const tables = Array.from({ length: 3000 }, (_, n) => `CREATE TABLE gold.t${n} AS SELECT a, b, ${n} AS c FROM src;`);
  const large = { 'large.sql': tables.join('\n') };

  test('arrives whole', () => {
    const graph = runJson(large, 'graph');
    expect(graph.tables).toHaveLength(3001);
    expect(graph.basis).toContain('1 file');
  });

  test.each([
    ['graph', 0],
    ['check', 1],
  ])('%s ends quietly when the reader leaves, and keeps its exit status', async (command, expected) => {
    const child = spawn(process.execPath, [CLI, command, '--format', 'json'], { cwd: folderWith(large) });
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect({ status, stderr }).toEqual({ status: expected, stderr: '' });
  });
});

test.skipIf(!existsSync('/dev/full'))('a full disk is a failure, not a short answer', () => {
  const full = openSync('/dev/full', 'w');
  const { status, stderr } = spawnSync(process.execPath, [CLI, 'graph'], {
    cwd: folderWith(SHOP),
    stdio: ['ignore', full, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(full);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^error: Could not write the output: no space left on device\. .*\n$/);
});

describe("control characters in a workspace's text", () => {
  const column = `a${ESCAPE}[2J\u009b\u202eb`;
  const hostile = { 'g.sql': `CREATE TABLE gold.t AS SELECT id, 'x${ESCAPE}]0;y\u0007\nz' AS \`${column}\` FROM s` };
  const raw = /[^\P{Cc}\n]|\u202e/u;

  test.each([['graph'], ['literals'], ['check'], ['upstream', `gold.t.\`${column}\``], ['upstream', `no${ESCAPE}[2J`]])(
    'are shown as escapes by %s',
    (...args) => {
      const { stdout, stderr } = run(hostile, ...args);
      expect(stdout + stderr).toContain('\\u001b');
      expect(stdout + stderr).not.toMatch(raw);
    },
  );

  test('do not break a literal over two lines', () => {
    expect(run(hostile, 'literals').lines).toHaveLength(1);
  });

  test('are escaped in JSON, which still holds the exact name', () => {
    const { stdout } = run(hostile, 'graph', 'gold.t', '--format', 'json');
    expect(stdout).not.toMatch(raw);
    expect(JSON.parse(stdout).tables[0].columns[1].name).toBe(column);
  });
});

describe('colour', () => {
  const env = { PATH: process.env.PATH, TERM: 'xterm', CI: 'true' };

  /** util-linux's `script` gives the command a real terminal. */
  const inTerminal = (extra: object): string =>
    spawnSync('script', ['--quiet', '--command', `"${process.execPath}" "${CLI}" check`, '/dev/null'], {
      cwd: folderWith(SHOP),
      env: { ...env, ...extra },
      encoding: 'utf8',
    }).stdout;
  const hasScript = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;

  test.skipIf(!hasScript)('is used on a terminal, unless NO_COLOR is set', () => {
    expect(inTerminal({})).toContain(`${ESCAPE}[33mwarning`);
    expect(inTerminal({ NO_COLOR: '1' })).toMatch(/^gold\.sql:4:3: warning: /);
  });

  test('is not used in a pipe, even in CI', () => {
    const { stdout } = spawnSync(process.execPath, [CLI, 'check'], { cwd: folderWith(SHOP), env, encoding: 'utf8' });
    expect(stdout).toMatch(/^gold\.sql:4:3: warning: /);
  });
});
