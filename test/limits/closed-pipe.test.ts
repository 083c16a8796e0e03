import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CLI, freshExample, run } from '../cli/run';

const FORMATS = ['text', 'json', 'html', 'atlas', 'openlineage', 'mermaid', 'dot', 'csv', 'sql', 'pgq'];
const SYNC = 'sync databricks --from exports';

async function withNoReader(cwd: string, command: string) {
  const child = spawn(process.execPath, [CLI, ...command.split(' ')], { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect(stderr).not.toMatch(/^error|EPIPE|^\s+at /m);
  return status;
}

test.each<readonly [string, number]>([
  ...FORMATS.map((format) => [`graph --format ${format}`, 0] as const),
  ...['text', 'markdown', 'sarif'].map((format) => [`impact --drop silver.fx_rate --format ${format}`, 1] as const),
  ['--help', 0],
  ['upstream gold.dim_customer', 0],
  ['downstream silver.customer', 0],
  ['literals', 0],
  ['check --format sarif', 1],
  ['dead-ends', 0],
  ['evidence gold.fct_order_line.amount_eur', 0],
])('%s ends quietly with no reader, and keeps its exit status', async (command, status) => {
  expect(await withNoReader(freshExample(), command)).toBe(status);
});

test('a sync with no reader still stores its evidence', async () => {
  const root = freshExample();
  expect(await withNoReader(root, SYNC)).toBe(0);
  const drift = run(root, 'drift');
  expect(drift.stdout).toContain('Databricks');
  expect(await withNoReader(root, 'drift')).toBe(drift.status);
});
