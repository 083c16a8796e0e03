// Measures how the built command grows with extreme input: node bench/limits.mjs [CASE|DIALECT|COMMAND ...]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../scripts/project.mjs';
import { CASES } from './limits-cases.mjs';

const DIALECTS = ['databricks', 'postgres', 'mysql', 'oracle'];
const COMMANDS = ['graph', 'check', 'impact'];
const SCALE = 4;
/** Work that is quadratic in the size grows by the square of SCALE. */
const MOST_GROWTH = SCALE * 1.5;
const TIMEOUT_MS = 120_000;
const PROBE = `process.on('exit', () =>
  require('node:fs').writeFileSync(__dirname + '/usage.json', JSON.stringify(process.resourceUsage())));`;

/** Those that the command line names, or all if it names none. */
function chosen(names) {
  const named = names.filter((name) => process.argv.includes(name));
  return named.length > 0 ? named : names;
}

function measure(scratch, root, args) {
  const cli = ['--require', join(scratch, 'probe.cjs'), join(projectRoot, 'dist/cli.js')];
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [...cli, ...args, '--format', 'json'], {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: TIMEOUT_MS,
  });
  if (status !== 0 && status !== 1) return { fault: error?.message ?? stderr.slice(0, 200) };
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(join(scratch, 'usage.json'), 'utf8'));
  const [gap] = JSON.parse(stdout).gaps;
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024, fault: gap?.message };
}

function written(scratch, files) {
  const root = mkdtempSync(join(scratch, 'case-'));
  for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
  return root;
}

function verdict(small, full) {
  const fault = small.fault ?? full.fault;
  if (fault !== undefined) return fault;
  const growth = Math.max(full.seconds / small.seconds, full.megabytes / small.megabytes);
  return growth > MOST_GROWTH ? `grows ${growth.toFixed(1)} times` : undefined;
}

const figures = ({ seconds, megabytes }) => `${seconds?.toFixed(2)} s ${megabytes?.toFixed(0)} MB`.padStart(16);

const scratch = mkdtempSync(join(tmpdir(), 'lineage-lens-'));
try {
  writeFileSync(join(scratch, 'probe.cjs'), PROBE);
  console.log(`CPU time and peak memory at 1/${SCALE} of each size, and at the full size`);
  for (const name of chosen(Object.keys(CASES))) {
    const { size, files, dialects, drop = 'src.a' } = CASES[name];
    const roots = [size / SCALE, size].map((n) => written(scratch, files(n)));
    for (const dialect of dialects ?? chosen(DIALECTS)) {
      for (const command of chosen(COMMANDS)) {
        const args = [command];
        if (command === 'impact') args.push('--drop', drop);
        if (!dialects) args.push('--dialect', dialect);
        const [small, full] = roots.map((root) => measure(scratch, root, args));
        const fault = verdict(small, full);
        if (fault !== undefined) process.exitCode = 1;
        const label = `${name} ${size}`.padEnd(18) + dialect.padEnd(12) + command.padEnd(8);
        console.log(label, figures(small), figures(full), fault ?? '');
      }
    }
  }
} finally {
  rmSync(scratch, { recursive: true });
}
