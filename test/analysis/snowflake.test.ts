import { describe, expect, test } from 'vitest';
import { workspace } from './fixture';

const SOURCE = 'CREATE TABLE src (id int, name text, doc variant);\n';

const snowflake = (sql: string) => workspace(SOURCE + sql, { dialect: 'snowflake' });

describe('lineage in Snowflake', () => {
  test.each<[string, string, string[]]>([
    ['a quoted name in capitals', 'SELECT "ID" AS a, doc:x.y[0]::text AS b FROM "SRC"', ['a: src.id', 'b: src.doc']],
    ['a column by number', 'SELECT $2 AS a, s.$1 AS b FROM src s', ['a: src.name', 'b: src.id']],
    [
      'a union by position after one by name',
      'SELECT id FROM src UNION ALL BY NAME SELECT name FROM src UNION ALL SELECT a, b FROM ext',
      ['id: ext.a src.id', 'name: ext.b src.name'],
    ],
    ['VALUES', 'SELECT column2 AS a FROM VALUES (1, 2)', ['a:']],
    ['FLATTEN', 'SELECT f.value:k AS a, id FROM src, LATERAL FLATTEN(input => doc) f', ['a: src.doc', 'id: src.id']],
    ['EXCLUDE and RENAME', 'SELECT * EXCLUDE doc RENAME id AS k FROM src', ['k: src.id', 'name: src.name']],
    ['REPLACE', 'SELECT * EXCLUDE doc REPLACE (len(name) AS id) FROM src', ['id: src.name', 'name: src.name']],
    ['RENAME over unknown columns', 'SELECT k FROM (SELECT * RENAME id AS k FROM ext)', ['k: ext.id']],
    ['ILIKE', "SELECT * ILIKE '%D%' FROM src", ['id: src.id', 'doc: src.doc']],
    [
      'an alias in WHERE',
      'SELECT id + 1 AS a FROM src WHERE a > 1 QUALIFY rank() OVER (ORDER BY a) = 1',
      ['a: src.id'],
    ],
    [
      'units and sequences',
      'SELECT dateadd(mm, 1, d) AS a, date_trunc(week, d) b, s.nextval c FROM ext',
      ['a: ext.d', 'b: ext.d', 'c:'],
    ],
    ['CONNECT BY', 'SELECT level AS a, CONNECT_BY_ROOT n AS b FROM ext CONNECT BY up = PRIOR k', ['a:', 'b: ext.n']],
    [
      'PIVOT',
      `SELECT "'x'" AS a, y FROM src PIVOT (max(id) FOR name IN ('x', 'y' AS y))`,
      ['a: src.id src.name', 'y: src.id src.name'],
    ],
    ['time travel', 'SELECT id FROM src AT (OFFSET => -1)', ['id: src.id']],
    ['recursion', 'WITH r (n) AS (SELECT id FROM src UNION ALL SELECT n + 1 FROM r) SELECT n FROM r', ['n: src.id']],
  ])('%s', (_, query, expected) => {
    const { lineage, gaps, findings } = snowflake(`CREATE DYNAMIC TABLE t TARGET_LAG = '1 day' AS ${query}`);
    expect(lineage('t')).toEqual(expected);
    expect([...gaps(), ...findings()]).toEqual([]);
  });

  test('a quoted name in lower case is another column', () => {
    expect(snowflake('SELECT "id" FROM src').findings('missing-column')).toHaveLength(1);
  });

  test('a column list goes by position', () => {
    const { lineage } = snowflake('CREATE TABLE t (name int, id text) AS SELECT id, name FROM src');
    expect(lineage('t')).toEqual(['name: src.id', 'id: src.name']);
  });

  test('INSERT FIRST fills every target', () => {
    const { lineage, table, gaps } = snowflake(`CREATE TABLE a (x int, y text);
      INSERT FIRST WHEN k > 0 THEN INTO a ELSE INTO b (z) VALUES (upper(name)) SELECT id AS k, name FROM src`);
    expect([lineage('a'), lineage('b')]).toEqual([['x: src.id', 'y: src.name'], ['z: src.name']]);
    expect(table('b')?.sources).toEqual(['src']);
    expect(gaps()).toEqual([]);
  });

  test('a pipe loads a table, whose stream a task reads', () => {
    const { lineage, table, gaps } = snowflake(`CREATE PIPE p AS COPY INTO src FROM @inbox;
      CREATE STREAM s ON TABLE src;
      CREATE TASK k AS INSERT INTO t (a, b) SELECT name, metadata$action FROM s`);
    expect(table('src')?.files).toEqual(['@inbox']);
    expect(lineage('s')).toContain('name: src.name');
    expect(lineage('t')).toEqual(['a: s.name', 'b: s.METADATA$ACTION']);
    expect(gaps()).toEqual([]);
  });

  test('an external table reads its stage', () => {
    const { lineage, table } = snowflake('CREATE EXTERNAL TABLE t (a int AS (value:a::int)) LOCATION = @lake');
    expect(lineage('t')).toEqual(['VALUE:', 'a:']);
    expect(table('t')?.files).toEqual(['@lake']);
  });

  test('the fields of a staged file go by number', () => {
    expect(snowflake('COPY INTO src FROM @inbox; SELECT ‸name FROM src').hover()).toContain('$2');
  });

  test('SELF is the dynamic table', () => {
    const { lineage } = snowflake('CREATE DYNAMIC TABLE t (a int) REFRESH USING (INSERT INTO self SELECT id FROM src)');
    expect(lineage('t')).toEqual(['a: src.id']);
  });

  test('values go through the variables and cursors of a procedure', () => {
    const { lineage, gaps } = snowflake(`CREATE PROCEDURE p(k int) RETURNS int AS $$
      DECLARE top_id int; c CURSOR FOR SELECT name FROM src;
      BEGIN
        SELECT max(id) INTO :top_id FROM src;
        FOR r IN c DO
          LET label := r.name;
          INSERT INTO t (a, b, c) SELECT :top_id, :label, k FROM ext WHERE k = :k;
        END FOR;
      END $$`);
    expect(lineage('t')).toEqual(['a: src.id', 'b: src.name', 'c: ext.k']);
    expect(gaps()).toEqual([]);
  });

  test('a SQL function is looked through', () => {
    const { lineage } = snowflake(`CREATE FUNCTION f() RETURNS int AS 'SELECT max(id) FROM src';
      CREATE VIEW t AS SELECT f() AS a`);
    expect(lineage('t')).toEqual(['a: src.id']);
  });

  test('USE DATABASE chooses PUBLIC, and a variable can name a table', () => {
    const { lineage } = snowflake(`USE DATABASE db; SET n = 'live.x';
      CREATE VIEW t AS SELECT x.a, y.b FROM IDENTIFIER($n) x, other..y`);
    expect(lineage('db.public.t')).toEqual(['a: db.live.x.a', 'b: other.public.y.b']);
  });

  test.each([
    ['unresolved', 'SELECT * FROM src MATCH_RECOGNIZE (PATTERN (a) DEFINE a AS true)'],
    ['unresolved', 'CREATE PROCEDURE p() RETURNS int LANGUAGE JAVASCRIPT AS $$ return 1 $$'],
    ['unresolved', "CREATE FUNCTION f() RETURNS text AS 'SELECT ''a'' FROM src'"],
    ['unresolved', 'SELECT $1 FROM ext'],
    ['unresolved', "SELECT * ILIKE 'a%' FROM ext"],
    ['syntax', 'CREATE PROCEDURE p() RETURNS int AS $$ BEGIN SELECT FROM; END $$'],
  ])('is a gap of kind %s: %s', (kind, sql) => {
    expect(snowflake(sql).service.gaps()).toMatchObject([{ kind }]);
  });
});

describe('detection', () => {
  // Double quotes make a column in Snowflake, and a string in Databricks.
  const isSnowflake = (path: string, rest: string, config = {}, first = '') =>
    workspace(`--- ${path}\n${first}CREATE VIEW v AS SELECT "A" AS a FROM t;\n${rest}`, config).lineage('v')?.[0] !==
    'a:';

  test.each([
    ['a.sql', 'CREATE STAGE s'],
    ['a.sql', 'SELECT $1 FROM @s; SELECT a, FROM'],
    ['a.sql', 'SELECT * FROM t, LATERAL FLATTEN(input => a)'],
    ['Snowflake_load/a.sql', ''],
    ['a.snowflake.sql', 'SELECT ('],
  ])('%s with "%s" is Snowflake', (path, rest) => {
    expect(isSnowflake(path, rest)).toBe(true);
  });

  test.each([
    ['a.sql', 'SELECT a, FROM t'],
    ['a.sql', 'SELECT flatten(a), iff(b, 1, 2) FROM t QUALIFY'],
    ['a.sql', "SELECT 'FROM @s', ( -- CREATE STAGE s"],
    ['a.sql', 'SELECT * EXCLUDE (a) FROM `t`'],
    ['snowflake/a.sql', 'CREATE TABLE u (a INT) USING DELTA'],
    ['snowflake_schema/a.sql', ''],
    ['copy_from_snowflake.sql', ''],
  ])('%s with "%s" is Databricks', (path, rest) => {
    expect(isSnowflake(path, rest)).toBe(false);
  });

  test('a notebook is never Snowflake, and a named dialect wins', () => {
    expect(isSnowflake('snowflake/a.sql', '', {}, '-- Databricks notebook source\n')).toBe(false);
    expect(isSnowflake('snowflake/a.sql', 'CREATE STAGE s', { dialect: 'databricks' })).toBe(false);
  });

  test('a dbt model is read as Snowflake, whatever it is called', () => {
    const { table, gaps } = workspace(`--- dbt_project.yml\nname: shop\n--- models/order.sql\nSELECT $1 AS a FROM @s`);
    expect(gaps()).toEqual([]);
    expect(table('order')?.files).toEqual(['@s']);
  });

  test('a rename quotes as each file must', () => {
    const { service, cursor } = workspace(
      '--- a.sql\nCREATE TABLE t (‸a INT)\n--- snowflake/b.sql\nSELECT 1 FROM t WHERE "A" > 0',
    );
    expect(service.rename(cursor.path, cursor.position, 'net pay').map(({ newText }) => newText)).toEqual([
      '`net pay`',
      '"NET PAY"',
    ]);
  });

  test('a fix quotes as its file must', () => {
    const { service } = workspace('--- snowflake/a.sql\nCREATE TABLE t ("Total" int); SELECT "Totl" FROM t');
    expect(service.findings().flatMap((finding) => service.quickFixes(finding))).toMatchObject([
      { newText: '"Total"' },
    ]);
  });
});

describe('SnowSQL and chains', () => {
  test('passes over commands, and takes a variable for a placeholder', () => {
    const { lineage, gaps, findings } = snowflake(
      `!set variable_substitution=true\n!print it's time\nINSERT INTO &DB.s.t_&{env} (a) SELECT id + &n FROM src WHERE id > &{n}`,
    );
    expect([...gaps(), ...findings()]).toEqual([]);
    expect(lineage('${db}.s.t_${env}')).toEqual(['a: src.id']);
  });

  test('reads each statement of a chain, and says that an earlier result is not followed', () => {
    const { lineage, gaps, table } = snowflake('CREATE TABLE a AS SELECT id FROM src ->> SELECT "status" FROM $1');
    expect([lineage('a'), table('$1')]).toEqual([['id: src.id'], undefined]);
    expect(gaps()).toEqual([expect.stringMatching(/^unresolved: .*\$1/)]);
  });
});
