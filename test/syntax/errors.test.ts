import { describe, expect, it } from 'vitest';
import type { Statement } from '../../src/syntax/ast';
import { first, lines, ofKind, outline, script, tablesOf, textOf } from './support';

const BROKEN = lines(`
  SELEC 1
  SELECT
  SELECT a, FROM t
  SELECT a,, b FROM t
  SELECT a b c FROM t
  SELECT a AS FROM t
  SELECT a + FROM t
  SELECT o. FROM orders o
  SELECT (a FROM t
  SELECT a) FROM t
  SELECT 'a FROM t
  SELECT \`a FROM t
  SELECT a # b FROM t
  SELECT coalesce(a b) FROM t
  SELECT CASE WHEN a THEN b FROM t
  SELECT cast(a AS) FROM t
  SELECT sum(a) OVER (ORDER a) FROM t
  SELECT a FROM
  SELECT a FROM s.
  SELECT a FROM t x y
  SELECT a FROM t WHERE
  SELECT a FROM t WHERE a IN ()
  SELECT a FROM t WHERE a BETWEEN 1
  SELECT a FROM t WHERE a = 'x
  SELECT a FROM t GROUP a
  SELECT a FROM t ORDER BY
  SELECT a FROM t LEFT u
  SELECT a FROM t JOIN u ON
  SELECT a FROM t SELECT b FROM u
  SELECT a FROM t |> FILTER a
  WITH c AS (SELECT a, FROM t) SELECT a FROM c
  CREATE TABEL t (a INT)
  CREATE TABLE (a INT)
  CREATE TABLE t (a INT b INT)
  CREATE TABLE t (a INT,)
  CREATE TABLE t (a ARRAY<INT)
  CREATE TABLE t (a INT
  CREATE TABLE t (a INT) PARTITION BY (a)
  CREATE TABLE t (a, b)
  CREATE VIEW v
  CREATE SCHEMA
  INSERT t VALUES (1)
  INSERT INTO t VALUES (1,
  UPDATE t a = 1
  UPDATE t SET a
  DELETE t
  MERGE INTO t USING u ON a
  MERGE INTO t USING u ON a WHEN MATCHED THEN INSERT *
  APPLY CHANGES INTO t FROM u SEQUENCE BY a
  COPY INTO t FROM '/in'
  ALTER TABLE t FROB a
  ALTER TABLE t ADD COLUMN a
  DROP TABLE
  OPTIMIZE t ZORDER BY (a
  GRANT SELECT ON t TO \`u
  GRANT MODIFY
  EXPLAIN SELECT a, FROM t
`);

function recovered(sql: string): Statement {
  const { statements, errors } = script(sql);
  expect(errors).toHaveLength(1);
  expect(statements).toHaveLength(1);
  return first(statements);
}

describe('a broken statement', () => {
  it.each(BROKEN)('has one error, and spares its neighbours: %s', (broken) => {
    const before = "SELECT 'x' FROM before";
    const after = "CREATE TABLE after AS SELECT 'y', `z` FROM (SELECT 1)";
    for (const separator of [';\n', '\n', '\r\n\r\n']) {
      const sql = [before, broken, after, 'SELECT 2'].join(separator);
      // With no semicolon before it, a line that begins no statement can only be taken for more of the last one.
      if (separator !== ';\n' && /^(SELEC|INSERT t|UPDATE t a|DELETE t|CREATE TABEL)\b/.test(broken)) continue;
      const { statements, errors } = script(sql);
      expect(statements.map((statement) => textOf(sql, statement))).toEqual([before, broken, after, 'SELECT 2']);
      expect(statements.map((statement) => statement.broken)).toEqual([false, true, false, false]);
      expect(errors.map((error) => textOf(sql, error.statement))).toEqual([broken]);
    }
  });

  it.each(
    lines(`
      INSERT INTO t (a, b) SELECT a, b FROM u JOIN v ON a = b WHERE a IN ( 1 ) UNION ALL SELECT 1
      MERGE INTO t USING u ON a WHEN MATCHED THEN UPDATE SET a = 1 WHEN NOT MATCHED THEN INSERT *
      CREATE TABLE t AS SELECT 1
      ALTER TABLE t ADD COLUMN a INT
      UPDATE t SET a = 1 WHERE b
      DELETE FROM t WHERE a
    `),
  )('spares the next statement wherever the typing stops: %s', (whole) => {
    const neighbours = lines(`
      WITH c (a) AS (SELECT 1), d AS (SELECT 2) INSERT INTO n SELECT a FROM c
      INSERT INTO n VALUES (1)
      UPDATE s.n SET a = (SELECT 1)
      DELETE FROM n
      MERGE INTO n USING u ON a WHEN MATCHED THEN DELETE
      ALTER TABLE n DROP COLUMN a
      DROP TABLE n
      REPLACE TABLE n AS SELECT 1
    `);
    const words = whole.split(' ');
    const texts = words.flatMap((_, at) => neighbours.map((next) => [words.slice(0, at + 1).join(' '), next]));
    const damaged = texts.filter(([typed, next]) => {
      const sql = `${typed}\n\n${next}`;
      const last = script(sql).statements.at(-1);
      return !last || last.broken || textOf(sql, last) !== next;
    });
    expect(damaged.map((pair) => pair.join(' ⏎ '))).toEqual([]);
  });

  it.each([
    ['SELECT a, FROM t', 'Expected an expression, but found "FROM".', 'FROM'],
    ['SELECT a FROM t WHERE b =', 'Expected an expression, but found the end of the statement.', '='],
    ['SELEC 1', 'Expected a statement, but found "SELEC".', 'SELEC'],
    ["SELECT 'abc", 'Expected a closing quote for what begins here, but found none.', "'abc"],
    ['INSERT t VALUES (1)', 'Expected INTO or OVERWRITE, but found "t".', 't'],
  ])('says what was expected and found: %s', (sql, message, place) => {
    const error = first(script(sql).errors);
    expect([error.message, textOf(sql, error)]).toEqual([message, place]);
  });

  it.each([
    ['a, o. FROM orders o', ['a', '<missing>']],
    ['a, o., b FROM orders o', ['a', '<missing>', 'b']],
    ['a, FROM orders', ['a', '<missing>']],
    ['a x y (z, w), b FROM orders', ['a', 'b']],
    ['a, sum(b FROM orders', ['a', '(sum() b)']],
    ['a, f(b c, d), e FROM orders', ['a', '(f() b d)', 'e']],
    ["a, 'b, c FROM orders", ['a', '<missing>', 'c']],
    ['a, `b FROM orders', ['a', '<missing>']],
    ['a, CASE WHEN b THEN, c FROM orders', ['a', '(case b <missing>)', 'c']],
  ])('keeps its target, items and tables: SELECT %s', (rest, items) => {
    const table = ofKind(recovered(`CREATE TABLE t AS SELECT ${rest}`).body, 'create');
    const select = ofKind(ofKind(table.source, 'query').query, 'select');
    expect(select.items.map(({ expression }) => outline(expression))).toEqual(items);
    expect(select.from).toMatchObject({ name: { parts: [{ key: 'orders' }] } });
  });

  it('goes on after a CTE with an unclosed parenthesis inside', () => {
    expect(recovered('WITH c AS (SELECT sum(a FROM t) SELECT b FROM c').body).toMatchObject({
      query: { ctes: [{ query: { from: { kind: 'table' } } }], body: { from: { kind: 'table' } } },
    });
  });

  it('lists the tables in the text that it skips', () => {
    const sql =
      'SELECT 1 FROM a x y JOIN s.b ON extract(DAY FROM d) IS DISTINCT FROM e WHERE f IN (SELECT 1 FROM STREAM(c))';
    expect(tablesOf(recovered(sql))).toEqual(['a', 's.b', 'c']);
  });

  it('keeps a string of several lines that is not to blame', () => {
    expect(tablesOf(recovered("SELECT 'one;\ntwo', FROM t"))).toEqual(['t']);
  });

  it('is not hidden by an unclosed comment', () => {
    expect(script('SELECT 1; /* SELECT 2').statements.map(({ broken }) => broken)).toEqual([false, true]);
  });

  it('spoils nothing else in its block', () => {
    const sql = 'BEGIN SELECT a,; IF b c THEN SELECT 1; END IF; SELECT 2; END; SELECT 3';
    expect(script(sql).statements).toMatchObject([
      {
        broken: false,
        body: {
          statements: [
            { broken: true },
            { body: { statements: [{ broken: true }, { broken: false }] } },
            { broken: false },
          ],
        },
      },
      { broken: false },
    ]);
  });

  it.each(['BEGIN SELECT 1;', 'BEGIN IF a THEN SELECT 1; END', 'BEGIN ELSE END', 'END'])('is found in %s', (sql) => {
    expect(script(sql).errors).not.toEqual([]);
  });
});
