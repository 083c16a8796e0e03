import fc from 'fast-check';
import mysql from 'node-sql-parser/build/mysql';
import postgres from 'node-sql-parser/build/postgresql';
import { expect, test } from 'vitest';
import { Workspace } from '../../src/workspace/workspace';

type Text = fc.Arbitrary<string>;

const sql = (words: TemplateStringsArray, ...parts: Text[]) =>
  fc.tuple(...parts).map((values) => String.raw({ raw: words }, ...values));
const optional = (text: Text) => fc.oneof(fc.constant(''), text);

/** Statements that both dialects have. Only `recent` is a CTE, and no table is both read and written. */
function statements(quote: string, own: (target: Text, table: Text, query: Text) => Text[]): Text {
  const named = (...names: string[]) =>
    fc
      .tuple(fc.constantFrom('', 'shop.'), fc.constantFrom(...names), fc.constantFrom('', quote))
      .map(([schema, name, mark]) => schema + mark + name + mark);
  const table = named('orders', 'items', 'people', 'rates', 'days');
  const target = named('totals', 'copies');
  const join = fc.constantFrom('JOIN', 'INNER JOIN', 'LEFT JOIN', 'RIGHT OUTER JOIN');
  const { query, condition } = fc.letrec<Record<'query' | 'select' | 'relation' | 'value' | 'condition', string>>(
    (tie) => {
      const nested = (plain: Text, ...others: Text[]) =>
        fc.oneof({ maxDepth: 3, depthIdentifier: 'sql' }, plain, ...others);
      return {
        value: nested(
          fc.constantFrom('p.a', '1', "'FROM nowhere'", 'p.a + 2 /* JOIN nothing */', 'EXTRACT(YEAR FROM p.d)'),
          sql`COALESCE(${tie('value')}, 0)`,
          sql`CASE WHEN ${tie('condition')} THEN 1 ELSE 0 END`,
          sql`(${tie('select')})`,
        ),
        condition: nested(
          fc.constantFrom('p.a > 1', 'p.a IS NOT NULL', 'p.a BETWEEN 1 AND 2', "p.b LIKE 'a%'"),
          sql`p.a IN (${tie('select')})`,
          sql`NOT EXISTS (${tie('select')})`,
          sql`p.b = 1 AND ${tie('condition')}`,
        ),
        relation: nested(table, sql`(${tie('query')})`),
        select: sql`SELECT ${tie('value')} AS a FROM ${tie('relation')} p${optional(
          fc.oneof(sql` ${join} ${tie('relation')} q ON p.a = q.a`, sql`, ${table} q`),
        )}${optional(sql` WHERE ${tie('condition')}`)}${optional(sql` GROUP BY p.a HAVING ${tie('condition')}`)}`,
        query: nested(tie('select'), sql`${tie('select')} ${fc.constantFrom('UNION', 'UNION ALL')} ${tie('select')}`),
      };
    },
  );
  return fc.oneof(
    sql`${query}${optional(fc.constant(' ORDER BY 1 LIMIT 5'))}`,
    sql`WITH recent AS (${query}) SELECT p.a FROM recent p ${join} ${table} q ON p.a = q.a`,
    sql`INSERT INTO ${target} (a) ${query}`,
    sql`INSERT INTO ${target} (a, b) VALUES (1, 'x'), (2, 'y')`,
    sql`CREATE TABLE ${target} AS ${query}`,
    sql`UPDATE ${target} p SET a = (SELECT max(a) FROM ${table}) WHERE ${condition}`,
    sql`DELETE FROM ${target} WHERE a IN (${query})`,
    ...own(target, table, query),
  );
}

const DIALECTS = [
  {
    dialect: 'mysql',
    parser: new mysql.Parser(),
    database: 'mysql',
    statement: statements('`', (target, table, query) => [
      sql`REPLACE INTO ${target} (a) ${query}`,
      sql`INSERT INTO ${target} (a) SELECT b FROM ${table} WHERE b > 0 ON DUPLICATE KEY UPDATE a = 1`,
    ]),
  },
  {
    dialect: 'postgres',
    parser: new postgres.Parser(),
    database: 'postgresql',
    statement: statements('"', (target, table) => [
      sql`SELECT DISTINCT ON (p.a) p.b::text FROM ${table} p`,
      sql`INSERT INTO ${target} (a) SELECT b FROM ${table} WHERE b > 0 ON CONFLICT (a) DO NOTHING`,
    ]),
  },
];

function tableList(parser: InstanceType<typeof mysql.Parser>, text: string, database: string) {
  try {
    return parser.tableList(text, { database });
  } catch {
    return undefined;
  }
}

const distinct = (names: string[]) => [...new Set(names)].sort();

test.each(DIALECTS)(
  '$dialect: we and node-sql-parser find the same tables',
  ({ dialect, parser, database, statement }) => {
    const property = fc.property(statement, (text) => {
      const list = tableList(parser, text, database);
      // It refuses some valid SQL. `maxSkipsPerRun` keeps that from emptying the test.
      fc.pre(list !== undefined);
      const entries = list.map((entry) => entry.replace('::null::', '::').split('::'));
      const theirs = (isRead: boolean) =>
        distinct(entries.flatMap(([verb, ...parts]) => ((verb === 'select') === isRead ? parts.join('.') : [])));

      const workspace = new Workspace({ dialect });
      workspace.setFile('a.sql', text);
      const lineage = workspace.statementsOf('a.sql');
      const written = distinct(lineage.flatMap(({ writes }) => writes.map(({ table }) => table.text)));
      const read = lineage.flatMap(({ tables }) => tables.filter(({ role }) => role === 'read'));

      expect(lineage.map(({ broken }) => broken)).toEqual([false]);
      expect(written).toEqual(theirs(false));
      // It lists a CTE as a table.
      expect(distinct(read.map(({ table }) => table.text))).toEqual(theirs(true).filter((name) => name !== 'recent'));
    });
    fc.assert(property, { seed: 20261225, maxSkipsPerRun: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) });
  },
);
