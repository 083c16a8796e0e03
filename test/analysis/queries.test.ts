import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const SCHEMA = `
CREATE TABLE trip (id INT, driver INT, km DOUBLE, fare DOUBLE, tip DOUBLE, stops ARRAY<STRUCT<city: STRING, mins INT>>, meta STRING);
CREATE TABLE driver (driver INT, name STRING, home STRUCT<city: STRING, zip: STRING>, badges MAP<STRING, INT>);`;

function check(query: string, expected: string[]) {
  const { lineage, findings } = workspace(`${SCHEMA}\nCREATE TABLE result AS ${query}`);
  expect(lineage('result')).toEqual(expected);
  expect(findings()).toEqual([]);
}

describe('over known tables', () => {
  it.each<[string, string, string[]]>([
    [
      'CASE conditions and window keys count, filters do not',
      'SELECT CASE WHEN km > 9 THEN fare END a, sum(tip) OVER w b FROM trip WHERE id > 0 WINDOW w AS (PARTITION BY driver)',
      ['a: trip.fare trip.km', 'b: trip.driver trip.tip'],
    ],
    [
      'a column wins over an earlier alias',
      'SELECT tip AS fare, fare + 1 AS a, a * km AS b FROM trip',
      ['fare: trip.tip', 'a: trip.fare', 'b: trip.fare trip.km'],
    ],
    [
      'a CTE hides a table only after it',
      'WITH a AS (SELECT km FROM trip), trip AS (SELECT name AS km FROM driver) SELECT a.km, trip.km AS b FROM a, trip',
      ['km: trip.km', 'b: driver.name'],
    ],
    [
      'a recursive CTE passes values round',
      'WITH RECURSIVE r (a, b) AS (SELECT km, fare FROM trip UNION ALL SELECT b, b FROM r) SELECT * FROM r',
      ['a: trip.fare trip.km', 'b: trip.fare'],
    ],
    [
      'USING puts the key first and a full join merges it',
      'SELECT * FROM (SELECT km, driver FROM trip) FULL JOIN (SELECT name, driver FROM driver) USING (driver)',
      ['driver: driver.driver trip.driver', 'km: trip.km', 'name: driver.name'],
    ],
    [
      'a semi join adds no columns',
      'SELECT * FROM (SELECT driver FROM trip) t LEFT SEMI JOIN driver d ON d.driver = t.driver',
      ['driver: trip.driver'],
    ],
    [
      'EXCEPT only takes rows away',
      'SELECT id FROM trip UNION SELECT km FROM trip EXCEPT SELECT driver FROM driver',
      ['id: trip.id trip.km'],
    ],
    [
      'a struct field counts as its column',
      'SELECT d.home.city, home.*, badges["x"] AS n FROM driver d',
      ['city: driver.home', 'city: driver.home', 'zip: driver.home', 'n: driver.badges'],
    ],
    [
      'a JSON path and a cast keep a name',
      'SELECT meta:app.version, CAST(km AS INT), km + 1 FROM trip',
      ['version: trip.meta', 'km: trip.km', 'km + 1: trip.km'],
    ],
    [
      'a lambda parameter hides a column',
      'SELECT transform(stops, km -> km.mins * fare) a FROM trip',
      ['a: trip.fare trip.stops'],
    ],
    [
      'generators name their columns from the type',
      'SELECT mins, key FROM trip, driver LATERAL VIEW inline(stops) s LATERAL VIEW explode(badges) b',
      ['mins: trip.stops', 'key: driver.badges'],
    ],
    [
      'stack deals its values',
      'SELECT stack(2, id, fare, driver, tip) AS (a, b) FROM trip',
      ['a: trip.driver trip.id', 'b: trip.fare trip.tip'],
    ],
    [
      'PIVOT keeps the other columns',
      'SELECT * FROM (SELECT id, driver, fare FROM trip) PIVOT (sum(fare) FOR driver IN (1 AS one, 2))',
      ['id: trip.id', 'one: trip.driver trip.fare', '2: trip.driver trip.fare'],
    ],
    [
      'UNPIVOT gathers columns',
      'SELECT * FROM (SELECT id, fare, tip FROM trip) UNPIVOT (paid FOR what IN (fare, tip))',
      ['id: trip.id', 'what:', 'paid: trip.fare trip.tip'],
    ],
    [
      'a scalar subquery gives its output, not its filter',
      'SELECT (SELECT max(fare) FROM trip t WHERE t.driver = d.driver) a FROM driver d',
      ['a: trip.fare'],
    ],
    [
      'a lateral subquery sees what is before it',
      'SELECT paid FROM trip, LATERAL (SELECT fare + tip AS paid)',
      ['paid: trip.fare trip.tip'],
    ],
    [
      'count(*) reads no column',
      'SELECT name, count(*) n FROM driver GROUP BY ALL HAVING n > 1 ORDER BY n',
      ['name: driver.name', 'n:'],
    ],
    [
      'QUALIFY sees aliases',
      'SELECT * EXCEPT (home, badges), rank() OVER (ORDER BY name) r FROM driver QUALIFY r = 1',
      ['driver: driver.driver', 'name: driver.name', 'r: driver.name'],
    ],
    [
      'a pipe keeps its table alias',
      'FROM trip t |> EXTEND t.fare + tip AS paid |> SET km = km * 2 |> AGGREGATE sum(paid / km) AS rate GROUP BY driver',
      ['driver: trip.driver', 'rate: trip.fare trip.km trip.tip'],
    ],
    [
      'grouping by a time window brings in its column',
      "SELECT window.start, count(*) n FROM trip GROUP BY window(km, '1 hour')",
      ['start: trip.km', 'n:'],
    ],
    [
      'a qualified exclusion leaves the other side its column',
      'SELECT * EXCEPT (d.driver, home, badges) FROM (SELECT driver FROM trip) t JOIN driver d ON t.driver = d.driver',
      ['driver: trip.driver', 'name: driver.name'],
    ],
    [
      'a qualified exclusion tells the sides of a self-join apart',
      'WITH c AS (SELECT id, km FROM trip) SELECT * EXCEPT (p.id, q.km) FROM c p, c q',
      ['km: trip.km', 'id: trip.id'],
    ],
    [
      'a nearer struct hides a table of its name',
      'SELECT (SELECT max(home.city) FROM driver) AS a FROM (SELECT meta AS city FROM trip) home',
      ['a: driver.home'],
    ],
    [
      'a recursive CTE may have a WITH of its own',
      'WITH RECURSIVE r AS (WITH w AS (SELECT id FROM trip) SELECT id FROM w UNION ALL SELECT id + 1 FROM r) SELECT id FROM r',
      ['id: trip.id'],
    ],
    [
      'a recursive CTE may be sorted and limited',
      'WITH RECURSIVE r (n) AS (SELECT id FROM trip UNION ALL SELECT n + 1 FROM r ORDER BY id LIMIT 9) SELECT n FROM r',
      ['n: trip.id'],
    ],
    [
      'USING takes the first of two columns, from before a comma too',
      'SELECT * FROM (SELECT km, id FROM trip), (SELECT driver AS id FROM driver) JOIN (SELECT id, tip FROM trip) USING (id)',
      ['id: trip.id', 'km: trip.km', 'id: driver.driver', 'tip: trip.tip'],
    ],
    [
      'IDENTIFIER gives its name to the output',
      "SELECT fare, city FROM (SELECT IDENTIFIER('t.fare'), IDENTIFIER('home.city') FROM trip t, driver)",
      ['fare: trip.fare', 'city: driver.home'],
    ],
    [
      'a struct names a field after the end of a path, but not through a cast',
      "SELECT s.* FROM (SELECT struct(stops[0].city, CAST(meta AS INT), stops[0]['mins'], meta:app) AS s FROM trip)",
      ['city', 'col2', 'mins', 'app'].map((name) => `${name}: trip.meta trip.stops`),
    ],
    ['time travel changes nothing', 'SELECT km FROM trip VERSION AS OF 3', ['km: trip.km']],
    [
      'a change feed reads its table',
      "SELECT km, _change_type FROM table_changes('trip', 1)",
      ['km: trip.km', '_change_type:'],
    ],
    [
      'IDENTIFIER names a table or a column',
      "SELECT IDENTIFIER('fare') AS a FROM IDENTIFIER('tr' || 'ip')",
      ['a: trip.fare'],
    ],
  ])('%s', (_, query, expected) => {
    check(query, expected);
  });

  it('misses no column beside one whose name is only known at run time', () => {
    const { findings } = workspace(`${SCHEMA} SELECT fare FROM (SELECT IDENTIFIER(:chosen) FROM trip)`);
    expect(findings('missing-column')).toEqual([]);
  });

  it('reports a name that two tables have, and draws no edge for it', () => {
    const { lineage, gaps } = workspace(`${SCHEMA} CREATE TABLE result AS SELECT driver FROM trip, driver`);
    expect(lineage('result')).toEqual(['driver:']);
    expect(gaps()).toEqual(['unresolved: driver is ambiguous: 2 columns here have that name.']);
  });
});

describe('over tables whose columns are not known', () => {
  it('carries a column through stars once something asks for it', () => {
    const { lineage, table, findings } = workspace(`
      CREATE TABLE s AS WITH c AS (SELECT * EXCEPT (junk) FROM raw) SELECT *, a + 1 AS b FROM c;
      CREATE TABLE g AS SELECT b, late FROM s`);
    expect(lineage('s')).toEqual(['b: raw.a', 'late: raw.late']);
    expect(lineage('raw')).toEqual(['a:', 'junk:', 'late:']);
    expect([table('raw')?.schema, table('s')?.schema, table('g')?.schema]).toEqual(['unknown', 'partial', 'known']);
    expect(findings()).toEqual([]);
  });

  it('knows that an excluded column is absent', () => {
    const { findings } = workspace('CREATE TABLE s AS SELECT * EXCEPT (junk) FROM raw; SELECT junk FROM s');
    expect(findings('missing-column')).toEqual(['main.sql:1 There is no column junk in s.']);
  });

  it('does not guess between two of them', () => {
    const { lineage, gaps } = workspace('CREATE TABLE t AS SELECT x, k, b.y FROM a JOIN b ON a.k = b.j WHERE x > 0');
    expect(lineage('t')).toEqual(['x:', 'k: a.k', 'y: b.y']);
    expect(gaps()).toEqual([expect.stringContaining('x could come from a or b')]);
  });

  it('does not guess between two of them behind a star either', () => {
    expect(workspace('CREATE TABLE t AS SELECT * FROM a, b; CREATE TABLE u AS SELECT x FROM t').lineage('t')).toEqual([
      'x:',
    ]);
  });

  it('says when it takes a name for an alias, and warns of no literal on that guess', () => {
    const { lineage, gaps, literals } = workspace('CREATE TABLE gold.t AS SELECT id, 0 AS net, net AS again FROM raw');
    expect(lineage('gold.t')).toEqual(['id: raw.id', 'net:', 'again:']);
    expect(gaps()).toEqual([expect.stringContaining('net is taken to be the alias before it')]);
    expect(literals()).toEqual(['constant net = 0']);
  });

  it('prefers a table that is known to have the column', () => {
    expect(workspace(`${SCHEMA} CREATE TABLE t AS SELECT km, other FROM trip, raw`).lineage('t')).toEqual([
      'km: trip.km',
      'other: raw.other',
    ]);
  });

  it('takes an outer alias for a table, not for a struct', () => {
    const { lineage } = workspace('CREATE TABLE t AS SELECT (SELECT max(rate * o.net) FROM fx) AS a FROM orders o');
    expect(lineage('t')).toEqual(['a: fx.rate orders.net']);
  });

  it('says when it lines up a UNION by name', () => {
    const { lineage, gaps } = workspace('CREATE TABLE t AS SELECT id FROM (SELECT * FROM a UNION ALL SELECT * FROM b)');
    expect(lineage('t')).toEqual(['id: a.id b.id']);
    expect(gaps()).toEqual([expect.stringContaining('matched by name, which is an assumption')]);
  });

  it('excludes a qualified column from its own table alone', () => {
    const { lineage, findings } = workspace(
      'CREATE TABLE t AS SELECT id FROM (SELECT * EXCEPT (b.id) FROM a JOIN b ON a.k = b.id)',
    );
    expect(lineage('t')).toEqual(['id: a.id']);
    expect(findings()).toEqual([]);
  });

  it.each([
    ['SELECT key FROM (SELECT explode(m) FROM raw)', 'key: raw.m'],
    ['SELECT q.value FROM (SELECT posexplode(coalesce(m, map())) FROM raw) q', 'value: raw.m'],
    ['SELECT key FROM (SELECT * FROM raw LATERAL VIEW explode(m) e)', 'key: raw.m'],
    ['SELECT key FROM (SELECT explode(m) FROM raw UNION ALL SELECT explode(n) FROM raw)', 'key: raw.m raw.n'],
    ['FROM (SELECT m, k FROM raw) LATERAL VIEW explode(m) e |> SET k = 1 |> DROP m |> SELECT key', 'key: raw.m'],
  ])('allows that an exploded value is a map: %s', (query, expected) => {
    check(query, [expected]);
  });

  it('raises no alarm over the columns or the width of what may be a map', () => {
    const { findings, gaps } = workspace(`CREATE TABLE t AS SELECT explode(m) FROM raw; SELECT key FROM t;
      CREATE TABLE u (k STRING, v INT); INSERT INTO u SELECT explode(m) FROM raw`);
    expect(findings('missing-column')).toEqual([]);
    expect(gaps()).toEqual([expect.stringContaining('may be a map'), expect.stringContaining('may be a map')]);
  });

  it('takes what split gives for no map', () => {
    check("SELECT value FROM (SELECT * FROM raw LATERAL VIEW explode(split(s, ',')) e)", ['value: raw.value']);
  });

  it('reads a sort key from the table that an output is called after', () => {
    const { lineage } = workspace('SELECT upper(name) AS customer FROM customer ORDER BY customer.created');
    expect(lineage('customer')).toEqual(['created:', 'name:']);
  });

  it('keeps files apart from tables', () => {
    const { table, service } = workspace(
      "CREATE TABLE t AS SELECT id FROM read_files('/landing/x', format => 'csv') UNION SELECT id FROM json.`/old`",
    );
    expect(table('t')).toMatchObject({ sources: [], files: ['/landing/x', '/old'] });
    expect(service.tree('t.id', 'upstream').nodes.map(({ name }) => name)).toEqual([
      't.id',
      'id in /landing/x',
      'id in /old',
    ]);
  });

  it('treats a placeholder in a select list as any number of columns', () => {
    const { table, findings } = workspace('CREATE TABLE t AS SELECT id, ${more} FROM a; SELECT other FROM t');
    expect(table('t')?.schema).toBe('partial');
    expect(findings('missing-column')).toEqual([]);
  });
});

describe('at the stated sizes', () => {
  const times = (count: number, item: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => item(index));

  it.each(['CREATE TABLE base (x INT);', ''])('follows 500 CTEs that each read the one before twice (%s)', (ddl) => {
    const ctes = times(500, (n) => `c${n + 1} AS (SELECT * FROM c${n} UNION ALL SELECT * FROM c${n})`);
    const { lineage } = workspace(
      `${ddl} CREATE TABLE t AS WITH c0 AS (SELECT * FROM base), ${ctes.join()} SELECT x FROM c500`,
    );
    expect(lineage('t')).toEqual(['x: base.x']);
  });

  it('follows 200 nested subqueries', () => {
    expect(
      workspace(
        `CREATE TABLE t AS ${'SELECT x + 1 AS x FROM ('.repeat(200)}SELECT x FROM base${')'.repeat(200)}`,
      ).lineage('t'),
    ).toEqual(['x: base.x']);
  });

  it('follows a chain of 5,000 tables written backwards', () => {
    const files = times(5000, (n) => `--- ${n}.sql\nCREATE TABLE t${n} AS SELECT * FROM t${n + 1};\n`);
    const { service } = workspace(`${files.join('')}--- last.sql\nCREATE TABLE t5000 (x INT)`);
    expect(service.tree('t0.x', 'upstream').nodes.at(-1)).toMatchObject({ name: 't5000.x', depth: 5000 });
  });

  it('gives up on a query whose width doubles at every step, and only on that', () => {
    const ctes = times(40, (n) => `c${n + 1} AS (SELECT * FROM c${n} a, c${n} b)`);
    const { gaps, lineage } = workspace(
      `WITH c0 AS (SELECT x FROM base), ${ctes.join()} SELECT * FROM c40; CREATE TABLE t AS SELECT y FROM base`,
    );
    expect(gaps()).toEqual([expect.stringMatching(/^limit: /)]);
    expect(lineage('t')).toEqual(['y: base.y']);
  });
});
