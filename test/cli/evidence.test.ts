import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { addDays, type EvidenceSet } from '../../src/model/evidence';
import { entity, ran, synced, table } from '../analysis/evidence-fixture';
import { type Handler, standIn } from '../connectors/stand-in';
import { git, repositoryWith, write } from '../host/git-repository';
import { type Files, folderWith } from '../host/temporary-folder';
import { CLI, run } from './run';

const FILES = {
  'lineage-lens.yml': `defaultCatalog: prod
edges:
  - from: { system: SAP, name: VBAP }
    to: bronze.sale
    note: Nightly extract
  - from: gold.revenue
    to: { system: Power BI, name: Board pack }
expect:
  - column: gold.revenue.total
    rule: Quantity times price
    sources: [bronze.sale.qty, bronze.sale.price]
`,
  'bronze.sql': 'CREATE TABLE bronze.sale (qty INT, price DECIMAL(9, 2), state STRING);\n',
  'silver.sql': 'CREATE TABLE silver.sale AS\nSELECT qty * price AS amount, state FROM bronze.sale;\n',
  'gold.sql': `CREATE TABLE gold.revenue AS
SELECT sum(amount) AS total,
  'EUR' AS currency -- lineage-lens: allow gold-literal the group reports in euros
FROM silver.sale WHERE state = 'paid';
INSERT INTO gold.revenue SELECT 250, 'USD';
`,
};

const RECORD = synced(
  [
    ran('prod.bronze.sale#qty', 'prod.silver.sale#amount', '2026-01-01', '2026-03-30'),
    ran('prod.silver.sale#amount', 'prod.gold.revenue#total', '2026-03-29', '2026-03-30', '2026-03-31'),
    ran('prod.scratch.fix#delta', 'prod.gold.revenue#total', '2026-03-20'),
    ran('prod.old.sale#amount', 'prod.gold.revenue#total', '2026-02-01'),
    ran('prod.gold.revenue#total', entity('dashboard', '01ef'), '2026-03-31'),
  ],
  {
    tables: [{ table: table('prod.gold.revenue'), recreatedAt: '2026-03-01T00:00:00.000Z' }],
    names: [[entity('dashboard', '01ef'), 'Margins']],
  },
);

const withRecord = (changes: Partial<EvidenceSet> = {}): Files => ({
  ...FILES,
  '.lineage-lens/databricks.json': JSON.stringify({ ...RECORD, ...changes }),
});

/** It sees no sign-in but the one given. */
function exhibit(files: Files, args: string[] = [], env: Record<string, string> = {}, name = 'revenue.total') {
  const options = { cwd: folderWith(files), env: { HOME: folderWith({}), ...env } };
  return promisify(execFile)(process.execPath, [CLI, 'evidence', name, ...args], options);
}

const section = (text: string, title: string) =>
  text.split(/^## \d+\. /m).find((part) => part.startsWith(title)) ?? `no section called ${title}`;

describe('an exhibit', () => {
  test('gives each edge its sources, and keeps the two halves apart', async () => {
    const { stdout, stderr } = await exhibit(withRecord());
    expect(stderr).toBe('');
    const inside = section(stdout, 'Inside');
    expect(inside).toContain(
      '| `prod.silver.sale.amount`<br>→ `prod.gold.revenue.total`<br>Code and record agree | Code gold.sql:2 | – | – |\n' +
        '|  | Databricks lineage | 3 | 2026-03-31 |',
    );
    expect(inside).toContain('→ dashboard Margins<br>Ran, with no code here | Databricks lineage | 1 | 2026-03-31 |');
    expect(inside).not.toMatch(/SAP|Power BI/);
    expect(section(stdout, 'Outside')).toMatch(/SAP:VBAP[^]*lineage-lens.yml:3[^]*Nightly extract[^]*Board pack/);
    expect(section(stdout, 'Calculations')).toContain('At silver.sql:2:\n\n```sql\nqty * price AS amount\n```');
  });

  test('says where code and record disagree, for a column and for its table', async () => {
    for (const name of ['revenue.total', 'revenue']) {
      const differences = section((await exhibit(withRecord(), [], {}, name)).stdout, 'Where code');
      expect(differences).toMatch(/Ran, but not in the code[^]*scratch.fix[^]*not recorded[^]*bronze.sale.price/);
      expect(differences).not.toContain('bronze.sale.qty');
    }
  });

  test('finds no difference in a record that knows only tables', async () => {
    const { edges } = synced([
      ran('prod.bronze.sale', 'prod.silver.sale', '2026-03-30'),
      ran('prod.silver.sale', 'prod.gold.revenue', '2026-03-30'),
    ]);
    const { stdout } = await exhibit(withRecord({ edges }));
    expect(stdout).toContain('0 edges in both · 3 in both for the tables only');
    expect(section(stdout, 'Where code')).toContain('No difference appears');
  });

  test('joins a recorded dashboard to its code, and names the starts that reach no system', async () => {
    const datasets = [{ name: 'd', queryLines: ['SELECT max(total) AS top FROM gold.revenue'] }];
    const { stdout } = await exhibit({ ...withRecord(), 'Margins.lvdash.json': JSON.stringify({ datasets }) });
    expect(section(stdout, 'Inside').match(/→ dashboard Margins.*/g)).toEqual([
      expect.stringContaining('Code and record agree'),
    ]);
    expect(stdout).toContain('Declared to start in SAP; 1 other start is not traced');
    expect(section(stdout, 'Outside')).toContain('**Not traced to a source system:** `prod.scratch.fix.delta`.');
  });

  test('gives each hard-coded value its reason, or says that it has none', async () => {
    const values = section((await exhibit(FILES, [], {}, 'gold.revenue')).stdout, 'Hard-coded');
    expect(values).toMatch(/`'EUR'`.*gold.sql:3 \| “the group reports in euros”/);
    expect(values).toMatch(/`250`.*gold.sql:5 \| \*\*None given\*\*/);
    expect(section((await exhibit(FILES)).stdout, 'Hard-coded')).not.toMatch(/EUR|USD/);
  });

  test('lists a value that a report adds to the figure', async () => {
    const files = { ...FILES, 'report.sql': 'SELECT total FROM gold.revenue\nUNION ALL SELECT 9000;' };
    for (const name of ['revenue.total', 'revenue'])
      expect(section((await exhibit(files, [], {}, name)).stdout, 'Hard-coded')).toMatch(
        /`9000`.*report.sql:2 \| \*\*None given/,
      );
  });

  test("takes a record's silence for no breach of a rule", async () => {
    const quiet = synced([
      ran('prod.bronze.sale#qty', 'prod.silver.sale#amount', '2026-03-30'),
      ran('prod.silver.sale#amount', 'prod.gold.revenue#total', '2026-03-30'),
    ]);
    expect(section((await exhibit(withRecord(quiet))).stdout, 'Rule check')).toContain(
      'the record does not confirm it',
    );
    expect(section((await exhibit(withRecord())).stdout, 'Rule check')).toMatch(/Does not hold.*scratch.fix.delta/);
  });

  test('shows a broken rule even when it is acknowledged', async () => {
    expect(section((await exhibit(FILES)).stdout, 'Rule check')).toContain('**Result:** Holds');
    const { stdout } = await exhibit({
      ...FILES,
      'silver.sql': FILES['silver.sql'].replace('qty * price', 'price'),
      'gold.sql': `-- lineage-lens: allow rule-divergence agreed with finance\n${FILES['gold.sql']}`,
    });
    expect(section(stdout, 'Rule check')).toMatch(/Does not hold.*Missing: bronze.sale.qty[^]*“agreed with finance”/);
  });

  test('states its limits before the path', async () => {
    const lastSync = { ...RECORD.lastSync, complete: false, warnings: ['Query history could not be read.'] };
    const { stdout } = await exhibit({ ...withRecord({ lastSync }), 'bad.sql': 'INSERT INTO silver.sale SELECT (;' });
    const limits = section(stdout, 'Limits');
    expect(stdout.indexOf(limits)).toBeLessThan(stdout.indexOf('The path from'));
    expect(limits).toContain('Recorded lineage is a subset');
    expect(limits).toContain('was read for 2026-01-01 to 2026-03-31');
    expect(limits).toContain('was incomplete.** Query history could not be read.');
    expect(limits).toContain('| bad.sql:1 |');
    expect(limits).toMatch(/1 stale edge is left out[^]*prod.old.sale.amount.*re-created on 2026-03-01/);
    expect(section(stdout, 'Inside')).not.toContain('old.sale');
  });

  test('follows stale edges with --history, and counts them as no difference', async () => {
    const { stdout } = await exhibit(withRecord(), ['--history']);
    expect(section(stdout, 'Inside')).toMatch(/old.sale.amount.*\*\*Stale\*\*/);
    expect(section(stdout, 'Where code')).not.toContain('old.sale');
  });

  test('ends on a cycle', async () => {
    const sql = 'INSERT INTO a SELECT x + 1 AS x FROM b; INSERT INTO b SELECT x FROM a;';
    const { stdout } = await exhibit({ 'a.sql': sql }, ['--format', 'html'], {}, 'a.x');
    expect(stdout).toContain('2 edges over 2 tables');
  });

  test("keeps users' text as text", async () => {
    const name = '<img src=x>|[a](b)';
    const files = {
      'a.sql': `CREATE TABLE gold.t COMMENT '</style><script>1</script>' AS
        SELECT '\`\`\` <b>\u202e' || x AS \`${name}\`, '<i>|</i>' AS y FROM \`<svg onload=1>\``,
    };
    const page = (await exhibit(files, ['--format', 'html'], {}, 'gold.t')).stdout;
    expect(page).not.toMatch(/<(script|img|b|i)\b|<svg onload|\u202e/);
    expect(page).toContain('&#60;img src=x&#62;');
    const { stdout } = await exhibit(files, [], {}, 'gold.t');
    expect(stdout).toContain("````sql\n'``` <b>\\u202e' || x");
    expect(stdout).toContain("| '\\<i\\>\\|\\</i\\>'<br>");
    expect(stdout).toContain('\\</style\\>\\<script\\>');
  });

  test('is the same from run to run, and the page fetches nothing', async () => {
    const pages = [];
    for (let turn = 0; turn < 2; turn++) pages.push((await exhibit(withRecord(), ['--format', 'html'])).stdout);
    const [first, second] = pages.map((page) => page.replace(/\d{4}-\d\d-\d\d/g, ''));
    expect(first).toBe(second);
    expect(first).toContain('<svg role="img"');
    expect(first).not.toMatch(/https?:|<script|@import/);
  });
});

describe('the commit', () => {
  test('is named, with the files that differ from it', () => {
    const root = repositoryWith(FILES);
    write(root, { 'exhibit.md': '', 'notes.txt': 'x' });
    const clean = run(root, 'evidence', 'revenue').stdout;
    expect(clean).toContain(`**Commit:** \`${git(root, 'rev-parse', 'HEAD')}\``);
    expect(clean).toContain('are those of the commit');

    write(root, { 'bronze.sql': null, 'new.sql': 'SELECT 1', 'lineage-lens.yml': 'defaultCatalog: dev' });
    expect(run(root, 'evidence', 'revenue').stdout).toContain(
      '3 files differ: `bronze.sql`, `lineage-lens.yml`, `new.sql`.',
    );
  });

  test('is said to be missing', async () => {
    expect((await exhibit(FILES)).stdout).toContain('no git repository, or git could not be run');
    const root = folderWith(FILES);
    git(root, 'init', '-q');
    expect(run(root, 'evidence', 'revenue').stdout).toContain('has no commit yet');
  });
});

describe('--since', () => {
  const SINCE = ['--since', '2025-01-01'];
  const serve = async (handler: Handler) => {
    const { origin, calls, certificate } = await standIn(handler, { https: true });
    return {
      calls,
      signIn: { DATABRICKS_HOST: origin, DATABRICKS_TOKEN: 'secret-token', NODE_EXTRA_CA_CERTS: certificate },
    };
  };
  const archived = { catalog_name: 'prod', schema_name: 'archive', table_name: 'sale', name: 'net' };
  const api: Handler = ({ query }) => ({
    json: {
      upstream_cols: {
        'prod.gold.revenue': [archived],
        'prod.archive.sale': [{ ...archived, table_name: 'raw' }],
      }[query.table_name ?? ''],
    },
  });

  test.each(['2026-02-30', 'last year', addDays(new Date().toISOString(), 2).slice(0, 10)])('refuses %s', (day) => {
    const { status, stdout, stderr } = run(FILES, 'evidence', 'revenue', '--since', day);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(`--since ${day} is`);
  });

  test('tells what was not synced from what is no longer retained', async () => {
    const { stdout } = await exhibit(withRecord({ state: { retainedFrom: '2025-06-01' } }), SINCE);
    expect(stdout).toContain('The boundary is 2026-01-01');
    expect(stdout).toContain('2025-01-01 to 2025-05-31: no longer retained');
    expect(stdout).toContain('2025-06-01 to 2025-12-31: not synced, though the platform still held it');
  });

  test('does not guess the retention, nor trust a window that came back empty', async () => {
    const windows = [
      { from: '2025-10-01', to: '2026-01-31' },
      { from: '2026-03-01', to: '2026-03-31' },
    ];
    const { stdout } = await exhibit(withRecord({ windows }), SINCE);
    expect(stdout).toContain('2025-01-01 to 2025-09-30: not synced. Whether the platform still retains it is not');
    expect(stdout).toContain('2025-10-01 to 2025-12-31: asked for, but nothing so old came back');
    expect(stdout).toContain('2026-02-01 to 2026-02-28: not synced');
  });

  test('asks the lineage API for the rest, follows what it adds, and shows that apart', async () => {
    const { signIn } = await serve(api);
    const { stdout, stderr } = await exhibit(withRecord(), SINCE, signIn);
    expect(stderr).toBe('');
    expect(section(stdout, 'Beyond the record')).toMatch(/archive.sale.net`<br>→ `prod.gold[^]*archive.raw.net/);
    expect(section(stdout, 'Inside')).not.toContain('archive');
  });

  test('asks nothing when the record covers the period', async () => {
    const { signIn, calls } = await serve(api);
    const { stdout } = await exhibit(withRecord(), ['--since', '2026-01-15'], signIn);
    expect(calls).toEqual([]);
    expect(stdout).toContain('1 ran within the period');
    expect(stdout).not.toContain('boundary');
  });

  test('goes on past a table that it may not see', async () => {
    const { signIn } = await serve((call) =>
      call.query.table_name === 'prod.silver.sale' ? { status: 403, json: {} } : api(call),
    );
    const { stdout } = await exhibit(withRecord(), SINCE, signIn);
    expect(stdout).toMatch(/answered in part.*BROWSE on the catalog of prod.silver.sale/);
    expect(section(stdout, 'Beyond the record')).toContain('archive.raw.net');
  });

  test('is still written when the API refuses or hangs up, or there is no sign-in', async () => {
    const { signIn } = await serve(() => ({ status: 401, json: {} }));
    const broken = await serve(() => ({ raw: (response) => response.destroy() }));
    for (const env of [signIn, broken.signIn, {}]) {
      const { stdout, stderr } = await exhibit(withRecord(), SINCE, env);
      expect(section(stdout, 'Limits')).toContain('The lineage API gave no answer');
      expect(stderr).toMatch(/^warning: The lineage API/);
      expect(stdout + stderr).not.toContain('secret-token');
    }
  });
});
