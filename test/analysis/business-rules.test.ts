import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const WAREHOUSE = `
CREATE TABLE bronze.item (net INT, per INT, qty INT, junk INT);
CREATE TABLE silver.item AS SELECT net / per AS price, qty FROM bronze.item;
CREATE TABLE gold.sale AS SELECT price * qty AS ‸total FROM silver.item;
CREATE TABLE gold.manual (note STRING)`;

const withRule = (sources: string[], column = 'gold.sale.total') =>
  workspace(WAREHOUSE, { expect: [{ column, rule: 'Price times quantity', sources, line: 4 }] });

describe('rule-divergence', () => {
  it.each([
    [['silver.item.price', 'silver.item.qty']],
    [['bronze.item.net', 'bronze.item.per', 'SILVER.ITEM.QTY']],
    [['price', 'bronze.item.net', 'bronze.item.qty']],
  ])('accepts %s, at any distance', (sources) => {
    expect(withRule(sources).findings()).toEqual([]);
  });

  it('names each extra and each missing source', () => {
    expect(withRule(['bronze.item.net', 'bronze.item.junk', 'silver.fx.rate']).findings()).toEqual([
      'main.sql:3 gold.sale.total does not follow the rule "Price times quantity". Extra: silver.item.qty and bronze.item.per. Missing: bronze.item.junk and silver.fx.rate.',
    ]);
  });

  it('reports a rule whose column is gone in the configuration', () => {
    expect(withRule(['price'], 'gold.sale.totl').findings()).toEqual([
      expect.stringMatching(/^lineage-lens.yml:5 .*Did you mean gold.sale.total/),
    ]);
  });

  it('asks for a column where a source is a table', () => {
    expect(withRule(['silver.item']).findings()).toEqual([expect.stringContaining('Name one of its columns')]);
  });

  it('keeps a rename from leaving a rule behind', () => {
    const { service, cursor } = withRule(['silver.item.price']);
    expect(() => service.rename(cursor.path, cursor.position, 'amount')).toThrow(
      'lineage-lens.yml names gold.sale.total',
    );
  });

  it('notices a change far upstream, in another file', () => {
    const { service } = workspace(
      '--- g.sql\nCREATE TABLE g AS SELECT a FROM s\n--- s.sql\nCREATE TABLE s AS SELECT x AS a FROM b',
      { expect: [{ column: 'g.a', sources: ['b.x'] }] },
    );
    service.takeStalePaths();
    service.setFile('s.sql', 'CREATE TABLE s AS SELECT x + y AS a FROM b');
    expect(service.takeStalePaths()).toContain('g.sql');
    expect(service.findings('g.sql')[0]?.message).toContain('Extra: b.y');
  });

  it('offers the present sources as a rule', () => {
    const { service, cursor } = workspace(WAREHOUSE);
    expect(service.presentSources(cursor.path, cursor.position)).toEqual({
      column: 'gold.sale.total',
      sources: ['silver.item.price', 'silver.item.qty'],
      existing: false,
    });
  });
});

it('lists dead ends as what does not appear, never as what is unused', () => {
  expect(
    workspace(WAREHOUSE)
      .service.deadEnds()
      .items.map(({ message }) => message),
  ).toEqual([
    'No source of gold.manual appears in 1 file.',
    'No consumer of gold.manual appears in 1 file.',
    'No consumer of gold.sale appears in 1 file.',
    'No consumer of bronze.item.junk appears in 1 file.',
  ]);
});
