import { describe, expect, it } from 'vitest';
import { dialectNamed } from '../../src/syntax/dialects';
import { parse } from '../../src/syntax/parse';
import { first, lines, ofKind, outline } from './support';

const postgres = dialectNamed('postgres');
const cockroachdb = dialectNamed('cockroachdb');

const VALID = lines(String.raw`
  SELECT E'a\'b', U&'d!0061' UESCAPE '!', U&"x", B'01', N'n', $t$ ; $$ $t$, 1_000, 0xFF /* a /* b */ c */
  SELECT a->'b'->>0, a @> b, a<->b, a ~* ANY (c), |/ 4, a OPERATOR(pg_catalog.+) b, a=-1, a=?, a = %(day)s, a <% b FROM t
  SELECT a::numeric(5, 2)[], a::timestamp(3) with time zone, double precision '1', a[:2], a[1:], ARRAY[[1], []], (a).b FROM t
  SELECT a IS NOT JSON OBJECT WITH UNIQUE KEYS, a IS NFC NORMALIZED, a NOT SIMILAR TO b ESCAPE c, a ISNULL FROM t
  SELECT json_object('a': 1, 'b' VALUE c ABSENT ON NULL RETURNING jsonb), json_query(j, '$' WITH WRAPPER NULL ON ERROR) FROM t
  SELECT * FROM t, XMLTABLE('/r' PASSING doc COLUMNS n FOR ORDINALITY, a text PATH 'a' DEFAULT 'x' NOT NULL) x
  SELECT * FROM f(1) WITH ORDINALITY AS s (a, n), g() AS (b int), ROWS FROM (h() AS (c text), unnest(a)) r
  SELECT a FROM t FOR NO KEY UPDATE OF t SKIP LOCKED LIMIT 1
  INSERT INTO t (a[1], b.c) OVERRIDING SYSTEM VALUE VALUES (1, DEFAULT) ON CONFLICT ON CONSTRAINT k DO NOTHING RETURNING *
  UPDATE t SET (a, b) = (DEFAULT, 1), c[i] = 2 WHERE CURRENT OF cur
  WITH d AS (DELETE FROM ONLY t USING u WHERE t.a = u.a RETURNING t.*) INSERT INTO v TABLE d
  CREATE UNLOGGED TABLE t (a int CONSTRAINT n NOT NULL REFERENCES u ON DELETE SET NULL (a) DEFERRABLE, EXCLUDE USING gist (a WITH &&)) PARTITION BY HASH (a) WITH (fillfactor = 70)
  CREATE FOREIGN TABLE t (a int OPTIONS (column_name 'b')) SERVER s OPTIONS (table_name 'u')
  CREATE OR REPLACE TEMP VIEW v WITH (security_barrier) AS SELECT a FROM t WITH LOCAL CHECK OPTION
  ALTER TABLE IF EXISTS ONLY t ADD COLUMN IF NOT EXISTS b int, ALTER a TYPE text USING a::text, DROP c CASCADE, OWNER TO me
  CREATE FUNCTION f(double precision, VARIADIC a int[] DEFAULT '{}') RETURNS SETOF t STABLE AS $$ TABLE t $$ LANGUAGE sql
  CREATE PROCEDURE p(INOUT n int) LANGUAGE plpgsql AS $$ BEGIN FOR i IN REVERSE 9..1 BY 2 LOOP CASE i WHEN 1, 2 THEN NULL; ELSE COMMIT; END CASE; END LOOP; GET DIAGNOSTICS n := ROW_COUNT; END $$
  DO 'BEGIN RAISE NOTICE ''a''; END'
  CREATE CONSTRAINT TRIGGER g AFTER DELETE ON t DEFERRABLE FOR EACH ROW EXECUTE FUNCTION f('a')
  CREATE RULE r AS ON INSERT TO t DO INSTEAD (INSERT INTO u VALUES (NEW.*); SELECT 1)
  COPY (SELECT a FROM t) TO STDOUT WITH (FORMAT csv)
  \copy t (a) from 'a.csv' csv
  GRANT SELECT (a), UPDATE ON t TO me
  EXPLAIN (ANALYZE, FORMAT json) DELETE FROM t
  PREPARE q (int) AS SELECT $1`);

const VALID_IN_COCKROACHDB = lines(`
  UPSERT INTO t@{FORCE_INDEX=i} SELECT a:::INT FROM [SELECT a FROM u@i] AS OF SYSTEM TIME '-1s' RETURNING NOTHING
  CREATE TABLE t (a INT FAMILY f, INVERTED INDEX (j)) PARTITION BY LIST (a) (PARTITION p VALUES IN (1)) LOCALITY REGIONAL BY ROW AS r
  CREATE CHANGEFEED FOR TABLE t, u INTO 'null://' WITH diff, format = json
  IMPORT INTO t (a) CSV DATA ('nodelocal://1/a', 'nodelocal://1/b') WITH skip = '1'`);

const BROKEN = lines(`
  SELECT DISTINCT ON a FROM t
  SELECT a b c FROM t
  SELECT a[1 FROM t
  SELECT a:: FROM t
  SELECT a FROM unnest(b) WITH u
  FROM t SELECT a
  INSERT INTO t VALUES (1) ON CONFLICT (a) UPDATE SET a = 1
  UPDATE t SET a = 1 RETURNING
  WITH d AS (DELETE t) SELECT 1
  UPSERT INTO t VALUES (1)
  CREATE TABLE t (a int b int)
  CREATE MATERIALIZED VIEW v (a)
  CREATE TABEL t (a int)
  ALTER TABLE t MODIFY a int
  CREATE TRIGGER g AFTER INSERT ON t EXECUTE f()
  CREATE FUNCTION f() RETURNS int LANGUAGE sql AS $$ SELECT FROM WHERE $$
  DO $$ BEGIN IF a THEN NULL; END $$
  DO $$ BEGIN a := ; END $$
  COPY t FROM`);

const errorsIn = (sql: string, dialect = postgres) => parse(sql, dialect).errors.map(({ message }) => message);

describe.each([
  { dialect: postgres, samples: VALID },
  { dialect: cockroachdb, samples: [...VALID, ...VALID_IN_COCKROACHDB] },
])('$dialect.name', ({ dialect, samples }) => {
  it.each(samples)('reads %s', (sql) => {
    expect(errorsIn(sql, dialect)).toEqual([]);
  });

  it('keeps every span inside a text that is cut short anywhere', () => {
    for (const sql of samples) {
      for (let length = 0; length < sql.length; length++) {
        const { statements, errors } = parse(sql.slice(0, length), dialect);
        expect([...statements, ...errors].filter(({ start, end }) => start > end || end > length)).toEqual([]);
      }
    }
  });
});

describe('broken SQL', () => {
  it.each(BROKEN)('costs only its own statement: %s', (sql) => {
    const { statements, errors } = parse(`SELECT 1;\n${sql};\nCREATE VIEW v AS SELECT 2`, postgres);
    expect(errors.length).toBeGreaterThan(0);
    expect(first(statements).broken).toBe(false);
    expect(statements.at(-1)).toMatchObject({ broken: false, body: { kind: 'create' } });
  });

  it('costs one statement of a body', () => {
    const { statements } = parse('DO $$ BEGIN UPDATE t SET; DELETE FROM u; END $$', postgres);
    const inner = ofKind(first(ofKind(first(statements).body, 'block').statements).body, 'block');
    expect(inner.statements.map(({ broken }) => broken)).toEqual([true, false]);
  });
});

describe('operators', () => {
  it.each([
    [`a->>'b' = c || d`, `(= (@@ a 'b') (|| c d))`],
    ['a*-b', '(* a (- b))'],
    ['a = ANY (b) AND c', '(and (= a (any b)) c)'],
    [`a AT TIME ZONE 'UTC' + b`, `(+ (timezone() a 'UTC') b)`],
    ['f(n := a, VARIADIC b)', '(f() n=a b)'],
  ])('groups %s', (sql, expected) => {
    const { query } = ofKind(first(parse(`SELECT ${sql}`, postgres).statements).body, 'query');
    expect(outline(first(ofKind(query, 'select').items).expression)).toBe(expected);
  });
});

describe('signs', () => {
  it.each(['CREATE EXTENSION hstore', 'SET search_path = a', 'a\n\\copy t from f', 'a::jsonb', 'DO $$'])(
    'sees %s',
    (sql) => {
      expect(postgres.signs.text.test(sql)).toBe(true);
    },
  );

  it.each([
    'SELECT serial, a::string FROM t JOIN conflict ON conflict.a = 1',
    'ALTER TABLE only ADD COLUMN a int',
    'SELECT a, family FROM t',
  ])('sees nothing in %s', (sql) => {
    expect([postgres, cockroachdb].some(({ signs }) => signs.text.test(sql))).toBe(false);
  });
});
