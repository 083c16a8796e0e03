import { describe, expect, test } from 'vitest';
import { parseForeign } from '../../src/host/node-sql-parser';
import { TABLE_LEVEL_NAMES } from '../../src/model/dialect-name';
import { workspace } from './fixture';

const read = (dialect: string, text: string) => workspace(text, { dialect }, parseForeign);

/** `target < source source` for each table that has sources, and the gaps besides the mark of table level. */
function outcome(dialect: string, text: string) {
  const { service, gaps } = read(dialect, text);
  const flows = [...service.graph().tables].flatMap(({ name, sources }) =>
    sources.length > 0 ? `${name} < ${sources.toSorted().join(' ')}` : [],
  );
  return [...flows, ...gaps().flatMap((gap) => (gap.includes('only at table level') ? [] : gap.replace(/:.*/, '')))];
}

describe.each(TABLE_LEVEL_NAMES)('%s', (dialect) => {
  test.each([
    ['CREATE TABLE a.t AS SELECT s.x FROM c.a.s s JOIN u ON s.x = u.x', 'a.t < c.a.s u'],
    ['CREATE VIEW v AS WITH c AS (SELECT x FROM s) SELECT x FROM c UNION ALL SELECT x FROM u', 'v < s u'],
    ["INSERT INTO t (x) SELECT x FROM s, u WHERE x IN (SELECT y FROM w) AND z = 'a;b' -- FROM n;", 't < s u w'],
    ['INSERT INTO t VALUES (1, (SELECT max(x) FROM s))', 't < s'],
    ['DELETE FROM t WHERE x IN (SELECT x FROM s)', 't < s'],
    ['UPDATE t SET x = (SELECT max(x) FROM s) WHERE y = 1', 't < s'],
    ['MERGE INTO t USING s ON t.x = s.x WHEN MATCHED THEN UPDATE SET y = (SELECT max(y) FROM u)', 't < s u'],
  ])('%s', (sql, expected) => {
    expect(outcome(dialect, sql)).toEqual([expected]);
  });

  test.each(['INSERT INTO b SELECT x FROM s WHERE x = = 1', 'CREATE TABLE b (x INT', 'SELEC 1', 'CREATE VIEW b AS'])(
    '%s costs only itself',
    (broken) => {
      const text = `INSERT INTO a SELECT x FROM s;\n${broken};\nINSERT INTO c SELECT x FROM s`;
      expect(outcome(dialect, text)).toEqual(['a < s', 'c < s', 'syntax']);
    },
  );
});

test.each([
  'CREATE TABLE t AS SELEC x FROM s',
  'CREATE TABLE t (x INT)\nINSERT INTO t SELECT x FROM s',
  'DROP TABLE t\nCREATE TABLE t AS SELECT x FROM s',
  'DROP TABLE',
  'TRUNCATE t\nINSERT INTO t VALUES (1)',
  'GRANT SELECT ON t TO u\nCREATE VIEW v AS SELECT x FROM s',
  'INSERT INTO t VALUES (1)\nUPDATE u SET x = 1',
  'USE a\nSELECT x FROM s',
])('%s is not passed over in silence', (sql) => {
  expect(outcome('redshift', sql)).toEqual(['syntax']);
});

test.each([
  ['hive', "INSERT OVERWRITE DIRECTORY '/out' SELECT x FROM s", ['unresolved']],
  ['hive', "INSERT OVERWRITE LOCAL DIRECTORY '/out' SELECT x FROM s", ['unresolved']],
  ['redshift', 'ALTER DEFAULT PRIVILEGES IN SCHEMA s GRANT SELECT ON TABLES TO u', []],
  ['hive', 'SHOW CREATE TABLE t; GRANT CREATE TABLE, SELECT ON d TO u', []],
  ['sqlite', 'INSERT INTO t VALUES (1) ON CONFLICT (x) DO UPDATE SET x = 2', []],
  ['tsql', 'USE shop\nGO\nSELECT x INTO [dbo].[t 1] FROM other..s WITH (NOLOCK)\ngo 2', ['shop.dbo.t 1 < other.dbo.s']],
  ['tsql', 'SELECT x INTO #w FROM s\nINSERT t SELECT x FROM #w\nDROP TABLE IF EXISTS #w', ['t < s']],
  [
    'tsql',
    'UPDATE a SET x = 1 FROM dbo.t a JOIN s ON a.k = s.k DELETE b FROM u b JOIN s ON b.k = s.k',
    ['dbo.t < s', 'u < s'],
  ],
  ['tsql', 'WITH c AS (SELECT x FROM s) INSERT INTO t SELECT x FROM c', ['t < s']],
  ['tsql', 'WITH c AS (SELECT x FROM s) DELETE FROM c', ['unresolved']],
  [
    'tsql',
    `CREATE OR ALTER PROCEDURE p @n INT AS BEGIN
       SET NOCOUNT ON
       IF EXISTS (SELECT 1 FROM flag) BEGIN
         INSERT INTO t SELECT CASE WHEN x > @n THEN 1 ELSE 0 END FROM s
       END ELSE TRUNCATE TABLE t
       EXEC other @n
     END`,
    ['t < s', 'unresolved'],
  ],
  ['hive', 'INSERT OVERWRITE TABLE `a`.t PARTITION (d = "x;") SELECT x FROM s', ['a.t < s']],
  ['redshift', 'CREATE TABLE t DISTKEY (x) AS WITH s AS (SELECT x FROM s) SELECT x FROM s', ['t < s']],
  ['redshift', 'CREATE VIEW v AS SELECT x FROM ${env}.s WITH NO SCHEMA BINDING', ['v < ${env}.s']],
  ['redshift', 'DELETE FROM t USING s WHERE t.x = s.x', ['t < s']],
  ['sqlite', 'CREATE TRIGGER g AFTER INSERT ON s BEGIN INSERT OR REPLACE INTO t SELECT x FROM s; END', ['t < s']],
  ['flink', `SELECT ${'f('.repeat(8)}x${')'.repeat(8)} FROM s`, ['limit']],
  ['trino', `SELECT ${'x, '.repeat(5000)}x FROM s`, ['limit']],
])('%s, case %#', (dialect, sql, expected) => {
  expect(outcome(dialect, sql)).toEqual(expected);
});

test('a table keeps its place, and the hover and the gap say that its columns are not followed', () => {
  const text = 'CREATE VIEW v AS\nSELECT a, s\nFROM u, s, "x y".z\n--- b.sql\nSELECT ‸a FROM v';
  const { service, places, hover, gaps } = workspace(text, { dialects: { 'main.sql': 'trino' } }, parseForeign);
  expect(hover()).toContain('this Trino statement');
  expect(gaps()).toEqual([expect.stringContaining('this Trino statement')]);
  expect(service.references('main.sql', { line: 2, character: 8 }, true)).toMatchObject([
    { range: { start: { line: 2, character: 8 } } },
  ]);
  expect(places(service.references('main.sql', { line: 2, character: 17 }, true))).toEqual(['main.sql:3 "x y".z']);
});

test('dropping a column may break a table-level reader, and never surely does', () => {
  const text = '--- a.sql\nCREATE TABLE s (x INT, y INT)\n--- b.tsql\nINSERT INTO t SELECT * FROM s';
  const { consumers } = workspace(text, {}, parseForeign).service.impactOfDropping('s.x');
  expect(consumers).toMatchObject([{ table: 't', effect: 'possible' }]);
});
