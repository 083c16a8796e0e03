import { describe, expect, it } from 'vitest';
import type { DialectName } from '../../src/model/dialect-name';
import { dialectNamed } from '../../src/syntax/dialects';
import { parse, parseColumnTypes, parseName } from '../../src/syntax/parse';
import { databricks, expressionOf, first, ofKind, script, selectOf, statementOf, tablesOf, textOf } from './support';

describe('ranges', () => {
  it('are UTF-16 offsets, through a BOM, CRLF and emoji', () => {
    const sql = "\ufeff-- 🎉\r\nSELECT '😀' AS `a😀`,\r\n\u00a0(größe + 1) * 2 n\r\nFROM `my db`.t x ;\r\n";
    const { items, from } = selectOf(sql);
    expect(items.map((item) => textOf(sql, item))).toEqual(["'😀' AS `a😀`", '(größe + 1) * 2 n']);
    expect(items.map(({ aliases }) => textOf(sql, first(aliases)))).toEqual(['`a😀`', 'n']);
    expect(textOf(sql, ofKind(from, 'table').name)).toBe('`my db`.t');
    expect(textOf(sql, statementOf(sql))).toMatch(/^SELECT[^]*t x$/);
    expect(script(sql).comments.map((comment) => textOf(sql, comment))).toEqual(['-- 🎉']);
  });

  it('never cross the end of a block', () => {
    const cells = ["SELECT 'a", "SELECT b' /* c", 'SELECT 1 -- d', 'SELECT ab', 'SELECT abSELECT'];
    const sql = cells.join('');
    let start = 0;
    const blocks = cells.map((cell) => ({ start, end: (start += cell.length) }));
    const { statements } = parse(sql, databricks, blocks);
    expect(statements.map((statement) => textOf(sql, statement))).toEqual(cells.with(2, 'SELECT 1'));
    expect(statements.map(({ broken }) => broken)).toEqual([true, true, false, false, false]);
  });
});

describe('tokens', () => {
  it.each([
    [String.raw`'it\'s\n\u00e9\%'`, "it's\né\\%"],
    [`'it''s'`, "it's"],
    [`"a" 'b'\n'c'`, 'abc'],
    [String.raw`r'\d+\'`, '\\d+\\'],
    [`'a;\n-- b'`, 'a;\n-- b'],
  ])('reads the string %s', (sql, value) => {
    expect(expressionOf(sql)).toMatchObject({ type: 'string', value });
  });

  it.each(['1', '1.', '.5', '1.5e-3', '2L', '3.0BD', '1E2D'])('reads the number %s', (value) => {
    expect(expressionOf(value)).toMatchObject({ type: 'number', value });
  });

  it.each(['2024_sales', 'db.1st', 'db.1e', '${db}_${n}_stage.t', '${a.b}.$c', '注文.明細'])(
    'reads the name %s',
    (name) => {
      expect(tablesOf(statementOf(`SELECT * FROM ${name}`))).toEqual([name]);
    },
  );

  it('keeps the case of a name, and folds its key', () => {
    expect(expressionOf('Orders.`A``b`')).toMatchObject({
      parts: [
        { text: 'Orders', key: 'orders' },
        { text: 'A`b', key: 'a`b' },
      ],
    });
  });

  it('nests comments', () => {
    expect(script('SELECT /* a /* b; */ c */ 1')).toMatchObject({ errors: [], comments: [{ start: 7, end: 25 }] });
  });

  it('tells words apart however many there are', () => {
    const names = Array.from({ length: 70_000 }, (_, n) => `column_${n}`);
    for (const batch of [names, names.slice(0, 9)]) {
      expect(selectOf(`SELECT 1 AS (${batch.join()})`).items[0]?.aliases.map(({ key }) => key)).toEqual(batch);
    }
  });
});

describe('names and types given as text', () => {
  it('reads a name', () => {
    expect(parseName(' Prod.`my.db`.select', databricks)?.map(({ key }) => key)).toEqual(['prod', 'my.db', 'select']);
    for (const text of ['', 'a.', 'a b', 'a;', '`a', 'a-b']) expect(parseName(text, databricks)).toBeUndefined();
  });

  it('reads a list of columns as a struct', () => {
    expect(parseColumnTypes('Id int NOT NULL, at timestamp', databricks)).toMatchObject({
      name: 'struct',
      fields: [{ name: 'Id', key: 'id', type: { name: 'int' } }, { key: 'at' }],
    });
  });

  it('reads a nested type', () => {
    expect(parseColumnTypes('ARRAY<STRUCT<a: MAP<STRING,\n INT>>>', databricks)).toMatchObject({
      text: 'ARRAY<STRUCT<a: MAP<STRING, INT>>>',
      elements: [{ fields: [{ type: { text: 'MAP<STRING, INT>' } }] }],
    });
    for (const text of ['', 'a int,', 'ARRAY<'.repeat(9999)])
      expect(parseColumnTypes(text, databricks)).toBeUndefined();
  });

  it('quotes a name only when it must', () => {
    expect(['a_1', 'a b', 'from', 'a`b'].map((name) => databricks.quote(name))).toEqual([
      'a_1',
      '`a b`',
      '`from`',
      '`a``b`',
    ]);
  });
});

describe('the rules that differ between dialects', () => {
  /** The text of each item of the one query, and its alias. */
  const itemsOf = (dialect: DialectName, sql: string) => {
    const { statements, errors } = parse(sql, dialectNamed(dialect));
    expect([errors, statements.length]).toEqual([[], 1]);
    const { items } = ofKind(ofKind(first(statements).body, 'query').query, 'select');
    return items.map(({ expression, aliases }) => [textOf(sql, expression), ...aliases.map(({ text }) => text)]);
  };

  it.each<[DialectName, string, string[][]]>([
    ['postgres', '/* /*+ hint */ SELECT a; */ SELECT b', [['b']]],
    ['databricks', '/* /*+ hint */ SELECT b', [['b']]],
    ['databricks', 'SELECT a -- c:\\\n, b\n, c', [['a'], ['c']]],
    ['snowflake', 'SELECT a -- c:\\\n, b', [['a'], ['b']]],
    ['oracle', 'SELECT 1as one, a*2from t', [['1', 'one'], ['a*2']]],
    ['snowflake', 'SELECT 1x, t.1st, 01_id FROM t', [['1', 'x'], ['t.1st'], ['01_id']]],
    ['databricks', 'SELECT 1as FROM t', [['1as']]],
    ['databricks', 'SELECT list[0].1st, f(a).2nd, .5', [['list[0].1st'], ['f(a).2nd'], ['.5']]],
    ['postgres', 'SELECT 1_000e3', [['1_000e3']]],
    ['postgres', 'SELECT mi\u200cravad', [['mi\u200cravad']]],
    ['bigquery', 'SELECT 1 AS `a\\`b`', [['1', 'a`b']]],
    ['clickhouse', 'SELECT 1 AS "a\\"b"', [['1', 'a"b']]],
    ['databricks', 'SELECT 1 AS `a\\`', [['1', 'a\\']]],
  ])('%s reads %j', (dialect, sql, items) => {
    expect(itemsOf(dialect, sql)).toEqual(items);
  });

  it.each<[DialectName, string, object]>([
    ['postgres', String.raw`E'a\x20b\f'`, { value: 'a b\f' }],
    ['snowflake', String.raw`'a\x20b'`, { value: 'a b' }],
    ['databricks', String.raw`'a\x20b\f'`, { value: 'ax20bf' }],
    ['clickhouse', '1_000e3', { type: 'number' }],
  ])('%s reads the constant %s', (dialect, text, expression) => {
    const { statements } = parse(`SELECT ${text}`, dialectNamed(dialect));
    expect(statements).toMatchObject([{ body: { query: { items: [{ expression }] } } }]);
  });
});
