// How long the extension host is kept from answering, in code-server at 10,000 tables: `node bench/run.mjs host`.
import { readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { CodeServer } from '../test/editor/harness/code-server';
import { inCodeServer } from '../test/editor/harness/extension-host';
import { gitIn } from '../test/editor/harness/git';
import { findCodeServer } from '../test/editor/harness/programs';
import { Sandbox } from '../test/editor/harness/sandbox';
import { makeWarehouse } from './warehouse';

const TABLES = 10_000;
const STAGES = resolve('out/bench/host-stages.cjs');

export async function main(): Promise<void> {
  const program = findCodeServer();
  if (!program) throw new Error('This benchmark needs code-server. Put it on PATH, or set CODE_SERVER_PREFIX.');
  await build({
    entryPoints: ['bench/host-stages.ts'],
    outfile: STAGES,
    bundle: true,
    platform: 'node',
    packages: 'external',
  });
  await Sandbox.during(async (sandbox) => {
    const workspace = commitWarehouse(sandbox);
    const results = sandbox.write('results.txt', '');
    try {
      await inCodeServer(new CodeServer(program, sandbox, { BENCH_RESULTS: results }), workspace, STAGES);
    } finally {
      console.log(`${readFileSync(results, 'utf8')}load average: ${loadavg()[0]?.toFixed(1) ?? ''}`);
    }
  });
}

/** Returns the workspace file. */
function commitWarehouse(sandbox: Sandbox): string {
  for (const [path, text] of makeWarehouse(TABLES, 1).files) sandbox.write(`large/${path}`, text);
  const folder = join(sandbox.root, 'large');
  gitIn(folder, 'init');
  gitIn(folder, 'add', '--all');
  gitIn(folder, '-c', 'gc.auto=0', 'commit', '--quiet', '--message=Warehouse');
  // Or VS Code would find the SQL, and activate the extension before anything is measured.
  const settings = { 'files.exclude': { '**/*.sql': true } };
  return sandbox.write('large.code-workspace', JSON.stringify({ folders: [{ path: folder }], settings }));
}
