// What the tests of the Snowflake and BigQuery syncs share.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../../host/temporary-folder';
import { CLI } from '../run';

export function workspaceIn(dialect: string, files = {}) {
  return folderWith({
    'lineage-lens.yml': `dialect: ${dialect}\ndefaultCatalog: prod\n`,
    'gold.sql': 'CREATE TABLE gold.fact AS SELECT amount AS total FROM silver.sale;\n',
    ...files,
  });
}

/** With no other environment than this, and without blocking a stand-in in this process. */
export function start(cwd: string, env: Record<string, string>, ...args: string[]) {
  let child;
  const ended = new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { HOME: folderWith({}), ...env } };
    child = execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
  return Object.assign(ended, { interrupt: () => child.kill('SIGINT') });
}

export function setIn(root: string, source: string) {
  const text = readFileSync(join(root, '.lineage-lens', `${source}.json`), 'utf8');
  const set = JSON.parse(text);
  const spell = (end, column) =>
    [end.parts?.slice(1).join('.') ?? end.path ?? `${end.type} ${end.id}`.trim(), column].filter(Boolean).join('.');
  /** `silver.sale.amount > gold.fact.total recorded ×2` */
  const lines: string[] = set.edges.map(({ from, to, fromColumn, toColumn, basis, runs, via }) =>
    [`${spell(from, fromColumn)} > ${spell(to, toColumn)} ${basis}`, runs && `×${runs.count}`, via?.split(',')[0]]
      .filter(Boolean)
      .join(' ')
      .toLowerCase(),
  );
  const factsOf = (name: string) => set.tables.find(({ table }) => spell(table, '').toLowerCase() === name);
  return { ...set, text, lines: lines.sort(), factsOf };
}

export function daysAgo(days: number) {
  return new Date(Date.now() - days * 86_400_000).toISOString();
}

export function oneDay(days: number, runs = 1) {
  const time = String(Date.parse(daysAgo(days)));
  return { runs: String(runs), first_seen: time, last_seen: time };
}
