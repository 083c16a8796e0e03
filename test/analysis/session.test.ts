import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const TABLES = `
--- tables.sql
CREATE TABLE s.a (id INT, x INT, y INT, st STRUCT<f: INT, g: INT>);
CREATE TABLE s.b (id INT, z INT, w INT);
CREATE TABLE gold.t (id INT, v INT, n INT);`;

function session(sql: string) {
  const built = workspace(sql + TABLES);
  return {
    ...built,
    v: built.lineage('gold.t')?.[1],
    errors: built.findings().filter((text) => /no column/.test(text)),
  };
}

const view = (name: string, query: string) => `CREATE OR REPLACE TEMP VIEW ${name} AS ${query};`;
const fill = (value: string, from = '') => `INSERT INTO gold.t (v) SELECT ${value} ${from && `FROM ${from}`};`;
const gap = (text: string): unknown[] => [expect.stringContaining(text)];
const OF_A = view('tv', 'SELECT x AS c FROM s.a');
const OF_B = view('tv', 'SELECT z AS c FROM s.b');

describe('IF NOT EXISTS', () => {
  const around = (between: string) =>
    session(
      `CREATE TABLE o (a INT); ${between} CREATE TABLE IF NOT EXISTS o (b INT); SELECT b FROM o; SELECT a FROM o`,
    );

  it.each(['DROP TABLE o;', 'ALTER TABLE o RENAME TO old;'])('makes the table again after %s', (between) => {
    expect(around(between).errors).toEqual(gap('no column a'));
  });

  it('leaves a table that stands', () => {
    expect(around('').errors).toEqual(gap('no column b'));
  });

  it('may do either after a DROP that may not run', () => {
    expect(around('BEGIN IF :fresh THEN DROP TABLE o; END IF; END;').errors).toEqual([]);
  });
});

describe('a temporary view', () => {
  it.each([
    [`ALTER VIEW tv AS SELECT z AS c FROM s.b; ${fill('c', 'tv')}`, 'v: s.b.z'],
    [`ALTER VIEW tv RENAME TO tw; ${fill('c', 'tw')}`, 'v: s.a.x'],
  ])('stays temporary through %s', (sql, sources) => {
    const { v, table, gaps } = session(OF_A + sql);
    expect([v, table('tv'), table('tw'), gaps()]).toEqual([sources, undefined, undefined, []]);
  });

  it.each([
    'INSERT INTO tv SELECT z FROM s.b;',
    'UPDATE tv SET c = 1;',
    'MERGE INTO tv USING s.b ON c = id WHEN MATCHED THEN UPDATE SET c = z;',
  ])('is a gap as the target of %s', (sql) => {
    expect(session(OF_A + sql).gaps()).toEqual(gap('the table under it'));
    expect(session(`CREATE TEMP TABLE tv (c INT); ${sql}`).gaps()).toEqual([]);
  });

  it('is a gap when it is read after a view under it was replaced', () => {
    const stack = OF_A + view('mid', 'SELECT c FROM tv') + view('top', 'SELECT c FROM mid');
    expect(session(stack + OF_B + fill('c', 'top')).gaps()).toEqual(gap('tv, which has been replaced'));
    expect(session(stack + fill('c', 'top') + OF_B + fill('c', 'tv')).gaps()).toEqual([]);
  });
});

describe('a branch', () => {
  it('leaves a gap where the branches make one view differently', () => {
    const sql = `BEGIN IF :p THEN ${OF_A} ELSE ${OF_B} END IF; ${fill('c', 'tv')} END`;
    expect(session(sql).gaps()).toEqual(gap('Which definition of tv'));
  });

  it('does not see what another has done', () => {
    const { v, gaps } = session(`${OF_A} BEGIN IF :p THEN ${OF_B} ELSE ${fill('c', 'tv')} END IF; END`);
    expect([v, gaps()]).toEqual(['v: s.a.x', []]);
  });

  it.each([
    ['e', 'v: a.x', gap('stay unqualified')],
    ['s', 'v: s.a.x', []],
  ])('keeps a USE only if all agree: %s or s', (schema, sources, expected) => {
    const { v, gaps } = session(`BEGIN IF :p THEN USE ${schema}; ELSE USE s; END IF; ${fill('x', 'a')} END`);
    expect([v, gaps()]).toEqual([sources, expected]);
  });
});

describe('a variable', () => {
  const script = (body: string) => session(`BEGIN DECLARE k INT DEFAULT 7; ${body} END`);

  it('is hard-coded while nothing changes it', () => {
    expect(script(`WHILE :p DO ${fill('k', 's.a')} END WHILE;`).literals(true)).toHaveLength(1);
  });

  it.each([
    `WHILE k < 9 DO ${fill('k', 's.a')} IF :p THEN SET k = k + 1; END IF; END WHILE;`,
    `GET DIAGNOSTICS CONDITION 1 k = LINE_NUMBER; ${fill('k', 's.a')}`,
  ])('is no constant in %s', (body) => {
    const { literals, gaps } = script(body);
    expect([literals(true), gaps()]).toEqual([[], []]);
  });

  it.each([
    [`FETCH NEXT FROM c INTO k; ${fill('k', 's.a')}`, 'from a cursor'],
    [`CALL p(result => k); ${fill('k', 's.a')}`, 'set by a procedure'],
    [`LOOP ${fill('k', 's.a')} SET k = (SELECT max(z) FROM s.b); END LOOP;`, 'further down this loop'],
    [`SET k = (SELECT max(z) FROM s.b); EXECUTE IMMEDIATE 'INSERT INTO gold.t (v) SELECT ?' USING k;`, 'USING'],
  ])('is a gap where its sources are lost: %s', (body, message) => {
    const { literals, gaps } = script(body);
    expect([literals(true), gaps()]).toEqual([[], gap(message)]);
  });

  it.each([
    `EXECUTE IMMEDIATE 'SELECT max(z) FROM s.b' INTO k;`,
    `DECLARE j INT; EXECUTE IMMEDIATE 'SELECT max(w), max(z) ' || 'FROM s.b' INTO j, k;`,
    `EXECUTE IMMEDIATE 'SELECT max(z) FROM IDENTIFIER(:t)' INTO k USING 's.b' AS t;`,
  ])('takes its sources from %s', (execute) => {
    const { v, gaps } = script(execute + fill('k'));
    expect([v, gaps()]).toEqual(['v: s.b.z', []]);
  });
});

describe('a setting', () => {
  it.each(['SCHEMA', 'DATABASE'])('SET %s is a USE', (level) => {
    expect(session(`SET ${level} s; ${fill('x', 'a')}`).v).toBe('v: s.a.x');
  });

  it.each([
    ['true', 'extra: s.b.z'],
    ['false', undefined],
  ])('autoMerge = %s decides whether a write adds columns', (value, added) => {
    const { lineage } = session(`SET spark.databricks.delta.schema.autoMerge.enabled=${value};
      MERGE INTO gold.t t USING (SELECT id, z v, w n, z extra FROM s.b) u ON t.id = u.id WHEN NOT MATCHED THEN INSERT *;`);
    expect(lineage('gold.t')?.[3]).toBe(added);
  });
});

describe('a name', () => {
  it.each(['ADD COLUMN st.k INT', 'RENAME COLUMN st.f TO k'])('may be a field after %s', (change) => {
    const { errors, v } = session(`ALTER TABLE s.a ${change}; ${fill('k', '(SELECT st.* FROM s.a)')}`);
    expect([errors, v]).toEqual([[], 'v: s.a.st']);
  });

  it('may be a function without parentheses, unless a column has it', () => {
    const { errors, gaps, v } = session(`SELECT user; SELECT user, grouping__id FROM s.a GROUP BY CUBE (x);
      CREATE TABLE u (user INT); ${fill('user', 'u')}`);
    expect([errors, gaps(), v]).toEqual([[], [], 'v: u.user']);
    expect(session(fill('grouping__id', 'outside GROUP BY CUBE (x)')).v).toBe('v:');
  });
});

describe('a flow', () => {
  it.each([
    'FLOW REPLACE WHERE id > 0 BY NAME SELECT id, z FROM s.b',
    'FLOW REPLACE USING (id) SEQUENCE BY z BY NAME SELECT id, z FROM STREAM s.b',
    '; CREATE FLOW f DEPENDS ON (g) AS AUTO CDC INTO o FROM SNAPSHOT (SELECT id, z FROM s.b) KEYS (id)',
  ])('fills its table: %s', (flow) => {
    const { lineage, gaps } = session(`CREATE OR REFRESH STREAMING TABLE o ${flow}`);
    expect([lineage('o'), gaps()]).toEqual([['id: s.b.id', 'z: s.b.z'], []]);
  });

  it('dates the history of snapshots by their version', () => {
    const { lineage } = session(`CREATE OR REFRESH STREAMING TABLE o; CREATE FLOW f AS AUTO CDC INTO o
      FROM SNAPSHOT (SELECT id FROM s.b) WITH VERSION (SELECT max(x) FROM s.a) KEYS (id) STORED AS SCD TYPE 2`);
    expect(lineage('o')).toEqual(['id: s.b.id', '__START_AT: s.a.x', '__END_AT: s.a.x']);
  });

  it('takes aliases without AS around REPLACE ON', () => {
    const { v, gaps } = session('INSERT INTO gold.t old REPLACE ON old.id = new.id (SELECT * FROM s.b) new');
    expect([v, gaps()]).toEqual(['v: s.b.z', []]);
  });
});

it("counts a broken reader of a temporary view among the gaps of the view's table", () => {
  const { service } = workspace('CREATE TEMP VIEW v AS SELECT a FROM orders;\nSELECT a FROM v WHERE;');
  expect(service.graph('orders').gaps).toMatchObject([{ kind: 'syntax' }]);
});
