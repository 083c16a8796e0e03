import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { CLI } from '../cli/run';
import { folderWith } from '../host/temporary-folder';

export const SHOP = fileURLToPath(new URL('../../examples/shop', import.meta.url));

/** A server that the test has started: `env` leads the command to it. */
export interface Database {
  env: Record<string, string>;
  exec(sql: string): Promise<unknown>;
  /** The rows of the last of these statements. */
  rows(sql: string): Promise<Record<string, unknown>[]>;
}

export function workspaceOf(sql: string) {
  return folderWith({ 'lineage-lens.yml': 'dialect: postgres\n', 'graph.sql': sql });
}

/** Words are split at spaces; `more` are not. */
export function startTrace(env: Database['env'], cwd: string, words: string, ...more: string[]) {
  const args = [CLI, 'trace', ...words.split(' '), ...more];
  const child = spawn(process.execPath, args, { cwd, env: { HOME: folderWith({}), ...env } });
  const done = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [status]]) => ({ stdout, stderr, status }),
  );
  return { child, done };
}

export function trace(...args: Parameters<typeof startTrace>) {
  return startTrace(...args).done;
}

/** The keys of each part's rows, by `kind alias`. */
export async function keysOf(...args: Parameters<typeof startTrace>) {
  const { stdout, stderr } = await trace(...args, '--format', 'json');
  expect(stderr).toBe('');
  const { parts } = JSON.parse(stdout);
  return Object.fromEntries(
    parts.map(({ kind, alias, key, rows }) => [
      `${kind} ${alias}`,
      rows.map((row) => key.map((k) => row[k]).join('/')),
    ]),
  );
}
