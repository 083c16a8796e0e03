import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openWorkspace } from '../../../src/cli/open-workspace';
import type { LineageService } from '../../../src/service';
import { workspace } from '../../analysis/fixture';
import { copyExampleCode } from '../../example';

export const FACT = 'gold.fct_order_line';
export const AMOUNT = `${FACT}.amount_eur`;

export async function example(): Promise<LineageService> {
  const root = mkdtempSync(join(tmpdir(), 'lineage-lens-'));
  try {
    copyExampleCode('examples/warehouse', root);
    return await openWorkspace({ root });
  } finally {
    rmSync(root, { recursive: true });
  }
}

/** Small, so that a test can name all that it expects. */
export const SHOP = {
  'orders.sql': 'CREATE TABLE bronze.orders AS SELECT id, price, qty, status FROM erp.feed',
  'lines.sql': `CREATE TEMP VIEW open_orders AS SELECT * FROM bronze.orders WHERE status = 'open';
CREATE TABLE silver.lines AS
WITH priced AS (SELECT id, price * qty AS net FROM open_orders)
SELECT id, net, 'EUR' AS currency FROM priced`,
  'sales.sql': `CREATE TABLE gold.sales AS
SELECT l.id,
  round(l.net, 2) AS total,
  l.currency
FROM silver.lines l JOIN silver.shops s ON s.id = l.id`,
  'report.sql': 'CREATE TABLE gold.report AS SELECT sum(total) AS revenue FROM gold.sales',
};

export function serviceOf(files: Record<string, string>): LineageService {
  return workspace(
    Object.entries(files)
      .map(([path, text]) => `--- ${path}\n${text}\n`)
      .join(''),
  ).service;
}

/** More consumers than one view holds. */
export function hub(): LineageService {
  const consumers = Array.from(
    { length: 700 },
    (_, n) => `CREATE TABLE gold.c${String(n).padStart(3, '0')} AS SELECT id FROM silver.hub;`,
  );
  return serviceOf({
    'hub.sql': 'CREATE TABLE silver.hub AS SELECT id FROM raw',
    'consumers.sql': consumers.join('\n'),
  });
}
