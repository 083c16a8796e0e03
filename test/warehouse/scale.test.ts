import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startSync } from '../connectors/databricks/workspace-host';
import { folderWith } from '../host/temporary-folder';
import { day } from './account';
import { startGateway } from './harness/gateway';
import { storedSet } from './stored';
import { deny, fill, generate } from './system-tables';

const EDGES = 5000;
/** A million rows would not fit in it at even 100 bytes each. */
const HEAP_MEGABYTES = 96;
const REPORT_PEAK = `process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)));`;

/** Syncs this many rows of column lineage, on the same edges and days however many they are. Gives the peak in MB. */
async function peakMemory(count: number) {
  const gateway = await startGateway();
  onTestFinished(gateway.close);
  fill({});
  deny('query.history');
  const ago = `CAST(id DIV ${EDGES} % 10 AS INT)`;
  await generate(gateway, 'access.column_lineage', count, {
    source_table_catalog: "'dwh'",
    source_table_schema: "'silver'",
    source_table_name: "concat('s', id % 100)",
    source_column_name: `concat('c', id % ${EDGES} DIV 100)`,
    target_table_catalog: "'dwh'",
    target_table_schema: "'gold'",
    target_table_name: "concat('g', id % 100)",
    target_column_name: `concat('c', id % ${EDGES} DIV 100)`,
    event_id: `id DIV ${EDGES}`,
    event_date: `date_sub(DATE '${day(1)}', ${ago})`,
    event_time: `timestamp_seconds(${Date.parse(day(1)) / 1000} - ${ago} * 86400 + id DIV ${EDGES})`,
  });

  const root = folderWith({ 'peak.cjs': REPORT_PEAK });
  const env = { ...gateway.env, NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES} --require ./peak.cjs` };
  const { status, stderr } = await startSync(root, env, '--catalog', 'dwh').result;
  expect(status, stderr).toBe(0);

  const { edges } = storedSet(root);
  expect(edges).toHaveLength(EDGES);
  expect(edges.reduce((sum, { runs }) => sum + runs.count, 0)).toBe(count);
  const largest = gateway.statements.toSorted((a, b) => b.rows - a.rows)[0];
  expect(largest.rows).toBe(EDGES);
  expect(largest.fetches).toBeGreaterThan(2);
  return Math.round(Number(readFileSync(join(root, 'peak'), 'utf8')) / 1024);
}

test('a million lineage rows sync under a heap cap, and cost only their distinct edges', async () => {
  const peaks = [await peakMemory(50_000), await peakMemory(1_000_000)];
  console.info(`Peak RSS: ${peaks[0]} MB for 50,000 rows, and ${peaks[1]} MB for 1,000,000.`);
});
