import { describe, expect, it } from 'vitest';
import { dialectNamed } from '../../src/syntax/dialects';
import { parse } from '../../src/syntax/parse';
import { first, lines, ofKind, outline, tablesOf } from './support';

const clickhouse = dialectNamed('clickhouse');
const script = (sql: string) => parse(sql, clickhouse);

const VALID = lines(String.raw`
  SELECT 0xFF, 0b10, 1_000, 1e3, .5, nan, x'4f', $a$it's$a$, 'a\'b', "a b", f(x).1.2, j.a.:Int64, j.^b, j.c[].d # note
  SELECT DISTINCT ON (a) TOP 3 a, interval, interval + 1, format, table, values, FROM t FINAL SAMPLE 1 / 10 OFFSET 1 / 2
  SELECT (), (1,), [], [1,], {}, {'a': [1]}, and(a, b), a DIV 2 MOD 3, a <=> b, a IS NOT DISTINCT FROM b, (t).*, untuple(t)
  SELECT trim(BOTH 'x' FROM a), trim(LEADING FROM a), substring(a FROM 1 FOR 2), position(a IN b), position(a, b, 1), extract(a, 'b')
  SELECT count(DISTINCT a), any(a) RESPECT NULLS, sum(a) FILTER (WHERE b), quantile(0.5)(a) OVER (ORDER BY b ROWS 1 PRECEDING)
  SELECT a FROM t PREWHERE b WHERE c GROUP BY GROUPING SETS ((a, b), ()) WITH TOTALS HAVING d QUALIFY e LIMIT 1 BY a LIMIT 2, 3
  SELECT a FROM t ORDER BY a DESC NULLS LAST COLLATE 'en' WITH FILL FROM 1 TO 9 STEP 2 INTERPOLATE (b AS b + 1) LIMIT 1 WITH TIES
  SELECT * FROM a GLOBAL ANY LEFT OUTER JOIN b USING x, y ASOF JOIN c ON a.t > c.t PASTE JOIN d INNER ARRAY JOIN e, f AS g
  SELECT * APPLY (x -> x + 1) EXCEPT STRICT (a) REPLACE b + 1 AS b, COLUMNS('c') APPLY quantile(0.5) FROM t EXCEPT SELECT 1
  WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT n FROM r), x -> x + 1 AS f SELECT 1 LIMIT 1 UNION ALL WITH 2 AS b SELECT b
  FROM t SELECT a INTO OUTFILE 'a.gz' TRUNCATE COMPRESSION 'gzip' LEVEL 3 FORMAT CSV SETTINGS a = 1, b = {'c': 'd'}
  SELECT * FROM s3('a', format = CSV, headers('b' = 'c'), SETTINGS d = 1), {db:Identifier}.t, 'a.csv' WHERE a IN {ids:Array(Int8)}
  INSERT INTO TABLE t (a, n.b) SETTINGS async_insert = 1 VALUES (1, [2]) (DEFAULT, []),
  INSERT INTO t FROM INFILE 'a.csv' COMPRESSION 'gzip' FORMAT CSV
  INSERT INTO t SELECT a FROM input('a Int8') FORMAT JSONEachRow {"a": 1}
  INSERT INTO TABLE FUNCTION s3('a') PARTITION BY a SELECT 1 AS a
  WITH 1 AS a INSERT INTO t SELECT a
  CREATE TABLE t UUID 'x' ON CLUSTER c (a Int8 NOT NULL DEFAULT 1 COMMENT 'a' CODEC(ZSTD(1)) TTL d, b EPHEMERAL 1, c INT UNSIGNED EPHEMERAL, index Nullable(Int8), CONSTRAINT k ASSUME a > 0, PRIMARY KEY a,) ENGINE Log
  CREATE TABLE t (a Enum8('a' = -1), b JSON(max_dynamic_paths = 1, c.d Int8, SKIP e, SKIP f.g), c AggregateFunction(quantiles(0.5), Int8)) ORDER BY (a, b DESC) TTL d GROUP BY a, b SET c = max(c), e = 1
  REPLACE TABLE t ENGINE = Log EMPTY AS (SELECT 1) COMMENT 'a'
  CREATE TABLE t CLONE AS u
  ATTACH TABLE t (a Int8) ENGINE = Log
  CREATE MATERIALIZED VIEW v REFRESH EVERY 1 DAY OFFSET 2 HOUR RANDOMIZE FOR 1 HOUR DEPENDS ON a, b APPEND TO t (a Int8) DEFINER = me SQL SECURITY DEFINER AS SELECT 1 AS a
  CREATE DICTIONARY d (a Int8 HIERARCHICAL, b Date, c Date) PRIMARY KEY a SOURCE(MYSQL(REPLICA(HOST 'a') TABLE 't')) LAYOUT(RANGE_HASHED()) RANGE(MIN b MAX c) LIFETIME(0)
  CREATE DICTIONARY d (a Int8) PRIMARY KEY (a) SOURCE(CLICKHOUSE(QUERY $$SELECT 'a' FROM t$$ USER 'me')) LAYOUT(FLAT()) LIFETIME(0)
  ALTER TABLE t (ADD INDEX IF NOT EXISTS i a TYPE minmax AFTER j), (ADD PROJECTION p (SELECT a, count() GROUP BY a)), MODIFY SETTING a = 1, b = 2, MODIFY TTL d, CLEAR COLUMN a IN PARTITION 1
  ALTER TABLE t MODIFY COLUMN a REMOVE DEFAULT, ALTER COLUMN b TYPE Int8, MODIFY COLUMN c FIRST, MOVE PARTITION 1 TO DISK 'a'
  UPDATE t SET a = 1 WHERE b
  DELETE FROM t ON CLUSTER c IN PARTITION 1 WHERE a
  DROP TABLE IF EXISTS a, b ON CLUSTER c SYNC
  RENAME TABLE a TO b, c TO d ON CLUSTER e
  EXPLAIN PIPELINE graph = 1 SELECT 1
  SELECT explain, * + 1 FROM (EXPLAIN indexes = 1 SELECT a FROM t) SETTINGS final
  CREATE TABLE t (from String) ENGINE = Log FORMAT Null
  CREATE ROW POLICY p ON t FOR SELECT USING a TO ALL
  OPTIMIZE TABLE t FINAL DEDUPLICATE BY a
`);

const BROKEN = lines(`
  SELECT a FROM t ARRAY JOIN
  SELECT a ? b FROM t
  SELECT [1, 2 FROM t
  SELECT quantile(0.5)(a b) FROM t
  SELECT * APPLY FROM
  SELECT a FROM t LIMIT 1 BY
  SELECT a FROM t SETTINGS a =
  SELECT {a:} FROM t
  WITH 1 AS a
  INSERT INTO t
  INSERT INTO t VALUES (1 2)
  CREATE TABLE t (a) ENGINE = Log
  CREATE TABLE t (a Array(Int8) ENGINE = Log
  CREATE TABLE t (a Int8) ENGINE = MergeTree ORDER a
  CREATE TABLE t (a Int8, INDEX i a minmax) ENGINE = Log
  CREATE MATERIALIZED VIEW v TO t
  CREATE DICTIONARY d (a Int8) PRIMARY KEY a
  CREATE DICTIONARY d (a Int8) PRIMARY KEY a SOURCE(CLICKHOUSE(QUERY 'SELECT a b c'))
  CREATE FUNCTION f AS 1
  ALTER TABLE t UPDATE a = 1
  ALTER TABLE t ADD COLUMN a
  ALTER TABLE t FROB
  EXCHANGE TABLES a b
`);

describe('ClickHouse syntax', () => {
  it.each(VALID)('reads %s', (sql) => {
    const { statements, errors } = script(sql);
    expect(errors.map(({ message }) => message)).toEqual([]);
    expect(statements).toHaveLength(1);
  });

  it.each(BROKEN)('loses only the statement %s', (sql) => {
    const { statements, errors } = script(`SELECT a FROM before;\n${sql};\nSELECT a FROM after`);
    expect(errors.map(({ kind }) => kind)).toEqual(['syntax']);
    expect(statements.filter(({ broken }) => !broken).map(tablesOf)).toEqual([['before'], ['after']]);
  });

  it('keeps every statement inside a text that is cut off anywhere', () => {
    for (const sql of VALID) {
      for (let length = 1; length < sql.length; length++) {
        const { statements } = script(sql.slice(0, length));
        expect(statements.every(({ start, end }) => start <= end && end <= length)).toBe(true);
      }
    }
  });

  it.each(['[', 'a ? ', 'x -> ', 'INTERVAL 1 + ', 'f(1)(', 'WITH 1 AS a SELECT 1 UNION ALL '])(
    'stops at a limit inside %s',
    (opening) => {
      expect(script(`SELECT (${opening.repeat(2000)}`).errors.map(({ kind }) => kind)).toEqual(['limit']);
    },
  );

  it.each([
    ['a OR b ? c : d ? e : f', '(case (or a b) d c e f)'],
    ['multiIf(a, b, c, d, e)', '(case a c b d e)'],
    ['a GLOBAL NOT IN [1] AND b', '(and (not in a (array() 1)) b)'],
    ['tuple(a, 1).2', '(. (struct() a 1))'],
  ])('groups %s', (sql, expected) => {
    const { query } = ofKind(first(script(`SELECT ${sql}`).statements).body, 'query');
    expect(outline(first(ofKind(query, 'select').items).expression)).toBe(expected);
  });

  it('splits statements at PARALLEL WITH', () => {
    const { statements, errors } = script('DROP TABLE a PARALLEL WITH DROP TABLE b');
    expect(errors).toEqual([]);
    expect(statements.map(({ body }) => body.kind)).toEqual(['drop', 'drop']);
  });

  it('gives ORDER BY to the last branch of a union', () => {
    const { query } = ofKind(
      first(script('SELECT a FROM t UNION ALL SELECT b FROM u ORDER BY b').statements).body,
      'query',
    );
    expect(first(ofKind(query, 'set-operation').rest).query.kind).toBe('ordered');
  });

  it.each([
    'SELECT * FROM array JOIN b ON a.x = b.x WHERE',
    'SELECT engine, prewhere, FROM t ON',
    'CREATE TABLE t (a INT) ENGINE = InnoDB',
  ])('sees no sign of itself in %s', (sql) => {
    expect(clickhouse.signs.text.test(sql)).toBe(false);
  });
});
