import { describe, expect, test } from 'vitest';
import { dialectNamed } from '../../src/syntax/dialects';
import { parse, parseName } from '../../src/syntax/parse';
import { databricks, lines } from './support';

const snowflake = dialectNamed('snowflake');

const errorsOf = (sql: string, dialect = snowflake) => parse(sql, dialect).errors.map(({ message }) => message);

const ONLY_SNOWFLAKE = lines(`
  SELECT $1, f.$2:a.b[0]::string FROM @lake.inbox/2031/*.csv (FILE_FORMAT => 'csv', PATTERN => '.*') f
  SELECT * EXCLUDE (a, b) REPLACE (c + 1 AS c) RENAME d AS e FROM t
  SELECT nth_value(a, 2) FROM LAST IGNORE NULLS OVER (ORDER BY b) FROM t
  SELECT * FROM directory(@s)
  SELECT a LIKE ANY ('x', 'y') ESCAPE '^' FROM t
  SELECT TOP 5 a, b, FROM t // the newest
  SELECT {'k': a, 'l': [1, b]}, {t.*}, filter(xs, x INT -> x > 0) FROM t
  SELECT a::object(k array(int NOT NULL)), b::double precision, c COLLATE 'de' FROM db..t
  SELECT * FROM t AT (OFFSET => -5) x SAMPLE BLOCK (3) SEED (1) OFFSET 2 ROWS FETCH NEXT 1 ROW ONLY
  SELECT * FROM t CHANGES (INFORMATION => DEFAULT) BEFORE (STATEMENT => 'q') END (OFFSET => 0)
  SELECT * FROM a ASOF JOIN b MATCH_CONDITION (a.at >= b.at) USING (k) LEFT DIRECTED JOIN c ON a.k = c.k(+)
  SELECT CONNECT_BY_ROOT name FROM staff START WITH boss IS NULL CONNECT BY boss = PRIOR id
  SELECT * FROM t PIVOT (sum(n) FOR k IN (ANY ORDER BY k) DEFAULT ON NULL (0))
  SELECT * FROM t MATCH_RECOGNIZE (ORDER BY at MEASURES FINAL last(n) AS m PATTERN (^ lo{2,} (hi | lo)+ $) DEFINE lo AS n < 0)
  INSERT FIRST WHEN a > 0 THEN INTO x (c) VALUES (a) INTO y ELSE INTO z SELECT a FROM t
  MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN UPDATE ALL BY NAME WHEN NOT MATCHED THEN INSERT ALL BY NAME
  COPY INTO t (a) FROM @~/in FILE_FORMAT = (TYPE = csv NULL_IF = ('', 'x')) ON_ERROR = CONTINUE
  COPY INTO @out FROM (SELECT a FROM t) PARTITION BY a HEADER = TRUE
  CREATE OR ALTER TRANSIENT TABLE t (id int AUTOINCREMENT START 5 INCREMENT 2, b text WITH MASKING POLICY m) COMMENT = 'x'
  CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM WAREHOUSE = w AS SELECT 1 AS a
  CREATE SECURE VIEW v (a WITH TAG (x = 'y')) COPY GRANTS AS SELECT 1
  CREATE STREAM s ON VIEW v APPEND_ONLY = TRUE
  CREATE TASK k SCHEDULE = '1 MINUTE' AFTER a, b WHEN system$stream_has_data('s') AS DELETE FROM t
  CREATE ALERT a WAREHOUSE = w IF (EXISTS (SELECT 1 FROM t)) THEN INSERT INTO log VALUES (1)
  CREATE FILE FORMAT f TYPE = json
  ALTER TABLE t MODIFY a SET DATA TYPE text, COLUMN b SET NOT NULL
  ALTER WAREHOUSE w SUSPEND
  DECLARE n int DEFAULT 0; BEGIN FOR i IN 1 TO 3 DO n := n + i; END FOR; EXCEPTION WHEN OTHER THEN RAISE; END
  BEGIN WHILE (a) LOOP BREAK; END LOOP; REPEAT LET b := 1; UNTIL (b) END REPEAT; CASE WHEN a THEN RETURN 1; END; END`);

describe('Snowflake', () => {
  test.each(ONLY_SNOWFLAKE)('parses, and Databricks does not: %s', (sql) => {
    expect(errorsOf(sql)).toEqual([]);
    expect(errorsOf(sql, databricks)).not.toEqual([]);
  });

  test.each(
    lines(`
      SELECT \`a\` FROM t
      SELECT * EXCLUDE FROM t
      SELECT * REPLACE (a + 1) FROM t
      SELECT a,, b FROM t
      SELECT {'k' 1}
      SELECT a FROM @
      SELECT a FROM t AT (WHENEVER => 1)
      SELECT a FROM t ASOF JOIN u ON t.k = u.k
      SELECT a FROM t CONNECT BY
      SELECT * FROM t MATCH_RECOGNIZE (ORDER BY a DEFINE x AS true)
      INSERT ALL SELECT 1
      INSERT ALL INTO t
      COPY INTO t FROM
      COPY INTO t FROM @s FILE_FORMAT =
      CREATE DYNAMIC TABLE d TARGET_LAG = '1 day'
      CREATE TABLE t (a int) WAREHOUSE w
      CREATE STREAM s
      CREATE TASK k AS SELEC 1
      CREATE GADGET g
      CREATE STAGE s URL = ('x'
      CREATE FUNCTION f() RETURNS int AS $$ 1 + $$
      ALTER TABLE t ADD COLUMN a
      BEGIN LET a := ; END
      BEGIN FOR r IN c DO SELECT 1; END; END`),
  )('is an error: %s', (sql) => {
    expect(errorsOf(sql)).not.toEqual([]);
  });

  test('every beginning of a statement parses without throwing', () => {
    for (const sql of ONLY_SNOWFLAKE)
      for (let end = 0; end < sql.length; end++) expect(() => errorsOf(sql.slice(0, end))).not.toThrow();
  });

  test('a path or a body in quotes does not cost the statements after it', () => {
    const { statements, errors, comments } = parse(
      'PUT file:///in/*.csv @s; CREATE FUNCTION f() RETURNS int AS $$ 1 /* a */ $$ /* b */; BEGIN; SELECT 1; COMMIT',
      snowflake,
    );
    expect(errors).toEqual([]);
    expect(statements.map(({ body }) => body.kind)).toEqual([
      'ignored',
      'create-function',
      'ignored',
      'query',
      'ignored',
    ]);
    expect(comments).toHaveLength(2);
  });

  test('only a quoted name in capitals is the same as the bare one', () => {
    const keys = parseName('Id."ID"."id"."Id"', snowflake)?.map(({ key }) => key);
    expect(keys?.slice(0, 2)).toEqual(['id', 'id']);
    expect(new Set(keys).size).toBe(3);
  });

  test.each(['Total', '"Total"', '"total"', '"ORDER"', '"A ""B"""'])('writes %s back as it was', (written) => {
    const [name] = parseName(written, snowflake) ?? [];
    expect(snowflake.quote(name?.text ?? '', name?.key)).toBe(written);
  });
});
