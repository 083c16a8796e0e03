import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../host/temporary-folder';
import { EXAMPLE, freshExample, run, runJson } from './run';

describe('the example warehouse', () => {
  test('is analysed in full', () => {
    const { tables, queries, gaps } = runJson(freshExample(), 'graph');
    expect(gaps).toEqual([]);
    const inCode = tables.filter(({ name }) => name.startsWith('dwh_prod.'));
    expect(inCode).toHaveLength(22);
    expect(inCode.filter(({ schema, layer }) => schema !== 'known' || layer === null)).toEqual([]);
    expect(queries).toMatchObject([
      { file: 'dashboards/sales.lvdash.json' },
      { file: 'notebooks/channel_review.py' },
      { file: 'reports/price_spread.sql' },
    ]);
  });

  test('computes amount_eur from the quantity, the price and the rate', () => {
    const { nodes } = runJson(freshExample(), 'upstream', 'gold.fct_order_line.amount_eur', '--depth', '1');
    expect(
      nodes
        .slice(1)
        .map(({ name }) => name)
        .sort(),
    ).toEqual([
      'dwh_prod.silver.fx_rate.rate',
      'dwh_prod.silver.sales_order_line.quantity',
      'dwh_prod.silver.sales_order_line.unit_price',
    ]);
  });

  test('has one finding: the unknown customer', () => {
    expect(runJson(freshExample(), 'check').findings).toMatchObject([
      { rule: 'gold-literal', file: 'gold/dim_customer.sql' },
    ]);
  });

  test('has one acknowledged constant', () => {
    expect(run(freshExample(), 'literals').lines.filter((line) => line.includes('acknowledged'))).toEqual([
      expect.stringContaining("gold.dim_product.source_system = 'SAP ECC'"),
    ]);
  });
});

describe.skipIf(process.platform === 'win32')('npm start', () => {
  const script = fileURLToPath(new URL('../../scripts/start.mjs', import.meta.url));
  const start = (PATH: string) => spawnSync(process.execPath, [script], { env: { PATH }, encoding: 'utf8' });

  test('prints the lineage and the literals, writes the page, and says how to open the editor', () => {
    const { status, stdout } = start(folderWith({}));
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /bronze\.sap_tcurr\.ukurs.*'Unknown'.*sync databricks --from.*dashboard Regional margin.*press F5/s,
    );
    const page = new URL(/in a browser: (\S+)/.exec(stdout)?.[1] ?? '');
    expect(readFileSync(page, 'utf8')).toContain('<title>Lineage of dwh_prod.gold.');
  });

  test('opens the example with the extension when `code` is on PATH', () => {
    const bin = folderWith({ code: '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"\n' });
    chmodSync(join(bin, 'code'), 0o755);
    expect(start(bin).stdout).toContain('VS Code is opening the example');
    expect(readFileSync(join(bin, 'code.arguments'), 'utf8').trim().split('\n')).toEqual([
      `--extensionDevelopmentPath=${join(EXAMPLE, '../..')}`,
      'examples/warehouse',
      'examples/warehouse/gold/fct_order_line.sql',
    ]);
  });
});
