// The editor's speed at 10,000 tables in a git repository: `node bench/run.mjs editor [EDITS] [NODE FLAGS…]`.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEBOUNCE_MS } from '../src/server/debounce';
import { EditorClient } from './editor-client';
import { makeWarehouse, type Warehouse } from './warehouse';

const TABLES = 10_000;
const OPEN_FILES = 20;

type Edit = (text: string, round: number) => string;

const addSpace: Edit = (text, round) => `${' '.repeat(round + 1)}${text}`;
/** Each keystroke gives a column that others read another name. */
const renameColumn: Edit = (text, round) => text.replace(' AS m3,', ` AS m3${'x'.repeat(round + 1)},`);
const dropColumn: Edit = (text, round) => addSpace(text.replace('*', '* EXCEPT (m3)'), round);
const toggleColumn: Edit = (text, round) => (round % 2 === 0 ? dropColumn(text, round) : text);
const nameNewColumn: Edit = (text, round) => text.replace('*', `*, 1 AS n${'x'.repeat(round)}`);
const renameReadColumn: Edit = (text, round) => text.replace('*', `* EXCEPT (m3), m3 AS m3${'x'.repeat(round + 1)}`);
const halfType: Edit = (text, round) => text.replace('*', `id, round(m${'x'.repeat(round)},`);

export async function main(): Promise<void> {
  const [edits = '10000', ...nodeFlags] = process.argv.slice(3);
  const warehouse = makeWarehouse(TABLES, 1);
  const root = commit(warehouse);
  const editor = new EditorClient(root, nodeFlags);
  try {
    const hub = pathOf(warehouse.hub);
    const ordinary = warehouse.ordinary.slice(0, OPEN_FILES).map(pathOf);
    await measureIndex(editor, ordinary[0] ?? hub);
    const texts = new Map<string, string>();
    for (const path of [hub, ...ordinary]) texts.set(path, await editor.open(path));
    await editor.published();

    await measureRequests(editor, texts, hub);
    await measureKeystrokes('a space', editor, texts, ordinary, addSpace);
    await measureKeystrokes('renaming a column', editor, texts, ordinary, renameColumn);
    const hubs = ordinary.map(() => hub);
    await measureKeystrokes('a space in the hub', editor, texts, hubs, addSpace);
    await measureKeystrokes('naming a new column of the hub', editor, texts, hubs, nameNewColumn);
    await measureKeystrokes('in a hub that breaks its readers', editor, texts, hubs, dropColumn);
    await measureKeystrokes('breaking and mending the hub', editor, texts, hubs, toggleColumn);
    await measureKeystrokes('renaming what all read in the hub', editor, texts, hubs, renameReadColumn);
    await measureKeystrokes('leaving the hub half-typed', editor, texts, hubs, halfType);
    await measureMemory(editor, texts, ordinary, Number(edits));
    await editor.stop();
    measureHook(root, hub, dropColumn(texts.get(hub) ?? '', 0));
    console.log(`load average: ${loadavg()[0]?.toFixed(1) ?? ''}`);
  } finally {
    rmSync(root, { recursive: true });
  }
}

function pathOf(table: string): string {
  return `${table.replace('.', '/')}.sql`;
}

function git(root: string, ...args: string[]): void {
  const settings = ['user.name=Bench', 'user.email=bench@example.com', 'commit.gpgsign=false', 'gc.auto=0'];
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: root, stdio: 'pipe' });
}

function commit({ files }: Warehouse): string {
  const root = mkdtempSync(join(tmpdir(), 'lens-bench-'));
  for (const [path, text] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  git(root, 'init');
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--message=Warehouse');
  return root;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function report(label: string, times: readonly number[], note = ''): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string => (sorted[Math.ceil(share * sorted.length) - 1] ?? NaN).toFixed(1);
  console.log(`${label}: median ${at(0.5)} ms, p95 ${at(0.95)} ms, worst ${at(1)} ms, of ${times.length}${note}`);
}

/** Hovers all the way through the first index, to see how long a request can be kept waiting. */
async function measureIndex(editor: EditorClient, path: string): Promise<void> {
  const start = performance.now();
  const indexed = editor.published().then(() => performance.now() - start);
  await editor.start();
  const text = await editor.open(path);
  const hover = (): Promise<unknown> => editor.hover(path, text, text.indexOf('m3'));
  await hover();
  console.log(`first hover: ${(performance.now() - start).toFixed(0)} ms after the server's start`);
  const waits: number[] = [];
  while ((await Promise.race([indexed, sleep(50)])) === undefined) waits.push(await timed(hover));
  console.log(
    `cold index: ${((await indexed) - DEBOUNCE_MS).toFixed(0)} ms, ${(await editor.probe('cpu')).toFixed(0)} ms of processor time`,
  );
  report('hover while indexing', waits);
}

async function measureRequests(editor: EditorClient, texts: ReadonlyMap<string, string>, hub: string): Promise<void> {
  const measure = async (label: string, requests: readonly (() => Promise<unknown>)[]): Promise<void> => {
    const [times, cpu]: [number[], number[]] = [[], []];
    for (const request of requests) {
      const before = await editor.probe('cpu');
      times.push(await timed(request));
      cpu.push((await editor.probe('cpu')) - before);
    }
    report(label, times);
    report("  the server's processor time", cpu);
  };
  const names = /\b(?:m[0-3]|\w+_\d+|calendar)\b/g;
  const files = [...texts];
  await measure(
    'hover',
    files.flatMap(([path, text]) =>
      [...text.matchAll(names)].map(
        ({ index }) =>
          () =>
            editor.hover(path, text, index),
      ),
    ),
  );
  await measure(
    'CodeLens',
    files.map(
      ([path]) =>
        () =>
          editor.lenses(path),
    ),
  );
  await measure(
    'CodeLens of the hub',
    files.map(() => () => editor.lenses(hub)),
  );
}

async function measureKeystrokes(
  label: string,
  editor: EditorClient,
  texts: ReadonlyMap<string, string>,
  paths: readonly string[],
  edit: Edit,
): Promise<void> {
  const [own, last, all, cpu]: [number[], number[], number[], number[]] = [[], [], [], []];
  let broken = 0;
  for (const [round, path] of paths.entries()) {
    const before = await editor.probe('cpu');
    editor.arrivals.clear();
    const start = performance.now() + DEBOUNCE_MS;
    await Promise.all([editor.published(), editor.type(path, edit(texts.get(path) ?? '', round))]);
    const end = performance.now();
    // Diagnostics that stay the same are not sent again.
    const arrivals = editor.arrivals.get(editor.uri(path)) ?? [];
    own.push((arrivals[0] ?? end) - start);
    last.push((arrivals.at(-1) ?? end) - start);
    all.push(end - start);
    cpu.push((await editor.probe('cpu')) - before);
    broken = Math.max(broken, [...editor.codes.values()].filter((codes) => codes.includes('schema-break')).length);
  }
  report(`keystroke, ${label}, to its own file's diagnostics`, own);
  report('  to their final form', last);
  report("  to every file's", all, `; schema-break in ${broken} files`);
  report("  the server's processor time", cpu);
  await Promise.all([editor.published(), ...paths.map((path) => editor.type(path, texts.get(path) ?? ''))]);
}

/** Asking for lenses makes the server analyse each edit and compare it with HEAD, without waiting for the debounce. */
async function measureMemory(
  editor: EditorClient,
  texts: ReadonlyMap<string, string>,
  paths: readonly string[],
  edits: number,
): Promise<void> {
  for (let done = 1; done <= edits; done++) {
    const path = paths[done % paths.length] ?? '';
    await editor.type(path, (texts.get(path) ?? '').replace(' AS m3,', ` AS m3_${done},`));
    await editor.lenses(path);
    if (done % Math.ceil(edits / 10) !== 0) continue;
    await editor.published();
    console.log(`heap after ${done} edits: ${(await editor.probe('heap')).toFixed(1)} MB`);
  }
}

function measureHook(root: string, path: string, text: string): void {
  writeFileSync(join(root, path), text);
  git(root, 'add', path);
  const run = (status: number, ...args: string[]): number => {
    const start = performance.now();
    const result = spawnSync(process.execPath, ['dist/cli.js', ...args, '--format=json', '--root', root], {
      stdio: 'ignore',
    });
    if (result.status !== status) throw new Error(`${args.join(' ')} ended with status ${String(result.status)}.`);
    return performance.now() - start;
  };
  const rounds = Array.from({ length: 3 }, () => ({ graph: run(0, 'graph'), impact: run(1, 'impact', '--staged') }));
  const graph = Math.min(...rounds.map((round) => round.graph));
  const impact = Math.min(...rounds.map((round) => round.impact));
  console.log(`impact --staged of the hub: ${impact.toFixed(0)} ms, ${(impact / graph).toFixed(2)} times a cold graph`);
}
