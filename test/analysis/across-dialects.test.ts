// What every dialect must get right, though each has its own rules for it.
import { describe, expect, test } from 'vitest';
import { workspace } from './fixture';

const DIALECTS = ['postgres', 'cockroachdb', 'mysql', 'clickhouse', 'snowflake', 'bigquery', 'oracle'];

const TABLES = 'CREATE TABLE a (id INT, x INT); CREATE TABLE b (k INT, y INT); CREATE TABLE c (n INT, z INT);\n';

describe.each(DIALECTS)('%s', (dialect) => {
  test.each([
    'SELECT x FROM',
    'SELECT x FROM a WHERE',
    'SELECT x +, id FROM a',
    'SELECT (x FROM a',
    'SELECT x FROM a GROUP x',
    'SELECT x FROM a JOIN b ON',
    'SELECT x FROM a JOIN b ON id = k ON 1 = 1 ON',
    'SELECT CASE WHEN x THEN 1 FROM a',
    'SELECT x FROM a one two three',
    'SELEC x FROM a',
    'INSERT INTO b (k SELECT x FROM a',
    'UPDATE b SET y WHERE k = 1',
    'CREATE TABLE d (p INT,, q INT)',
    'CREATE VIEW w AS',
    'CREATE TABEL d AS SELECT x FROM a',
    'ALTER TABLE a DROP COLUMN',
  ])('%s is a gap, and costs no other statement', (broken) => {
    const { gaps, lineage } = workspace(`${TABLES}${broken};\nCREATE VIEW v AS SELECT y FROM b;`, { dialect });
    expect(gaps()).toEqual([expect.stringMatching(/^syntax: /)]);
    expect(lineage('v')).toEqual(['y: b.y']);
  });

  test('a dropped column breaks the view that names it, and that alone', () => {
    const views = 'CREATE VIEW v AS SELECT id FROM a WHERE x > 0; CREATE VIEW w AS SELECT id FROM a;';
    const { consumers } = workspace(TABLES + views, { dialect }).service.impactOfDropping('a.x');
    expect(consumers.map(({ table, effect }) => `${effect} ${table}`)).toEqual(['breaks v']);
  });

  test('a rename reaches every use', () => {
    const { service, cursor } = workspace(`${TABLES}UPDATE a SET x = a.‸x + 1 WHERE x > 0`, { dialect });
    expect(service.rename(cursor.path, cursor.position, 'size_m').map(({ newText }) => newText)).toEqual(
      Array(4).fill('size_m'),
    );
  });
});

test.each(DIALECTS.filter((name) => name !== 'clickhouse'))('%s takes joins whose conditions come last', (dialect) => {
  const sql = 'CREATE VIEW v AS SELECT x, z FROM a LEFT JOIN b JOIN c ON c.n = b.k ON a.id = c.n WHERE y > 0';
  const { lineage, gaps, findings } = workspace(TABLES + sql, { dialect });
  expect([lineage('v'), gaps(), findings()]).toEqual([['x: a.x', 'z: c.z'], [], []]);
});

describe.each(['postgres', 'snowflake', 'oracle', 'databricks'])('a key that ALTER adds in %s', (dialect) => {
  const missing = (text: string) => workspace(TABLES + text, { dialect }).findings('missing-column');
  const addKey = (column: string) => `--- keys.sql\nALTER TABLE a ADD CONSTRAINT u UNIQUE (${column});\n`;

  test('may be of a column that another file drops', () => {
    expect(missing(`${addKey('x')}--- cleanup.sql\nALTER TABLE a DROP COLUMN x;`)).toEqual([]);
  });

  test('must be of some column', () => {
    expect(missing(addKey('nope'))).toHaveLength(1);
  });
});

test('a check may name the column that its own ALTER adds', () => {
  const sql = `${TABLES}ALTER TABLE a ADD CHECK (w > x), ADD COLUMN w int CHECK (w > 0)`;
  expect(workspace(sql, { dialect: 'postgres' }).findings()).toEqual([]);
});

test.each(['postgres', 'mysql', 'oracle'])('a write through a view is a gap in %s', (dialect) => {
  const sql = `${TABLES}CREATE VIEW v AS SELECT x FROM a; INSERT INTO v SELECT y FROM b`;
  expect(workspace(sql, { dialect }).gaps()).toEqual([expect.stringContaining('v is a view, and this write')]);
});

test.each([
  ['bigquery', 'DROP TABEL t'],
  ['bigquery', 'ALTER TABEL t DROP COLUMN a'],
  ['bigquery', "EXPORT DAT OPTIONS (uri = 'x') AS SELECT a FROM s"],
  ['mysql', 'SELECT a FROM s FROM DUAL'],
  ['oracle', "SELECT TO_DATE(d 'YYYY') FROM s"],
  ['oracle', "SELECT LISTAGG(n ',') FROM s"],
  ['postgres', 'ALTER TABLE t ALTER COLUMN a SET'],
  ['postgres', "SELECT a LIKE 'x' ESCAPE 'y' ESCAPE 'z' FROM s"],
  ['snowflake', "EXECUTE IMMEDIAT 'DROP TABLE t'"],
  ['snowflake', 'SET (a, b) = (1, 2, 3)'],
  ['snowflake', 'CREATE TABLE t CLONE s AS SELECT a FROM u'],
])('%s does not accept %s', (dialect, sql) => {
  expect(workspace(sql, { dialect }).gaps()).toEqual([expect.stringMatching(/^syntax: /)]);
});

test.each([
  ['mysql', 'ALTER TABLE a CHANGE id x INT, CHANGE x id INT'],
  ['oracle', 'BEGIN SELECT x INTO :v FROM a; END;\n/\nCALL f(1) INTO :v; INSERT INTO b (y) VALUES (:v)'],
  ['postgres', 'ALTER TABLE a ADD w INT, INHERIT b'],
  ['postgres', 'ALTER TABLE a INHERIT b, ADD w INT'],
])('%s owns up to what it does not follow in %s', (dialect, sql) => {
  expect(workspace(TABLES + sql, { dialect }).gaps()).toEqual([expect.stringMatching(/^unresolved: /)]);
});

test.each([
  ['oracle', 'ALTER TABLE a DROP CONSTRAINT k DROP INDEX DROP COLUMN id; SELECT id FROM a'],
  ['snowflake', 'COPY INTO @stage FROM b PARTITION BY (id)'],
  ['snowflake', 'COPY FILES INTO @stage FROM (SELECT id FROM b)'],
])('%s finds the missing column in %s', (dialect, sql) => {
  const [finding] = workspace(TABLES + sql.replace('; ', ';\n--- reader.sql\n'), { dialect })
    .findings()
    .filter((text) => text.includes('no column'));
  expect(finding).toContain('no column id');
});

describe.each([
  ['databricks', (address: string) => `INSERT OVERWRITE DIRECTORY '${address}' SELECT x FROM a`],
  ['clickhouse', (address: string) => `SELECT x FROM a INTO OUTFILE '${address}'`],
  ['bigquery', (address: string) => `EXPORT DATA OPTIONS (uri = '${address}') AS SELECT x FROM a`],
  ['mysql', (address: string) => `SELECT x FROM a INTO OUTFILE '${address}'`],
  ['postgres', (address: string) => `COPY a TO '${address}'`],
  ['snowflake', (address: string) => `COPY INTO '${address}' FROM a`],
])('an address in %s', (dialect, exportTo) => {
  test.each([
    ['s3://me:hun/ter2@bucket/out?sig=hunter2', 's3://bucket/out'],
    ['s3://bucket/day@2024/out', 's3://bucket/day@2024/out'],
    ['abfss://lake@account/out', 'abfss://lake@account/out'],
  ])('%s is shown as %s', (address, shown) => {
    expect(workspace(exportTo(address), { dialect }).gaps()).toEqual([expect.stringContaining(`path ${shown}. `)]);
  });
});

test.each([
  ['databricks', 'INT GENERATED ALWAYS AS (x + 1)'],
  ['postgres', 'INT GENERATED ALWAYS AS (x + 1) STORED'],
  ['cockroachdb', 'INT AS (x + 1) STORED'],
  ['mysql', 'INT AS (x + 1)'],
  ['clickhouse', 'INT MATERIALIZED x + 1'],
  ['snowflake', 'INT AS (x + 1)'],
  ['oracle', 'INT GENERATED ALWAYS AS (x + 1)'],
])('in %s, a generated column that ALTER adds has its sources', (dialect, definition) => {
  const { lineage, gaps, findings } = workspace(
    `${TABLES}ALTER TABLE a ADD ${dialect === 'oracle' ? '' : 'COLUMN'} more ${definition};`,
    { dialect },
  );
  expect(lineage('a')).toEqual(['id:', 'x:', 'more: a.x']);
  expect([...gaps(), ...findings()]).toEqual([]);
});

test.each([
  ['databricks', 'SELECT x FROM a LIMIT (SELECT max(n) FROM c)'],
  ['databricks', 'SELECT x FROM a VERSION AS OF (SELECT max(n) FROM c)'],
  ['postgres', 'SELECT x FROM a LIMIT 5 OFFSET (SELECT max(n) FROM c)'],
])('in %s, a drop is not passed over in %s', (dialect, query) => {
  const { service, table } = workspace(`${TABLES}CREATE TABLE t AS ${query};`, { dialect });
  expect(table('t')?.sources).toEqual(['a', 'c']);
  expect(service.impactOfDropping('c.n').consumers).toHaveLength(1);
});

test('an INSERT of several branches keeps the one that writes to a path', () => {
  const { lineage, gaps, service } = workspace(
    `${TABLES}FROM a INSERT INTO b SELECT id, id INSERT OVERWRITE DIRECTORY '/out' SELECT x;`,
  );
  expect(lineage('b')).toEqual(['k: a.id', 'y: a.id']);
  expect(gaps()).toEqual([expect.stringContaining('path /out')]);
  expect(service.impactOfDropping('a.x').consumers).toMatchObject([{ effect: 'breaks' }]);
});

test('a clone cannot have a query too', () => {
  expect(workspace('CREATE TABLE t CLONE a AS SELECT 1').gaps()).toEqual([expect.stringMatching(/^syntax/)]);
});
