// The command line, each run in a new process: `--help`, `graph` at two sizes, and sqlglot on the same files.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { makeWarehouse } from './warehouse';

const SEED = 1;
const SMALL = 2000;
const LARGE = 20_000;
const CLI = 'dist/cli.js';
const PEAK_PROBE = `process.on('exit', () => require('fs').writeSync(2, String(process.resourceUsage().maxRSS)));`;

interface Run {
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
}

interface Answer {
  readonly tables: readonly {
    readonly name: string;
    readonly columns: readonly {
      readonly name: string;
      readonly sources: readonly { readonly table: string; readonly column: string }[];
    }[];
  }[];
}

export function main(): void {
  const folder = mkdtempSync(join(tmpdir(), 'lineage-lens-'));
  try {
    measureHelp();
    const small = measureGraph(folder, SMALL);
    const large = measureGraph(folder, LARGE);
    console.log(`Ten times the tables take ${(large.seconds / small.seconds).toFixed(1)} times as long`);
    comparePeer(join(folder, String(SMALL)), small);
    console.log(`Load average: ${loadavg()[0]?.toFixed(1) ?? 'unknown'}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function measureHelp(): void {
  // In turns, so that a change of load falls on both alike.
  const pairs = Array.from({ length: 21 }, () => ({ bare: node('-e', ''), help: node(CLI, '--help') }));
  const bare = median(pairs.map((pair) => pair.bare)).seconds;
  const help = median(pairs.map((pair) => pair.help)).seconds;
  console.log(`--help: ${(help * 1000).toFixed(0)} ms, ${(help / bare).toFixed(2)} times a bare Node start`);
}

function measureGraph(folder: string, tables: number): Run {
  const root = join(folder, String(tables));
  for (const [path, text] of makeWarehouse(tables, SEED).files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const probe = join(folder, 'probe.cjs');
  writeFileSync(probe, PEAK_PROBE);
  const args = ['graph', '--root', root, '--dialect', 'databricks', '--format', 'json'];
  const runs = Array.from({ length: 3 }, () => node('--require', probe, CLI, ...args));
  const middle = median(runs);
  const found = (JSON.parse(middle.stdout) as Answer).tables.length;
  if (found !== tables) throw new Error(`The graph has ${found} tables, not ${tables}.`);
  const megabytes = Math.max(...runs.map(({ stderr }) => Number(stderr))) / 1024;
  console.log(`graph of ${tables} tables: ${middle.seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB at peak`);
  return middle;
}

function comparePeer(root: string, ours: Run): void {
  const python = process.env.SQLGLOT_PYTHON;
  if (python === undefined) {
    console.log('sqlglot: not run. Set SQLGLOT_PYTHON to a Python that has it.');
    return;
  }
  const theirs = timed(python, ['bench/peer.py', root]);
  const wanted = Object.entries(JSON.parse(theirs.stdout) as Record<string, string[]>);
  const found = sourcesByColumn(JSON.parse(ours.stdout) as Answer);
  const same = wanted.filter(([name, sources]) => found.get(name) === sources.sort().join()).length;
  const ratio = (theirs.seconds / ours.seconds).toFixed(1);
  console.log(
    `sqlglot: ${theirs.seconds.toFixed(1)} s, ${ratio} times as long; ${same} of ${wanted.length} columns agree`,
  );
  if (same !== wanted.length) process.exitCode = 1;
}

function sourcesByColumn({ tables }: Answer): Map<string, string> {
  const found = new Map<string, string>();
  for (const table of tables) {
    for (const { name, sources } of table.columns) {
      const names = sources.map((source) => `${source.table}.${source.column}`);
      found.set(`${table.name}.${name}`, names.sort().join());
    }
  }
  return found;
}

function node(...args: string[]): Run {
  return timed(process.execPath, args);
}

function timed(program: string, args: readonly string[]): Run {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: Infinity });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw error ?? new Error(`${program} failed: ${stderr.toString()}`);
  return { seconds, stdout: stdout.toString(), stderr: stderr.toString() };
}

function median(runs: readonly Run[]): Run {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1] as Run;
}
