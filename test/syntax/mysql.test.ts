import { describe, expect, test } from 'vitest';
import { dialectNamed } from '../../src/syntax/dialects';
import { parse } from '../../src/syntax/parse';
import { first, lines, ofKind, outline, tablesOf, textOf } from './support';

const mysql = dialectNamed('mysql');

const errorsOf = (sql: string) => parse(sql, mysql).errors.map(({ message }) => message);
const textsOf = (sql: string) => parse(sql, mysql).statements.map((statement) => textOf(sql, statement));
const kindsOf = (sql: string) => parse(sql, mysql).statements.map(({ body }) => body.kind);

const VALID = lines(`
  SELECT SQL_NO_CACHE DISTINCTROW a 'one', b AS "two", c member, d sounds, e at FROM t PARTITION (p) x USE INDEX FOR ORDER BY (PRIMARY), IGNORE KEY (k) # note
  SELECT _utf8mb4'a' COLLATE utf8mb4_bin, N'b', 0xFF, b'01', _binary 'c', @a, @'b c', @@session.sql_mode, 1st FROM DUAL
  SELECT a FROM t STRAIGHT_JOIN u ON t.k = u.k LEFT JOIN v JOIN w ON v.k = w.k ON u.k = v.k NATURAL JOIN (x, y)
  SELECT a FROM t GROUP BY a DESC WITH ROLLUP HAVING a ORDER BY a LIMIT 5, 10 FOR UPDATE OF t SKIP LOCKED INTO @a
  SELECT GROUP_CONCAT(DISTINCT a, b ORDER BY c SEPARATOR ';' LIMIT 3), CHAR(a USING ascii), WEIGHT_STRING(a AS CHAR(2)) FROM t
  SELECT CAST(a AT TIME ZONE 'UTC' AS DATETIME(3)), CAST(b AS UNSIGNED INT ARRAY), 1 MEMBER OF (c->'$.d'), e SOUNDS LIKE f FROM t
  SELECT JSON_VALUE(a, '$.b' RETURNING DECIMAL(4, 2) DEFAULT 0 ON EMPTY ERROR ON ERROR), NEXT VALUE FOR db.s FROM t FOR SYSTEM_TIME AS OF TIMESTAMP NOW()
  SELECT * FROM t WHERE MATCH (a, b) AGAINST ('x' IN NATURAL LANGUAGE MODE WITH QUERY EXPANSION) LOCK IN SHARE MODE
  SELECT a INTO OUTFILE 'f' CHARACTER SET latin1 FIELDS TERMINATED BY 0x09 OPTIONALLY ENCLOSED BY '"' FROM t
  TABLE t UNION VALUES ROW(1, 2) ORDER BY 1
  INSERT LOW_PRIORITY IGNORE t PARTITION (p) (t.a, b) VALUE (DEFAULT, DEFAULT(b)), () RETURNING a
  INSERT INTO t SELECT a FROM u JOIN v ON DUPLICATE KEY UPDATE a := IF(VALUES(a) > 1, (VALUES(a)), a)
  WITH c AS (SELECT 1 a) DELETE QUICK FROM t.*, db.u USING t JOIN db.u JOIN c WHERE t.a = c.a
  LOAD DATA CONCURRENT LOCAL INFILE 'f' REPLACE INTO TABLE t LINES STARTING BY 'x' IGNORE 1 ROWS (a, @b) SET c = @b
  CREATE TEMPORARY TABLE t (a NATIONAL CHAR VARYING(3) BINARY KEY, b SET('x') CHARSET ascii INVISIBLE, c DOUBLE PRECISION UNSIGNED AS (a) VIRTUAL) ENGINE InnoDB, DATA DIRECTORY = 'd'
  CREATE TABLE t (a INT, CONSTRAINT UNIQUE k USING HASH (a(3) DESC, (a + 1)) COMMENT 'c', CONSTRAINT FOREIGN KEY f (a) REFERENCES u (a) ON DELETE SET NULL)
  CREATE TABLE t (a INT) PARTITION BY RANGE COLUMNS (a) SUBPARTITION BY LINEAR KEY (a) (PARTITION p VALUES LESS THAN (MAXVALUE) ENGINE = x (SUBPARTITION q))
  CREATE OR REPLACE ALGORITHM = MERGE DEFINER = 'me'@'%' SQL SECURITY INVOKER VIEW v (a) AS SELECT 1 WITH LOCAL CHECK OPTION
  CREATE FULLTEXT INDEX i ON t (a) WITH PARSER ngram ALGORITHM = COPY LOCK NONE
  ALTER TABLE t ADD (a INT, b INT), DROP KEY k, ALTER c DROP DEFAULT, CONVERT TO CHARACTER SET utf8, ALGORITHM = INPLACE PARTITION BY HASH (a)
  ALTER TABLE t DROP PARTITION p, q
  CREATE DEFINER = CURRENT_USER() EVENT e ON SCHEDULE EVERY '1:30' HOUR_MINUTE STARTS NOW() + INTERVAL 1 DAY DISABLE DO CALL p
  CREATE PROCEDURE p(INOUT n INT) main: BEGIN DECLARE c CONDITION FOR 1062; DECLARE EXIT HANDLER FOR c, SQLSTATE '23000' RESIGNAL; REPEAT SET n = n - 1; UNTIL n < 0 END REPEAT; END main
  BEGIN NOT ATOMIC DECLARE r ROW TYPE OF t; FOR i IN REVERSE 1..9 DO GET DIAGNOSTICS CONDITION i @m = MESSAGE_TEXT; END FOR; CASE WHEN 1 THEN DO 1; END CASE; END
  CREATE FUNCTION f(a INT) RETURNS INT LANGUAGE JAVASCRIPT AS $$ return a; $$
  CREATE AGGREGATE FUNCTION f RETURNS REAL SONAME 'f.so'
  SET NAMES utf8mb4 COLLATE utf8mb4_bin, SESSION autocommit = ON, @@sql_mode = DEFAULT, @a := 1
  SET STATEMENT max_statement_time = 1 FOR SELECT 1
  EXPLAIN FORMAT = JSON UPDATE t SET a = 1`);

const BROKEN = lines(`
  SELECT a FROM t USE INDEX
  SELECT a + INTERVAL 1 FROM t
  SELECT CONVERT(a) FROM t
  SELECT MATCH (a) FROM t
  SELECT * FROM JSON_TABLE(a, '$' COLUMNS (b INT)) j
  INSERT INTO t VALUES 1
  INSERT INTO t SET a = 1 ON DUPLICATE KEY a = 2
  UPDATE t JOIN SET a = 1
  DELETE t WHERE a = 1
  LOAD DATA INFILE 'f' INTO t
  CREATE TABLE t (a INT, KEY k)
  CREATE TABLE t (a INT) ENGINE =
  CREATE TABLE t (a, b)
  CREATE VIEW v SELECT 1
  CREATE TRIGGER g BEFORE INSERT ON t SET NEW.a = 1
  CREATE EVENT e DO SELECT 1
  CREATE FUNCTION f() RETURN 1
  CREATE PROCEDURE p() BEGIN SELECT FROM; END
  CREATE PROCEDURE p(a) BEGIN SELECT 1; END
  ALTER TABLE t MODIFY a
  ALTER TABLE t ADD a
  RENAME TABLE t u
  PREPARE s 'SELECT 1'
  SET @a =
  SELEC 1`);

describe('grammar', () => {
  test.each(VALID)('reads %s', (sql) => {
    expect(errorsOf(sql)).toEqual([]);
  });

  test.each(BROKEN)('loses only the broken statement in %s', (sql) => {
    const { errors, statements } = parse(`SELECT a FROM first;\n${sql};\nSELECT a FROM last;`, mysql);
    expect(errors.map(({ kind }) => kind)).toEqual(['syntax']);
    expect(statements).toHaveLength(3);
    expect(statements.filter(({ broken }, index) => index !== 1 && !broken).flatMap(tablesOf)).toEqual([
      'first',
      'last',
    ]);
  });

  test('survives any cut, and keeps its statements inside the text', () => {
    for (const sql of [...VALID, 'DELIMITER $$\n/*!50003 CREATE*/ PROCEDURE p() BEGIN SET @a = 1; END$$']) {
      for (let length = 0; length < sql.length; length++) {
        const { statements } = parse(sql.slice(0, length), mysql);
        expect(statements.every(({ start, end }) => start <= end && end <= length)).toBe(true);
      }
    }
  });

  test.each(['INTERVAL ', '@a := ', 'CONVERT(', 'SET STATEMENT a = 1 FOR '])('limits the nesting of %s', (opening) => {
    const sql = `${opening.startsWith('SET') ? '' : 'SELECT '}${opening.repeat(2000)}`;
    expect(parse(sql, mysql).errors.map(({ kind }) => kind)).toEqual(['limit']);
  });

  test.each([
    ['a || b && c', '(|| a (&& b c))'],
    ['!a = b', '(= (! a) b)'],
    ['5--1', '(- 5 (- 1))'],
    ['5-- 1', '5'],
    ['"a" \'b\'', "'ab'"],
    ['d + INTERVAL (n + 1) * 2 DAY_HOUR', '(+ d (interval (* (+ n 1) 2)))'],
    ["doc->>'$.a' = 1", '(= (->> doc) 1)'],
  ])('groups %s', (sql, expected) => {
    const { query } = ofKind(first(parse(`SELECT ${sql}`, mysql).statements).body, 'query');
    expect(outline(first(ofKind(query, 'select').items).expression)).toBe(expected);
  });

  test('passes over what has no bearing on lineage', () => {
    const sql = `BEGIN; LOCK TABLES t WRITE; SET SESSION TRANSACTION READ ONLY; SET PASSWORD FOR a@b = 'x'; DESC t;
      CREATE USER 'a'@'%' IDENTIFIED BY 'x'; GRANT SELECT ON *.* TO a; DROP INDEX i ON t; FLUSH PRIVILEGES; COMMIT`;
    expect(errorsOf(sql)).toEqual([]);
    expect(new Set(kindsOf(sql))).toEqual(new Set(['ignored']));
  });
});

describe('the client', () => {
  test.each(['$$', '//', ';;', '|'])('ends statements at the delimiter %s', (mark) => {
    const routine = `CREATE PROCEDURE p() BEGIN SELECT '${mark}'; END`;
    const sql = `delimiter ${mark}\n${routine}${mark}\nSELECT 1${mark}SELECT @a${mark}\nDELIMITER ;\nSELECT a$$b | c;`;
    expect(errorsOf(sql)).toEqual([]);
    expect(textsOf(sql)).toEqual([routine, 'SELECT 1', 'SELECT @a', 'SELECT a$$b | c']);
  });

  test('ends a routine that lacks its END at the delimiter', () => {
    const sql = 'DELIMITER $$\nCREATE PROCEDURE p() BEGIN SELECT 1;$$\nSELECT 2$$';
    expect(errorsOf(sql)).toEqual([expect.stringContaining('Expected END')]);
    expect(textsOf(sql).at(-1)).toBe('SELECT 2');
  });

  test('takes a delimiter that was set outside the file', () => {
    const routine = 'CREATE PROCEDURE p() BEGIN SELECT 1; END';
    expect(textsOf(`${routine}$$\n${routine} //\nSELECT ~\n1\\G`)).toEqual([routine, routine, 'SELECT ~\n1']);
  });

  test('leaves a column called delimiter alone, and passes over commands', () => {
    expect(textsOf('source a/b.sql\nSELECT\ndelimiter d FROM t;')).toEqual(['SELECT\ndelimiter d FROM t']);
  });

  test('keeps the right delimiter when a runaway string makes it read again', () => {
    const sql = "SELECT 'a FROM t;\nDELIMITER //\nSELECT 'b' FROM u//\nDELIMITER ;\nSELECT 1 FROM v;";
    const sound = parse(sql, mysql).statements.filter(({ broken }) => !broken);
    expect(sound.flatMap(tablesOf)).toEqual(['u', 'v']);
  });

  test('reads versioned comments as SQL, and no others', () => {
    const sql =
      '/*M!999999\\- sandbox */ SELECT /*+ BKA(t) */ 1 /*!80000 FROM t /* x */ */ /*M!100200 JOIN u*/ /* JOIN v */';
    expect(errorsOf(sql)).toEqual([]);
    expect(parse(sql, mysql).statements.flatMap(tablesOf)).toEqual(['t', 'u']);
  });
});

describe('signs', () => {
  test.each(
    lines(`
    CREATE TABLE t (id int(11) unsigned)
    CREATE TABLE t (a text) ENGINE=InnoDB
    INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 1
    DELIMITER $$`),
  )('finds one in %s', (sql) => {
    expect(mysql.signs.text.test(sql)).toBe(true);
  });

  test.each(
    lines(`
    SELECT infile, auto_increment, definer FROM t WHERE definer = 1 AND engine = innodb
    INSERT INTO t REPLACE WHERE a = 1 SELECT * FORM u
    CREATE TABLE t (a INT) ENGINE = MergeTree`),
  )('finds none in %s', (sql) => {
    expect(mysql.signs.text.test(sql)).toBe(false);
  });
});

test('quotes the names that need it', () => {
  expect(['total', 'rank', 'a`b'].map((name) => mysql.quote(name))).toEqual(['total', '`rank`', '`a``b`']);
});
