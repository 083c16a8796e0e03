import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const WAREHOUSE = `
--- bronze.sql
CREATE TABLE bronze.item (net INT COMMENT 'Before tax', qty INT, state STRING)
--- silver.sql
CREATE TABLE silver.item AS
SELECT CAST(net / 100 AS DECIMAL(9, 2)) AS price, qty, state FROM bronze.item
UNION ALL SELECT 0, NULL, NULL
--- gold.sql
CREATE TABLE gold.sale AS
WITH priced AS (SELECT *, price * qty AS gross FROM silver.item WHERE state = 'ok')
SELECT round(gross) AS total, price FROM priced
--- report.sql
SELECT sum(total) FROM gold.sale`;

/** The warehouse with the cursor at the start of some text. */
const at = (text: string, skip = 0) => workspace(WAREHOUSE.replace(text, `${text.slice(0, skip)}‸${text.slice(skip)}`));

describe('hover', () => {
  it('shows the path, the literals far upstream, the consumers and the basis', () => {
    expect(at('total, price').hover()).toBe(
      [
        "**[gold.sale.total](gold.sql:3)** · gold, by its schema's name",
        '',
        '⚠ It is computed from a value that is hard-coded at [silver.sql:3](silver.sql:3) (`0`).',
        '',
        '**Comes from**',
        '- `round(gross)` [gold.sql:3](gold.sql:3)',
        '- priced.gross ← `price * qty` [gold.sql:2](gold.sql:2)',
        '- [silver.item.price](silver.sql:2) ← `CAST(net / 100 AS DECIMAL(9, 2))` ← [bronze.item.net](bronze.sql:1)',
        '- [silver.item.qty](silver.sql:2) ← [bronze.item.qty](bronze.sql:1)',
        '',
        '**Used by** [query at report.sql:1](report.sql:1)',
        '',
        '_No other consumers appear in 4 files._',
      ].join('\n'),
    );
  });

  it('tells a literal that comes out in the column from one that only goes into it', () => {
    expect(at('price FROM priced').hover()).toContain('One of its values is hard-coded at [silver.sql:3]');
  });

  it('answers on the columns of a temporary table', () => {
    expect(workspace('CREATE TEMP TABLE t (a INT); INSERT INTO t (‸a) SELECT x FROM raw').hover()).toContain('raw.x');
  });

  it('shows type and comment, and says where a path ends', () => {
    const hover = at('net INT').hover();
    expect(hover).toContain('`INT`');
    expect(hover).toContain('Before tax');
    expect(hover).toContain('its path ends here');
  });

  it('counts a filter as a use', () => {
    expect(at('state = ').hover()).toContain('**Used by** [gold.sale](gold.sql:2) (filter)');
  });

  it("describes a CTE's column, a star, a CTE and a table", () => {
    expect(at('gross FROM').hover()).toContain('**Feeds** [gold.sale.total]');
    expect(at('*, price').hover()).toContain('3 columns: `price`, `qty` and `state`');
    expect(at('FROM priced', 5).hover()).toContain('CTE · 4 columns');
    expect(at('FROM silver.item', 5).hover()).toMatch(
      /table · silver, by its schema's name · 3 columns[^]*bronze\.item[^]*Used by\*\* \[gold\.sale/,
    );
  });

  it('never says that nothing uses a column', () => {
    expect(workspace('CREATE TABLE t (‸a INT)').hover()).toContain('No consumers appear in 1 file.');
  });

  it("keeps users' text as text", () => {
    const hover = workspace(
      "CREATE TABLE t (‸`[x](command:evil) <b>` INT COMMENT '![i](http://a) $(bug)\n# big')",
    ).hover();
    expect(hover).not.toMatch(/[^\\]\]\((?:command|http)|[^\\]<b|[^\\]\$\(|\n#/);
    expect(hover).toContain('evil');
  });

  it('stays short however wide the lineage is', () => {
    const names = Array.from({ length: 60 }, (_, index) => `c${index}`);
    const hover = workspace(`CREATE TABLE t AS SELECT ${names.join(' + ')} AS ‸total FROM wide`).hover();
    expect(hover.split('\n').length).toBeLessThan(22);
    expect(hover).toContain('and 50 more');
  });
});

describe('navigation', () => {
  const definitions = (fixture: ReturnType<typeof workspace>) =>
    fixture.places(fixture.service.definitions(fixture.cursor.path, fixture.cursor.position));
  const references = (fixture: ReturnType<typeof workspace>, all = true) =>
    fixture.places(fixture.service.references(fixture.cursor.path, fixture.cursor.position, all));

  it('goes to the word that names a column, through stars and across files', () => {
    expect(definitions(at('price FROM priced'))).toEqual(['silver.sql:2 price']);
    expect(definitions(at('gross) AS'))).toEqual(['gold.sql:2 gross']);
    expect(definitions(at('net / 100'))).toEqual(['bronze.sql:1 net']);
    expect(definitions(at('FROM gold.sale', 5))).toEqual(['gold.sql:1 gold.sale']);
    expect(definitions(at('FROM priced', 5))).toEqual(['gold.sql:2 priced']);
  });

  it('finds every mention of a column or a table', () => {
    expect(references(at('price, qty'))).toEqual(['gold.sql:2 price', 'gold.sql:3 price', 'silver.sql:2 price']);
    expect(references(at('price * qty'), false)).toEqual(['gold.sql:2 price', 'gold.sql:3 price']);
    expect(references(at('gross FROM'))).toEqual(['gold.sql:2 gross', 'gold.sql:3 gross']);
    expect(references(at('silver.item AS'))).toEqual(['gold.sql:2 silver.item', 'silver.sql:1 silver.item']);
  });

  it('finds symbols, the closest first', () => {
    const symbols = workspace(WAREHOUSE).service.symbols('sale');
    expect(symbols[0]).toMatchObject({ kind: 'table', name: 'gold.sale', container: 'gold' });
    expect(
      workspace(WAREHOUSE)
        .service.symbols('pric')
        .map(({ container }) => container),
    ).toEqual(['gold.sale', 'silver.item']);
  });
});

it('puts lenses above writes and bare queries', () => {
  const { service } = workspace(WAREHOUSE);
  expect(service.lenses('silver.sql').map(({ title }) => title)).toEqual([
    '1 upstream',
    '1 downstream',
    '1 literal',
    'graph',
  ]);
  expect(service.lenses('silver.sql')[1]?.action).toMatchObject({
    places: [{ label: 'gold.sale', location: { file: 'gold.sql' } }],
  });
  expect(service.lenses('report.sql').map(({ title }) => title)).toEqual(['1 upstream', 'graph']);
});

describe('names', () => {
  const { service } = workspace(`${WAREHOUSE};CREATE TABLE \`My Schema\`.t (\`Net Value\` INT)`);
  const root = (name: string) => service.tree(name, 'upstream').nodes[0]?.name;

  it('may be any unique ending, in any case', () => {
    expect(['SALE', 'sale.Total', 'total', 't.`net value`'].map(root)).toEqual([
      'gold.sale',
      'gold.sale.total',
      'gold.sale.total',
      'My Schema.t.Net Value',
    ]);
  });

  it('list the near matches otherwise', () => {
    expect(() => root('item')).toThrow('item is ambiguous. Write bronze.item or silver.item.');
    expect(() => root('gold.sale.totl')).toThrow('gold.sale has no column totl. Did you mean gold.sale.total?');
    expect(() => root('gold.sales')).toThrow('Did you mean gold.sale?');
  });
});
