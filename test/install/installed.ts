import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { freshExample } from '../cli/run';

/** Uses an installed command on a copy of the example, including parts that it loads only on demand. */
export function expectToWork(program: string): void {
  const cwd = freshExample();
  const run = (...args: string[]) =>
    execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
  expect(run('upstream', 'gold.fct_order_line.amount_eur')).toContain('silver.sales_order_line.unit_price');
  expect(run('sync', 'databricks', '--from', 'exports')).toContain('Databricks lineage: read');
  expect(run('graph', '--format', 'html')).toContain('amount_eur');
}
