import { describe, expect, test } from 'vitest';
import { readTime } from '../../../src/connectors/core/exported-times';
import { csv, edgesIn, HEADER, stored, synced } from './fixture';

const PLAIN = csv(
  `${HEADER},entity_type,entity_id`,
  'prod.silver.säle,prod.gold.fact,2020-03-14 18:05:00,JOB,123456',
  'prod.gold.fact,,2020-03-04 06:00:00,NOTEBOOK,7',
);
const lineage = (content: string | Uint8Array) => synced({ 'table_lineage.csv': content });

describe('an export gives the same edges', () => {
  test.each<[string, string | Uint8Array]>([
    ['with a byte order mark and CRLF', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
    ['in UTF-16 with tabs', Buffer.from(`\ufeff${PLAIN.replaceAll(',', '\t')}`, 'utf16le')],
    ['in Windows-1252 with semicolons', Buffer.from(`sep=;\n${PLAIN.replaceAll(',', ';')}`, 'latin1')],
    ['under a title, with empty rows', `Lineage, March\n\n${PLAIN},,,,\n`],
    ['with null spelled out', PLAIN.replace(',,', ',null,')],
    ['with its header in words', PLAIN.replace(/^.*/, (header) => header.replaceAll('_', ' ').toUpperCase())],
    ['twice over', PLAIN + PLAIN],
    ['with month-first dates', PLAIN.replace('2020-03-14 18:05:00', '3/14/20 6:05 PM').replace('2020-03-04', '3/4/20')],
    ['with day-first dates', PLAIN.replace(/2020-03-(\d\d)/g, '$1/03/2020')],
    ['with ids as numbers', PLAIN.replace('123456', '1.23456E+05').replace(',7', ',7.0')],
  ])('%s', (_, content) => {
    const { edges } = stored(lineage(content).root);
    expect(edges).toMatchObject([
      {
        from: { parts: ['prod', 'silver', 'säle'] },
        by: [{ id: '123456' }],
        runs: { count: 1, lastSeen: '2020-03-14T18:05:00.000Z' },
      },
      { to: { type: 'notebook', id: '7' }, runs: { count: 1, lastSeen: '2020-03-04T06:00:00.000Z' } },
    ]);
  });

  test("as a folder of Spark's parts", () => {
    const { root } = synced({
      'system.access.table_lineage/part-0.csv': PLAIN,
      'system.access.table_lineage/_SUCCESS': '',
    });
    expect(edgesIn(root)).toHaveLength(2);
  });
});

test.each([
  ['2020-03-04T07:00:00.123456+01:00', '2020-03-04T06:00:00.123Z'],
  ['2020/3/4 6:00', '2020-03-04T06:00:00.000Z'],
  ['04.03.2020 06:00', '2020-03-04T06:00:00.000Z'],
  ['4-Mar-20', '2020-03-04T00:00:00.000Z'],
  ['March 4, 2020 12:30 AM', '2020-03-04T00:30:00.000Z'],
  ['43894,25', '2020-03-04T06:00:00.000Z'],
  ['1583301600000', '2020-03-04T06:00:00.000Z'],
  ['2020-02-30', undefined],
  ['04:05.1', undefined],
  ['03/04/2020', undefined],
])('the time %s is %s', (text, time) => {
  expect(readTime(text, undefined)).toBe(time);
});

describe('a date that reads both ways', () => {
  const row = (time: string) => `prod.gold.fact,,${time}`;

  test('stops the sync', () => {
    expect(lineage(csv(HEADER, row('03/04/2020')))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('table_lineage.csv:2: 03/04/2020 may be day-first or month-first'),
    });
  });

  test('stops it if the file has both orders', () => {
    const { stderr } = lineage(csv(HEADER, row('13/04/2020'), row('04/13/2020')));
    expect(stderr).toContain('table_lineage.csv:3: 04/13/2020 is not day-first');
  });

  test('is settled by event_date, or with a warning by another file', () => {
    const day = ({ root }) => stored(root).windows[0].from;
    expect(day(lineage(csv(`${HEADER},event_date`, row('03/04/2020,2020-04-03'))))).toBe('2020-04-03');
    const both = synced({
      'table_lineage.csv': csv(HEADER, row('03/04/2020')),
      'query_history.csv': csv('statement_type,start_time', 'SELECT,03/24/2020'),
    });
    expect([day(both), both.stderr]).toEqual(['2020-03-04', expect.stringContaining('were read month-first')]);
  });
});

test('an id that has lost digits is found in entity_metadata, or else warned of', () => {
  const { root, stderr } = lineage(
    csv(
      `${HEADER},entity_type,entity_id,entity_metadata`,
      'prod.gold.fact,,2020-03-14,NOTEBOOK,1.23457E+14,"{""notebook_id"":""123456789012345""}"',
      'prod.gold.fact,,2020-03-14,JOB,9.87654E+14,"{\\"notebook_id\\":\\"1\\"}"',
    ),
  );
  expect(edgesIn(root)).toEqual([
    'prod.gold.fact > job 9.87654E+14 ×1',
    'prod.gold.fact > notebook 123456789012345 ×1',
  ]);
  expect(stderr).toContain('table_lineage.csv:3: entity_id has been rounded');
});

test('a bad row costs that row, and is named by its line', () => {
  const good = (name: string) => `prod.silver.${name},prod.gold.fact,2020-03-14`;
  const { root, status, stderr } = synced({
    'table_lineage.csv': csv(
      HEADER,
      `"${good('x')}`,
      good('a'),
      'prod.gold.fact,',
      `${good('y')}z`,
      `"prod.silver.b",prod.gold.fact,2020-03-14`,
      good('z').replace('2020', '2999'),
    ),
    'table_lineage_2.jsonl': '\n{"source_table_full_name": \n',
  });
  expect(status).toBe(0);
  expect(edgesIn(root)).toEqual(['prod.silver.a > prod.gold.fact ×1', 'prod.silver.b > prod.gold.fact ×1']);
  expect(stderr.match(/\S+:\d+(?=: This row)/g)).toEqual(
    [2, 4, 5, 7].map((line) => `table_lineage.csv:${line}`).concat('table_lineage_2.jsonl:2'),
  );
  expect(stored(root).lastSync.complete).toBe(false);
});

test('lines are counted through statements that span lines and chunks', () => {
  const statement = `SELECT,"SELECT ""é""${'\r\n-- x'.repeat(99)}"`;
  const { stderr } = synced({
    'table_lineage.csv': PLAIN,
    'query_history.csv': csv('statement_type,statement_text', ...Array<string>(500).fill(statement), 'a,b,c'),
  });
  expect(stderr.match(/\S+:\d+(?=: This row)/g)).toEqual(['query_history.csv:50002']);
});

test('column lists that may lack a column are not kept', () => {
  const columns = csv('table_catalog,table_schema,table_name,column_name', 'prod,silver,sale,id', 'prod,silver');
  const { root, stderr } = synced({ 'table_lineage.csv': PLAIN, 'columns.csv': columns });
  expect(stderr).toContain('No column list was kept');
  expect(stored(root).tables.filter((table) => table.columns)).toEqual([]);
});
