// Times a sync of made-up exported lineage, with its peak memory: node bench/exports.mjs [ROWS] [csv|jsonl]
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectRoot } from '../scripts/project.mjs';

const [rows = '1000000', format = 'csv'] = process.argv.slice(2);
const EDGES = 5000;
const DAYS = 90;

const rowAt = (index) => ({
  source_table_full_name: `prod.silver.t${index % EDGES}`,
  target_table_full_name: `prod.gold.t${index % 500}`,
  entity_type: 'JOB',
  entity_id: `${804417265193000 + (index % 20)}`,
  event_time: new Date(Date.UTC(2025, 0, 1) + Math.floor((index / rows) * DAYS * 86_400_000)).toISOString(),
  event_id: index.toString(16).padStart(32, '0'),
});
const lineOf = (row) => `${format === 'csv' ? Object.values(row).join(',') : JSON.stringify(row)}\n`;

const root = mkdtempSync(join(tmpdir(), 'lineage-lens-'));
try {
  const file = join(root, `table_lineage.${format}`);
  writeFileSync(file, format === 'csv' ? lineOf(Object.keys(rowAt(0))) : '');
  for (let first = 0; first < rows; first += 10_000) {
    const length = Math.min(10_000, rows - first);
    appendFileSync(file, Array.from({ length }, (_, index) => lineOf(rowAt(first + index))).join(''));
  }
  writeFileSync(join(root, 'query.sql'), 'SELECT 1 FROM prod.gold.t0');
  const probe = join(root, 'probe.cjs');
  writeFileSync(
    probe,
    `process.on('exit', () => {
      const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
      console.log(Math.round(maxRSS / 1024), 'MB at peak,', Math.round((userCPUTime + systemCPUTime) / 1e6), 's of CPU');
    });`,
  );
  console.log(`${rows} rows, ${Math.round(statSync(file).size / 2 ** 20)} MB of ${format}`);
  const command = ['sync', 'databricks', '--from', file, '--root', root, '--catalog', 'prod'];
  const args = ['--require', probe, join(projectRoot, 'dist/cli.js'), ...command];
  process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
} finally {
  rmSync(root, { recursive: true });
}
