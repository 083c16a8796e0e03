import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { copyExample } from '../example';
import { type Files, folderWith } from '../host/temporary-folder';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
export const EXAMPLE = fileURLToPath(new URL('../../examples/warehouse', import.meta.url));

/** A copy that nothing has been synced into. */
export function freshExample() {
  return copyExample(EXAMPLE, folderWith({}));
}

/** Runs the built command in a folder, or in a new one that holds these files. */
export function run(workspace: string | Files, ...args: string[]) {
  const cwd = typeof workspace === 'string' ? workspace : folderWith(workspace);
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return { status, stdout, stderr, lines: stdout.split('\n').slice(0, -1) };
}

export function runJson(workspace: string | Files, ...args: string[]) {
  return JSON.parse(run(workspace, ...args, '--format', 'json').stdout);
}

/** Three layers, a constant column in gold, and a query that writes no table. */
export const SHOP = {
  'bronze.sql': 'CREATE TABLE bronze.sale (qty INT, price DECIMAL(9, 2), state STRING);\n',
  'silver.sql': [
    'CREATE TABLE silver.sale AS',
    'WITH priced AS (',
    '  SELECT qty * price AS gross, state FROM bronze.sale',
    ')',
    'SELECT round(gross) AS amount, state',
    'FROM priced;',
  ].join('\n'),
  'gold.sql': [
    'CREATE TABLE gold.revenue AS',
    'SELECT',
    '  sum(amount) AS total,',
    "  'EUR' AS currency",
    'FROM silver.sale',
    "WHERE state = 'paid';",
  ].join('\n'),
  'query.sql': 'SELECT max(amount) FROM silver.sale;\n',
};

/** The shop's silver.sql without `state`, by which gold filters. */
export const WITHOUT_STATE = SHOP['silver.sql'].replace('amount, state', 'amount');
