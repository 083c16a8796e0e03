import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const TABLES = `--- tables.sql
CREATE TABLE s (a NUMBER, b NUMBER, d DATE, doc CLOB);
CREATE TABLE u (a NUMBER, c NUMBER);
CREATE TABLE t (x NUMBER, y NUMBER);
--- main.sql
`;

const oracle = (sql: string) => workspace(TABLES + sql, { dialect: 'oracle' });

/** The lineage of a table, in a workspace that must have nothing to report. */
function clean(sql: string, table: string) {
  const { lineage, gaps, findings } = oracle(sql);
  expect([...gaps(), ...findings()]).toEqual([]);
  return lineage(table);
}

const view = (query: string) => clean(`CREATE VIEW v AS ${query}`, 'v');
const SWAPPED = ['x: s.b', 'y: s.a'];

describe('Oracle queries', () => {
  it('follows outer joins and hierarchies', () => {
    expect(view('SELECT s.b, u.c FROM s, u WHERE s.a = u.a (+)')).toEqual(['b: s.b', 'c: u.c']);
    expect(
      view(`SELECT LEVEL, CONNECT_BY_ROOT a top, SYS_CONNECT_BY_PATH(b, '/') way, CONNECT_BY_ISLEAF leaf
        FROM s START WITH b IS NULL CONNECT BY PRIOR a = b`),
    ).toEqual(['level:', 'top: s.a', 'way: s.b', 'leaf:']);
    expect(view('SELECT y FROM s LEFT JOIN u JOIN t ON x = c ON x = b')).toEqual(['y: t.y']);
    expect(oracle('SELECT a FROM s CONNECT BY PRIOR a = nope').findings('missing-column')).toHaveLength(1);
  });

  it('finds no column in a pseudo-column, even of an unknown table', () => {
    expect(view('SELECT ROWNUM n, e.ROWID r, SYSDATE d, USER u, ids.NEXTVAL i FROM elsewhere e')).toEqual(
      ['n', 'r', 'd', 'u', 'i'].map((name) => `${name}:`),
    );
  });

  it('takes DUAL as no table, and its rows as hard-coded', () => {
    const { table, literals, gaps } = oracle(`
      CREATE TABLE gold.dim AS SELECT -1 id, 'Unknown' name FROM sys.dual UNION ALL SELECT a, DECODE(b, 1, 'One', doc) FROM s;
      SELECT dummy FROM dual;`);
    expect([table('dual'), table('sys.dual'), ...gaps()]).toEqual([undefined, undefined]);
    expect(literals(true)).toEqual(['row id = -1', "row name = 'Unknown'", "case name = 'One'"]);
  });

  it('keeps a table behind a link apart', () => {
    expect(view('SELECT s.z, near.a FROM s@far.example.com, s near')).toEqual(['z: s@far.example.com.z', 'a: s.a']);
    expect(clean('INSERT INTO t@far (k) SELECT a FROM s', 't@far')).toEqual(['k: s.a']);
  });

  it('follows KEEP, and the functions of XML and JSON', () => {
    expect(
      view(`SELECT max(a) KEEP (DENSE_RANK LAST ORDER BY d) k, XMLELEMENT(tag, b).getStringVal() x,
        JSON_VALUE(doc, '$.a' RETURNING NUMBER DEFAULT a ON ERROR) j, EXTRACT(YEAR FROM d) y FROM s`),
    ).toEqual(['k: s.a s.d', 'x: s.b', 'j: s.a s.doc', 'y: s.d']);
  });

  it('follows the rows that are made from documents and collections', () => {
    expect(
      view(`SELECT j.*, x.p, l.column_value FROM s,
        JSON_TABLE(s.doc, '$' COLUMNS (id NUMBER, NESTED PATH '$.b[*]' COLUMNS (z DATE PATH '$'))) j,
        XMLTABLE('/a' PASSING XMLTYPE(s.doc) COLUMNS p NUMBER PATH 'p') x, TABLE(sys.odcinumberlist(s.a, s.b)) l`),
    ).toEqual(['id: s.doc', 'z: s.doc', 'p: s.doc', 'column_value: s.a s.b']);
  });

  it('names the columns of PIVOT as Oracle does, and follows UNPIVOT', () => {
    expect(
      view(`SELECT one_total, one, "'z'_TOTAL" FROM u PIVOT (sum(c) total, count(*) FOR a IN (1 one, 'z'))`),
    ).toEqual(['one_total: u.a u.c', 'one: u.a', "'z'_TOTAL: u.a u.c"]);
    expect(view('SELECT * FROM u UNPIVOT (n FOR kind IN (a AS 1, c AS 2))')).toEqual(['kind:', 'n: u.a u.c']);
  });

  it('adds the columns of SEARCH and CYCLE', () => {
    expect(
      view(`WITH r (a) AS (SELECT a FROM s UNION ALL SELECT c FROM u JOIN r ON r.a = u.a)
        SEARCH DEPTH FIRST BY a SET place CYCLE a SET again TO 'Y' DEFAULT 'N' SELECT * FROM r`),
    ).toEqual(['a: s.a u.c', 'place:', 'again:']);
  });

  it.each([
    ['MODEL', 'SELECT n FROM s MODEL DIMENSION BY (a) MEASURES (b n) RULES (n[1] = 2)'],
    ['MATCH_RECOGNIZE', 'SELECT n FROM s MATCH_RECOGNIZE (MEASURES up.a n PATTERN (up+) DEFINE up AS a > 1)'],
  ])('gives a gap for %s', (label, query) => {
    const { gaps, findings } = oracle(`CREATE VIEW v AS ${query}`);
    expect(gaps()).toEqual([`unresolved: The columns are not followed through ${label}.`]);
    expect(findings('missing-column')).toEqual([]);
  });
});

describe('Oracle definitions and writes', () => {
  it('fills every target of INSERT FIRST', () => {
    const sql = 'INSERT FIRST WHEN a > 1 THEN INTO t VALUES (b, a) ELSE INTO u (c) VALUES (b) SELECT a, b FROM s';
    expect([clean(sql, 't'), clean(sql, 'u')]).toEqual([SWAPPED, ['a:', 'c: s.b']]);
  });

  it.each([
    `MERGE INTO t USING s ON (t.x = s.a) WHEN MATCHED THEN UPDATE SET t.y = s.a WHERE s.b > 0 DELETE WHERE t.y = 0
       WHEN NOT MATCHED THEN INSERT (t.x) VALUES (s.b) WHERE s.a > 0`,
    'INSERT INTO (SELECT y, x FROM t) SELECT a, b FROM s',
    'UPDATE (SELECT t.x old_x, y, s.a, b FROM t JOIN s ON s.a = t.x) SET old_x = b, y = a',
    'INSERT INTO t SELECT b, a FROM s LOG ERRORS REJECT LIMIT 1',
  ])('follows %s', (sql) => {
    expect(clean(sql, 't')).toEqual(SWAPPED);
  });

  it('gives a gap for a subquery whose columns an UPDATE computes with', () => {
    expect(oracle('UPDATE (SELECT * FROM t) SET x = y + 1').gaps()).toEqual([expect.stringContaining('a subquery')]);
  });

  it('follows an exchange of partitions', () => {
    expect(clean('ALTER TABLE t EXCHANGE PARTITION p WITH TABLE u WITHOUT VALIDATION', 't')).toEqual([
      'x: u.a',
      'y: u.c',
    ]);
  });

  it("reads a materialized view as it is exported, in the view's own schema", () => {
    const sql = `CREATE MATERIALIZED VIEW "HR"."M" ("K") ORGANIZATION HEAP PCTFREE 10 TABLESPACE "USERS" BUILD IMMEDIATE
      USING INDEX REFRESH FORCE ON DEMAND START WITH sysdate NEXT sysdate + 1 DISABLE QUERY REWRITE AS SELECT id FROM emp`;
    expect(clean(sql, 'HR.M')).toEqual(['K: HR.emp.id']);
  });

  it('follows a chain of synonyms to its table', () => {
    const sql = `CREATE TABLE hr.emp (id NUMBER);
      CREATE SYNONYM app.people FOR hr.emp;
      CREATE PUBLIC SYNONYM staff FOR app.people;
      --- report.sql
      CREATE VIEW rep.v AS SELECT * FROM staff;
      INSERT INTO app.people SELECT a FROM s;`;
    expect([clean(sql, 'rep.v'), clean(sql, 'hr.emp')]).toEqual([['id: hr.emp.id'], ['id: s.a']]);
  });

  it('reports a loop of synonyms', () => {
    const { gaps } = oracle('CREATE SYNONYM p FOR q; CREATE SYNONYM q FOR p; CREATE VIEW v AS SELECT k FROM p');
    expect(gaps()).toEqual([expect.stringContaining('loop')]);
  });

  it('takes the schema and the variables that a script sets', () => {
    const sql = `DEFINE owner = hr\nCONNECT app/secret\nCREATE VIEW v AS SELECT id, '&day' day FROM &owner..emp\n/`;
    expect(clean(sql, 'app.v')).toEqual(['id: hr.emp.id', 'day:']);
    expect(oracle(sql).literals(true)).toEqual([]);
  });
});

describe('PL/SQL', () => {
  const CURSOR = 'CURSOR c (low NUMBER) IS SELECT a, b FROM s WHERE a > low;';
  const PAIRS = 'TYPE pair IS RECORD (f NUMBER, g NUMBER); TYPE pairs IS TABLE OF pair; l pairs;';

  it.each([
    ['v s.a%TYPE; w NUMBER;', 'SELECT a, b INTO v, w FROM s; INSERT INTO t VALUES (w, v);'],
    ['v NUMBER; w NUMBER;', 'DELETE s RETURNING a, b INTO v, w; INSERT INTO t VALUES (w, v);'],
    ['', 'FOR r IN (SELECT * FROM s) LOOP UPDATE t SET x = r.b, y = r.a; END LOOP;'],
    [CURSOR, 'FOR r IN c(1) LOOP INSERT INTO t VALUES (r.b, r.a); END LOOP;'],
    [`${CURSOR} r c%ROWTYPE;`, 'OPEN c(1); FETCH c INTO r; IF c%FOUND THEN INSERT INTO t VALUES (r.b, r.a); END IF;'],
    [`${CURSOR} r other.pair;`, 'FETCH c INTO r; INSERT INTO t VALUES (r.b, r.a);'],
    ['r other.pair;', 'DELETE s RETURNING a, b INTO r; INSERT INTO t VALUES (r.b, r.a);'],
    [
      'v ids; w NUMBER;',
      'SELECT b BULK COLLECT INTO v FROM s; FOR i IN 1..v.COUNT LOOP INSERT INTO t SELECT v(i), a FROM s; END LOOP;',
    ],
    ['r u%ROWTYPE;', 'SELECT a, b INTO r FROM s; INSERT INTO t VALUES (r.c, r.a);'],
    ['r t%ROWTYPE;', 'FOR z IN (SELECT * FROM s) LOOP r.y := z.a; r.x := z.b; INSERT INTO t VALUES r; END LOOP;'],
    ['r t%ROWTYPE;', 'SELECT b, a INTO r FROM s; UPDATE t SET ROW = r WHERE x = 1;'],
    [PAIRS, 'SELECT b, a BULK COLLECT INTO l FROM s; FORALL i IN 1..l.COUNT INSERT INTO t VALUES l(i);'],
    [
      `${CURSOR} ${PAIRS}`,
      'FETCH c BULK COLLECT INTO l LIMIT 9; FORALL i IN 1..9 INSERT INTO t VALUES (l(i).g, l(i).f);',
    ],
    [PAIRS, 'SELECT a, b INTO l(1).f, l(1).g FROM s; INSERT INTO t VALUES (l(1).g, l(1).f);'],
    [PAIRS, 'SELECT a, b BULK COLLECT INTO l FROM s; INSERT INTO t SELECT g, f FROM TABLE(l);'],
    [
      'v ids; w ids;',
      'SELECT a, b BULK COLLECT INTO v, w FROM s; FORALL i IN v.FIRST..v.LAST INSERT INTO t VALUES (w(i), v(i));',
    ],
    [
      'c SYS_REFCURSOR; v NUMBER; w NUMBER;',
      `OPEN c FOR 'SELECT a, b FROM s'; FETCH c INTO v, w; INSERT INTO t VALUES (w, v);`,
    ],
    ['', `EXECUTE IMMEDIATE q'[INSERT INTO t SELECT b, a FROM s WHERE doc = 'x']';`],
    [`q VARCHAR2(99) := 'INSERT INTO t ' || 'SELECT b, a FROM s';`, 'dbms_output.put_line(q); EXECUTE IMMEDIATE q;'],
    ['', 'NULL; EXCEPTION WHEN OTHERS THEN INSERT INTO t SELECT b, a FROM s WHERE a = other.lowest; RAISE;'],
  ])('follows DECLARE %s BEGIN %s END', (declared, statements) => {
    expect(clean(`DECLARE ${declared} BEGIN ${statements} END;\n/`, 't')).toEqual(SWAPPED);
  });

  it.each([
    'PROCEDURE p (r t%ROWTYPE) IS BEGIN INSERT INTO t VALUES r; # END;',
    'FUNCTION f RETURN NUMBER IS BEGIN # RETURN 1; END;',
    'PACKAGE BODY k AS PROCEDURE p; PROCEDURE p IS BEGIN # END p; END k;',
    'PACKAGE BODY k AS BEGIN # END;',
    'TYPE BODY k AS MEMBER PROCEDURE p IS BEGIN IF self.ready THEN # END IF; END; END;',
    'TRIGGER g FOR DELETE ON u COMPOUND TRIGGER AFTER STATEMENT IS BEGIN # END AFTER STATEMENT; END;',
  ])('finds the write in %s', (unit) => {
    expect(clean(`CREATE ${unit.replace('#', 'INSERT INTO t SELECT b, a FROM s;')}\n/`, 't')).toEqual(SWAPPED);
  });

  it('follows what functions return, and keeps packages apart', () => {
    const reader = (name: string, column: string) => `CREATE PACKAGE BODY ${name} AS
      FUNCTION f RETURN NUMBER IS n NUMBER; BEGIN SELECT ${column} INTO n FROM s; RETURN n; END; END;\n/\n`;
    const sql = `${reader('one', 'a')}${reader('two', 'b')}
      CREATE FUNCTION piped RETURN pairs PIPELINED IS BEGIN FOR r IN (SELECT c FROM u) LOOP PIPE ROW (r); END LOOP; END;
      /
      CREATE VIEW v AS SELECT one.f() p, two.f() q, c FROM TABLE(piped())`;
    expect(clean(sql, 'v')).toEqual(['p: s.a', 'q: s.b', 'c: u.c']);
  });

  it("follows a trigger's rows, and what it puts into them", () => {
    const sql = `CREATE TRIGGER g BEFORE UPDATE OF a ON s REFERENCING NEW AS n FOR EACH ROW WHEN (n.a > old.a) BEGIN
      IF UPDATING THEN INSERT INTO t VALUES (:old.b, :n.a); END IF;
      SELECT c INTO :n.b FROM u;
      :n.doc := to_char(:n.d);
    END;`;
    expect([clean(sql, 't'), clean(sql, 's')]).toEqual([SWAPPED, ['a:', 'b: u.c', 'd:', 'doc: s.d']]);
  });

  it("puts a routine's unqualified tables in its owner's schema", () => {
    const sql = 'CREATE PACKAGE BODY hr.k AS PROCEDURE p IS BEGIN INSERT INTO kept (id) SELECT id FROM emp; END; END;';
    expect(clean(sql, 'hr.kept')).toEqual(['id: hr.emp.id']);
  });

  it.each([
    'CREATE PROCEDURE hr.p AUTHID CURRENT_USER IS BEGIN # END;',
    'CREATE PACKAGE hr.k AUTHID CURRENT_USER AS PROCEDURE p; END;\n/\nCREATE PACKAGE BODY hr.k AS PROCEDURE p IS BEGIN # END; END;',
  ])('leaves an unqualified table unresolved in %s', (unit) => {
    const { gaps, table } = oracle(unit.replace('#', 'INSERT INTO hr.kept (id) SELECT id FROM emp;'));
    expect(gaps()).toEqual([expect.stringContaining('which emp this is depends on who calls it')]);
    expect([table('emp'), table('hr.emp')]).toEqual([undefined, undefined]);
  });

  it('lets a body use the cursors of a specification in its file', () => {
    const sql = `CREATE PACKAGE k AS CURSOR c IS SELECT b, a FROM s; END;\n/
      CREATE PACKAGE BODY k AS PROCEDURE p IS BEGIN FOR r IN c LOOP INSERT INTO t VALUES r; END LOOP; END; END;`;
    expect(clean(sql, 't')).toEqual(SWAPPED);
  });

  it('gives a gap, and no finding, for a name that a specification elsewhere may declare', () => {
    const { gaps, findings } = oracle('CREATE PACKAGE BODY k AS BEGIN INSERT INTO t SELECT a, g_rate FROM s; END;');
    expect([gaps().length, findings('missing-column')]).toEqual([1, []]);
  });

  it("does not take a package's variable for its first value", () => {
    const { gaps } = oracle(`CREATE PACKAGE BODY k AS g NUMBER := 0;
      PROCEDURE p IS BEGIN INSERT INTO t (x) VALUES (g); END;
      PROCEDURE q IS BEGIN SELECT a INTO g FROM s; END; END;`);
    expect(gaps()).toEqual([expect.stringContaining('g is also set by a routine')]);
  });

  it('checks the columns that %TYPE names', () => {
    const { findings, table } = oracle('DECLARE v s.nope%TYPE; w other.setting%TYPE; BEGIN NULL; END;');
    expect(findings()).toEqual([expect.stringContaining('no column nope')]);
    expect(table('other')).toBeUndefined();
  });

  it('gives a gap for SQL that is built at run time, and loses only a broken statement', () => {
    const { gaps, lineage } = oracle(`BEGIN
      EXECUTE IMMEDIATE build(1);
      UPDATE u SET a = ;
      INSERT INTO t SELECT b, a FROM s;
    END;`);
    expect(
      gaps()
        .map((gap) => gap.split(':')[0])
        .sort(),
    ).toEqual(['syntax', 'unresolved']);
    expect(lineage('t')).toEqual(SWAPPED);
  });
});

describe('packages and calls across files', () => {
  const BODY = `--- pk.pkb
    CREATE PACKAGE BODY pk AS PROCEDURE go IS BEGIN INSERT INTO t (x) SELECT a FROM s; END; END;`;
  const specification = (rights: string) => `CREATE PACKAGE pk AUTHID ${rights} AS PROCEDURE go; END;`;

  it('gives a body the rights of its specification, and follows an edit to that', () => {
    const { service, lineage, gaps } = oracle(`${BODY}\n--- pk.pks\n${specification('CURRENT_USER')}`);
    expect(lineage('t')).toEqual(['x:', 'y:']);
    expect(gaps().join()).toContain("caller's rights, so which s this is");
    service.setFile('pk.pks', specification('DEFINER'));
    expect([lineage('t'), gaps()]).toEqual([['x: s.a', 'y:'], []]);
  });

  it("keeps the gap of a caller's table that feeds only a variable", () => {
    const sql = 'CREATE PROCEDURE p AUTHID CURRENT_USER IS v NUMBER; BEGIN SELECT a INTO v FROM s; END;';
    expect(oracle(sql).gaps().join()).toContain('which s this is');
  });

  it.each(['pks', 'pkb', 'pck', 'plb', 'prc', 'fnc', 'trg', 'tps', 'tpb', 'vw'])('reads a .%s file', (ending) => {
    expect(workspace(`--- v.${ending}\nCREATE VIEW v AS SELECT "A" FROM s`).lineage('v')).toEqual(['A: s.A']);
  });

  it.each([
    ['v NUMBER', 'v', 'v is set by a procedure'],
    ['v NUMBER := 0', 'v', 'v may be set by a procedure'],
    ['v s%ROWTYPE', 'v.a', 'set by a procedure'],
  ])('doubts %s once a procedure has had it', (declaration, value, message) => {
    const { gaps } = oracle(`DECLARE ${declaration}; BEGIN fill(v); INSERT INTO t (x) VALUES (${value}); END;`);
    expect(gaps().join()).toContain(message);
  });

  it('trusts a procedure of the file that has no OUT parameter', () => {
    const sql = `DECLARE v NUMBER; PROCEDURE note(n NUMBER) IS BEGIN NULL; END;
      BEGIN SELECT a INTO v FROM s; note(v); INSERT INTO t (x) VALUES (v); END;`;
    expect(clean(sql, 't')).toEqual(['x: s.a', 'y:']);
  });
});
