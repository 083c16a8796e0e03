import { describe, expect, it } from 'vitest';
import { SOUND } from './samples';
import { bodyOf, first, lines, ofKind, outline, script, statementOf, tablesOf, textOf } from './support';

it.each(SOUND)('reads %s', (sql) => {
  expect(textOf(sql, statementOf(sql))).toBe(sql);
});

describe('definitions', () => {
  it.each([
    ['TABLE', 'table', 'persistent', false],
    ['OR REPLACE TEMP VIEW', 'view', 'session', false],
    ['GLOBAL TEMPORARY VIEW', 'view', 'global', false],
    ['MATERIALIZED VIEW', 'materialized view', 'persistent', false],
    ['OR REFRESH LIVE TABLE', 'materialized view', 'persistent', true],
    ['STREAMING LIVE TABLE', 'streaming table', 'persistent', true],
    ['TEMPORARY STREAMING LIVE VIEW', 'view', 'pipeline', true],
  ])('CREATE %s', (words, object, lifetime, declarative) => {
    expect(bodyOf(`CREATE ${words} t AS SELECT 1`)).toMatchObject({ object, lifetime, declarative });
  });

  it('gathers columns, constraints and properties', () => {
    const sql = `CREATE TABLE t (a INT COMMENT 'n' REFERENCES u, b DATE GENERATED ALWAYS AS (date(c)), CHECK (a > 0))
      PARTITIONED BY (b, region STRING) COMMENT 'all' TBLPROPERTIES ('Quality' = 'gold', delta.appendOnly true)`;
    const table = ofKind(bodyOf(sql), 'create');
    expect(table.columns).toMatchObject([
      { comment: 'n' },
      { generated: { name: 'date' } },
      { name: { key: 'region' } },
    ]);
    expect(table.constraints.map(outline)).toEqual(['a', '(> a 0)', 'b']);
    expect(table).toMatchObject({ comment: 'all', foreignKeys: [{ columns: [] }] });
    expect(Object.fromEntries(table.properties)).toEqual({ quality: 'gold', 'delta.appendonly': 'true' });
  });

  it('lists the source of a clone', () => {
    expect(tablesOf(statementOf('CREATE TABLE t DEEP CLONE s.u'))).toEqual(['s.u']);
  });

  it.each([
    ['ADD COLUMNS (a INT FIRST, s.f INT)', [{ kind: 'add', position: 'first' }, { kind: 'change-fields' }]],
    ['DROP COLUMNS IF EXISTS a, b', [{ kind: 'drop' }, { kind: 'drop' }]],
    ['RENAME COLUMN a TO b', [{ kind: 'rename', to: { key: 'b' } }]],
    ['ALTER a TYPE BIGINT', [{ kind: 'change', type: { name: 'bigint' } }]],
    ['CHANGE a b INT', [{ kind: 'change' }, { kind: 'rename' }]],
    ['ADD CONSTRAINT c CHECK (a > 0)', [{ kind: 'read' }]],
  ])('ALTER TABLE t %s', (change, actions) => {
    expect(bodyOf(`ALTER TABLE t ${change}`)).toMatchObject({ actions });
  });
});

describe('writes', () => {
  it('shares the FROM clause among the branches of an insert', () => {
    const { targets } = ofKind(bodyOf('FROM s INSERT INTO a SELECT x INSERT OVERWRITE b SELECT y WHERE z'), 'insert');
    const [one, other] = targets.map(({ query }) => ofKind(query, 'select').from);
    expect(one).toMatchObject({ kind: 'table' });
    expect(other).toBe(one);
  });

  it('reads the clauses of a merge', () => {
    const sql = `MERGE INTO t a USING u b ON a.k = b.k WHEN MATCHED AND b.gone THEN DELETE WHEN MATCHED THEN UPDATE SET *
      WHEN NOT MATCHED THEN INSERT (k) VALUES (b.k) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET live = false`;
    expect(ofKind(bodyOf(sql), 'merge').clauses.map(({ when, action }) => `${when}: ${action.kind}`)).toEqual([
      'matched: delete',
      'matched: star',
      'not matched: insert',
      'not matched by source: update',
    ]);
  });

  it('reads COPY INTO as an insert by name', () => {
    expect(bodyOf("COPY INTO t FROM '/in' FILEFORMAT = JSON COPY_OPTIONS ('mergeSchema' = 'true')")).toMatchObject({
      targets: [{ byName: true, evolves: true, query: { from: { kind: 'file', path: '/in' } } }],
    });
  });

  it('reads a change feed', () => {
    const sql = `APPLY CHANGES INTO t FROM STREAM(u) KEYS (id) APPLY AS DELETE WHEN op = 'D' SEQUENCE BY at
      COLUMNS * EXCEPT (op) STORED AS SCD TYPE 2`;
    const feed = ofKind(bodyOf(sql), 'apply-changes');
    expect(feed.reads.map(outline)).toEqual(['id', "(= op 'D')"]);
    expect(feed).toMatchObject({ keepsHistory: true, items: [{ expression: { except: [[{ key: 'op' }]] } }] });
  });
});

describe('sessions and scripts', () => {
  it.each([
    ['USE sales', { kind: 'use', level: 'schema' }],
    ["SET CATALOG 'prod'", { kind: 'use', level: 'catalog', name: { parts: [{ key: 'prod' }] } }],
    ['SET lake.root = s3://bucket/a-b', { kind: 'set-option', key: 'lake.root', value: 's3://bucket/a-b' }],
    ["CREATE WIDGET TEXT env DEFAULT 'dev'", { kind: 'set-option', key: 'env', value: 'dev' }],
    ["COMMENT ON COLUMN s.t.a IS 'n'", { kind: 'comment', column: { key: 'a' }, comment: 'n' }],
    ['TRUNCATE TABLE t', { kind: 'delete', where: undefined }],
  ])('%s', (sql, body) => {
    expect(bodyOf(sql)).toMatchObject(body);
  });

  it('makes blocks of conditions and branches', () => {
    const sql = 'IF (SELECT a FROM t) THEN SET x = 1; ELSEIF b THEN SELECT 1; ELSE SELECT 2; END IF';
    const { statements } = ofKind(bodyOf(sql), 'block');
    expect(statements.map(({ body }) => body.kind)).toEqual(['evaluate', 'block', 'evaluate', 'block', 'block']);
    expect(tablesOf(first(statements))).toEqual(['t']);
  });

  it('declares the row of a FOR loop', () => {
    expect(bodyOf('FOR r AS SELECT a FROM t DO SELECT r.a; END FOR')).toMatchObject({
      runs: 'repeatedly',
      statements: [{ body: { assignments: [{ shape: 'row', names: [{ key: 'r' }] }] } }, { body: { kind: 'query' } }],
    });
  });
});

describe('statements with no bearing on lineage', () => {
  it.each([
    ...lines(`
      OPTIMIZE t ZORDER BY (a)
      SHOW CREATE TABLE t
      DESCRIBE QUERY SELECT * FROM t
      EXPLAIN INSERT INTO t SELECT * FROM u
      DROP FUNCTION IF EXISTS f
      ALTER TABLE t SET TAGS ('a' = 'b')
      SET TIME ZONE LOCAL`),
    'GRANT\nSELECT,\nCREATE TABLE\nON SCHEMA s TO u',
    'ALTER SCHEMA s\nSET OWNER TO u',
    "CREATE SCHEMA s\nCOMMENT 'c'\nWITH DBPROPERTIES (a = 1)",
  ])('%s', (sql) => {
    expect(statementOf(sql)).toMatchObject({ body: { kind: 'ignored' }, tables: [] });
  });
});

describe('statements with no separator', () => {
  const statements = [
    ...lines(`
      SELECT a FROM t
      SELECT a FROM t ORDER BY a
      SELECT 1
      WITH c AS (SELECT 1) SELECT * FROM c
      CREATE TABLE t (a INT)
      CREATE OR REFRESH STREAMING TABLE t AS SELECT * FROM u LATERAL VIEW explode(a) e
      APPLY CHANGES INTO t FROM u KEYS (a) SEQUENCE BY b
      INSERT INTO t VALUES (1)
      UPDATE t SET a = b
      DELETE FROM t
      ALTER TABLE t ADD COLUMN a INT
      ALTER TABLE t ALTER COLUMN a TYPE INT
      ALTER SCHEMA s OWNER TO u
      DROP TABLE t
      COMMENT ON TABLE t IS NULL
      USE s
      SET a = b
      DECLARE x INT
      REFRESH TABLE t
      DESCRIBE t
      GRANT SELECT ON t TO u
      VACUUM t`),
  ];

  it.each(statements)('end after %s', (before) => {
    for (const after of statements) {
      const sql = `${before}\n${after}`;
      const parsed = script(sql);
      expect(parsed.errors, sql).toEqual([]);
      expect(parsed.statements.map((statement) => textOf(sql, statement))).toEqual([before, after]);
    }
  });

  it('do not begin at a column that is named like one', () => {
    statementOf('SELECT\ncomment,\nuse\nAS u,\na\ncall,\nupdate\nFROM\nlist\nORDER BY a\nDESC\nLIMIT 1');
  });
});
