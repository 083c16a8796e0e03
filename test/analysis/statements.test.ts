import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const DDL = 'CREATE TABLE t (a INT, b INT, c INT); CREATE TABLE s (c INT, b INT, a INT, z INT);';

describe('writes', () => {
  it.each<[string, string, string[]]>([
    ['by position', 'INSERT INTO t SELECT c, z AS a, a FROM s', ['a: s.c', 'b: s.z', 'c: s.a']],
    ['by a column list', 'INSERT OVERWRITE t (c, a) SELECT a, b FROM s', ['a: s.b', 'b:', 'c: s.a']],
    ['by name', 'INSERT INTO t BY NAME SELECT c, z AS a FROM s', ['a: s.z', 'b:', 'c: s.c']],
    ['around a static partition', 'INSERT INTO t PARTITION (a = 1) SELECT a, z FROM s', ['a:', 'b: s.a', 'c: s.z']],
    ['with REPLACE WHERE', 'INSERT INTO t REPLACE WHERE a > 0 SELECT z, z, z FROM s', ['a: s.z', 'b: s.z', 'c: s.z']],
    ['after a WITH', 'WITH w AS (SELECT z FROM s) INSERT INTO t (b) SELECT * FROM w', ['a:', 'b: s.z', 'c:']],
    [
      'MERGE stars, by name',
      'MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN UPDATE SET * EXCEPT (c)',
      ['a: s.a', 'b: s.b', 'c:'],
    ],
    [
      'every MERGE clause',
      'MERGE INTO t x USING s ON x.a = z WHEN MATCHED THEN UPDATE SET x.b = x.b + z WHEN NOT MATCHED THEN INSERT (b) VALUES (a)',
      ['a:', 'b: s.a s.z t.b', 'c:'],
    ],
    ['UPDATE from a subquery', 'UPDATE t SET a = (SELECT max(z) FROM s WHERE s.b = t.b)', ['a: s.z', 'b:', 'c:']],
    [
      'CDC into a declared table',
      'APPLY CHANGES INTO t FROM STREAM(s) KEYS (a) SEQUENCE BY z COLUMNS * EXCEPT (z)',
      ['a: s.a', 'b: s.b', 'c: s.c'],
    ],
  ])('%s', (_, statement, expected) => {
    const { lineage, table, findings } = workspace(`${DDL} ${statement}`);
    expect(lineage('t')).toEqual(expected);
    expect(table('t')?.sources).toEqual(['s']);
    expect(findings()).toEqual([]);
  });

  it('draws no column edge from where positions stop lining up, and says so', () => {
    const { lineage, gaps, table } = workspace(`${DDL} INSERT INTO t SELECT a, c FROM s`);
    expect(lineage('t')).toEqual(['a: s.a', 'b:', 'c:']);
    expect(table('t')?.sources).toEqual(['s']);
    expect(gaps()).toEqual(['unresolved: t has 3 columns, but is given 2 values.']);
  });

  it('takes a constant in one field for no literal of its column', () => {
    const { literals } = workspace(`CREATE TABLE gold.t (home STRUCT<city: STRING, zip: STRING>, n INT);
      UPDATE gold.t SET home.city = 'Paris', t.home.zip = '75', t.n = 1`);
    expect(literals(true)).toEqual(['constant n = 1']);
  });

  it('leaves identity and generated columns out of a positional insert', () => {
    const { lineage } = workspace(
      `${DDL} CREATE TABLE u (id BIGINT GENERATED ALWAYS AS IDENTITY, x INT, y INT GENERATED ALWAYS AS (x * 2)); INSERT INTO u SELECT z FROM s`,
    );
    expect(lineage('u')).toEqual(['id:', 'x: s.z', 'y: u.x']);
  });

  it("owns up to taking an unknown table's column names from the query", () => {
    const { lineage, gaps } = workspace('INSERT INTO u SELECT a AS x, b + 1 FROM v');
    expect(lineage('u')).toEqual(['x: v.a']);
    expect(gaps()).toEqual([expect.stringContaining("assumed to have the query's names")]);
  });

  it('gives each target of a multi-table insert its own sources', () => {
    const { table } = workspace(
      'FROM v INSERT INTO p (x) SELECT a INSERT INTO q (x) SELECT a WHERE a IN (SELECT a FROM w)',
    );
    expect([table('p')?.sources, table('q')?.sources]).toEqual([['v'], ['v', 'w']]);
  });

  it('fills an empty streaming table from its flow, with the history columns', () => {
    const { lineage, table } = workspace(`${DDL} CREATE OR REFRESH STREAMING TABLE h;
      CREATE FLOW f AS AUTO CDC INTO h FROM STREAM(s) KEYS (a) SEQUENCE BY z COLUMNS * EXCEPT (z, c) STORED AS SCD TYPE 2`);
    expect(lineage('h')).toEqual(['b: s.b', 'a: s.a', '__START_AT: s.z', '__END_AT: s.z']);
    expect(table('h')?.schema).toBe('known');
  });

  it('copies files into a table by name', () => {
    const { service } = workspace(`${DDL} COPY INTO t FROM (SELECT _c0 AS b FROM '/in') FILEFORMAT = CSV`);
    expect(service.tree('t.b', 'upstream').nodes.map(({ name }) => name)).toEqual(['t.b', '_c0 in /in']);
  });

  it('marks a write by path as a gap', () => {
    expect(workspace('INSERT INTO delta.`/mnt/x` (a) SELECT a FROM v').gaps()).toEqual([
      expect.stringContaining('writes to the path /mnt/x'),
    ]);
  });
});

describe('definitions', () => {
  it('takes rows through CLONE, and only columns through LIKE', () => {
    const { lineage } = workspace('CREATE TABLE a (x INT); CREATE TABLE b SHALLOW CLONE a; CREATE TABLE c LIKE a');
    expect([lineage('b'), lineage('c')]).toEqual([['x: a.x'], ['x:']]);
  });

  it.each(['ALTER TABLE g RENAME TO h', 'CREATE TABLE h DEEP CLONE g'])(
    'keeps an identity column through %s',
    (copy) => {
      const { lineage, gaps } = workspace(
        `${DDL} CREATE TABLE g (id BIGINT GENERATED ALWAYS AS IDENTITY, v INT); ${copy}; INSERT INTO h SELECT z FROM s`,
      );
      expect(lineage('h')).toEqual(['id: g.id', 'v: g.v s.z']);
      expect(gaps()).toEqual([]);
    },
  );

  it('keeps an identity column under a new name', () => {
    const { lineage, gaps } = workspace(
      `${DDL} CREATE TABLE g (id BIGINT GENERATED ALWAYS AS IDENTITY, v INT); ALTER TABLE g RENAME COLUMN id TO k;
      INSERT INTO g SELECT z FROM s`,
    );
    expect([lineage('g'), gaps()]).toEqual([['k:', 'v: s.z'], []]);
  });

  it("renames a view's columns by position, but matches a typed list by name where the order differs", () => {
    const { lineage } = workspace(
      `${DDL} CREATE VIEW v (b, a) AS SELECT a, b FROM s; CREATE MATERIALIZED VIEW m (b INT, a INT) AS SELECT a, b FROM s`,
    );
    expect([lineage('v'), lineage('m')]).toEqual([
      ['b: s.a', 'a: s.b'],
      ['b: s.b', 'a: s.a'],
    ]);
  });

  it('applies ALTERs from other files, in the order of their numbers', () => {
    const { lineage } = workspace(`
      --- V10__rename.sql
      ALTER TABLE t RENAME COLUMN d TO e
      --- V2__add.sql
      ALTER TABLE t ADD COLUMN d INT AFTER a; ALTER TABLE t DROP COLUMN c
      --- V1__create.sql
      ${DDL}
      --- copy.sql
      CREATE TABLE copy AS TABLE t`);
    expect(lineage('copy')).toEqual(['a: t.a', 'e: t.e', 'b: t.b']);
  });

  it('does not hold a later migration against an earlier one', () => {
    const { findings } = workspace(`
      --- migrations/1.sql
      CREATE TABLE t (a INT, b INT)
      --- migrations/2.sql
      UPDATE t SET a = b
      --- migrations/3.sql
      ALTER TABLE t DROP COLUMN b
      --- report.sql
      SELECT b FROM t`);
    expect(findings()).toEqual(['report.sql:1 There is no column b in t.']);
  });

  it('forgets the migrations before one that makes the table anew', () => {
    const { findings } = workspace(`
      --- migrations/1.sql
      CREATE TABLE t (a INT, b INT)
      --- migrations/2.sql
      ALTER TABLE t DROP COLUMN a
      --- migrations/3.sql
      CREATE OR REPLACE TABLE t (a INT)
      --- report.sql
      SELECT a, b FROM t`);
    expect(findings()).toEqual(['report.sql:1 There is no column b in t.']);
  });

  it('follows a table that is built aside and swapped in', () => {
    const { lineage } = workspace(
      'CREATE TABLE next AS SELECT a FROM v; DROP TABLE live_t; ALTER TABLE next RENAME TO live_t',
    );
    expect(lineage('live_t')).toEqual(['a: next.a']);
  });

  it('trusts only what rival definitions agree on', () => {
    const { table, findings, lineage } = workspace(`
      --- a.sql
      CREATE TABLE t (k INT, x INT)
      --- b.sql
      CREATE TABLE t (k INT, y INT)
      --- c.sql
      INSERT INTO t (y) SELECT x + y FROM t`);
    expect(table('t')?.schema).toBe('partial');
    expect(lineage('t')).toEqual(['k:', 'x:', 'y: t.x t.y']);
    expect(findings()).toEqual([]);
  });

  it('lets each statement see the definition above it in its file', () => {
    const { lineage, findings } = workspace(`CREATE TABLE t AS SELECT a FROM v; CREATE TABLE u AS SELECT * FROM t;
      CREATE OR REPLACE TABLE t AS SELECT a AS b FROM t; CREATE TABLE w AS SELECT * FROM t`);
    expect([lineage('u'), lineage('w'), findings()]).toEqual([['a: t.a'], ['b: t.b'], []]);
  });

  it('does not call a column missing from a table that a write can widen', () => {
    const { findings } = workspace(
      `${DDL} MERGE WITH SCHEMA EVOLUTION INTO t USING s ON t.a = s.a WHEN NOT MATCHED THEN INSERT *; SELECT z FROM t`,
    );
    expect(findings()).toEqual([]);
  });

  it('settles on cycles, even those that widen', () => {
    const { lineage } = workspace(`
      --- a.sql
      CREATE TABLE a AS SELECT x FROM b; CREATE TABLE p AS SELECT *, 1 AS one FROM q
      --- b.sql
      CREATE TABLE b AS SELECT * FROM a; CREATE TABLE q AS SELECT * FROM p`);
    expect([lineage('a'), lineage('b'), lineage('q')]).toEqual([['x: b.x'], ['x: a.x'], ['one: p.one']]);
  });
});

describe('the session', () => {
  it('qualifies names by USE and the defaults', () => {
    const { service } = workspace(
      'CREATE TABLE gold.a AS TABLE other.b; USE CATALOG dev; USE SCHEMA s; CREATE TABLE c AS TABLE prod.x.d',
      { defaultCatalog: 'prod' },
    );
    expect([...service.graph().tables].map(({ name }) => name)).toEqual([
      'dev.s.c',
      'prod.gold.a',
      'prod.other.b',
      'prod.x.d',
    ]);
  });

  it('keeps a temporary view to its file, and to the statements after it', () => {
    const { lineage, service } = workspace(`
      --- a.sql
      CREATE TEMP VIEW feed AS SELECT a AS x FROM feed;
      CREATE OR REPLACE TEMP VIEW feed AS SELECT x + 1 AS x FROM feed;
      CREATE TABLE p AS SELECT x FROM feed
      --- b.sql
      CREATE TABLE q AS SELECT x FROM feed`);
    expect([lineage('p'), lineage('q')]).toEqual([['x: feed.a'], ['x: feed.x']]);
    expect(service.graph().queries).toEqual([]);
  });

  it("shares a pipeline's views between its files", () => {
    const { lineage } = workspace(`
      --- p/gold.sql
      CREATE OR REFRESH LIVE TABLE g AS SELECT x FROM LIVE.clean
      --- p/silver.sql
      CREATE TEMPORARY LIVE VIEW clean AS SELECT trim(a) AS x FROM raw
      --- q/silver.sql
      CREATE TEMPORARY LIVE VIEW clean AS SELECT other AS x FROM raw`);
    expect(lineage('g')).toEqual(['x: raw.a']);
  });

  it('shares a global temporary view between files', () => {
    const { lineage } = workspace(
      'CREATE GLOBAL TEMP VIEW g AS SELECT a AS x FROM raw\n--- b.sql\nCREATE TABLE t AS SELECT x FROM global_temp.g',
    );
    expect(lineage('t')).toEqual(['x: raw.a']);
  });

  it('follows values through variables, and names through constant ones', () => {
    const { lineage, findings } = workspace(`${DDL}
      DECLARE VARIABLE rate DOUBLE; DECLARE target = 'gold.' || 'out';
      SET VAR rate = (SELECT max(z) FROM s);
      CREATE TABLE IDENTIFIER(target) AS SELECT a * rate AS x FROM t`);
    expect(lineage('gold.out')).toEqual(['x: s.z t.a']);
    expect(findings()).toEqual([]);
  });

  it('looks inside scripts and procedures, where either branch may set a variable', () => {
    const { lineage, findings } = workspace(`${DDL}
      CREATE PROCEDURE load(IN factor INT) LANGUAGE SQL SQL SECURITY INVOKER AS BEGIN
        DECLARE base INT DEFAULT 0;
        IF factor > 1 THEN SET base = (SELECT max(z) FROM s); ELSE SET base = (SELECT min(c) FROM s); END IF;
        FOR r AS SELECT b AS looped FROM s DO INSERT INTO t (a, b) VALUES (base * factor, r.looped); END FOR;
      END`);
    expect(lineage('t')).toEqual(['a: s.c s.z', 'b: s.b', 'c:']);
    expect(findings()).toEqual([]);
  });

  it('looks through SQL functions', () => {
    const { lineage, table } = workspace(`
      --- use.sql
      CREATE TABLE u AS SELECT util.in_euros(net) AS x, r.cur FROM orders, rates() r
      --- functions.sql
      CREATE FUNCTION util.in_euros(v DOUBLE) RETURNS DOUBLE RETURN v * (SELECT max(rate) FROM fx);
      CREATE FUNCTION rates() RETURNS TABLE (cur STRING) RETURN SELECT code FROM fx`);
    expect(lineage('u')).toEqual(['x: fx.rate orders.net', 'cur: fx.code']);
    expect(table('u')?.sources).toEqual(['fx', 'orders']);
  });

  it('runs constant dynamic SQL, and reports the rest', () => {
    const { lineage, gaps } = workspace(`
      EXECUTE IMMEDIATE 'INSERT INTO p (x) SELECT a FROM v';
      EXECUTE IMMEDIATE 'INSERT INTO q (x) ' || 'SELECT b FROM v';
      DECLARE found STRING; SET VAR found = (SELECT max(name) FROM jobs); EXECUTE IMMEDIATE found`);
    expect([lineage('p'), lineage('q')]).toEqual([['x: v.a'], ['x: v.b']]);
    expect(gaps()).toEqual([expect.stringContaining('built at run time')]);
  });

  it('gives a placeholder with no value one identity, however it is spelled', () => {
    const { lineage } = workspace(
      "CREATE TABLE ${env}.t (x INT); CREATE TABLE u AS SELECT * FROM IDENTIFIER(:env || '.t')",
    );
    expect(lineage('u')).toEqual(['x: ${env}.t.x']);
  });
});

describe('broken statements', () => {
  it('keep their tables and their neighbours, and raise no false alarm downstream', () => {
    const { table, lineage, findings } = workspace(`${DDL}
      CREATE TABLE half AS SELECT a, s. FROM s JOIN other ON ;
      CREATE TABLE whole AS SELECT a, not_typed_yet FROM half`);
    expect(table('half')?.sources).toEqual(['other', 's']);
    expect(lineage('whole')).toEqual(['a: half.a', 'not_typed_yet: half.not_typed_yet']);
    expect(findings()).toEqual([expect.stringContaining('main.sql:2 Syntax gap')]);
  });

  it('are named in the answers about their tables', () => {
    const { service } = workspace('CREATE TABLE t (a INT); SELEC a FROM t');
    service.setFile('odd.sql', { kind: 'unreadable', message: 'It is binary.' });
    expect(service.tree('t', 'downstream').basis).toMatch(
      /in 2 files\. 1 statement that names this table could not be fully analysed\. 1 file could not be read\.$/,
    );
  });
});
