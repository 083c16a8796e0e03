// What must hold on every PostgreSQL. PGlite runs these in `npm test`, and a real server in `npm run test:postgres`.
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadShop } from '../../examples/shop/database.mjs';
import { type Database, keysOf, SHOP, trace, workspaceOf } from './command';

export function traceScenarios(database: () => Database) {
  describe('the shop', () => {
    beforeAll(() => loadShop(database()));
    const keys = (words: string) => keysOf(database().env, SHOP, words);

    test('a report row made of two purchases traces to exactly those two events', async () => {
      const { stdout, status } = await trace(
        database().env,
        SHOP,
        'origin monthly_report month=2026-01 product=kettle',
      );
      expect(status).toBe(0);
      expect(stdout.split('\n').slice(0, -2)).toEqual([
        'Chosen rows in shop.monthly_report: 1 row',
        '  month    product  units  revenue',
        '  -------  -------  -----  -------',
        '  2026-01  kettle       3   139.80',
        '',
        'Source rows in shop.clickstream: 2 rows',
        '  event_id  happened_at          event_type  product  quantity  unit_price  worth',
        '  --------  -------------------  ----------  -------  --------  ----------  -----',
        '       102  2026-01-05 09:15:30  purchase    kettle          1       49.90  49.90',
        '       105  2026-01-19 18:04:05  purchase    kettle          2       44.95  89.90',
        '',
      ]);
      expect(stdout).toMatch(/Based on the edge tables of shop\.revenue_lineage \(graph\.sql:2\), in .* UTC\./);
    });

    test('page views are orphans, and no other layer has any', async () => {
      const { 'orphan clickstream': events, ...others } = await keys('orphans');
      expect(events).toEqual(['101', '104', '108']);
      expect(Object.values(others)).toEqual([[], [], [], [], []]);
    });

    test('a chain of six hops works both ways', async () => {
      const purchases = ['102', '103', '105', '106', '107', '109', '110'];
      expect((await keys('origin annual_report year=2026'))['origin clickstream']).toEqual(purchases);
      expect(await keys('blast-radius event event_id=101 event_id=102 event_id=110')).toEqual({
        'chosen clickstream': ['101', '102', '110'],
        'fed annual_report': ['2026'],
        'stopped clickstream': ['101'],
      });
    });

    test('an audit trail goes both ways from its row, with the links between the layers', async () => {
      expect(Object.entries(await keys('audit-trail daily_sales sold_on=2026-02-02')).slice(0, 7)).toEqual([
        ['layer clickstream', ['106', '107']],
        ['link event_to_purchase', ['106/9106', '107/9107']],
        ['layer staged_purchase', ['9106', '9107']],
        ['link purchase_to_day', ['9106', '9107']],
        ['layer daily_sales', ['2026-02-02/filters']],
        ['link day_to_month', ['2026-02-02/filters']],
        ['layer monthly_report', ['2026-02/filters']],
      ]);
    });

    test('the printed SQL gives the same rows', async () => {
      const { stdout } = await trace({}, SHOP, 'orphans clickstream product=NULL --to annual_report --format sql');
      expect((await database().rows(stdout)).map((row) => String(row.event_id))).toEqual(['108']);
    });

    test('a value is only ever a value, and one that matches nothing is an error', async () => {
      const { status, stdout, stderr } = await trace(database().env, SHOP, 'origin daily_sales', "product=' OR ''='");
      expect([status, stdout]).toEqual([2, '']);
      expect(stderr).toMatch(/^error: No row of shop\.daily_sales in .* has product = ' OR ''='\./);
    });
  });

  describe('a ledger with two paths, cycles and gaps in its record', () => {
    // Postings feed accounts directly and through batches. Accounts feed each other, directly and through pools.
    const TABLES = `
      CREATE TABLE posting (id int PRIMARY KEY);
      CREATE TABLE batch (id int PRIMARY KEY);
      CREATE TABLE account (book varchar(3), code numeric(4, 0), PRIMARY KEY (book, code));
      CREATE TABLE pool (day date PRIMARY KEY);
      CREATE TABLE result (id int PRIMARY KEY);
      CREATE TABLE batched (posting int, batch int);
      CREATE TABLE booked (batch int, book text, code int);
      CREATE TABLE direct (posting bigint, book text, code int);
      CREATE TABLE moved (book text, code int, to_book text, to_code int);
      CREATE TABLE pooled (book text, code int, day date);
      CREATE TABLE shared (day date, book text, code int);
      CREATE TABLE closed (book text, code int, result int);`;
    const account = (columns = 'book, code') => `KEY (${columns}) REFERENCES account (book, code)`;
    const GRAPH = `${TABLES}
      CREATE PROPERTY GRAPH ledger VERTEX TABLES (posting, batch, account, pool, result) EDGE TABLES (
        batched KEY (posting) SOURCE KEY (posting) REFERENCES posting (id) DESTINATION KEY (batch) REFERENCES batch (id),
        booked KEY (batch) SOURCE KEY (batch) REFERENCES batch (id) DESTINATION ${account()},
        direct KEY (posting) SOURCE KEY (posting) REFERENCES posting (id) DESTINATION ${account()},
        moved KEY (book, code) SOURCE ${account()} DESTINATION ${account('to_book, to_code')},
        pooled KEY (day) SOURCE ${account()} DESTINATION KEY (day) REFERENCES pool (day),
        shared KEY (day) SOURCE KEY (day) REFERENCES pool (day) DESTINATION ${account()},
        closed KEY (result) SOURCE ${account()} DESTINATION KEY (result) REFERENCES result (id));`;
    beforeAll(() =>
      database().exec(`${TABLES}
        INSERT INTO posting VALUES (1), (2), (3), (4);
        INSERT INTO batch VALUES (10), (11);
        INSERT INTO account VALUES ('de', 1), ('de', 2), ('de', 3), ('fr', 1), ('fr', 2);
        INSERT INTO pool VALUES ('2026-01-31');
        INSERT INTO result VALUES (7);
        INSERT INTO batched VALUES (1, 10), (1, 10), (2, 10), (99, 10);
        INSERT INTO booked VALUES (10, 'de', 1), (11, 'de', 2);
        INSERT INTO direct VALUES (1, 'de', 2), (3, 'fr', 1);
        INSERT INTO moved VALUES ('de', 1, 'de', 2), ('de', 2, 'de', 1), ('fr', 1, 'fr', 2), ('fr', 2, 'fr', 1);
        INSERT INTO pooled VALUES ('de', 2, '2026-01-31');
        INSERT INTO shared VALUES ('2026-01-31', 'de', 3);
        INSERT INTO closed VALUES ('de', 3, 7);`),
    );
    const keys = (words: string) => keysOf(database().env, workspaceOf(GRAPH), words);

    test('each source row comes once, and a row or a link with no source is reported', async () => {
      expect(await keys('origin result id=7')).toEqual({
        'chosen result': ['7'],
        'origin posting': ['1', '2'],
        'stopped batch': ['11'],
        'broken-link batched': ['99'],
      });
    });

    test('rows that only feed each other go nowhere', async () => {
      expect(await keys('blast-radius posting id=3')).toEqual({
        'chosen posting': ['3'],
        'fed result': [],
        'stopped account': ['fr/1', 'fr/2'],
      });
      expect(await keys('orphans')).toEqual({
        'orphan posting': ['4'],
        'orphan batch': [],
        'orphan account': ['fr/1', 'fr/2'],
        'orphan pool': [],
      });
      expect(await keys('orphans posting --to result')).toEqual({ 'orphan posting': ['3', '4'] });
    });

    test('an audit trail can start inside a cycle', async () => {
      expect(await keys('audit-trail pool day=2026-01-31')).toMatchObject({
        'layer posting': ['1', '2'],
        'layer account': ['de/1', 'de/2', 'de/3'],
        'layer result': ['7'],
      });
    });
  });

  describe('one edge table with a column for each kind of source', () => {
    const TABLES = `
      CREATE TABLE sale (id int PRIMARY KEY);
      CREATE TABLE refund (id int PRIMARY KEY);
      CREATE TABLE takings (id int PRIMARY KEY);
      CREATE TABLE counted (id int PRIMARY KEY, sale int, refund int, takings int);`;
    const edge = (source: string) => `counted AS of_${source}
      SOURCE KEY (${source}) REFERENCES ${source} (id) DESTINATION KEY (takings) REFERENCES takings (id)`;
    const GRAPH = `${TABLES}
      CREATE PROPERTY GRAPH till VERTEX TABLES (sale, refund, takings) EDGE TABLES (${edge('sale')}, ${edge('refund')});`;
    beforeAll(() =>
      database().exec(`${TABLES}
        INSERT INTO sale VALUES (1);
        INSERT INTO refund VALUES (2);
        INSERT INTO takings VALUES (7);
        INSERT INTO counted VALUES (10, 1, NULL, 7), (11, NULL, 2, 7), (12, NULL, 99, 7);`),
    );

    test('a NULL is neither a link nor a missing row', async () => {
      expect(await keysOf(database().env, workspaceOf(GRAPH), 'audit-trail takings id=7')).toEqual({
        'layer sale': ['1'],
        'link of_sale': ['10'],
        'layer refund': ['2'],
        'link of_refund': ['11', '12'],
        'layer takings': ['7'],
        'broken-link of_refund': ['12'],
      });
    });
  });

  describe('awkward names and values', () => {
    const TABLE = `CREATE TABLE "Cost ""Line""" ("Id" int PRIMARY KEY, parent int, note text, sum numeric, at timestamptz);`;
    const graph = (properties: string) => `${TABLE}
      CREATE PROPERTY GRAPH costs VERTEX TABLES ("Cost ""Line""" AS line PROPERTIES (${properties}))
      EDGE TABLES ("Cost ""Line""" AS up SOURCE KEY ("Id") REFERENCES line ("Id")
        DESTINATION KEY (parent) REFERENCES line ("Id") NO PROPERTIES);`;
    const ask = (properties: string, words: string) =>
      trace({ ...database().env, PGTZ: 'Asia/Tokyo' }, workspaceOf(graph(properties)), words);
    beforeAll(() =>
      database().exec(`${TABLE}
        INSERT INTO "Cost ""Line""" VALUES (1, NULL, 'all', 0, NULL), (2, 1, '=1+1', -9007199254740993.10, '2026-01-31 23:00Z'),
          (3, 2, E'茶\\033[2J', 5, NULL);
        INSERT INTO "Cost ""Line""" SELECT n, n + 1, 'n', n, NULL FROM generate_series(100, 400) n;
        INSERT INTO "Cost ""Line""" SELECT n, 100, 'n', n, NULL FROM generate_series(1000, 5199) n;`),
    );

    test('numbers are exact and line up, and text cannot drive the terminal', async () => {
      expect((await ask('note, sum', 'origin line id=1')).stdout.split('\n').slice(6, 10)).toEqual([
        '  Id  note                          sum',
        '  --  -----------  --------------------',
        '   2  =1+1         -9007199254740993.10',
        '   3  茶\\u001b[2J                  5',
      ]);
    });

    test('in CSV, text is never a formula and a negative amount is still a number', async () => {
      const { stdout, stderr } = await ask('note, sum, at', 'origin line id=1 --format csv');
      expect(parse(stdout, { bom: true, columns: true })[1]).toMatchObject({
        trace_part: 'origin',
        note: "'=1+1",
        sum: '-9007199254740993.10',
        at: '2026-02-01 08:00:00+09',
      });
      expect(stderr).toContain('Based on');
    });

    test('a deep chain of more rows than one batch comes whole', async () => {
      const { stdout } = await ask('sum', 'origin line id=400');
      expect(stdout).toContain(': 4,500 rows');
      expect(new Set(stdout.match(/^ +\d+ +\d+$/gm)).size).toBe(4501);
      const { parts } = JSON.parse((await ask('sum', 'origin line id=400 --format json')).stdout);
      expect(parts[1].rows).toHaveLength(4500);
    });

    test('common expressions run, and any other is left out and named', async () => {
      const properties = `upper(left(note, 2)) || '\\' AS short, CASE WHEN sum < 0 THEN 'credit' END AS side,
        extract(year FROM at)::int AS y, CAST(coalesce(sum, 0) AS numeric(20, 1)) AS rounded, version() AS server`;
      const { stdout, stderr } = await ask(properties, 'blast-radius line side=credit --format json');
      expect(stderr).toBe('');
      const { parts, basis } = JSON.parse(stdout);
      expect(parts[0].rows).toEqual([
        { Id: '2', short: '=1\\', side: 'credit', y: '2026', rounded: '-9007199254740993.1' },
      ]);
      expect(basis).toMatch(/The property server of .* is left out/);
    });

    test('a name that is no column is never called as a function', async () => {
      const { status, stderr } = await ask('row_to_json', 'origin line id=1');
      expect(status).toBe(2);
      expect(stderr).toContain('row_to_json');
    });
  });
}
