import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

describe('literals', () => {
  it.each<[string, string, string[]]>([
    ['a constant column', "SELECT a, 'ERP' AS src FROM s", ["constant src = 'ERP'"]],
    ['one computed from constants', "SELECT a, upper('x') AS src FROM s", ["constant src = upper('x')"]],
    ['a constant row in a union', "SELECT a, b FROM s UNION ALL SELECT -1, 'none'", ['row a = -1', "row b = 'none'"]],
    [
      'a row passed through CTEs and a join',
      'WITH u AS (SELECT -1 AS a), d AS (SELECT a FROM s UNION TABLE u) SELECT d.*, x.b FROM d, x',
      ['row a = -1'],
    ],
    [
      'parameters spread by a cross join',
      "WITH p AS (SELECT 'EUR' AS cur, 2 AS k) SELECT cur, a * k AS b FROM s, p",
      ["constant cur = 'EUR'"],
    ],
    [
      'fallbacks and outcomes',
      "SELECT coalesce(a, 0) a, CASE WHEN b > 1 THEN 'big' ELSE c END b FROM s",
      ['default a = 0', "case b = 'big'"],
    ],
    [
      'none in NULL, clocks, filters, arguments or parameters',
      "SELECT NULL n, current_date() d, round(a, 2) r, :p p, count(1) c, '${run}' j FROM s WHERE b = 'x'",
      [],
    ],
    [
      'none in a generated calendar',
      "SELECT year(d) y FROM (SELECT explode(sequence(DATE'2020-01-01', DATE'2030-01-01')) d)",
      [],
    ],
  ])('%s', (_, query, expected) => {
    expect(workspace(`CREATE TABLE gold.t AS ${query}`).literals(true)).toEqual(expected);
  });

  it('lists only whole literals in gold unless asked for all', () => {
    const { literals } = workspace(
      'CREATE TABLE silver.s AS SELECT a, 1 AS one FROM b; CREATE TABLE gold.g AS SELECT nvl(a, 0) a, 2 AS two FROM silver.s',
    );
    expect(literals()).toEqual(['constant two = 2']);
    expect(literals(true)).toHaveLength(3);
  });
});

describe('gold-literal', () => {
  it('warns once for each constant row and each constant column', () => {
    const { findings } = workspace(`INSERT INTO gold.d (k, name) VALUES
      (-1, 'Unknown'),
      (-2, 'Deleted');
      INSERT INTO gold.d (k, name) SELECT k, 'web' FROM a UNION SELECT k, 'shop' FROM b`);
    expect(findings()).toEqual([
      "main.sql:2 A hard-coded row (-1, 'Unknown') is written to gold.d. Platform lineage will not show it.",
      "main.sql:3 A hard-coded row (-2, 'Deleted') is written to gold.d. Platform lineage will not show it.",
      "main.sql:4 gold.d.name is given the hard-coded value 'web' or 'shop'. Platform lineage will not show it.",
    ]);
  });

  it('warns of a row whose columns cannot be named', () => {
    for (const sql of [
      "INSERT INTO gold.d VALUES (-1, 'x')",
      "CREATE TABLE gold.d AS SELECT * FROM raw UNION ALL SELECT -1, 'x'",
    ]) {
      expect(workspace(sql).findings('gold-literal')).toEqual([expect.stringContaining("row (-1, 'x')")]);
    }
  });

  it('warns once when a MERGE both updates and inserts it', () => {
    const { findings } = workspace(
      "MERGE INTO gold.d USING (SELECT k, 'x' AS src FROM s) s ON d.k = s.k WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *",
    );
    expect(findings()).toHaveLength(1);
  });

  it('lets flags and other layers be', () => {
    const { findings } = workspace(`UPDATE gold.d SET current = false, is_active = 0, deleted_flag = 'Y';
      CREATE TABLE silver.d AS SELECT 1 AS one`);
    expect(findings()).toEqual([]);
  });
});

describe('layers', () => {
  it.each([
    ['a.sql', 'main.gold.silver_t', '', 'gold'],
    ['a.sql', 'bronze_prod.sales.t', '', 'bronze'],
    ['gold/a.sql', 'SilverOrders', '', 'silver'],
    ['a.sql', 'orders_gold', '', 'gold'],
    ['bronze/a.sql', 't', "TBLPROPERTIES ('quality' = 'Gold')", 'gold'],
    ['bronze/a.sql', 't', 'TBLPROPERTIES ("myPipeline.Quality" = "gold")', 'gold'],
    ['a.sql', 't', "TBLPROPERTIES (p.quality = 'gold', quality = 'silver')", 'silver'],
    [
      'a.sql',
      't',
      "TBLPROPERTIES (quality = 'silver'); ALTER TABLE t SET TBLPROPERTIES (p.quality = 'gold')",
      'silver',
    ],
    [
      'a.sql',
      't',
      "TBLPROPERTIES (p.quality = 'silver'); ALTER TABLE t SET TBLPROPERTIES (p.quality = 'gold')",
      'gold',
    ],
    ['a.sql', 't', "TBLPROPERTIES (data_quality = 'gold')", null],
    ['4. Gold/sub/a.sql', 't', '', 'gold'],
    ['02-bronze_to_silver.sql', 't', '', 'silver'],
    ['goldfish/a.sql', 'marigold', '', null],
  ])('%s defines %s %s: %s', (path, name, clause, layer) => {
    expect(workspace(`--- ${path}\nCREATE TABLE ${name} (a INT) ${clause}`).table(name)?.layer).toBe(layer);
  });

  it('follows the configuration first', () => {
    const layers = { gold: { paths: ['marts/'] }, none: { tables: ['gold.tmp_*'] } };
    const { table } = workspace('--- marts/a.sql\nCREATE TABLE silver.a (x INT); CREATE TABLE c.gold.tmp_1 (x INT)', {
      layers,
    });
    expect([table('silver.a')?.layer, table('c.gold.tmp_1')?.layer]).toEqual(['gold', null]);
  });
});

describe('missing-column', () => {
  it('names the column, offers the nearest, and covers just the word', () => {
    const { service, textAt } = workspace("CREATE TABLE t (amount INT);\r\nSELECT '😀', t.amuont FROM t");
    const [finding] = service.findings();
    expect(finding).toMatchObject({
      severity: 'error',
      message: 'There is no column amuont in t. Did you mean amount?',
    });
    expect(finding && textAt(finding.location)).toBe('amuont');
    expect(finding && service.quickFixes(finding)).toMatchObject([{ newText: 'amount', location: finding?.location }]);
  });

  it.each([
    'SELECT a FROM t WHERE gone > 0',
    'WITH unused AS (SELECT gone FROM t) SELECT 1',
    'SELECT * EXCEPT (gone) FROM t',
    'INSERT INTO t (gone) VALUES (1)',
    'CREATE MATERIALIZED VIEW m (CONSTRAINT ok EXPECT (gone > 0)) AS SELECT a FROM t',
    'APPLY CHANGES INTO u FROM t KEYS (gone) SEQUENCE BY a',
  ])('finds it in %s', (sql) => {
    expect(workspace(`CREATE TABLE t (a INT); ${sql}`).findings()).toEqual([expect.stringContaining('no column gone')]);
  });

  it('is silent on the name that the platform makes up for an expression, but not on other odd names', () => {
    const { findings } = workspace(
      'CREATE TABLE t (`a (b)` INT); SELECT `count(1)` FROM (SELECT count(*) FROM t); SELECT `c (d)` FROM t',
    );
    expect(findings('missing-column')).toEqual([expect.stringContaining('no column c (d)')]);
  });

  it('is silent while any table in reach is unknown, and for hidden columns', () => {
    expect(
      workspace(
        'CREATE TABLE t (a INT); SELECT b FROM t, raw; SELECT _metadata.file_path, current_date FROM t',
      ).findings(),
    ).toEqual([]);
  });
});

describe('acknowledgements', () => {
  const ALLOW = '-- lineage-lens: allow gold-literal agreed with finance';

  it.each([
    ['above the statement', `${ALLOW}\nCREATE TABLE gold.t AS\nSELECT a,\n1 AS one FROM s`],
    ['above the line', `CREATE TABLE gold.t AS\nSELECT a,\n${ALLOW}\n-- more\n1 AS one FROM s`],
    ['at the end of the line', `CREATE TABLE gold.t AS\nSELECT a,\n1 AS one ${ALLOW}\nFROM s`],
  ])('work %s, and the literal stays listed', (_, sql) => {
    const { findings, service } = workspace(sql);
    expect(findings()).toEqual([]);
    expect(service.literals({ all: false })).toMatchObject([{ acknowledged: true, reason: 'agreed with finance' }]);
  });

  it('cover only their own line inside a statement', () => {
    expect(workspace(`CREATE TABLE gold.t AS SELECT a,\n${ALLOW}\n1 AS one,\n2 AS two FROM s`).findings()).toEqual([
      expect.stringContaining('gold.t.two'),
    ]);
  });

  it.each([
    [`${ALLOW}\nSELECT 1`, 'no longer applies'],
    ['-- lineage-lens: allow gold-literals why\nSELECT 1', 'Did you mean gold-literal?'],
    ['-- lineage-lens: allow gold-literal\nCREATE TABLE gold.t AS SELECT 1 a', 'Give a reason'],
  ])('are reported when they do nothing: %s', (sql, message) => {
    expect(workspace(sql).findings('unused-acknowledgement')).toEqual([expect.stringContaining(message)]);
  });

  it('are not called stale because their rule is off or their statement half typed', () => {
    expect(
      workspace(`${ALLOW}\nCREATE TABLE gold.t AS SELECT 1 a`, { rules: { 'gold-literal': 'off' } }).findings(),
    ).toEqual([]);
    expect(workspace(`${ALLOW}\nCREATE TABLE gold.t AS SELECT`).findings('unused-acknowledgement')).toEqual([]);
  });

  it('are written on one line, indented, with the line ending of the file', () => {
    const { service } = workspace('CREATE TABLE gold.t AS SELECT a,\r\n\t1 AS one FROM s');
    const [finding] = service.findings();
    expect(finding && service.acknowledge(finding, 'two\nlines')).toMatchObject({
      range: { start: { line: 1, character: 0 } },
      newText: '\t-- lineage-lens: allow gold-literal two lines\r\n',
    });
  });
});

it("takes severities from the editor's settings, unless the configuration has its own", () => {
  const { service } = workspace('CREATE TABLE gold.t AS SELECT 1 a; SELEC', { rules: { gap: 'error' } });
  service.setRuleSettings({ gap: 'off', 'gold-literal': 'hint' });
  expect(service.findings().map(({ severity }) => severity)).toEqual(['hint', 'error']);
});
