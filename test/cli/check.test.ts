import { describe, expect, test } from 'vitest';
import { folderWith } from '../host/temporary-folder';
import { run, runJson, SHOP } from './run';

const ACKNOWLEDGED = {
  ...SHOP,
  'gold.sql': SHOP['gold.sql'].replace(
    "  'EUR'",
    "  -- lineage-lens: allow gold-literal we sell in euros only\n  'EUR'",
  ),
};
const WITH_GAPS = { ...ACKNOWLEDGED, 'half.sql': '\nSELECT a FROM t WHERE (;', 'junk.sql': new Uint8Array(16) };

describe('check', () => {
  test('prints a finding as one line, keeps the summary out of the pipe, and exits 1', () => {
    const { status, lines, stderr } = run(SHOP, 'check');
    expect(status).toBe(1);
    expect(lines).toEqual([expect.stringMatching(/^gold\.sql:4:3: warning: .*currency.* \[gold-literal\]$/)]);
    expect(stderr).toMatch(/^1 finding, 1 failing the check\. .*4 files.*\n$/);
  });

  test('passes once the finding is acknowledged', () => {
    expect(run(ACKNOWLEDGED, 'check')).toMatchObject({ status: 0, stdout: '' });
  });

  test('--fail-on decides what fails, not what is shown', () => {
    const { status, lines, stderr } = run(SHOP, 'check', '--fail-on', 'error');
    expect(status).toBe(0);
    expect(lines).toHaveLength(1);
    expect(stderr).toContain('1 finding, none failing the check.');
  });

  test('the configuration sets the severity of a rule, or turns it off', () => {
    const withRule = (level: string) => ({ ...SHOP, 'lineage-lens.yml': `rules:\n  gold-literal: ${level}` });
    expect(run(withRule('error'), 'check', '--fail-on', 'error').status).toBe(1);
    expect(run(withRule('off'), 'check')).toMatchObject({ status: 0, stdout: '' });
  });

  test('lists gaps like any finding, and fails on them only when asked', () => {
    const root = folderWith(WITH_GAPS);
    const { status, lines } = run(root, 'check');
    expect(status).toBe(0);
    expect(lines).toEqual([
      expect.stringMatching(/^half\.sql:2:\d+: information: .* \[gap\]$/),
      expect.stringMatching(/^junk\.sql:1:1: information: .*binary data.* \[gap\]$/),
    ]);
    expect(run(root, 'check', '--fail-on', 'information').status).toBe(1);
  });

  test('gives JSON with places counted from 1', () => {
    expect(runJson({ ...SHOP, 'query.sql': 'SELECT amont FROM silver.sale' }, 'check')).toMatchObject({
      version: 1,
      findings: [
        { rule: 'gold-literal', severity: 'warning', file: 'gold.sql', line: 4, columnNumber: 3 },
        {
          rule: 'missing-column',
          file: 'query.sql',
          line: 1,
          columnNumber: 8,
          message: expect.stringMatching('amont'),
        },
      ],
      gaps: [],
      basis: expect.stringContaining('4 files'),
    });
  });
});

describe('literals', () => {
  test('prints each on one line, and exits 0', () => {
    const { status, lines, stderr } = run(SHOP, 'literals');
    expect(status).toBe(0);
    expect(lines).toEqual(["gold.sql:4:3: gold.revenue.currency = 'EUR' (constant)"]);
    expect(stderr).toMatch(/^Found 1 literal .*4 files.*\n$/);
  });

  test('keeps an acknowledged one listed, with its reason', () => {
    expect(run(ACKNOWLEDGED, 'literals').lines).toEqual([
      "gold.sql:5:3: gold.revenue.currency = 'EUR' (constant, acknowledged: we sell in euros only)",
    ]);
  });

  test('--all adds the partial kinds and the other layers', () => {
    const root = folderWith({ 's.sql': "CREATE TABLE silver.s AS SELECT coalesce(a, 'none') AS a, 7 AS b FROM t" });
    expect(run(root, 'literals').lines).toEqual([]);
    expect(run(root, 'literals', '--all').lines).toEqual([
      "s.sql:1:45: silver.s.a = 'none' (default)",
      's.sql:1:59: silver.s.b = 7 (constant)',
    ]);
  });

  test('says when no table is gold, and how to set layers', () => {
    const marts = { 'marts/sales.sql': "CREATE TABLE sales AS SELECT id, 'EUR' AS currency FROM orders" };
    const notice = 'No table is in the gold layer. Say which tables are gold under "layers" in lineage-lens.yml';
    expect(run(marts, 'literals').stderr).toContain(notice);
    expect(runJson(marts, 'literals').basis).toContain(notice);
    expect(run(marts, 'check').stderr).toContain('No findings. No table is in the gold layer');
    expect(run(marts, 'literals', '--all').stderr).not.toContain('layer');

    const layered = run({ ...marts, 'lineage-lens.yml': 'layers: { gold: { paths: [marts/] } }' }, 'literals');
    expect(layered.lines).toHaveLength(1);
    expect(layered.stderr).not.toContain('layer');
  });

  test('counts those that it leaves out for want of a layer, but not a default or one in silver', () => {
    const others =
      'CREATE TABLE dim AS SELECT nvl(id, 0) AS id, 1 AS n FROM t; CREATE TABLE silver.s AS SELECT id, 2 AS n FROM t';
    expect(run({ ...SHOP, 'others.sql': others }, 'literals').stderr).toContain(
      'Found 1 literal in gold. Left out 1 literal in tables that are in no layer.',
    );
  });

  test('gives JSON in which `column` is the name, with the gaps', () => {
    const { literals, gaps } = runJson(WITH_GAPS, 'literals');
    expect(literals).toEqual([
      {
        table: 'gold.revenue',
        column: 'currency',
        layer: 'gold',
        text: "'EUR'",
        kind: 'constant',
        acknowledged: true,
        reason: 'we sell in euros only',
        file: 'gold.sql',
        line: 5,
        columnNumber: 3,
      },
    ]);
    expect(gaps).toMatchObject([
      { kind: 'syntax', file: 'half.sql', line: 2 },
      { kind: 'unreadable', file: 'junk.sql', line: 1 },
    ]);
  });
});
