// A real PostgreSQL records which columns each view uses. Ours are those that its names and stars are bound to.
import { PGlite } from '@electric-sql/pglite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { sourcesOf } from '../../src/model/flow';
import { Workspace } from '../../src/workspace/workspace';
import { workspace } from './fixture';

const TABLES = `
  CREATE SCHEMA yard;
  CREATE TABLE boat (id int PRIMARY KEY, name text, port text, tags text[], spec jsonb, built date, parent int, "Beam" int);
  CREATE TABLE trip (id int, boat_id int, miles numeric, sailed timestamptz, port text, crew int[]);
  CREATE TABLE yard.berth (port text, depth numeric, name text);
  CREATE TABLE yard.dock (LIKE yard.berth, cranes int);
  CREATE TABLE ferry (seats int) INHERITS (boat);`;

const QUERIES = [
  'SELECT * FROM boat',
  'SELECT count(*) FROM boat',
  'SELECT b.*, t.miles FROM boat b JOIN trip t ON t.boat_id = b.id',
  'SELECT port, depth FROM boat JOIN yard.berth USING (port)',
  'SELECT depth FROM boat NATURAL JOIN yard.berth',
  'SELECT port FROM trip FULL JOIN yard.dock USING (port)',
  'SELECT b.name FROM boat b LEFT JOIN trip t JOIN yard.berth y ON y.port = t.port ON t.boat_id = b.id',
  'SELECT j.depth FROM (trip JOIN yard.berth USING (port)) j WHERE j.miles > 1',
  'SELECT DISTINCT ON (boat_id) miles FROM trip ORDER BY boat_id, sailed DESC NULLS LAST',
  'SELECT DISTINCT ON (port) name AS port FROM boat',
  'SELECT name AS port FROM boat ORDER BY port',
  'SELECT name AS port FROM boat ORDER BY lower(port)',
  'SELECT j.port, depth FROM trip JOIN yard.berth USING (port) AS j',
  'SELECT max(name) AS port FROM boat GROUP BY port',
  'SELECT upper(name) AS loud, count(*) FROM boat GROUP BY loud HAVING min(built) > current_date',
  'SELECT port, sum(miles) FROM trip GROUP BY GROUPING SETS ((1), (port, boat_id), ROLLUP (sailed))',
  'SELECT sum(miles) FILTER (WHERE port ILIKE $$o%$$), string_agg(port, $$,$$ ORDER BY sailed) FROM trip',
  'SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY miles) FROM trip',
  'SELECT rank() OVER (w ORDER BY miles GROUPS 1 PRECEDING EXCLUDE TIES) FROM trip WINDOW w AS (PARTITION BY boat_id)',
  'SELECT name FROM boat b WHERE EXISTS (SELECT 1 FROM trip WHERE boat_id = b.id AND port = name)',
  'SELECT name FROM boat WHERE NOT EXISTS (SELECT FROM trip WHERE id = parent)',
  'SELECT (SELECT max(depth) FROM yard.berth y WHERE y.port = b.port), ARRAY(SELECT miles FROM trip) FROM boat b',
  'SELECT id FROM boat WHERE port = ANY (SELECT port FROM trip) OR name <> ALL (tags)',
  'SELECT far FROM boat b, LATERAL (SELECT miles AS far FROM trip WHERE boat_id = b.id ORDER BY sailed LIMIT 1) t',
  'SELECT n FROM boat, unnest(tags) WITH ORDINALITY AS u (name, n)',
  'SELECT u.name FROM boat CROSS JOIN unnest(tags) AS u (name)',
  'SELECT key, value FROM boat, jsonb_each_text(spec)',
  'SELECT r.port FROM boat, jsonb_to_record(spec) AS r (port text)',
  'SELECT x FROM trip, ROWS FROM (unnest(crew), generate_series(1, boat_id)) r (x, y)',
  `SELECT hull FROM boat, JSON_TABLE(spec, '$[*]' PASSING id AS i COLUMNS (hull text PATH '$.port')) j`,
  `SELECT spec #>> '{a,b}' AS a, tags[parent:id] AS b FROM boat WHERE spec ? name`,
  'SELECT (jsonb_each(spec)).* FROM boat',
  'WITH unused AS (SELECT miles FROM trip), b AS MATERIALIZED (SELECT name, port FROM boat) SELECT name FROM b',
  'WITH boat AS (SELECT port AS name FROM trip) SELECT name FROM boat',
  `WITH RECURSIVE up (n) AS (SELECT id FROM boat WHERE name = 'a' UNION SELECT parent FROM boat JOIN up ON id = n) TABLE up`,
  'SELECT name FROM boat UNION SELECT port FROM trip EXCEPT SELECT name FROM yard.dock ORDER BY name',
  'SELECT x FROM (SELECT * FROM yard.berth) s (x)',
  'SELECT a FROM trip t (a, b) WHERE b > miles',
  `SELECT extract(year FROM built), sailed AT TIME ZONE name FROM boat, trip WHERE (built, built) OVERLAPS (sailed, interval '1' day)`,
  `SELECT substring(name FROM id FOR 2), trim(BOTH port FROM 'x'), position('a' IN tags[1]) FROM ONLY boat`,
  `SELECT CASE port WHEN 'a' THEN "Beam" ELSE seats END FROM ferry WHERE name SIMILAR TO 'a%' AND built NOTNULL`,
  'SELECT yard.dock.cranes FROM yard.dock TABLESAMPLE BERNOULLI (10) WHERE depth BETWEEN SYMMETRIC 9 AND 1',
  `SELECT v.n FROM (VALUES (1, 'a')) v (n, port) JOIN trip ON ROW(v.n, v.port) = ROW(id, trip.port) FOR UPDATE OF trip`,
  'SELECT xmlelement(NAME name, xmlattributes(port AS built)), make_interval(days => parent) FROM boat',
  'SELECT port FROM trip ORDER BY miles USING > OFFSET 1 ROWS FETCH FIRST 2 ROWS WITH TIES',
];

const VIEWS = QUERIES.map((query, index) => ({ name: `v${index}`, query }));
const SCRIPT = TABLES + VIEWS.map(({ name, query }) => `CREATE VIEW ${name} AS ${query};\n`).join('');

let database: PGlite;

async function names(sql: string, ...values: string[]) {
  return (await database.query<{ name: string }>(sql, values)).rows.map(({ name }) => name);
}

/** For each view, the columns that it uses by our analysis of a script. */
function usesIn(script: string) {
  const analysis = workspace(script, { dialect: 'postgres' });
  const bound = new Workspace({ dialect: 'postgres' });
  bound.setFile('main.sql', script);
  const uses = new Map(
    bound.statementsOf('main.sql').map(({ definition, references, stars, writes }) => {
      const columns = [
        ...references.flatMap(({ column, role }) => (role === 'declaration' ? [] : [column])),
        // An aliased join and a list of column aliases are recorded as stars, too.
        ...stars.flatMap((star) => (script[star.end - 1] === '*' ? star.columns : [])),
        ...writes.flatMap((write) => write.columns.map(({ value }) => value)),
      ];
      const stored = columns
        .flatMap(sourcesOf)
        .filter(({ table }) => table.key !== definition?.table.key)
        .map(({ table, name }) => `${table.text}.${name}`);
      return [definition?.table.text, [...new Set(stored)]];
    }),
  );
  return { ...analysis, uses };
}

let written: ReturnType<typeof usesIn>;
let reprinted: ReturnType<typeof usesIn>;

beforeAll(async () => {
  database = await PGlite.create();
  await database.exec(SCRIPT);
  const printed = await names(
    `SELECT format('CREATE VIEW %s AS %s', viewname, definition) AS name FROM pg_views WHERE schemaname = 'public'`,
  );
  written = usesIn(SCRIPT);
  reprinted = usesIn(TABLES + printed.join('\n'));
}, 120_000);

afterAll(() => database.close());

it('finds no fault in views that PostgreSQL accepts', () => {
  for (const { gaps, findings } of [written, reprinted]) expect([...gaps(), ...findings()]).toEqual([]);
});

it.each(VIEWS)('agrees with pg_depend on $query', async ({ name }) => {
  const recorded = await names(
    `SELECT DISTINCT attrelid::regclass || '.' || attname AS name
     FROM pg_depend JOIN pg_rewrite r ON r.oid = objid AND classid = 'pg_rewrite'::regclass
     JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid WHERE ev_class = $1::regclass AND attrelid <> ev_class`,
    name,
  );
  const outputs = await names(
    'SELECT attname AS name FROM pg_attribute WHERE attrelid = $1::regclass ORDER BY attnum',
    name,
  );
  for (const { uses, table } of [written, reprinted]) {
    expect(uses.get(name)?.sort()).toEqual(recorded.sort());
    expect(table(name)?.columns.map((column) => column.name)).toEqual(outputs);
  }
});
