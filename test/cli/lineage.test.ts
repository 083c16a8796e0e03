import { describe, expect, test } from 'vitest';
import { folderWith } from '../host/temporary-folder';
import { run, runJson, SHOP } from './run';

const WITH_GAP = { ...SHOP, 'half.sql': 'SELECT amount FROM silver.sale WHERE (;' };

describe('upstream and downstream', () => {
  test('upstream draws each expression and place, back to the origins', () => {
    const { status, lines, stderr } = run(SHOP, 'upstream', 'GOLD.`Revenue`.total');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(lines).toEqual([
      'gold.revenue.total  gold.sql:3',
      '│  sum(amount) AS total',
      '└─ silver.sale.amount  silver.sql:5',
      '   │  round(gross) AS amount',
      '   │  qty * price AS gross (in priced)  silver.sql:3',
      '   ├─ bronze.sale.price  bronze.sql:1',
      '   └─ bronze.sale.qty  bronze.sql:1',
      '',
      expect.stringContaining('4 files'),
    ]);
  });

  test('downstream includes a query that writes no table', () => {
    expect(run(SHOP, 'downstream', 'qty').lines.slice(0, -2)).toEqual([
      'bronze.sale.qty  bronze.sql:1',
      '└─ silver.sale.amount  silver.sql:5',
      '   │  round(gross) AS amount',
      '   │  qty * price AS gross (in priced)  silver.sql:3',
      '   ├─ gold.revenue.total  gold.sql:3',
      '   │     sum(amount) AS total',
      expect.stringMatching(/^ {3}└─ query.* \(writes no table\) {2}query\.sql:1$/),
    ]);
  });

  test('a filter, a constant and a table from elsewhere are marked', () => {
    const root = folderWith({ ...SHOP, 'v.sql': 'CREATE VIEW v AS SELECT id FROM crm.account' });
    expect(run(root, 'downstream', 'silver.sale.state').lines).toContain('└─ gold.revenue (filter)  gold.sql:6');
    expect(run(root, 'upstream', 'currency').lines).toContain("└─ 'EUR' (hard-coded, constant)  gold.sql:4");
    expect(run(root, 'upstream', 'v').stdout).toContain('└─ crm.account (not defined in these files)');
  });

  test('--depth stops the tree, and says that it did', () => {
    expect(run(SHOP, 'upstream', 'revenue', '--depth', '1').lines.slice(0, -2)).toEqual([
      'gold.revenue  gold.sql:1',
      '└─ silver.sale (goes on beyond --depth)  silver.sql:1',
    ]);
  });

  test('the answer ends with the gaps that touch it', () => {
    expect(run(WITH_GAP, 'downstream', 'silver.sale').lines.slice(-2)).toEqual([
      expect.stringMatching(/^half\.sql:1:\d+: syntax gap: /),
      expect.stringMatching(/5 files.*1 statement/),
    ]);
  });

  test('a long chain stops growing to the right', () => {
    const views = Array.from({ length: 300 }, (_, n) => `CREATE VIEW v${n + 1} AS SELECT a FROM v${n};`);
    const { lines } = run({ 'chain.sql': views.join('\n') }, 'downstream', 'v0');
    expect(lines[20]).toBe(`${' '.repeat(57)}└─ v20  chain.sql:20`);
    expect(lines[300]).toBe(`${' '.repeat(60)}[300] v300  chain.sql:300`);
  });

  test('JSON lists the nodes in order, with their depths', () => {
    expect(runJson(SHOP, 'upstream', 'silver.sale.amount')).toMatchObject({
      version: 1,
      direction: 'upstream',
      nodes: [
        {
          depth: 0,
          kind: 'column',
          name: 'silver.sale.amount',
          layer: 'silver',
          steps: [
            { expression: 'round(gross) AS amount', within: null, file: 'silver.sql', line: 5, columnNumber: 8 },
            { expression: 'qty * price AS gross', within: 'priced', file: 'silver.sql', line: 3, columnNumber: 10 },
          ],
        },
        { depth: 1, name: 'bronze.sale.price', steps: [], file: 'bronze.sql', line: 1, note: null, cut: null },
        { depth: 1, name: 'bronze.sale.qty' },
      ],
      gaps: [],
      basis: expect.stringContaining('4 files'),
    });
  });
});

describe('graph', () => {
  test('text has a paragraph for each table and query', () => {
    const paragraphs = run(SHOP, 'graph').stdout.split('\n\n');
    expect(paragraphs.map((paragraph) => paragraph.split('\n')[0])).toEqual([
      'bronze.sale (table, bronze)  bronze.sql:1',
      'gold.revenue (table, gold)  gold.sql:1',
      'silver.sale (table, silver)  silver.sql:1',
      'query (writes no table)  query.sql:1',
      expect.stringContaining('4 files'),
    ]);
    expect(paragraphs[1].split('\n').slice(1)).toEqual([
      '  reads silver.sale',
      '  - total ← silver.sale.amount',
      '  - currency ← a hard-coded value',
    ]);
  });

  test('JSON has the fixed fields', () => {
    expect(runJson(SHOP, 'graph')).toMatchObject({
      version: 1,
      tables: [
        { name: 'bronze.sale', layer: 'bronze', sources: [] },
        {
          name: 'gold.revenue',
          layer: 'gold',
          sources: ['silver.sale'],
          columns: [
            { name: 'total', sources: [{ table: 'silver.sale', column: 'amount' }], literal: false },
            { name: 'currency', sources: [], literal: true },
          ],
        },
        { name: 'silver.sale' },
      ],
      queries: [{ file: 'query.sql', line: 1, sources: ['silver.sale'] }],
      gaps: [],
    });
  });

  test('a name leaves out the tables that have nothing to do with it', () => {
    const { tables } = runJson({ ...SHOP, 'other.sql': 'CREATE TABLE other (a INT)' }, 'graph', 'silver.sale');
    expect(tables.map(({ name }) => name)).toEqual(['bronze.sale', 'gold.revenue', 'silver.sale']);
  });

  test('a gap is reported, and the exit status is still 0', () => {
    const { status, stdout } = run(WITH_GAP, 'graph', '--format', 'json');
    expect(status).toBe(0);
    expect(JSON.parse(stdout).gaps).toMatchObject([{ kind: 'syntax', file: 'half.sql', line: 1 }]);
  });

  test('the same files give the same bytes, wherever they are and in whatever order they were made', () => {
    const reversed = Object.fromEntries(Object.entries(WITH_GAP).reverse());
    const { stdout } = run(WITH_GAP, 'graph', '--format', 'json');
    expect(stdout).toContain('gold.revenue');
    expect(run(reversed, 'graph', '--format', 'json').stdout).toBe(stdout);
  });
});
