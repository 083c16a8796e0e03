import { describe, expect, test } from 'vitest';
import { workspace } from './fixture';

const TABLES = `
CREATE TABLE s.o (id INT64, d DATE, month INT64, tags ARRAY<STRING>, items ARRAY<STRUCT<sku STRING, qty INT64>>);
CREATE TABLE s.q (k STRING, a INT64, b INT64);
CREATE TABLE s.day_1 (x INT64);
CREATE TABLE s.day_2 (x INT64);`;

const bigquery = (sql: string) => workspace(`${sql}\n--- tables.sql\n${TABLES}`, { dialect: 'bigquery' });

/** The lineage of `r` on one line, from SQL that must give no finding. */
function lineageOf(sql: string): string | undefined {
  const { lineage, findings } = bigquery(sql);
  expect(findings()).toEqual([]);
  return lineage('r')?.join(', ');
}

describe('BigQuery queries', () => {
  test.each([
    ['SELECT `shop-1.s.t`.a, t.b FROM `shop-1.s.t`', 'a: shop-1.s.t.a, b: shop-1.s.t.b'],
    ['SELECT a FROM shop-1.s.t', 'a: shop-1.s.t.a'],
    ['SELECT id, tag, offset FROM s.o, UNNEST(tags) tag WITH OFFSET', 'id: s.o.id, tag: s.o.tags, offset: s.o.tags'],
    ['SELECT sku, i.qty FROM s.o LEFT JOIN UNNEST(o.items) i', 'sku: s.o.items, qty: s.o.items'],
    ['SELECT i.* FROM s.o, o.items i', 'sku: s.o.items, qty: s.o.items'],
    ['SELECT sku, n FROM s.o, o.items WITH OFFSET AS n', 'sku: s.o.items, n: s.o.items'],
    ["SELECT (SELECT value.n FROM UNNEST(params) WHERE key = 'x') v FROM ext.e", 'v: ext.e.params'],
    ['SELECT u.x, y FROM s.q, UNNEST([STRUCT(k AS x, a AS y), (k, b)]) u', 'x: s.q.k, y: s.q.a s.q.b'],
    ['SELECT x, y FROM s.q, UNNEST(ARRAY<STRUCT<x STRING, y INT64>>[(k, a)])', 'x: s.q.k, y: s.q.a'],
    ['SELECT STRUCT<x INT64>(a) s, [b] l FROM s.q', 's: s.q.a, l: s.q.b'],
    ['SELECT * FROM UNNEST(ARRAY(SELECT AS STRUCT a AS x FROM s.q))', 'x: s.q.a'],
    [
      'SELECT items[OFFSET(0)].* EXCEPT (qty), items[ORDINAL(id)].qty FROM s.o',
      'sku: s.o.items, qty: s.o.id s.o.items',
    ],
    ['SELECT AS VALUE STRUCT(k, a + b AS c) FROM s.q', 'k: s.q.k, c: s.q.a s.q.b'],
    ['SELECT AS VALUE ARRAY_AGG(q ORDER BY a)[OFFSET(0)] FROM s.q GROUP BY k', 'k: s.q.k, a: s.q.a, b: s.q.b'],
    ['SELECT TO_JSON_STRING(q) j FROM s.q', 'j: s.q.a s.q.b s.q.k'],
    ['SELECT * EXCEPT (k) REPLACE (a + b AS a) FROM s.q', 'a: s.q.a s.q.b, b: s.q.b'],
    ['SELECT x, _TABLE_SUFFIX f FROM `s.day_*` WHERE _PARTITIONTIME IS NULL', 'x: s.day_1.x s.day_2.x, f:'],
    ['SELECT DATE_TRUNC(d, MONTH) x, DATE_DIFF(d, d, WEEK(MONDAY)) y FROM s.o', 'x: s.o.d, y: s.o.d'],
    ['SELECT (d).LAST_DAY(MONTH) x, SAFE.DATE_TRUNC(d, YEAR) y FROM s.o', 'x: s.o.d, y: s.o.d'],
    ['SELECT EXTRACT(MONTH FROM d) x, d + INTERVAL month MONTH y FROM s.o', 'x: s.o.d, y: s.o.d s.o.month'],
    ['SELECT NORMALIZE(k, NFKC) x, WITH(n AS a + 1, n * b) y FROM s.q', 'x: s.q.k, y: s.q.a s.q.b'],
    [
      "SELECT * FROM s.q PIVOT (SUM(a) total, MAX(b) top FOR LOWER(k) IN ('x', 'y' AS z))",
      'total_x: s.q.a s.q.k, top_x: s.q.b s.q.k, total_z: s.q.a s.q.k, top_z: s.q.b s.q.k',
    ],
    ['SELECT * FROM s.q PIVOT (SUM(a) FOR b IN (1, -2))', 'k: s.q.k, _1: s.q.a s.q.b, minus_2: s.q.a s.q.b'],
    ['SELECT * FROM s.q UNPIVOT (v FOR n IN (a AS 1, b AS 2))', 'k: s.q.k, v: s.q.a s.q.b, n:'],
    ['SELECT k, a FROM s.q FULL UNION ALL BY NAME SELECT id a, d FROM s.o', 'k: s.q.k, a: s.o.id s.q.a, d: s.o.d'],
    ['SELECT k, a FROM s.q LEFT UNION ALL BY NAME SELECT id a, d FROM s.o', 'k: s.q.k, a: s.o.id s.q.a'],
    ['SELECT k, a FROM s.q UNION ALL CORRESPONDING SELECT id a, d FROM s.o', 'a: s.o.id s.q.a'],
    ['SELECT k, a FROM s.q UNION ALL BY NAME ON (a) SELECT id a, d FROM s.o', 'a: s.o.id s.q.a'],
    ['SELECT _TABLE_SUFFIX, e._PARTITIONTIME p FROM `ext.day_*` e', '_TABLE_SUFFIX:, p:'],
    ['FROM s.q |> SELECT AS VALUE STRUCT(a, b AS c)', 'a: s.q.a, c: s.q.b'],
    ['SELECT l.x FROM s.day_1 l, s.day_2 GROUP BY x', 'x: s.day_1.x'],
    ['FROM s.q |> RENAME a AS c |> SELECT c, q.b', 'c: s.q.a, b: s.q.b'],
    ['FROM s.q |> WITH w AS (FROM s.o) |> JOIN w ON a = id |> SELECT d', 'd: s.o.d'],
    ['FROM s.q |> AGGREGATE SUM(a) t GROUP BY ROLLUP (k)', 'k: s.q.k, t: s.q.a'],
    ['FROM s.day_1 |> UNION ALL (FROM s.day_2), (SELECT a FROM s.q)', 'x: s.day_1.x s.day_2.x s.q.a'],
    ['SELECT k, score FROM ML.PREDICT(MODEL s.m, (SELECT k, a FROM s.q))', 'k: s.q.k, score: s.q.a s.q.k'],
    ['SELECT k, _CHANGE_TYPE FROM APPENDS(TABLE s.q, NULL, NULL)', 'k: s.q.k, _CHANGE_TYPE:'],
  ])('%s', (query, expected) => {
    expect(lineageOf(`CREATE TABLE r AS ${query}`)).toBe(expected);
  });

  test('a misspelt column is still found beside UNNEST', () => {
    expect(bigquery('SELECT skew FROM s.o, UNNEST(items)').findings('missing-column')).toHaveLength(1);
  });

  test('constants are literals, and generated values are not', () => {
    const { literals } = bigquery(`CREATE TABLE gold.r AS
      SELECT r'x' a, GENERATE_UUID() b, COUNTIF(TRUE) c, @p d, CURRENT_DATE('UTC') e, n
      FROM UNNEST(GENERATE_ARRAY(1, 9)) n`);
    expect(literals()).toEqual(["constant a = r'x'"]);
  });

  test.each([
    'FROM s.q |> CALL f(1)',
    "SELECT * FROM EXTERNAL_QUERY('eu.c', 'SELECT 1')",
    'SELECT * FROM ML.WEIGHTS(MODEL s.m)',
    "EXECUTE IMMEDIATE FORMAT('DELETE %s WHERE TRUE', @t)",
    'LOAD DATA INTO s.q FROM FILES (uris = [@uri])',
    "CREATE PROCEDURE p() WITH CONNECTION eu.c OPTIONS (engine = 'SPARK') LANGUAGE python AS r'''pass'''",
  ])('is an unresolved gap: %s', (sql) => {
    expect(bigquery(sql).gaps()).toEqual([expect.stringMatching(/^unresolved/)]);
  });
});

describe('BigQuery statements', () => {
  test.each([
    ['CREATE SNAPSHOT TABLE r CLONE s.day_1', 'x: s.day_1.x'],
    ['CREATE TABLE r COPY s.day_1', 'x: s.day_1.x'],
    ['CREATE TABLE r (x INT64) PARTITION BY DATE(_PARTITIONTIME); INSERT r SELECT a FROM s.q', 'x: s.q.a'],
    [
      'CREATE TABLE r (x STRING, y INT64, z INT64); MERGE r USING s.q ON x = k WHEN NOT MATCHED THEN INSERT ROW',
      'x: s.q.k, y: s.q.a, z: s.q.b',
    ],
    ['CREATE TABLE r (x INT64); UPDATE r SET x = a FROM s.q WHERE TRUE', 'x: s.q.a'],
    ['CREATE TABLE r (x INT64); ALTER TABLE r RENAME COLUMN x TO y, ADD COLUMN z DATE', 'y:, z:'],
    [
      'CREATE TEMP FUNCTION f(x INT64) AS (x + (SELECT MAX(id) FROM s.o)); CREATE TABLE r AS SELECT f(a) v FROM s.q',
      'v: s.o.id s.q.a',
    ],
    [
      'CREATE TABLE FUNCTION s.f(n INT64) AS SELECT k FROM s.q WHERE a = n; CREATE TABLE r AS SELECT * FROM `s.f`(1)',
      'k: s.q.k',
    ],
    [
      'DECLARE x, y INT64; SET (x, y) = (SELECT AS STRUCT a, b FROM s.q); CREATE TABLE r AS SELECT x, y',
      'x: s.q.a, y: s.q.b',
    ],
    [
      `CREATE PROCEDURE s.p() BEGIN CREATE TEMP TABLE t AS SELECT a FROM s.q;
       FOR x IN (SELECT a FROM _SESSION.t) DO INSERT r (v) VALUES (x.a); END FOR; END`,
      'v: s.q.a',
    ],
    ['EXECUTE IMMEDIATE """CREATE TABLE r AS SELECT a FROM s.q"""', 'a: s.q.a'],
  ])('%s', (sql, expected) => {
    expect(lineageOf(sql)).toBe(expected);
  });

  test('a table stays in its dataset when it is renamed, and a script may choose the dataset', () => {
    const { table } = bigquery("ALTER TABLE s.q RENAME TO p; SET @@dataset_id = 'd'; CREATE TABLE r (a INT64)");
    expect([table('s.p')?.name, table('d.r')?.name]).toEqual(['s.p', 'd.r']);
  });

  test("a table function's table parameter is no stored table", () => {
    const { table, findings } = bigquery('CREATE TABLE FUNCTION f(given TABLE<a INT64>) AS SELECT a FROM given');
    expect(table('given')).toBeUndefined();
    expect(findings()).toEqual([]);
  });

  test('external tables and loads read their files, whose addresses lose any secret', () => {
    const { table, lineage } = bigquery(`
      CREATE EXTERNAL TABLE r (a INT64) WITH PARTITION COLUMNS (d DATE) OPTIONS (uris = ['gs://u:pw@b/x?sig=1', 'gs://b/y']);
      LOAD DATA INTO s.q FROM FILES (format = 'CSV', uris = ['gs://b/z'])`);
    expect(lineage('r')).toEqual(['a:', 'd:']);
    expect(table('r')?.files).toEqual(['gs://b/x', 'gs://b/y']);
    expect(table('s.q')?.files).toEqual(['gs://b/z']);
  });

  test.each(["EXPORT DATA OPTIONS (uri = 'gs://b/*') AS", "CREATE MODEL m OPTIONS (model_type = 'kmeans') AS"])(
    '%s reads its query',
    (head) => {
      expect(bigquery(`${head} SELECT gone FROM s.q`).findings('missing-column')).toHaveLength(1);
    },
  );

  test('a description is the comment', () => {
    const { hover } = bigquery("CREATE TABLE t (a INT64 OPTIONS (description = 'In cents')); SELECT ‸a FROM t");
    expect(hover()).toContain('In cents');
  });

  test('dbt models name each other in backticks', () => {
    const { lineage, gaps } = workspace(
      `--- dbt_project.yml
name: shop
--- models/base.sql
SELECT id, tag FROM \`shop-1.raw.orders\`, UNNEST(tags) tag
--- models/top.sql
SELECT * EXCEPT (id) FROM {{ ref('base') }}
`,
      { dialect: 'bigquery' },
    );
    expect(gaps()).toEqual([]);
    expect(lineage('top')).toEqual(['tag: base.tag']);
  });
});

describe('a path in one pair of backticks', () => {
  test('has only its last part renamed', () => {
    const { service, cursor, textAt } = bigquery('SELECT k FROM `s.‸q`; SELECT a FROM `s`.`q`');
    const edits = service.rename(cursor.path, cursor.position, 'order');
    expect(edits.map((edit) => `${textAt(edit)} ${edit.newText}`)).toEqual(['q order', '`q` `order`', 'q `order`']);
  });

  test.each(['sales.orders', 'acme.sales.orders'])('is a sign of the dialect: %s', (path) => {
    expect(workspace(`SELECT a FROM \`${path}\``).service.dialectOf('main.sql')?.name).toBe('bigquery');
  });
});
