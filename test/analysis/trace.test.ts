import { describe, expect, test } from 'vitest';
import { LineageService } from '../../src/service';
import { graphTableParts, planOf, resolveRequest } from '../../src/trace';
import { safeExpression } from '../../src/trace/expression';
import { identifier, literal } from '../../src/trace/sql-text';

const edge = (name: string, from: string, to: string) =>
  `${name} KEY (x, y) SOURCE KEY (x) REFERENCES ${from} (id) DESTINATION KEY (y) REFERENCES ${to} (id)`;
const graph = (name: string, ...edges: string[]) =>
  `CREATE PROPERTY GRAPH ${name} VERTEX TABLES (a, b, c) EDGE TABLES (${edges.join(', ')});\n`;
const DIAMOND = graph('g', edge('ab', 'a', 'b'), edge('bc', 'b', 'c'), edge('ac', 'a', 'c'));

function resolve(sql: string, words: string, flags = {}) {
  const service = new LineageService({ dialect: 'postgres' });
  const tables = ['a', 'b', 'c'].map((name) => `CREATE TABLE ${name} (id int PRIMARY KEY);`).join(' ');
  service.setFile('g.sql', `${tables}\n${sql}`);
  const [question, table, ...conditions] = words.split(' ');
  return resolveRequest(service.propertyGraphs(), { question, table, conditions, ...flags });
}

describe('a request', () => {
  test.each([
    ['', 'orphans', /No CREATE PROPERTY GRAPH appears/],
    [DIAMOND, 'origin c', /Say which rows/],
    [DIAMOND, 'origin d id=1', /d is not a vertex table of g\. Give a, b or c\./],
    [DIAMOND, 'origin c di=1', /no key or property di\. Give id\./],
    [DIAMOND, 'origin c id', /id is not column=value/],
    [DIAMOND, 'origin a id=1', /No edge of g leads back from a\./],
    [DIAMOND, 'orphans c', /No edge of g leads on from c\./],
    [DIAMOND + graph('h', edge('ab', 'a', 'b')), 'orphans a', /Several graphs fit.*g \(g\.sql:2\) or h \(g\.sql:3\)/],
    [graph('g', 'ab SOURCE a DESTINATION b'), 'orphans', /^g\.sql:2: .*Mend the declaration/],
  ])('is refused with the cure: %#', (sql, words, message) => {
    expect(() => planOf(resolve(sql, words), 'parameters')).toThrow(message);
  });

  test('--graph chooses among declarations', () => {
    expect(resolve(DIAMOND + graph('h', edge('ab', 'a', 'b')), 'orphans a', { graph: 'H' }).graph.name).toBe('h');
  });

  test('values are parameters, and only a cycle makes the SQL recursive', () => {
    const queries = (sql: string) => planOf(resolve(sql, 'origin c ID=secret'), 'parameters').parts.map((p) => p.query);
    for (const { sql, values } of queries(DIAMOND)) {
      expect(sql).not.toMatch(/secret|RECURSIVE/);
      expect(values).toEqual(['secret']);
    }
    expect(queries(graph('g', edge('cc', 'c', 'c')))[1].sql).toContain('WITH RECURSIVE');
  });
});

describe('the GRAPH_TABLE form', () => {
  test('has a pattern for each path', () => {
    const sql = graphTableParts(resolve(DIAMOND, 'origin c id=1'))[1].query.sql.replace(/\s+/g, ' ');
    const start = `SELECT DISTINCT * FROM GRAPH_TABLE ( "g" MATCH (v0 IS "c" WHERE v0."id" = '1')`;
    expect(sql.split(' UNION ')).toEqual([
      `${start} <-[IS "ac"]- (v1 IS "a") COLUMNS (v1."id") )`,
      `${start} <-[IS "bc"]- (v1 IS "b") <-[IS "ab"]- (v2 IS "a") COLUMNS (v2."id") )`,
    ]);
  });

  test('finds orphans with EXCEPT, and refuses a cycle', () => {
    expect(graphTableParts(resolve(DIAMOND, 'orphans a'))[0].query.sql.split('\nEXCEPT\n')).toHaveLength(3);
    expect(() => graphTableParts(resolve(graph('g', edge('cc', 'c', 'c')), 'origin c id=1'))).toThrow(/cycle/);
  });
});

describe("a property's expression", () => {
  const safe = (expression: string) =>
    safeExpression({ expression, column: undefined, reads: [{ text: 'n', exact: 'n' }] }, 't');

  test('is written afresh, without its comments', () => {
    expect(safe('ROUND(a.N /* ) */ * 1.5e2, 2) -- x')).toBe('(pg_catalog."round" ( t."n" * 1.5e2 , 2 ))');
  });

  test.each([
    'version()',
    'mine.round(n), 1',
    'mine.tax(n)',
    '"tax"(n)',
    'n(1)',
    'a.tax',
    '(n).tax',
    '(SELECT 1)',
    '(TABLE a)',
    'n::my_type',
    'n) FROM a WHERE (n',
    'n; n',
    "E'\\''",
    '$$a$$',
    '$1',
    "'open",
    'n @@ n',
    'current_user',
    '',
  ])('is refused: %s', (expression) => expect(safe(expression)).toBeUndefined());
});

test('names and values are quoted, with what a terminal would obey escaped', () => {
  expect([identifier('a"b'), identifier('a\\\n'), literal("it's"), literal("\\'\n")]).toEqual([
    '"a""b"',
    'U&"a\\\\\\000a"',
    "'it''s'",
    "E'\\\\''\\u000a'",
  ]);
});
