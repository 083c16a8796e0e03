import { describe, expect, test } from 'vitest';
import { dialectNamed } from '../../src/syntax/dialects';
import { parse } from '../../src/syntax/parse';
import { first, lines, ofKind, outline, tablesOf, textOf } from './support';

const bigquery = dialectNamed('bigquery');

const errorsOf = (sql: string) => parse(sql, bigquery).errors.map(({ message }) => message);
const statementOf = (sql: string) => first(parse(sql, bigquery).statements);
const valueOf = (sql: string) =>
  outline(first(ofKind(ofKind(statementOf(`SELECT ${sql}`).body, 'query').query, 'select').items).expression);

const VALID = lines(`
  SELECT a, b, FROM shop-42.sales.orders o FOR SYSTEM_TIME AS OF @at TABLESAMPLE SYSTEM (5 PERCENT) # the newest
  SELECT * EXCEPT (a) REPLACE (b + 1 AS b), f(c)[SAFE_OFFSET(0)].* FROM \`shop-42.sales.day_*\`
  SELECT r'\\d\\'', RB"x", '''it's''', 0xFF, NUMERIC '1', RANGE<DATE> '[2030-01-01, UNBOUNDED)', @@time_zone, ?
  SELECT STRUCT<a INT64, ARRAY<STRING>>(1, []), ARRAY<STRUCT<a INT64>>[], ARRAY(SELECT AS STRUCT 1 a), STRUCT()
  SELECT ARRAY_AGG(DISTINCT a IGNORE NULLS ORDER BY a DESC LIMIT 3), ANY_VALUE(a HAVING MAX b) FROM t GROUP BY ALL
  SELECT SAFE_CAST(a AS STRING FORMAT 'YYYY' AT TIME ZONE z), EXTRACT(WEEK(MONDAY) FROM b AT TIME ZONE z) FROM t
  SELECT (a).TRIM().REPLACE('x', 'y'), WITH(n AS a + 1, n * n), SAFE.LOG(a), ARRAY_FILTER(xs, x -> x > 0) FROM t
  SELECT x FROM t, t.xs x WITH OFFSET n LEFT JOIN UNNEST(ys) WHERE x NOT IN UNNEST(zs) AND x LIKE ANY UNNEST(ps)
  SELECT WITH DIFFERENTIAL_PRIVACY OPTIONS (epsilon = 1) SUM(a) FROM t QUALIFY TRUE WINDOW w AS (ORDER BY a)
  SELECT a, FROM t FULL OUTER UNION ALL BY NAME SELECT b, UNION ALL STRICT CORRESPONDING BY (a) SELECT 1 a
  SELECT * FROM t PIVOT (SUM(a) s FOR LOWER(k) IN ('x' AS y)) p UNPIVOT INCLUDE NULLS (v FOR n IN (a AS 1, b 'b'))
  SELECT * FROM ML.PREDICT(MODEL \`shop.m\`, TABLE shop-1.s.t, STRUCT(0.5 AS threshold))
  FROM t |> RENAME a AS b |> DISTINCT |> AGGREGATE SUM(b) s, GROUP AND ORDER BY k DESC |> CALL f(1) |> SELECT s,
  (SELECT 1 a) AS t |> WITH u AS (FROM v) |> JOIN u USING (a) |> EXCEPT DISTINCT (FROM x), (FROM y)
  INSERT s.t (a) VALUES (1), (DEFAULT)
  DELETE s.t x WHERE x.a = 1
  MERGE s.t USING s.u ON FALSE WHEN NOT MATCHED THEN INSERT (a) ROW WHEN NOT MATCHED BY SOURCE THEN DELETE
  CREATE TABLE t (a STRING(9) COLLATE 'und:ci' NOT NULL OPTIONS (description = 'x'), PRIMARY KEY (a) NOT ENFORCED,)
  CREATE TEMP TABLE t PARTITION BY DATE_TRUNC(d, MONTH) CLUSTER BY a, b OPTIONS (x = 1) AS SELECT 1 a
  CREATE EXTERNAL TABLE t WITH PARTITION COLUMNS (d DATE) WITH CONNECTION eu.c OPTIONS (uris = ['gs://b/*'])
  CREATE SNAPSHOT TABLE t CLONE u FOR SYSTEM_TIME AS OF CURRENT_TIMESTAMP()
  CREATE MATERIALIZED VIEW v AS REPLICA OF s.w
  CREATE TEMP FUNCTION f(x ANY TYPE) RETURNS FLOAT64 DETERMINISTIC LANGUAGE js AS r"""return x;""" OPTIONS (a = 1)
  CREATE AGGREGATE FUNCTION f(x INT64, y INT64 NOT AGGREGATE) AS (SUM(x) * y)
  CREATE FUNCTION f(x INT64) RETURNS INT64 REMOTE WITH CONNECTION eu.c OPTIONS (endpoint = 'x')
  CREATE TABLE FUNCTION f(t TABLE<a INT64>) RETURNS TABLE<a INT64> AS SELECT a FROM t
  CREATE PROCEDURE p(IN a INT64, OUT b STRING) OPTIONS (strict_mode = FALSE) BEGIN SET b = 'x'; RETURN; END
  CREATE MODEL m TRANSFORM (a, b + 1 AS c) OPTIONS (model_type = 'kmeans') AS SELECT a, b FROM t
  CREATE ROW ACCESS POLICY p ON t GRANT TO ('group:eu') FILTER USING (region = 'eu')
  CREATE SEARCH INDEX i ON t (ALL COLUMNS) OPTIONS (analyzer = 'x')
  CREATE SCHEMA IF NOT EXISTS s OPTIONS (location = 'eu')
  ALTER TABLE t ADD COLUMN IF NOT EXISTS a INT64, ALTER COLUMN b SET DATA TYPE NUMERIC, DROP PRIMARY KEY IF EXISTS
  ALTER TABLE t ADD CONSTRAINT IF NOT EXISTS k FOREIGN KEY (a) REFERENCES u (a) NOT ENFORCED
  DROP TABLE FUNCTION IF EXISTS s.f
  GRANT \`roles/bigquery.dataViewer\` ON TABLE s.t TO 'group:eu'
  EXPORT DATA WITH CONNECTION eu.c OPTIONS (uri = 'gs://b/*.csv') AS SELECT a FROM t
  LOAD DATA OVERWRITE t (a INT64) PARTITION BY a FROM FILES (uris = ['gs://b/x']) WITH PARTITION COLUMNS
  DECLARE a, b ARRAY<INT64> DEFAULT []; SET (a, b) = ([1], [2]); ASSERT a IS NOT NULL AS 'none'
  again: LOOP FOR r IN (SELECT 1 a) DO IF r.a = 1 THEN LEAVE again; ELSEIF b THEN CALL p(); END IF; END FOR; END LOOP again
  BEGIN BEGIN TRANSACTION; COMMIT; EXCEPTION WHEN ERROR THEN ROLLBACK; RAISE USING MESSAGE = @@error.message; END
  CASE a WHEN 1 THEN EXECUTE IMMEDIATE 'SELECT @x' INTO b USING 1 AS x; ELSE SELECT 2; END CASE`);

describe('BigQuery', () => {
  test.each(VALID)('parses: %s', (sql) => {
    expect(errorsOf(sql)).toEqual([]);
  });

  test('parses the PostgreSQL forms that ported code keeps', () => {
    expect(errorsOf(`SELECT DISTINCT ON (a) b::INT64 AS "All sales", c + INTERVAL '8 hours' FROM t`)).toEqual([]);
  });

  test.each(
    lines(`
      SELECT a,, b FROM t
      SELECT * REPLACE (a) FROM t
      SELECT * FROM UNNEST(a) x y
      SELECT * FROM UNNEST()
      SELECT * FROM shop- 1.s.t
      SELECT AS a FROM t
      SELECT ARRAY<INT64> FROM t
      SELECT STRUCT<a INT64(1)
      SELECT a + INTERVAL 1 FROM t
      SELECT EXTRACT(FROM a)
      SELECT r'open FROM t
      SELECT * FROM t PIVOT (SUM(a) IN (1))
      FROM t |> RENAME a
      FROM t |> SHUFFLE
      INSERT t (a)
      MERGE t USING u ON a WHEN MATCHED THEN INSERT ROW
      CREATE TABLE t (a)
      CREATE TABLE t (a ARRAY<>)
      CREATE VIEW v OPTIONS (description) AS SELECT 1
      CREATE FUNCTION f(x INT64) AS x + 1
      CREATE PROCEDURE p() BEGIN SELECT FROM; END
      ALTER TABLE t ALTER COLUMN a TYPE STRING
      LOAD DATA INTO t FROM 'gs://b'
      EXPORT DATA AS SELECT 1
      DECLARE a
      SET a 1`),
  )('an error costs only its own statement: %s', (sql) => {
    const { errors, statements } = parse(`${sql};\nSELECT a FROM after`, bigquery);
    expect(errors).toHaveLength(1);
    expect(statements.slice(1).map((each) => [each.broken, ...tablesOf(each)])).toEqual([[false, 'after']]);
  });

  test('a statement that is cut short anywhere has its errors inside the text', () => {
    for (const sql of VALID) {
      for (let length = 0; length < sql.length; length++) {
        const { errors } = parse(sql.slice(0, length), bigquery);
        expect(errors.filter(({ start, end }) => start < 0 || start > end || end > length)).toEqual([]);
      }
    }
  });

  test.each([
    ['shop-42.sales.orders', ['shop-42', 'sales', 'orders']],
    ['a-1b-2.2030_sales.t', ['a-1b-2', '2030_sales', 't']],
    ['`shop-42.sales.Orders`', ['shop-42', 'sales', 'Orders']],
    ['`shop-42`.sales.day_*', ['`shop-42`', 'sales', 'day_*']],
    ['`example.com:shop.sales.day_*`', ['example.com:shop', 'sales', 'day_*']],
    ['`${env.project}.sales`.t', ['${env.project}', 'sales', 't']],
  ])('each part of %s has its own span', (name, spelled) => {
    const sql = `SELECT 1 FROM ${name}`;
    const { parts } = first(statementOf(sql).tables);
    expect(parts.map((part) => textOf(sql, part))).toEqual(spelled);
    expect(parts.map(({ text }) => text)).toEqual(spelled.map((part) => part.replaceAll('`', '')));
  });

  test.each([
    ['a-1.5', '(- a 1.5)'],
    ['a-b', '(- a b)'],
    [`r'a\\n' """b''\\t"""`, `'a\\nb''\t'`],
    ['(a).SUBSTR(1).UPPER()', '(upper() (substr() a 1))'],
    ['xs[ORDINAL(n)].a', 'xs[n]<field a>'],
  ])('reads %s', (sql, expected) => {
    expect(valueOf(sql)).toBe(expected);
  });

  test("a view's star is expanded on each read, and a materialized view's is not", () => {
    const evolves = (kind: string) => ofKind(statementOf(`CREATE ${kind} v AS SELECT * FROM t`).body, 'create').evolves;
    expect([evolves('VIEW'), evolves('MATERIALIZED VIEW')]).toEqual([true, false]);
  });

  test('its signs are not found in Databricks SQL', () => {
    const { text } = bigquery.signs;
    expect(text.test('SELECT a FROM `shop-42.sales.orders`')).toBe(true);
    expect(text.test('SELECT xs[SAFE_OFFSET(0)]')).toBe(true);
    expect(text.test('SELECT * EXCEPT (a) FROM `main`.`sales`.`orders`, json.`my-dir.a.b` LIMIT 1 OFFSET (2)')).toBe(
      false,
    );
  });
});
