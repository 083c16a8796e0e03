import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const SCHEMA = `
CREATE TABLE raw.hits (id UInt64, at DateTime, url String, tags Array(String), price Float64, shop UInt32)
ENGINE = MergeTree ORDER BY id;
CREATE TABLE raw.shops (shop UInt32, title String, region String) ENGINE = Log;
`;

function analyse(sql: string) {
  return workspace(`--- schema.sql\n${SCHEMA}\n--- main.sql\n${sql}`, { dialect: 'clickhouse' });
}

/** The lineage of a table, in a workspace that must have no gap and no finding. */
function lineageOf(table: string, sql: string) {
  const { lineage, gaps, findings } = analyse(sql);
  expect([...gaps(), ...findings()]).toEqual([]);
  return lineage(table);
}

const viewOf = (query: string) => lineageOf('v', `CREATE VIEW v AS ${query}`);

describe('ARRAY JOIN', () => {
  it('gives each alias the sources of its array, and reads no table', () => {
    expect(viewOf('SELECT tag, n FROM raw.hits LEFT ARRAY JOIN tags AS tag, arrayEnumerate([id]) AS n')).toEqual([
      'tag: raw.hits.tags',
      'n: raw.hits.id',
    ]);
  });

  it('keeps the name of an array that has no alias, and checks it', () => {
    expect(viewOf('SELECT tags FROM raw.hits ARRAY JOIN tags')).toEqual(['tags: raw.hits.tags']);
    expect(analyse('SELECT id FROM raw.hits ARRAY JOIN labels').findings()).toEqual([
      expect.stringContaining('labels'),
    ]);
  });

  it('adds nothing to a star', () => {
    expect(viewOf('SELECT * FROM raw.shops ARRAY JOIN [1, 2] AS n')).toHaveLength(3);
  });

  it('lets an alias hide the column of its name', () => {
    expect(viewOf('SELECT tags FROM raw.hits ARRAY JOIN arrayMap(t -> concat(t, url), tags) AS tags')).toEqual([
      'tags: raw.hits.tags raw.hits.url',
    ]);
  });

  it('follows the columns of a Nested', () => {
    const sql = `CREATE TABLE t (id Int8, goals Nested(name String, score Int8)) ENGINE = Log;
      INSERT INTO t SELECT id, tags, [price] FROM raw.hits;
      CREATE VIEW v AS SELECT goals.name AS a, \`goals.score\` AS b FROM t ARRAY JOIN goals`;
    expect(lineageOf('t', sql)).toEqual([
      'id: raw.hits.id',
      'goals.name: raw.hits.tags',
      'goals.score: raw.hits.price',
    ]);
    expect(lineageOf('v', sql)).toEqual(['a: t.goals.name', 'b: t.goals.score']);
  });
});

describe('materialized views', () => {
  const sql = `CREATE TABLE daily (day Date, shop UInt32, total AggregateFunction(sum, Float64)) ENGINE = AggregatingMergeTree ORDER BY day;
    CREATE MATERIALIZED VIEW mv ON CLUSTER '{cluster}' TO daily AS
    SELECT sumState(price) AS total, shop, toDate(at) AS day FROM raw.hits GROUP BY ALL`;

  it('fills the table after TO by name', () => {
    expect(lineageOf('daily', sql)).toEqual(['day: raw.hits.at', 'shop: raw.hits.shop', 'total: raw.hits.price']);
  });

  it('reads that table when it is read itself', () => {
    expect(lineageOf('mv', sql)).toEqual(['day: daily.day', 'shop: daily.shop', 'total: daily.total']);
  });

  it('keeps its own rows if it has an engine', () => {
    const own = 'CREATE MATERIALIZED VIEW mv ENGINE = MergeTree ORDER BY n POPULATE AS SELECT id AS n FROM raw.hits';
    expect(lineageOf('mv', own)).toEqual(['n: raw.hits.id']);
  });

  it('says that a new query is not linked to the target', () => {
    expect(analyse('ALTER TABLE mv MODIFY QUERY SELECT id FROM raw.hits').gaps()).toEqual([
      expect.stringMatching(/^unresolved: .* TO/),
    ]);
  });
});

describe('aliases', () => {
  it('follows WITH expressions, subqueries and queries', () => {
    expect(
      viewOf(`WITH price * 2 AS twice, s AS (SELECT title FROM raw.shops), (SELECT max(title) FROM s) AS best
        SELECT twice + id AS a, best FROM raw.hits`),
    ).toEqual(['a: raw.hits.id raw.hits.price', 'best: raw.shops.title']);
  });

  it('sees an alias before it is given, and over a column', () => {
    expect(viewOf('SELECT b + 1 AS a, id AS b, lower(url) AS price, price AS c FROM raw.hits WHERE a > 0')).toEqual([
      'a: raw.hits.id',
      'b: raw.hits.id',
      'price: raw.hits.url',
      'c: raw.hits.url',
    ]);
  });

  it('reads the column inside the alias of its name', () => {
    expect(viewOf('SELECT sum(price) AS price FROM raw.hits')).toEqual(['price: raw.hits.price']);
  });

  it('sees aliases that are given inside expressions and clauses', () => {
    expect(
      viewOf('SELECT (id AS n) + 1 AS a, n AS b, d, u FROM raw.hits WHERE notEmpty(url AS u) GROUP BY toDate(at) AS d'),
    ).toEqual(['a: raw.hits.id', 'b: raw.hits.id', 'd: raw.hits.at', 'u: raw.hits.url']);
  });

  it('keeps the aliases of a lambda inside it', () => {
    expect(viewOf('SELECT arrayMap(x, y -> (x || url AS z) || z || y, tags, tags) AS a FROM raw.hits')).toEqual([
      'a: raw.hits.tags raw.hits.url',
    ]);
  });

  it('tells a table after IN from an alias and a column', () => {
    const { table, findings } = analyse(
      'CREATE VIEW v AS WITH [1, 2] AS few SELECT id FROM raw.hits WHERE id IN few AND url IN tags AND id GLOBAL NOT IN banned',
    );
    expect(findings()).toEqual([]);
    expect(table('v')?.sources).toEqual(['banned', 'raw.hits']);
  });

  it('takes a name that both sides of a join have from the left', () => {
    expect(viewOf('SELECT shop, title FROM raw.hits h ANY LEFT JOIN raw.shops s ON h.shop = s.shop')).toEqual([
      'shop: raw.hits.shop',
      'title: raw.shops.title',
    ]);
  });
});

describe('column matchers', () => {
  it.each([
    ["COLUMNS('^(ti|re)')", ['title: raw.shops.title', 'region: raw.shops.region']],
    ["s.COLUMNS('e') EXCEPT title", ['region: raw.shops.region']],
    ["* EXCEPT ('e')", ['shop: raw.shops.shop']],
    ['* EXCEPT (shop) REPLACE (lower(region) AS title)', ['title: raw.shops.region', 'region: raw.shops.region']],
    ['COLUMNS(region, shop)', ['region: raw.shops.region', 'shop: raw.shops.shop']],
    ["COLUMNS('shop') APPLY toString APPLY (max)", ['max(toString(shop)): raw.shops.shop']],
  ])('expands %s', (items, expected) => {
    expect(viewOf(`SELECT ${items} FROM raw.shops s`)).toEqual(expected);
  });

  it('leaves computed columns out of a star', () => {
    const sql = `CREATE TABLE a (x Int8, y Int8 MATERIALIZED x + 1, z ALIAS y) ENGINE = Log;
      CREATE TABLE b AS a; INSERT INTO b SELECT * FROM a; CREATE VIEW v AS SELECT *, z FROM a`;
    expect(lineageOf('v', sql)).toEqual(['x: a.x', 'z: a.z']);
  });
});

describe('engines', () => {
  it.each([
    "AS raw.shops ENGINE = Distributed('{cluster}', raw, shops, rand())",
    "(region String, title String) ENGINE = Distributed(main, 'raw', 'shops')",
    'AS raw.shops ENGINE = Buffer(raw, shops, 1, 10, 100, 1, 10, 1, 10)',
    "AS remote('db:9000', raw.shops, 'reader', 'hunter2')",
  ])('reads the table behind %s', (definition) => {
    expect(lineageOf('t', `CREATE TABLE t ${definition}`)).toContain('title: raw.shops.title');
  });

  it('copies only the columns of the table after AS', () => {
    const sql = 'CREATE TABLE t AS raw.shops ENGINE = Distributed(main, other, shops_local)';
    expect(lineageOf('t', sql)).toContain('title: other.shops_local.title');
    expect(lineageOf('t', 'CREATE TABLE t AS raw.shops ENGINE = Log')).toContain('title:');
  });

  it.each([
    ["Kafka SETTINGS kafka_topic_list = 'clicks', kafka_sasl_password = 'hunter2'", 'kafka:clicks'],
    ["Kafka('broker:9092', 'clicks', 'group', 'CSV')", 'kafka:clicks'],
    ["S3('https://b.example/x/?.csv', 'key', 'hunter2', 'CSV')", 'https://b.example/x/?.csv'],
    ["URL('https://me:hunter2@b.example/x?token=hunter2', CSV)", 'https://b.example/x'],
    ["S3('s3://b/me@home.csv')", 's3://b/me@home.csv'],
    ["MySQL('db:3306', 'shop', 'orders', 'me', 'hunter2')", 'mysql:db:3306/shop/orders'],
    ["PostgreSQL(warehouse, table = 'orders', password = 'hunter2')", 'postgresql:warehouse/orders'],
    ["MongoDB('mongodb://me:hunter2@db/shop', 'orders')", 'mongodb:mongodb://db/shop/orders'],
    ["ODBC('DSN=x;PWD=hunter2', 'shop', 'orders')", 'odbc:shop/orders'],
    ["AzureBlobStorage('AccountKey=hunter2', 'box', 'x.csv', 'CSV')", 'azure:box/x.csv'],
  ])('reads from outside with %s, and keeps no secret', (engine, place) => {
    const { service, gaps, findings } = analyse(
      `CREATE TABLE t (a Int8) ENGINE = ${engine}; SELECT _topic, _file FROM t`,
    );
    expect([...gaps(), ...findings()]).toEqual([]);
    const graph = JSON.stringify(service.tree('t.a', 'upstream'));
    expect(graph).toContain(place);
    expect(graph).not.toContain('hunter2');
  });

  it('checks the columns that keys, indexes, projections and the engine name', () => {
    const { findings } =
      analyse(`CREATE TABLE t (a Int8, INDEX i b TYPE set(9) GRANULARITY 1, PROJECTION p (SELECT * ORDER BY c))
      ENGINE = ReplacingMergeTree(d) PARTITION BY toYYYYMM(e) ORDER BY (a, f) TTL g + INTERVAL 1 DAY SETTINGS h = i`);
    expect(findings().map((finding) => /column (\w+)/.exec(finding)?.[1])).toEqual(['b', 'c', 'd', 'e', 'f', 'g']);
  });

  it('says that it cannot see behind Merge', () => {
    const { gaps, lineage } = analyse("CREATE TABLE t (a Int8) ENGINE = Merge(raw, '^hits')");
    expect(gaps()).toEqual([expect.stringMatching(/^unresolved: What merge reads/)]);
    expect(lineage('t')).toEqual(['a:']);
  });
});

describe('dictionaries', () => {
  const dictionary = (source: string) => `CREATE DICTIONARY d (name String EXPRESSION upper(title), shop UInt64)
    PRIMARY KEY shop SOURCE(${source}) LAYOUT(HASHED()) LIFETIME(MIN 0 MAX 60);`;

  it('is filled from a table', () => {
    expect(lineageOf('d', dictionary("CLICKHOUSE(DB 'raw' TABLE 'shops' PASSWORD 'x' WHERE 'shop > 0')"))).toEqual([
      'name: raw.shops.title',
      'shop: raw.shops.shop',
    ]);
  });

  it('is filled from a query, keys first', () => {
    expect(lineageOf('d', dictionary("CLICKHOUSE(QUERY 'SELECT id, url FROM raw.hits')"))).toEqual([
      'name: raw.hits.url',
      'shop: raw.hits.id',
    ]);
  });

  it('matches a query by name if that gives every name', () => {
    expect(lineageOf('d', dictionary("CLICKHOUSE(QUERY 'SELECT title AS name, shop FROM raw.shops')"))).toEqual([
      'name: raw.shops.title',
      'shop: raw.shops.shop',
    ]);
  });

  it('says so if its source is a program', () => {
    const { gaps } = analyse(dictionary("EXECUTABLE(COMMAND 'fetch --key hunter2' FORMAT 'CSV')"));
    expect(gaps()).toEqual([expect.stringMatching(/^unresolved: What this dictionary's source reads/)]);
  });

  it('feeds dictGet, together with the key', () => {
    const sql = `${dictionary('NULL()')} CREATE VIEW v AS
      SELECT dictGetOrDefault('d', 'name', shop, '') AS a, dictHas('d', id) AS b FROM raw.hits`;
    expect(lineageOf('v', sql)).toEqual(['a: d.name raw.hits.shop', 'b: raw.hits.id']);
    expect(analyse(`${dictionary('NULL()')} SELECT dictGet(d, 'url', id) FROM raw.hits`).findings()).toEqual([
      expect.stringContaining('no column url'),
    ]);
  });
});

describe('table functions', () => {
  it.each([
    "remote('db:9000', 'raw', 'shops', 'me', 'hunter2')",
    'cluster(main, raw.shops)',
    "clusterAllReplicas('main', view(SELECT * FROM raw.shops))",
    "dictionary('raw.shops')",
    'raw.shops(region = 1)',
  ])('reads the table behind %s', (call) => {
    expect(viewOf(`SELECT title FROM ${call}`)).toEqual(['title: raw.shops.title']);
  });

  it('takes the order of the columns of a file from its structure', () => {
    const sql =
      "INSERT INTO raw.shops SELECT * FROM s3('s3://b/x', 'key', 'my Secret', CSV, 'n Decimal(9, 2), t String, r String')";
    const { service, gaps } = analyse(sql);
    expect(gaps()).toEqual([]);
    expect(JSON.stringify(service.tree('raw.shops.title', 'upstream'))).toContain('t in s3://b/x');
  });

  it('gives generated rows no source, and counts only written values as literals', () => {
    const { lineage, literals, gaps } = analyse(`CREATE VIEW gold.v AS
      SELECT number, a, b FROM numbers(9), generateRandom('a Int8'), values('b String', 'x')`);
    expect(lineage('gold.v')).toEqual(['number:', 'a:', 'b:']);
    expect(literals()).toEqual([expect.stringContaining("b = 'x'")]);
    expect(gaps()).toEqual([]);
  });

  it('reads no table in a plan', () => {
    const { table, gaps } = analyse('CREATE VIEW v AS SELECT explain FROM (EXPLAIN SELECT id FROM raw.hits)');
    expect([table('v')?.sources, gaps()]).toEqual([[], []]);
  });

  it.each([
    "CREATE TABLE t AS mysql('db', 'shop', 'orders', 'me', 'hunter2')",
    "CREATE TABLE t AS mysql(concat('d', 'b'), 'shop', 'orders', 'me', 'hunter2')",
    "CREATE VIEW t AS WITH c AS (SELECT * FROM s3('s3://b/x', 'key', 'hunter2', CSV, 'a Int8') x) SELECT * FROM c",
    "CREATE VIEW t AS SELECT * FROM s3('s3://b/x', 'key', 'hunter2')",
    "CREATE TABLE t ENGINE = S3('s3://b/x', 'key', 'hunter2')",
    "CREATE TABLE t (a Int8) ENGINE = S3(concat('s3://b/', 'x'), 'key', 'hunter2')",
    "CREATE VIEW t AS SELECT a FROM remote(servers, password = 'hunter2')",
    "CREATE DICTIONARY t (a Int8) PRIMARY KEY a SOURCE(MYSQL(PASSWORD 'hunter2' QUERY 'SELECT 1'))",
  ])('shows no secret of %s', (sql) => {
    const { service, gaps } = analyse(`${sql}; CREATE VIEW v AS SELECT a FROM t`);
    expect(JSON.stringify([service.tree('v.a', 'upstream'), service.completeView(), gaps()])).not.toContain('hunter2');
  });

  it('shows no secret when it writes outside', () => {
    const { gaps } = analyse("INSERT INTO FUNCTION url('https://me:hunter2@b.example/x', CSV) SELECT id FROM raw.hits");
    expect(gaps()).toEqual([expect.stringContaining('path https://b.example/x.')]);
  });
});

describe('writes', () => {
  it('follows mutations', () => {
    const sql = `ALTER TABLE raw.shops UPDATE title = concat(region, '!') IN PARTITION 1 WHERE shop > 0,
      DELETE WHERE shop IN (SELECT shop FROM raw.hits) SETTINGS mutations_sync = 2`;
    expect(lineageOf('raw.shops', sql)).toContain('title: raw.shops.region');
    expect(analyse('ALTER TABLE raw.shops DELETE WHERE gone').findings()).toEqual([expect.stringContaining('gone')]);
  });

  it('follows changes to columns', () => {
    const sql = `ALTER TABLE raw.shops ADD COLUMN code String MATERIALIZED upper(title) AFTER shop, DROP INDEX i, DROP COLUMN region`;
    expect(lineageOf('raw.shops', sql)).toEqual(['shop:', 'code: raw.shops.title', 'title:']);
  });

  it.each([
    'ALTER TABLE t REPLACE PARTITION 1 FROM raw.shops',
    "ALTER TABLE raw.shops MOVE PARTITION ID '1' TO TABLE t",
    'EXCHANGE TABLES t AND raw.shops',
  ])('follows the rows of %s', (statement) => {
    const sql = `CREATE TABLE t (shop UInt32, title String, region String) ENGINE = Log; ${statement}`;
    expect(lineageOf('t', sql)).toContain('title: raw.shops.title');
  });

  it('reads no SQL in inline data, and goes on after it', () => {
    const sql = `INSERT INTO raw.shops (shop, title) FORMAT CSV\n1,it's; (odd\n2,"b";\nCREATE VIEW v AS SELECT id FROM raw.hits`;
    expect(lineageOf('v', sql)).toEqual(['id: raw.hits.id']);
  });

  it('takes VALUES whose rows a client sends', () => {
    expect(lineageOf('raw.shops', 'INSERT INTO raw.shops (shop, title) VALUES')).toHaveLength(3);
  });

  it('says so if a matcher chooses the columns', () => {
    expect(analyse('INSERT INTO raw.shops (* EXCEPT region) SELECT id, url FROM raw.hits').gaps()).toEqual([
      expect.stringMatching(/^unresolved: .*matcher/),
    ]);
  });
});

describe('expressions', () => {
  it.each([
    ['quantilesIf(0.5, 0.9)(price, id > 0)', 'raw.hits.id raw.hits.price'],
    ['dateDiff(day, at, now()) + EXTRACT(YEAR FROM at)', 'raw.hits.at'],
    ['at + INTERVAL id * 2 DAY', 'raw.hits.at raw.hits.id'],
    ["CAST(id AS Nullable(Int8)) + CAST(shop, 'Int8')::Decimal(9, 2) + inf", 'raw.hits.id raw.hits.shop'],
    ["tuple(id, url).1 + {'a': price}['a']", 'raw.hits.id raw.hits.price raw.hits.url'],
    ['id > {least:UInt8} ? url : tags[1]', 'raw.hits.id raw.hits.tags raw.hits.url'],
  ])('traces %s', (value, sources) => {
    expect(viewOf(`SELECT ${value} AS a FROM raw.hits`)).toEqual([`a: ${sources}`]);
  });

  it('knows which constants are literals', () => {
    const { literals } = analyse(`CREATE VIEW gold.v AS SELECT multiIf(id = 1, 'a', url) AS a, id ? 'b' : url AS b,
      ifNull(url, 'c') AS c, 'd' AS d, countIf(1) AS e, uniqState(1) AS f, {g:String} AS g, now64(3) AS h FROM raw.hits`);
    expect(literals(true)).toEqual(["case a = 'a'", "case b = 'b'", "default c = 'c'", "constant d = 'd'"]);
  });

  it('looks through a function', () => {
    const sql = 'CREATE FUNCTION net AS (x, y) -> x / y; CREATE VIEW v AS SELECT net(price, id) AS a FROM raw.hits';
    expect(lineageOf('v', sql)).toEqual(['a: raw.hits.id raw.hits.price']);
  });

  it('fills in a parameter that names a database', () => {
    const sql = "SET param_Db = 'raw'; CREATE VIEW v AS SELECT id FROM {Db:Identifier}.hits";
    expect(lineageOf('v', sql)).toEqual(['id: raw.hits.id']);
  });

  it('says so if a parameter names a column', () => {
    expect(analyse('SELECT {c:Identifier} FROM raw.hits').gaps()).toEqual([expect.stringContaining('run time')]);
  });
});

describe('detection', () => {
  it('knows a file by its engine', () => {
    const { gaps, lineage } = workspace('CREATE TABLE t (a UInt8, b UInt8 ALIAS a) ENGINE = MergeTree ORDER BY a');
    expect(gaps()).toEqual([]);
    expect(lineage('t')).toEqual(['a:', 'b: t.a']);
  });
});

describe('tables that pass their rows on', () => {
  const CHAIN = `CREATE TABLE stored (id UInt64) ENGINE = Log;
    CREATE TABLE spread AS stored ENGINE = Distributed(main, currentDatabase(), stored);
    CREATE TABLE held AS stored ENGINE = Buffer(currentDatabase(), spread, 1, 10, 100, 1, 10, 1, 10);`;

  it.each(['spread', 'held'])('a write to %s reaches the table behind it', (table) => {
    expect(lineageOf('stored', `${CHAIN} INSERT INTO ${table} SELECT shop FROM raw.hits`)).toEqual([
      'id: raw.hits.shop',
    ]);
  });

  it('nothing reaches it without a write', () => {
    expect(lineageOf('stored', CHAIN)).toEqual(['id:']);
  });

  it('ends at a loop', () => {
    const sql = `CREATE TABLE a (x Int8) ENGINE = Distributed(c, '', b); CREATE TABLE b (x Int8) ENGINE = Distributed(c, '', a);
      INSERT INTO a SELECT shop FROM raw.hits`;
    expect(analyse(sql).lineage('b')?.join()).toContain('raw.hits.shop');
  });
});

describe('names', () => {
  it.each([
    [
      "SELECT COLUMNS('price') APPLY (x -> round(x * shop)) FROM raw.hits",
      'round(price): raw.hits.price raw.hits.shop',
    ],
    ['WITH (x -> x * shop) AS scaled SELECT scaled(price) AS p FROM raw.hits', 'p: raw.hits.price raw.hits.shop'],
    ['SELECT hits.id AS k FROM raw.hits AS h', 'k: raw.hits.id'],
    ['SELECT n.a FROM nested', 'n.a: nested.n.a'],
  ])('%s', (query, expected) => {
    const sql = `CREATE TABLE nested (n Nested(a Int8)) ENGINE = Log; CREATE VIEW v AS ${query}`;
    expect(lineageOf('v', sql)).toEqual([expected]);
  });
});
