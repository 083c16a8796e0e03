import { describe, expect, it } from 'vitest';
import { fileAndLine } from '../../src/model/location';
import type { ImpactReport } from '../../src/service';
import { splitFiles, workspace } from './fixture';

const describeReport = (report: ImpactReport) => ({
  report,
  changes: report.changes.map(({ description }) => description),
  effects: report.consumers.map(
    ({ effect, table, location, acknowledged }) =>
      `${effect} ${table ?? fileAndLine(location)}${acknowledged ? ' (acknowledged)' : ''}`,
  ),
});

/** Compares a workspace with itself after some replacements. */
function change(before: string, ...replacements: [string, string][]) {
  const after = replacements.reduce((text, [from, to]) => {
    expect(text).toContain(from);
    return text.replace(from, to);
  }, before);
  const fixture = workspace(after);
  const base = splitFiles(before);
  for (const path of new Set([...base.keys(), ...fixture.files.keys()]))
    fixture.service.setBaseline(path, base.get(path));
  return { ...fixture, ...describeReport(fixture.service.impact()) };
}

const drop = (text: string, name: string) => describeReport(workspace(text).service.impactOfDropping(name));

const SILVER = `
--- silver.sql
CREATE OR REPLACE TABLE silver.item AS
SELECT id, CAST(net AS DECIMAL(9, 2)) AS price, qty, state FROM bronze.item
`;
const withConsumer = (sql: string) => `${SILVER}--- consumer.sql\n${sql}\n`;
const NO_PRICE: [string, string] = ['CAST(net AS DECIMAL(9, 2)) AS price, ', ''];

describe('a dropped column', () => {
  it.each([
    ['a value', 'CREATE TABLE g AS SELECT price * qty AS total FROM silver.item', ['breaks g']],
    ['a filter', 'CREATE TABLE g AS SELECT id FROM silver.item WHERE price > 0', ['breaks g']],
    [
      'a join with an unknown table',
      'CREATE TABLE g AS SELECT id FROM silver.item JOIN other ON price = other.p',
      ['breaks g'],
    ],
    ['an unused CTE', 'WITH c AS (SELECT price FROM silver.item) SELECT 1', ['breaks consumer.sql:1']],
    [
      'an expectation',
      'CREATE MATERIALIZED VIEW g (CONSTRAINT c EXPECT (price > 0)) AS SELECT * FROM silver.item',
      ['breaks g'],
    ],
    ['a CDC key', 'APPLY CHANGES INTO g FROM silver.item KEYS (price) SEQUENCE BY id', ['breaks g']],
    [
      'a temporary view',
      'CREATE TEMP VIEW v AS SELECT id, price FROM silver.item; CREATE TABLE g AS SELECT id FROM v',
      ['breaks g'],
    ],
    [
      'a positional insert',
      'CREATE TABLE g (a INT, b INT, c INT, d INT); INSERT INTO g SELECT * FROM silver.item',
      ['breaks g'],
    ],
    ['a union', 'CREATE TABLE g AS SELECT * FROM silver.item UNION SELECT a, b, c, d FROM old', ['breaks g']],
    [
      'a MERGE star',
      'CREATE TABLE g (id INT, price INT); MERGE INTO g USING silver.item s ON g.id = s.id WHEN NOT MATCHED THEN INSERT *',
      ['breaks g'],
    ],
    [
      'an insert by name',
      'CREATE TABLE g (id INT, price INT, qty INT, state INT); INSERT INTO g BY NAME TABLE silver.item',
      ['changes g'],
    ],
    [
      'a star, and on through it',
      'CREATE TABLE g AS TABLE silver.item; CREATE TABLE h AS SELECT price FROM g; SELECT id FROM g',
      ['breaks h', 'changes g'],
    ],
    [
      'a stored view and its readers',
      'CREATE VIEW v AS SELECT * FROM silver.item; CREATE TABLE g AS SELECT id FROM v; SELECT id FROM g',
      ['breaks v', 'breaks g', 'stale consumer.sql:1'],
    ],
    [
      'an evolving view',
      'CREATE VIEW v WITH SCHEMA EVOLUTION AS SELECT * FROM silver.item; SELECT id FROM v',
      ['changes v'],
    ],
    [
      'a name that now binds elsewhere',
      'CREATE TABLE g AS SELECT qty AS price, price AS paid FROM silver.item',
      ['changes g'],
    ],
    ['a statement that does not parse', 'SELEC price FROM silver.item', ['possible consumer.sql:1']],
    [
      'nothing, where it is not used',
      'CREATE TABLE g AS SELECT id FROM (SELECT * FROM silver.item); SELEC qty FROM silver.item',
      [],
    ],
  ])('reaches %s', (_, consumer, effects) => {
    const edited = change(withConsumer(consumer), NO_PRICE);
    expect(edited.changes).toEqual(['silver.item.price is dropped']);
    expect(edited.effects).toEqual(effects);
    expect(edited.report.consumers.every(({ causes }) => causes.join() === '0')).toBe(true);
    expect(drop(withConsumer(consumer), 'item.price').effects).toEqual(effects);
  });

  it('names every line of the consumer', () => {
    const { report } = change(withConsumer('SELECT price\nFROM silver.item\nWHERE price > 0'), NO_PRICE);
    expect(report.consumers[0]?.places.map(fileAndLine)).toEqual(['consumer.sql:1', 'consumer.sql:3']);
    expect(report.consumers[0]?.reason).toBe('names price, which is dropped');
  });

  it('spares a consumer that the same change mends, and one that was broken before', () => {
    expect(
      change(
        withConsumer('CREATE TABLE g AS SELECT id, price FROM silver.item; SELECT gone FROM silver.item'),
        NO_PRICE,
        ['id, price FROM', 'id FROM'],
      ).effects,
    ).toEqual([]);
  });

  it('catches a new consumer of it', () => {
    expect(change(withConsumer('SELECT 1'), NO_PRICE, ['SELECT 1', 'SELECT price FROM silver.item']).effects).toEqual([
      'breaks consumer.sql:1',
    ]);
  });

  it('is certain beside a star over an unknown table, unless the star can supply it', () => {
    const open = (list: string) =>
      `CREATE TABLE s AS SELECT ${list} FROM raw;\n--- g.sql\nCREATE TABLE c AS TABLE s; CREATE TABLE g AS SELECT y FROM c`;
    expect(change(open('*, x AS y'), [', x AS y', '']).effects).toEqual(['breaks g', 'changes c']);
    expect(change(open('x, y'), ['x, y', '*']).effects.filter((effect) => !effect.startsWith('changes'))).toEqual([]);
    expect(change(open('*'), ['*', 'x']).effects).toEqual(['breaks g', 'changes c']);
    expect(drop(open('*'), 'raw.y').effects).toEqual(['breaks g', 'changes c', 'changes s']);
  });

  it('is only possible while the definition is half typed, or has a rival', () => {
    const consumer = withConsumer('CREATE TABLE g AS SELECT state FROM silver.item');
    expect(change(consumer, ['qty, state', 'qty,']).effects).toEqual(['possible g']);
    expect(
      change(`${consumer}--- twin.sql\nCREATE TABLE silver.item (state INT)`, ['qty, state', 'qty']).effects,
    ).toEqual(['possible g']);
  });

  it("breaks the table's own loads and generated columns", () => {
    expect(
      drop(
        'CREATE TABLE t (a INT, b INT GENERATED ALWAYS AS (a + 1));\n--- load.sql\nINSERT INTO t (a) VALUES (1)',
        't.a',
      ).effects,
    ).toEqual(['breaks t', 'breaks t']);
  });
});

describe('other changes', () => {
  const READER = withConsumer(
    'CREATE TABLE gold.g AS SELECT price * qty AS total FROM silver.item; CREATE TABLE gold.h AS SELECT total FROM gold.g',
  );

  it('suggests a rename, which breaks like a drop', () => {
    const { changes, effects } = change(READER, ['AS price', 'AS unit_price']);
    expect([changes, effects]).toEqual([
      ['silver.item.price is renamed to unit_price'],
      ['breaks gold.g', 'stale gold.h'],
    ]);
  });

  it('says nothing more of a rename that its consumers follow', () => {
    const { changes, effects } = change(
      READER,
      ['AS price', 'AS unit_price'],
      ['price * qty', 'item.unit_price * qty'],
    );
    expect([changes, effects]).toEqual([['silver.item.price is renamed to unit_price'], []]);
  });

  it.each([
    ['DECIMAL(12, 2)', 'widened'],
    ['DECIMAL(9, 0)', 'retyped'],
    ['TINYINT', 'narrowed'],
  ])('calls a change to %s %s', (type, word) => {
    const { changes, effects } = change(READER, ['DECIMAL(9, 2)', type]);
    expect([changes, effects]).toEqual([
      [`silver.item.price is ${word} from DECIMAL(9, 2) to ${type}`],
      ['possible gold.g'],
    ]);
  });

  it('lists the gold columns that a changed expression feeds', () => {
    const { report, effects } = change(READER, ['CAST(net AS', 'CAST(net - rebate AS']);
    expect(report.changes).toMatchObject([
      { kind: 'expression-changed', column: 'price', feeds: ['gold.g.total', 'gold.h.total'] },
    ]);
    expect(effects).toEqual([]);
  });

  const POSITIONAL = withConsumer(
    'CREATE TABLE g (a INT, b INT, c INT, d INT); INSERT INTO g TABLE silver.item; CREATE TABLE u AS TABLE silver.item UNION TABLE g',
  );

  it('breaks positional matches when a column is added or moved', () => {
    expect(change(POSITIONAL, ['state FROM', 'state, extra FROM']).effects).toEqual(['breaks g', 'breaks u']);
    expect(change(POSITIONAL, ['qty, state', 'state, qty']).effects).toEqual(['breaks g', 'breaks u']);
    expect(change(POSITIONAL, ['c INT, d INT', 'd INT, c INT']).effects).toEqual(['breaks g', 'breaks u']);
    expect(change(POSITIONAL, ['qty, state', 'qty, state AS status']).effects).toEqual(['changes u']);
  });

  it('breaks a join that a new column makes ambiguous', () => {
    expect(
      change(withConsumer('CREATE TABLE d (name INT); SELECT name FROM silver.item, d'), [
        'state FROM',
        'state, name FROM',
      ]).effects,
    ).toEqual(['breaks consumer.sql:1']);
  });

  it('leaves a stored view alone when a column is added under its star', () => {
    expect(
      change(withConsumer('CREATE VIEW v AS TABLE silver.item; SELECT id FROM v'), ['state FROM', 'state, extra FROM'])
        .effects,
    ).toEqual([]);
  });

  it('reports a load that its own edit spoils', () => {
    const { changes, effects } = change(
      'CREATE TABLE s (a INT, b INT); INSERT INTO s SELECT x, y FROM raw; CREATE TABLE g AS SELECT a FROM s',
      ['x, y', 'x'],
    );
    expect(changes).toContain('The load of s no longer runs');
    expect(effects).toEqual(['breaks s', 'stale g']);
  });

  it.each<[string, [string, string], string]>([
    ['deleted', [SILVER, '\n'], 'silver.item is dropped'],
    ['renamed', ['TABLE silver.item', 'TABLE silver.line'], 'silver.item is renamed to silver.line'],
    [
      'dropped by a migration',
      ['--- consumer', '--- migrations/1.sql\nDROP TABLE silver.item\n--- consumer'],
      'silver.item is dropped',
    ],
    [
      'renamed by a migration',
      ['--- consumer', '--- m.sql\nALTER TABLE silver.item RENAME TO silver.line\n--- consumer'],
      'silver.item is renamed to silver.line',
    ],
    [
      'altered by a migration',
      ['--- consumer', '--- m.sql\nALTER TABLE silver.item DROP COLUMN price\n--- consumer'],
      'silver.item.price is dropped',
    ],
    [
      'given a new column name by one',
      ['--- consumer', '--- m.sql\nALTER TABLE silver.item RENAME COLUMN price TO p\n--- consumer'],
      'silver.item.price is renamed to p',
    ],
  ])('follows a table that is %s', (_, replacement, description) => {
    const { changes, effects } = change(READER, replacement);
    expect([changes, effects]).toEqual([[description], ['breaks gold.g', 'stale gold.h']]);
  });

  it('follows an ALTER of a table that is defined elsewhere', () => {
    expect(
      change('SELECT a FROM raw;\nSELECT b FROM raw\n--- m.sql\n', [
        '--- m.sql\n',
        '--- m.sql\nALTER TABLE raw DROP COLUMN a',
      ]).effects,
    ).toEqual(['breaks main.sql:1']);
  });

  it('makes readers stale when a load goes', () => {
    const load = '--- load.sql\nINSERT INTO s SELECT a FROM raw\n';
    expect(change(`CREATE TABLE s (a INT); CREATE TABLE g AS TABLE s\n${load}`, [load, '']).effects).toEqual([
      'stale g',
    ]);
  });

  it.each<[string, [string, string][]]>([
    [
      'layout, case and comments',
      [['SELECT id, CAST(net AS DECIMAL(9, 2))', 'select\n  ID, -- the key\n  cast(`net` as decimal(9,2))']],
    ],
    ['a moved file', [['--- silver.sql', '--- 02_silver/item.sql']]],
    [
      'a new alias and a CTE',
      [
        ['SELECT id,', 'WITH raw AS (TABLE bronze.item) SELECT r.id,'],
        ['CAST(net', 'CAST(r.net'],
        ['FROM bronze.item', 'FROM raw r'],
      ],
    ],
    [
      'a DROP before the CREATE',
      [['CREATE OR REPLACE TABLE silver', 'DROP TABLE IF EXISTS silver.item; CREATE TABLE silver']],
    ],
    [
      'a new statement with a fault of its own',
      [['--- consumer', '--- new.sql\nSELECT typo FROM silver.item\n--- consumer']],
    ],
  ])('reports nothing for %s', (_, replacements) => {
    const { changes, effects } = change(READER, ...replacements);
    expect([changes, effects]).toEqual([[], []]);
  });

  it('lists only the gold literals that are new', () => {
    const { report } = change("CREATE TABLE gold.g AS SELECT a, 'old' AS b FROM s", [
      "'old' AS b",
      "\n'old' AS b, 'new' AS c",
    ]);
    expect(report.literals.map(({ text }) => text)).toEqual(["'new'"]);
  });
});

describe('a break that resolving again does not show', () => {
  const S = 'CREATE TABLE s AS SELECT id, net AS price, qty FROM b';
  const DDL = 'CREATE TABLE s (id INT, price INT)';
  const G = 'CREATE TABLE g AS SELECT price FROM s';
  const DROP: [string, string] = ['net AS price, ', ''];
  const files = (...texts: string[]) => texts.map((text, index) => `--- f${index}.sql\n${text}\n`).join('');

  it('is not hidden by an edit to the consumer, unless that mends it', () => {
    const before = files(S, `${G} JOIN ext ON s.id = ext.k`);
    expect(change(before, DROP, ['ext.k', 'ext.k WHERE qty > 0']).effects).toEqual(['breaks g']);
    expect(change(before, DROP, ['SELECT price', 'SELECT ext.price']).effects).toEqual([]);
    const twice = files(S, 'CREATE TABLE g AS SELECT s.price FROM s JOIN ext ON s.id = ext.k WHERE price > 0');
    expect(change(twice, ['AS price', 'AS cost'], ['s.price', 's.cost AS p']).effects).toEqual(['breaks g']);
  });

  it.each([
    ['DROP TABLE s; CREATE TABLE s (id INT)', ['breaks g']],
    ['CREATE TABLE n AS SELECT id FROM s; DROP TABLE s; ALTER TABLE n RENAME TO s', ['breaks g']],
    ['ALTER VIEW s AS SELECT id FROM b', ['breaks g']],
    ['CREATE OR REPLACE TABLE s (id INT)', ['possible g']],
    ['CREATE TABLE IF NOT EXISTS s (id INT)', []],
    ['DROP TABLE s; CREATE TABLE s (id INT, price INT)', []],
  ])('follows %s in another file', (sql, effects) => {
    expect(change(files(DDL, '-- new', G), ['-- new', sql]).effects).toEqual(effects);
  });

  it('takes a later migration to replace the table, for readers through * too', () => {
    const before = `--- migrations/1.sql\n${DDL}; SELECT price FROM s\n--- migrations/2.sql\n-- new\n${files('CREATE TABLE t AS SELECT * FROM s', 'CREATE TABLE g AS SELECT price FROM t')}`;
    expect(change(before, ['-- new', 'CREATE OR REPLACE TABLE s (id INT)']).effects).toEqual(['breaks g', 'changes t']);
  });

  it('drops the tables of a schema with CASCADE', () => {
    const before = files('CREATE TABLE x.s (a INT); CREATE TABLE y.s (a INT)', '-- new', 'TABLE x.s;\nTABLE y.s');
    expect(change(before, ['-- new', 'DROP SCHEMA x CASCADE']).effects).toEqual(['breaks f2.sql:1']);
    expect(change(before, ['-- new', 'DROP SCHEMA x']).effects).toEqual([]);
  });

  it.each([
    files('CREATE TEMP VIEW old AS SELECT a FROM b; CREATE TABLE g AS SELECT a FROM old'),
    files('CREATE LIVE VIEW old AS SELECT a FROM b', 'CREATE LIVE TABLE g AS SELECT a FROM LIVE.old'),
    files('CREATE TABLE g AS WITH old AS (SELECT a FROM b) SELECT a FROM old'),
  ])('breaks the reader of a local name that is gone: %s', (before) => {
    expect(change(before, ['old AS', 'fresh AS']).effects).toEqual(['breaks g']);
    expect(change(before, ['old AS', 'fresh AS'], ['old\n', 'fresh\n']).effects).toEqual([]);
  });

  it.each([DDL, '-- undefined'])('doubts the readers of a column that is no longer loaded: %s', (definition) => {
    const before = files(definition, 'INSERT INTO s (id, price) SELECT id, net FROM b', G);
    expect(change(before, ['(id, price) SELECT id, net', '(id) SELECT id']).effects).toEqual(['possible g']);
  });

  it.each([
    ['INSERT INTO ext SELECT * FROM s', 'ext'],
    ['CREATE TABLE g AS SELECT * FROM s UNION ALL SELECT * FROM ext', 'g'],
  ])('no longer lines up in %s', (sql, target) => {
    const before = files(S, sql);
    expect(change(before, DROP).effects).toEqual([`breaks ${target}`]);
    expect(change(before, ['net AS price, qty', 'qty, net AS price']).effects).toEqual([`breaks ${target}`]);
    expect(change(before, DROP, ['FROM s', 'FROM s WHERE id > 0']).effects).toEqual([`possible ${target}`]);
  });

  it.each<[string, [string, string], string[]]>([
    [files(S, 'CREATE TABLE g AS SELECT *, 1 AS z FROM s'), ['qty', 'qty, z'], ['breaks g']],
    [files(DDL, 'CREATE TABLE g (p INT REFERENCES s(price))'), [', price INT', ''], ['breaks g']],
    [files(S, 'OPTIMIZE s ZORDER BY (price);\nOPTIMIZE s'), DROP, ['breaks f1.sql:1']],
    [
      files('CREATE TABLE s (t STRUCT<a: INT, b: INT>)', 'SELECT t.b FROM s;\nSELECT t.a FROM s'),
      [', b: INT', ''],
      ['breaks f1.sql:1', 'possible f1.sql:2'],
    ],
    [
      files(S, 'SELECT price FROM ${c}.s;\nSELECT id FROM ${c}.s;\nSELECT price FROM other.s'),
      DROP,
      ['possible f1.sql:1'],
    ],
    [files(S.replace(' s ', ' gold.s '), 'SELECT price FROM prod.gold.s'), DROP, ['possible f1.sql:1']],
    [
      files(DDL, 'MERGE INTO s USING (SELECT id, price FROM b) u ON s.id = u.id WHEN MATCHED THEN UPDATE SET *'),
      [', price INT', ''],
      [],
    ],
  ])('is judged in %s', (before, replacement, effects) => {
    expect(change(before, replacement).effects).toEqual(effects);
  });

  it('invents no change for a trailing comma, or for a load that no longer lines up', () => {
    expect(change(files(S), [' qty', '']).changes).toEqual(['s.qty may be dropped']);
    const before = files(DDL, 'INSERT INTO s SELECT a, b FROM raw', '-- new');
    expect(change(before, ['-- new', 'ALTER TABLE s ADD COLUMN z INT']).changes).toEqual(['s.z is added']);
  });

  it.each<[string, string, number]>([
    ['CREATE TABLE s (\nid INT,\nprice INT,\nqty INT)', 'price INT,\n', 3],
    ['CREATE TABLE s AS SELECT\nid,\nprice\nFROM b', ',\nprice', 2],
    ['CREATE TEMP VIEW v AS SELECT\nid,\nprice,\nqty FROM b;\nCREATE TABLE s AS TABLE v', 'price,\n', 3],
    [
      `CREATE TEMP VIEW v AS SELECT\nid,\nprice FROM b;\n${DDL}; MERGE INTO s USING v ON true WHEN MATCHED THEN UPDATE SET *`,
      ',\nprice',
      2,
    ],
  ])('warns where the column stood in %s', (sql, deleted, line) => {
    const { findings } = change(files(sql, G), [deleted, '']);
    expect(findings('schema-break')[0]).toMatch(`f0.sql:${line} `);
  });

  it('is acknowledged above the definition, though the warning is in a temporary view', () => {
    const before = files('CREATE TEMP VIEW v AS SELECT id, net AS price, qty FROM b;\nCREATE TABLE s AS TABLE v', G);
    const { effects } = change(before, DROP, [
      'CREATE TABLE s',
      '-- lineage-lens: allow schema-break agreed\nCREATE TABLE s',
    ]);
    expect(effects).toEqual(['breaks g (acknowledged)']);
  });
});

describe('schema-break', () => {
  const READER = withConsumer('CREATE TABLE g AS\nSELECT price FROM silver.item;\nSELECT * FROM g');
  const ALLOW = '-- lineage-lens: allow schema-break agreed\n';

  it('warns at the definition, marks the consumer, and counts in a lens', () => {
    const { service, findings } = change(READER, NO_PRICE);
    expect(findings('schema-break')).toEqual([
      'consumer.sql:2 g breaks: it names silver.item.price, which is dropped.',
      'silver.sql:2 silver.item.price is dropped, which breaks g (1 stale downstream).',
    ]);
    expect(service.findings('silver.sql')[0]?.related.map(({ location }) => fileAndLine(location))).toEqual([
      'consumer.sql:2',
      'consumer.sql:3',
    ]);
    expect(service.lenses('silver.sql').at(-1)).toMatchObject({
      title: '1 breaks, 1 stale',
      action: { kind: 'impact' },
    });
  });

  it('goes when the edit is undone or committed, and says which files to look at again', () => {
    for (const settle of ['undo', 'commit']) {
      const { service, findings } = change(READER, NO_PRICE);
      service.takeStalePaths();
      if (settle === 'undo') service.setFile('silver.sql', splitFiles(READER).get('silver.sql') ?? '');
      else service.clearBaseline();
      expect(findings('schema-break')).toEqual([]);
      expect(service.takeStalePaths()).toEqual(['consumer.sql', 'silver.sql']);
    }
  });

  it.each<[string, [string, string]]>([
    ['above the definition', ['CREATE OR', `${ALLOW}CREATE OR`]],
    ['at the consumer', ['SELECT price FROM', `${ALLOW}SELECT price FROM`]],
    [
      'anywhere, by name',
      ['SELECT * FROM g', 'SELECT * FROM g\n-- lineage-lens: allow schema-break item.price: retired'],
    ],
  ])('can be acknowledged %s', (_, comment) => {
    const { effects, findings } = change(READER, NO_PRICE, comment);
    expect(effects).toEqual(['breaks g (acknowledged)', expect.stringMatching(/^stale .* \(acknowledged\)$/)]);
    expect([...findings('schema-break'), ...findings('unused-acknowledgement')]).toEqual([]);
  });

  it('is not excused by a comment from an earlier change', () => {
    expect(change(READER.replace('CREATE OR', `${ALLOW}CREATE OR`), NO_PRICE).effects).toEqual([
      'breaks g',
      'stale consumer.sql:3',
    ]);
  });
});
