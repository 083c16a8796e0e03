// In PostgreSQL, Snowflake and Oracle a quoted name keeps its case.
import { describe, expect, it } from 'vitest';
import type { Config } from '../../src/model/config';
import { ran, synced } from './evidence-fixture';
import { workspace } from './fixture';

const POSTGRES: Config = { dialect: 'postgres' };
const DAY = '2026-03-01';
const CODE = 'CREATE TABLE "my shop"."Orders" ("‸Total" int); SELECT "Total" FROM "my shop"."Orders"';

describe('a name that keeps its case', () => {
  it.each(['Orders.Total', 'orders.total', 'TOTAL', '"Orders"."Total"'])('is found as %s', (name) => {
    expect(workspace(CODE, POSTGRES).service.tree(name, 'downstream').nodes[0]?.name).toBe('my shop.Orders.Total');
  });

  it('is found under the name that the editor gives it', () => {
    const { service, cursor } = workspace(CODE, POSTGRES);
    const name = service.nameAt(cursor.path, cursor.position) ?? '';
    expect(service.tree(name, 'downstream').nodes).toHaveLength(2);
  });

  it('is not taken for an unnamed column of a table that is not defined', () => {
    const { service } = workspace('SELECT "Total" FROM orders', POSTGRES);
    expect(service.tree('orders.Total', 'downstream').nodes).toHaveLength(2);
  });

  it('gives way to the name that SQL would mean', () => {
    const { service } = workspace('CREATE TABLE t ("Id" int, id int); SELECT "Id" FROM t', POSTGRES);
    expect(service.tree('t.Id', 'downstream').nodes).toHaveLength(1);
    expect(service.tree('t."Id"', 'downstream').nodes).toHaveLength(2);
  });

  it('is among the symbols', () => {
    const { service } = workspace(CODE, POSTGRES);
    expect(service.symbols('Orders').map(({ name }) => name)).toEqual(['my shop.Orders']);
    expect(service.symbols('"total"').map(({ name }) => name)).toEqual(['Total']);
  });

  it.each([
    'CREATE TABLE orders ("‸Total" int); GRANT SELECT ("Total") ON orders TO x',
    'CREATE TABLE orders ("‸net total" int); GRANT SELECT ("net total") ON orders TO x',
    'CREATE TABLE "‸Orders" (a int); CREATE PUBLICATION p FOR TABLE "Orders"',
  ])('is not renamed while a statement would keep it: %s', (code) => {
    const { service, cursor } = workspace(code, POSTGRES);
    expect(() => service.rename(cursor.path, cursor.position, 'other')).toThrow('not followed');
  });
});

describe('evidence, whose names have no case', () => {
  it.each(['CREATE TABLE o ("Total" int);', ''])('joins such a column: %s', (declaration) => {
    const code = `${declaration} CREATE TABLE u AS SELECT "Total" FROM o`;
    const record = synced([ran('o', 'u', DAY), ran('o#Total', 'u#Total', DAY)]);
    const { service } = workspace(code, POSTGRES, undefined, [record]);
    const [, ...consumers] = service.tree('o."Total"', 'downstream').nodes;
    expect(consumers.map(({ origins }) => origins?.map(({ origin }) => origin))).toEqual([['code', 'collected']]);
    expect(service.graphView({ node: 'u' })?.edges.map(({ columns }) => columns)).toEqual([[['Total', 'Total']]]);
  });

  it('joins a declared edge to such a table', () => {
    const edges = [{ from: 'Orders', to: { system: 'Power BI', name: 'Sales' } }];
    const { service } = workspace('CREATE TABLE s."Orders" (a int)', { ...POSTGRES, edges });
    expect(service.tree('s."Orders"', 'downstream').nodes.map(({ name }) => name)).toEqual([
      's.Orders',
      'Power BI:Sales',
    ]);
  });

  it('says that a synced record cannot be joined to such a table', () => {
    const { service } = workspace(CODE, POSTGRES, undefined, [synced([ran('a', 'b', DAY)])]);
    const caveat = 'Synced lineage is not joined to my shop.Orders';
    expect(service.tree('Orders', 'downstream').basis).toContain(caveat);
    expect(service.drift().basis).toContain(caveat);
    expect(service.tree('a', 'downstream').basis).not.toContain('not joined');
  });
});
