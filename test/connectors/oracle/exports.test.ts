import { describe, expect, test } from 'vitest';
import { syncOracle } from '../../../src/connectors/oracle';
import { columns, cursor, dependency, type Rows, type Setting, source, synonym, syncWith, view } from './fixture';

const TABLES = columns('SALES.ORDERS(ID, AMOUNT, BUYER)', 'SALES.PEOPLE(NO, CITY)', 'SALES.TOTALS(AMOUNT)');

function synced({ dba_tab_columns = [], ...rows }: Rows, setting?: Setting) {
  return syncWith(syncOracle, { dba_tab_columns: [...TABLES, ...dba_tab_columns], ...rows }, setting);
}

describe('views', () => {
  test("take their own column names, and find a bare column's table", async () => {
    const { values, set, warnings } = await synced({
      dba_tab_columns: columns('SALES.V(PLACE, PAID)', 'MART.M(ID, AMOUNT, BUYER)'),
      all_views: [view('SALES.V', 'SELECT city, amount FROM orders, people WHERE buyer = no(+) WITH READ ONLY')],
      all_mviews: [{ owner: 'MART', mview_name: 'M', query: 'SELECT * FROM sales.orders' }],
    });
    expect(values).toEqual([
      'sales.orders.amount > mart.m.amount',
      'sales.orders.amount > sales.v.paid',
      'sales.orders.buyer > mart.m.buyer',
      'sales.orders.id > mart.m.id',
      'sales.people.city > sales.v.place',
    ]);
    expect(set.tables.map(({ table }) => table.parts.join('.').toUpperCase())).toEqual([
      'MART.M',
      'SALES.ORDERS',
      'SALES.V',
    ]);
    expect(warnings).not.toMatch(/in full/);
  });

  test('are followed through other views in both directions, and no further', async () => {
    const all_views = [
      view('A.TOP', 'SELECT id FROM mid'),
      view('A.MID', 'SELECT id FROM sales.orders'),
      view('SALES.ORDERS', 'SELECT * FROM raw_zone.inner_view'),
      view('RAW_ZONE.INNER_VIEW', 'SELECT * FROM base'),
      view('RAW_ZONE.OTHER', 'SELECT * FROM base'),
    ];
    expect((await synced({ all_views })).tables).toEqual([
      'a.mid > a.top',
      'raw_zone.base > raw_zone.inner_view',
      'raw_zone.inner_view > sales.orders',
      'sales.orders > a.mid',
    ]);
    expect((await synced({ all_views }, { catalogs: ['raw_zone'] })).tables).toContain(
      'raw_zone.base > raw_zone.other',
    );
  });

  test('that are cut short are not parsed, and their dependencies stand in', async () => {
    const { set, tables, values, warnings } = await synced({
      all_views: [{ ...view('SALES.V', 'SELECT id FROM ord'), text_length: 90 }],
      all_dependencies: [dependency('SALES.V', 'VIEW', 'SALES.ORDERS')],
    });
    expect([tables, values]).toEqual([['sales.orders > sales.v'], []]);
    expect(set.edges[0].via).toMatch(/dependencies/);
    expect(warnings).toMatch(/SALES.V is cut short/);
  });

  test.each([
    ['is invisible', { column_name: 'X', column_id: null }],
    ['needs quotes for its case', { column_name: 'createdAt', column_id: 4 }],
  ])('a table with a column that %s gets no list, and loses an earlier one', async (_, column) => {
    const rows = { dba_tab_columns: [{ owner: 'SALES', table_name: 'ORDERS', ...column }] };
    const { set: previous } = await synced({});
    expect(previous.tables).toHaveLength(1);
    expect((await synced(rows)).set.tables).toEqual([]);
    expect((await synced(rows, { previous })).set.tables).toEqual([]);
  });

  test('a bad row of columns costs every list', async () => {
    const { set, warnings } = await synced({
      dba_tab_columns: [{ owner: 'SALES', table_name: 'ORDERS', column_name: 'X', column_id: 'four' }],
      all_views: [view('SALES.V', 'SELECT id FROM orders')],
    });
    expect(set.tables.filter((table) => table.columns)).toEqual([]);
    expect(warnings).toMatch(/dba_tab_columns.jsonl:7: This row was left out/);
  });
});

describe('names', () => {
  const reading = (name: string, rows: Rows, setting?: Setting) =>
    synced({ ...rows, all_views: [view('APP.V', `SELECT amount FROM ${name}`)] }, { code: `${CODE_OF_V}`, ...setting });
  const CODE_OF_V = 'SELECT * FROM app.v';
  const shared = synonym('PUBLIC.O', 'SALES.ORDERS');

  test.each([
    ['a public synonym', 'o', [shared], 'sales.orders'],
    ['a private one before a public one', 'o', [shared, synonym('APP.O', 'SALES.TOTALS')], 'sales.totals'],
    ['a chain', 'b.x', [synonym('B.X', 'C.Y'), synonym('C.Y', 'PUBLIC.O'), shared], 'sales.orders'],
    ['a database link', 'o', [synonym('APP.O', 'SALES.ORDERS', 'EU.EXAMPLE')], 'sales.orders@eu.example'],
  ])('follow %s', async (_, name, all_synonyms, table) => {
    expect((await reading(name, { all_synonyms })).values).toEqual([`${table}.amount > app.v.amount`]);
  });

  test("a schema's own table hides a public synonym", async () => {
    const { tables } = await reading('o', { all_synonyms: [shared], dba_tab_columns: columns('APP.O(AMOUNT)') });
    expect(tables).toEqual(['app.o > app.v']);
  });

  test('a loop of synonyms gives no edge, and says so', async () => {
    const { tables, warnings } = await reading('o', {
      all_synonyms: [synonym('APP.O', 'B.P'), synonym('B.P', 'APP.O')],
    });
    expect(tables).toEqual([]);
    expect(warnings).toMatch(/APP.V is hidden or could not be analysed in full/);
  });

  test.each([
    ['orders', {}, 'orders > app.v'],
    ['orders', { defaultSchema: 'sales', defaultCatalog: 'dwh' }, 'dwh.sales.orders > dwh.app.v'],
    ['b.x', {}, 'b.x > app.v'],
  ])('meet the code that says %s with %j', async (name, config, edge) => {
    const rows = { all_synonyms: [synonym('B.X', 'SALES.ORDERS')] };
    expect((await reading('sales.orders', rows, { code: `SELECT 1 FROM ${name}`, config })).tables).toEqual([edge]);
  });

  test('a bare name that two schemas have is not guessed', async () => {
    const rows = { dba_tab_columns: columns('OLD.ORDERS(ID)') };
    const { tables, warnings } = await reading('sales.orders', rows, { code: 'SELECT 1 FROM orders' });
    expect(tables).toEqual([]);
    expect(warnings).toMatch(/SALES.ORDERS and OLD.ORDERS, where the code gives no schema.*defaultSchema/);
    expect(warnings).toMatch(/Check that ALL_VIEWS.*SELECT_CATALOG_ROLE/);
  });
});

describe('stored code', () => {
  const LOAD = 'INSERT INTO totals (amount) SELECT amount FROM orders';

  test('gives edges by the unit, also from constant dynamic SQL and from a trigger', async () => {
    const { set, tables } = await synced({
      dba_source: [
        ...source('SALES.P', 'PROCEDURE', `PROCEDURE p IS\nBEGIN\n  EXECUTE\n  IMMEDIATE '${LOAD}';\nEND;`).reverse(),
        ...source(
          'SALES.F',
          'FUNCTION',
          'FUNCTION f RETURN NUMBER IS n NUMBER;\nBEGIN SELECT max(id) INTO n FROM orders; RETURN n; END;',
        ),
        ...source(
          'SALES.T',
          'TRIGGER',
          'TRIGGER t AFTER INSERT ON orders FOR EACH ROW\nBEGIN INSERT INTO audit_log (id) VALUES (:NEW.id); END;',
        ),
      ],
    });
    expect(tables).toEqual([
      'sales.orders > function sales.f',
      'sales.orders > sales.audit_log',
      'sales.orders > sales.totals',
      'sales.orders > trigger sales.t',
    ]);
    expect(set.edges.find(({ toColumn }) => toColumn?.toLowerCase() === 'amount')).toMatchObject({
      basis: 'definition',
      by: [{ type: 'procedure', id: 'SALES.P' }],
    });
    expect(JSON.stringify(set)).not.toMatch(/INSERT/);
  });

  const body = source(
    'SALES.K',
    'PACKAGE BODY',
    `PACKAGE BODY k AS PROCEDURE run IS BEGIN\n${LOAD};\nINSERT INTO mart.ids SELECT id FROM sales.orders;\nEND; END;`,
  );
  const specified = (rights: string) =>
    source('SALES.K', 'PACKAGE', `PACKAGE k AUTHID ${rights} AS PROCEDURE run; END;`);
  const dba_dependencies = ['ORDERS', 'TOTALS'].map((table) => dependency('SALES.K', 'PACKAGE BODY', `SALES.${table}`));

  test("with its definer's rights, names are in its owner's schema", async () => {
    const { tables } = await synced({ dba_source: [...body, ...specified('DEFINER')], dba_dependencies });
    expect(tables).toEqual(['sales.orders > mart.ids', 'sales.orders > sales.totals']);
  });

  test.each([
    ['specification', { dba_source: [...body, ...specified('CURRENT_USER')] }],
    [
      'dictionary',
      { dba_source: body, dba_procedures: [{ owner: 'SALES', object_name: 'K', authid: 'CURRENT_USER' }] },
    ],
  ])("with its caller's rights by the %s, only qualified names count", async (_, rows) => {
    const { tables, warnings } = await synced({ ...rows, dba_dependencies }, { catalogs: ['sales'] });
    expect(tables).toEqual(['sales.orders > mart.ids']);
    expect(warnings).toMatch(/SALES.K could not be followed in full/);
  });

  test.each([
    ['wrapped', source('SALES.K', 'PACKAGE BODY', 'PACKAGE BODY k wrapped\na000000\n1f\nabcd')],
    ['hidden', specified('DEFINER')],
  ])('a %s body is a consumer of what it depends on', async (_, dba_source) => {
    const { set, tables } = await synced({ dba_source, dba_dependencies });
    expect(tables).toEqual(['sales.orders > package sales.k']);
    expect(set.edges[0].via).toMatch(/do not tell a read from a write/);
  });
});

describe('the cursor cache', () => {
  const READ = 'SELECT amount FROM orders WHERE id = :1';

  test('a statement that writes several tables gives an edge into each, as best effort', async () => {
    const sql =
      'INSERT ALL INTO totals (amount) VALUES (amount) INTO ids (id) VALUES (id) SELECT id, amount FROM orders';
    const { set, values } = await synced({ gv$sql: [cursor(sql)] });
    expect(values).toEqual(['sales.orders.amount > sales.totals.amount ×5', 'sales.orders.id > sales.ids.id ×5']);
    expect(new Set(set.edges.map(({ via }) => via))).toEqual(new Set(['GV$SQL, a cache: best effort']));
    expect(set.windows).toEqual([]);
  });

  test('a CREATE of a table that the dictionary has is followed, and one that is cut short is counted', async () => {
    const gv$sql = [cursor('CREATE TABLE totals AS SELECT amount FROM orders'), cursor('create table orders as')];
    const { values, warnings } = await synced({ gv$sql });
    expect(values).toEqual(['sales.orders.amount > sales.totals.amount ×5']);
    expect(warnings).toMatch(/1 statement in GV\$SQL could not be analysed in full/);
  });

  test('counts each cursor once, and neither a block, a sample nor what never ran', async () => {
    const gv$sql = [
      cursor(READ),
      cursor(READ, { executions: 3, last_active_time: '2026-03-01 07:00:00' }),
      cursor(READ, { inst_id: 2, executions: 2 }),
      cursor(READ, { child_number: 1, executions: 0 }),
      cursor(READ, { parsing_schema_name: 'OTHER' }),
      cursor('DECLARE n NUMBER; BEGIN SELECT id INTO n FROM orders; END;'),
      cursor('SELECT /* OPT_DYN_SAMP */ count(id) FROM orders'),
    ];
    expect((await synced({ gv$sql })).tables).toEqual(['sales.orders > client ×7']);
  });

  test('later syncs never count an execution again', async () => {
    let previous;
    const counts = [];
    for (const now of [
      {},
      {},
      { executions: 8, last_active_time: '2026-03-03 06:00:00' },
      { executions: 9, last_active_time: '2026-03-20 06:00:00' },
      { executions: 9, last_active_time: '2026-03-20 06:00:00' },
      { executions: 2, first_load_time: '2026-03-25/06:00:00', last_active_time: '2026-03-25 07:00:00' },
    ]) {
      previous = (await synced({ gv$sql: [cursor(READ, now)] }, { previous })).set;
      counts.push(previous.edges[0].runs.count);
    }
    expect(counts).toEqual([5, 5, 8, 9, 9, 11]);
  });
});

test('a name that reads like NULL is still a name', async () => {
  const { values } = await synced({
    dba_tab_columns: columns('SALES.REGIONS(NA)', 'SALES.V(NA)', 'SALES.W(ID, NA)'),
    all_views: [view('SALES.W', 'SELECT id, na FROM orders, regions')],
  });
  expect(values).toContain('sales.regions.na > sales.w.na');
});

test('the body of a cached CREATE PROCEDURE has not run', async () => {
  const gv_sql = [
    cursor('CREATE OR REPLACE PROCEDURE p AS BEGIN INSERT INTO totals SELECT amount FROM orders; END;'),
    cursor('CREATE TABLE copy AS SELECT amount FROM orders'),
  ];
  expect((await synced({ gv_sql })).tables).toEqual(['sales.orders > sales.copy ×5']);
});
