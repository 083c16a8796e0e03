import { describe, expect, it } from 'vitest';
import { fileAndLine } from '../../src/model/location';
import type { ImpactReport } from '../../src/service';
import { splitFiles, workspace } from './fixture';

const TABLES = `
--- tables.sql
CREATE TABLE event (id int PRIMARY KEY, kind text, cents int, note text);
CREATE TABLE sale (day date, sku text, total numeric, PRIMARY KEY (day, sku));
CREATE TABLE report (id int, total numeric);
ALTER TABLE report ADD CONSTRAINT report_key PRIMARY KEY (id);
CREATE TABLE event_sale (
  id int PRIMARY KEY, event_id int REFERENCES event, day date, sku text, share numeric,
  FOREIGN KEY (day, sku) REFERENCES sale (day, sku));
CREATE TABLE sale_report (day date, sku text, report_id int, spare int);
`;
const GRAPH = `--- graph.sql
CREATE PROPERTY GRAPH shop
  VERTEX TABLES (
    event LABEL raw PROPERTIES (kind, cents / 100.0 AS total),
    sale LABEL summary,
    report AS monthly LABEL summary PROPERTIES (total))
  EDGE TABLES (
    event_sale SOURCE event DESTINATION sale LABEL aggregates_into PROPERTIES (share),
    sale_report KEY (day, sku)
      SOURCE KEY (day, sku) REFERENCES sale (day, sku)
      DESTINATION KEY (report_id) REFERENCES monthly (id) LABEL rollup_into NO PROPERTIES);
`;
const QUERY = `--- query.sql
CREATE TABLE audit AS SELECT * FROM GRAPH_TABLE (shop
  MATCH (e IS raw WHERE e.kind = 'buy')-[a IS aggregates_into]->(s IS summary)
  COLUMNS (e.total AS paid, a.share, s.total));
`;
const SHOP = TABLES + GRAPH + QUERY;
const BOTH = ['breaks property graph shop', 'breaks audit'];

const effects = ({ consumers }: ImpactReport) => consumers.map(({ effect, name }) => `${effect} ${name}`);

function change(before: string, after: string) {
  const { service, files } = workspace(after);
  const base = splitFiles(before);
  for (const path of new Set([...base.keys(), ...files.keys()])) service.setBaseline(path, base.get(path));
  return effects(service.impact());
}

const matching = (rest: string, dialect = 'postgres') =>
  workspace(`${TABLES}${GRAPH}--- q.sql\nCREATE TABLE t AS SELECT * FROM GRAPH_TABLE (shop MATCH ${rest})`, {
    dialect,
  });

describe('a declaration', () => {
  it('is read as PostgreSQL, with its keys and ends taken from the tables', () => {
    const { service, gaps, findings } = workspace(SHOP);
    expect([gaps(), findings()]).toEqual([[], []]);
    expect(service.dialectOf('graph.sql')?.name).toBe('postgres');
    const [graph] = service.propertyGraphs();
    const names = (list: readonly { exact: string }[]) => list.map(({ exact }) => exact).join();
    expect(graph?.vertices.map(({ alias, key, faults }) => [alias.exact, names(key), ...faults])).toEqual([
      ['event', 'id'],
      ['sale', 'day,sku'],
      ['monthly', 'id'],
    ]);
    const ends = graph?.edges.flatMap(({ source, destination }) => [source, destination]);
    expect(ends?.map(({ columns, vertex, references }) => `${names(columns)} ${vertex}(${names(references)})`)).toEqual(
      ['event_id event(id)', 'day,sku sale(day,sku)', 'day,sku sale(day,sku)', 'report_id monthly(id)'],
    );
    expect(
      graph?.vertices[0]?.labels[0]?.properties.map(({ expression, column }) => [expression, column?.exact]),
    ).toEqual([
      ['kind', 'kind'],
      ['cents / 100.0', undefined],
    ]);
  });

  it('has the names that each database stores', () => {
    const sql = 'CREATE PROPERTY GRAPH g VERTEX TABLES (App.Person KEY (Id, "low", "Mixed"))';
    const stored = (dialect: string) => {
      const vertex = workspace(sql, { dialect }).service.propertyGraphs()[0]?.vertices[0];
      return [...(vertex?.table.parts ?? []), ...(vertex?.key.map(({ exact }) => exact) ?? [])];
    };
    expect(stored('postgres')).toEqual(['app', 'person', 'id', 'low', 'Mixed']);
    expect(stored('oracle')).toEqual(['APP', 'PERSON', 'ID', 'low', 'Mixed']);
  });

  it('says why an element cannot be used', () => {
    const { service, gaps, findings } = workspace(`${TABLES}--- g.sql
      CREATE PROPERTY GRAPH g VERTEX TABLES (event KEY (nope), elsewhere)
        EDGE TABLES (sale_report KEY (day) SOURCE event DESTINATION nobody)`);
    const [graph] = service.propertyGraphs();
    expect([...(graph?.vertices ?? []), ...(graph?.edges ?? [])].flatMap(({ faults }) => faults)).toEqual([
      'There is no column nope in event.',
      'elsewhere has no KEY clause, and no primary key of elsewhere appears in the workspace.',
      'This property graph has no vertex table called nobody.',
      'The source of sale_report has no KEY clause, and the workspace does not show exactly one foreign key to event.',
    ]);
    expect(gaps()).toEqual(['unresolved: This property graph has no vertex table called nobody.']);
    expect(findings('missing-column')).toHaveLength(1);
  });

  it('follows ALTER, a rename and DROP in order', () => {
    const altered = `${TABLES}${GRAPH}
      ALTER PROPERTY GRAPH shop DROP EDGE TABLES (sale_report);
      ALTER PROPERTY GRAPH shop ADD VERTEX TABLES (sale_report AS extra KEY (day));
      ALTER PROPERTY GRAPH shop ALTER VERTEX TABLE event ALTER LABEL raw DROP PROPERTIES (kind);
      ALTER PROPERTY GRAPH shop ALTER VERTEX TABLE event ALTER LABEL raw ADD PROPERTIES (note);
      ALTER PROPERTY GRAPH shop OWNER TO finance;
      GRANT SELECT ON PROPERTY GRAPH shop TO finance;
      COMMENT ON PROPERTY GRAPH shop IS 'Rows';
      ALTER PROPERTY GRAPH shop RENAME TO store;`;
    const { service, gaps } = workspace(altered);
    expect(gaps()).toEqual([]);
    const graphs = service.propertyGraphs();
    expect(graphs.map(({ name, vertices, edges }) => [name, vertices.length, edges.length])).toEqual([['store', 4, 1]]);
    expect(graphs[0]?.vertices[0]?.labels[0]?.properties.map(({ name }) => name.text)).toEqual(['total', 'note']);
    expect(workspace(`${altered} DROP PROPERTY GRAPH IF EXISTS store;`).service.propertyGraphs()).toEqual([]);
  });

  it('outlives a DROP in a file that has no known order', () => {
    expect(workspace(`${SHOP}--- teardown.sql\nDROP PROPERTY GRAPH shop`).service.propertyGraphs()).toHaveLength(1);
  });

  it('spares its neighbours wherever it is cut short', () => {
    for (const text of [GRAPH, QUERY].map((file) => file.replace(/^.*\n/, '').trim().slice(0, -1))) {
      for (const { index } of text.matchAll(/ /g)) {
        const sql = `CREATE TABLE a AS SELECT x FROM s;\n${text.slice(0, index)}\nCREATE TABLE b AS SELECT x FROM a;`;
        expect(workspace(sql, { dialect: 'postgres' }).lineage('b'), sql).toEqual(['x: a.x']);
      }
    }
  });

  it('is a gap in its queries while it is half typed, and no false alarm', () => {
    const typing = SHOP.replace('PROPERTIES (kind, cents', 'PROPERTIES (kind cents');
    const { gaps, findings } = workspace(typing);
    expect(gaps().map((gap) => gap.split(':')[0])).toEqual(['syntax', 'unresolved']);
    expect(findings('missing-column')).toEqual([]);
    expect(change(SHOP, typing).filter((effect) => effect.startsWith('breaks'))).toEqual([]);
  });
});

describe('declared edges', () => {
  const LOADS = `--- loads.sql
    INSERT INTO sale SELECT day, sku, amount FROM feed;
    CREATE TABLE feed (day date, sku text, amount int);
    `;

  it('join the trees with their labels, and are no sources', () => {
    const { service, table, lineage } = workspace(SHOP);
    expect(service.tree('report', 'upstream').nodes.map(({ name, note }) => [name, note])).toEqual([
      ['report', undefined],
      ['sale', 'no load appears, declared as rollup_into in shop'],
      ['event', 'no load appears, declared as aggregates_into in shop'],
    ]);
    expect(service.tree('sale_report', 'downstream').nodes[1]?.name).toBe('property graph shop');
    expect(table('report')).toMatchObject({ sources: [], declared: [{ source: 'sale', labels: ['rollup_into'] }] });
    expect(service.tree('event.id', 'downstream').nodes.slice(1)).toMatchObject([
      { propertyGraph: 'shop', note: 'the key of event' },
    ]);
    expect(lineage('report')).toEqual(['id:', 'total:']);
  });

  it('label a load between the same tables', () => {
    const { service } = workspace(`${SHOP}--- load.sql\nINSERT INTO report SELECT 1, total FROM sale`);
    expect(service.tree('report', 'upstream', 1).nodes.slice(1)).toMatchObject([{ name: 'sale', declaredOnly: false }]);
    const edge = service.graphView({ node: 'report' })?.edges.find(({ to }) => to === 'report');
    expect(edge).toMatchObject({
      columns: [['total', 'total']],
      origins: { inCode: true, declared: [{ graph: 'shop' }] },
    });
  });

  it('make nothing stale', () => {
    const { service } = workspace(TABLES + GRAPH + LOADS);
    expect(effects(service.impactOfDropping('feed.amount'))).toEqual(['breaks sale']);
  });

  it('show in the hover', () => {
    expect(workspace(SHOP.replace('    event_sale SOURCE', '    event_‸sale SOURCE')).hover()).toContain(
      'as edge `aggregates_into` (event → sale)',
    );
  });
});

describe('GRAPH_TABLE', () => {
  it('traces properties to the tables that fit the path', () => {
    const { lineage, table } = workspace(SHOP);
    expect(lineage('audit')).toEqual(['paid: event.cents', 'share: event_sale.share', 'total: sale.total']);
    expect(table('audit')?.sources).toEqual(['event', 'event_sale', 'sale']);
  });

  it.each([
    ['(v IS summary) COLUMNS (v.total)', 'report.total sale.total'],
    ['(v IS raw | summary) COLUMNS (v.total)', 'event.cents report.total sale.total'],
    ['(v)<-[IS rollup_into]-() COLUMNS (v.total)', 'report.total'],
    ['(IS raw)->()->(v) COLUMNS (v.total)', 'report.total'],
    ['(v)-[IS rollup_into]-() COLUMNS (v.total)', 'report.total sale.total'],
    ['(v)<-(IS raw) COLUMNS (v.total)', 'sale.total'],
    ['(IS raw)-[]->{1,3}(v IS summary) COLUMNS (v.total)', 'report.total sale.total'],
    ['(IS raw)->(v), (v)->(w) WHERE w.total > 0 COLUMNS (v.total)', 'sale.total'],
  ])('follows %s', (pattern, sources) => {
    for (const dialect of ['postgres', 'oracle']) {
      const { lineage, gaps } = matching(pattern, dialect);
      expect([lineage('t'), gaps()]).toEqual([[`total: ${sources}`], []]);
    }
  });

  it('finds a label or a property that the graph lacks', () => {
    expect(matching('(e IS raw)-[IS feeds]->() COLUMNS (e.cents)').findings('missing-column')).toEqual([
      expect.stringContaining('There is no edge label feeds in shop.'),
      expect.stringContaining('There is no column cents in raw.'),
    ]);
  });

  it('is a gap over a graph that nothing declares', () => {
    const { gaps, lineage } = workspace(QUERY);
    expect(gaps()).toEqual([
      'unresolved: No statement here declares the property graph shop, so its tables are not known.',
    ]);
    expect(lineage('audit')).toEqual(['paid:', 'share:', 'total:']);
  });

  it("reads Oracle's forms", () => {
    const { service, lineage, gaps } = workspace(`
      CREATE OR REPLACE PROPERTY GRAPH bank VERTEX TABLES (account KEY (id) PROPERTIES ARE ALL COLUMNS EXCEPT (pin))
        EDGE TABLES (transfer KEY (id) SOURCE KEY (payer) REFERENCES account (id)
          DESTINATION KEY (payee) REFERENCES account (id) PROPERTIES (amount)) OPTIONS (ENFORCED MODE);
      ALTER PROPERTY GRAPH bank COMPILE;
      CREATE VIEW flow AS SELECT * FROM GRAPH_TABLE (bank MATCH (a) (-[t IS transfer]->(b)){1,4}
        WHERE NOT vertex_equal(a, b) ONE ROW PER STEP (x, e, y) COLUMNS (x.owner, sum(t.amount) AS moved));`);
    expect([service.dialectOf('main.sql')?.name, gaps()]).toEqual(['oracle', []]);
    expect(lineage('flow')).toEqual(['owner: account.owner', 'moved: transfer.amount']);
  });

  it("reads BigQuery's forms", () => {
    const { service, lineage, gaps } = workspace(`
      CREATE OR REPLACE PROPERTY GRAPH d.bank NODE TABLES (d.Account KEY (id) LABEL Account PROPERTIES (id, owner),)
        EDGE TABLES (d.Transfer KEY (id) SOURCE KEY (payer) REFERENCES Account (id)
          DESTINATION KEY (payee) REFERENCES Account (id) LABEL Pays PROPERTIES (amount));
      CREATE TABLE d.flow AS SELECT * FROM GRAPH_TABLE(d.bank MATCH (a:Account {id: 7})-[t:Pays]->(b) RETURN b.owner, t.amount);`);
    expect([service.dialectOf('main.sql')?.name, gaps()]).toEqual(['bigquery', []]);
    expect(lineage('d.flow')).toEqual(['owner: d.Account.owner', 'amount: d.Transfer.amount']);
  });
});

describe('a change', () => {
  it.each([
    ['a key', 'sale_report.day'],
    ['a primary key that is the default', 'event.id'],
    ['an end', 'sale_report.report_id'],
    ['a foreign key that is the default', 'event_sale.event_id'],
    ['a property', 'event.cents'],
    ['one of all columns', 'sale.total'],
    ['an edge table', 'sale_report'],
  ])('that drops %s breaks the declaration and its queries', (_, name) => {
    expect(effects(workspace(SHOP).service.impactOfDropping(name))).toEqual(expect.arrayContaining(BOTH));
  });

  it('leaves them alone for a column that the graph does not have', () => {
    for (const name of ['event.note', 'sale_report.spare'])
      expect(effects(workspace(SHOP).service.impactOfDropping(name))).toEqual([]);
  });

  it('breaks them by a rename, in a CREATE or by an ALTER', () => {
    expect(change(SHOP, SHOP.replace('cents int', 'pence int'))).toEqual(BOTH);
    expect(change(SHOP, `${SHOP}--- z.sql\nALTER TABLE sale_report RENAME COLUMN report_id TO r`)).toEqual(BOTH);
    expect(change(SHOP, `${SHOP}--- z.sql\nALTER TABLE sale_report RENAME TO sr`)).toEqual(BOTH);
    expect(change(SHOP, SHOP.replaceAll('cents', 'pence'))).toEqual([]);
  });

  it('breaks the queries that name what the declaration loses', () => {
    expect(change(SHOP, SHOP.replace('PROPERTIES (share)', 'NO PROPERTIES'))).toEqual(['breaks audit']);
    expect(change(SHOP, SHOP.replace('LABEL aggregates_into', 'LABEL sums'))).toEqual(['breaks audit']);
    expect(change(SHOP, TABLES + QUERY)).toEqual(['breaks audit']);
  });

  it('breaks them through a view', () => {
    const sql = `CREATE TABLE t (a int, b int); CREATE VIEW v AS SELECT a FROM t WHERE b > 0;
      CREATE PROPERTY GRAPH g VERTEX TABLES (v KEY (a));`;
    expect(effects(workspace(sql).service.impactOfDropping('t.b'))).toEqual(['breaks v', 'breaks property graph g']);
  });

  it('lets a migration take a property out before its column', () => {
    const before = SHOP.replace('tables.sql', 'migrations/1.sql').replace('graph.sql', 'migrations/2.sql');
    const drop = 'ALTER TABLE report DROP COLUMN total;';
    const alter = 'ALTER PROPERTY GRAPH shop ALTER VERTEX TABLE monthly ALTER LABEL summary DROP PROPERTIES (total);';
    expect(change(before, `${before}--- migrations/3.sql\n${drop}`)).toEqual(BOTH);
    expect(change(before, `${before}--- migrations/3.sql\n${alter}${drop}`)).toEqual([]);
  });

  it('gives the same answers one file at a time as from nothing', () => {
    const { service, files } = workspace(SHOP);
    const answers = (of: typeof service) => [of.propertyGraphs(), [...of.graph().tables], of.gaps(), of.findings()];
    const edits = [
      ['tables.sql', 'cents int', 'pence int'],
      ['graph.sql', 'cents / 100.0', 'pence'],
      ['tables.sql', 'PRIMARY KEY (id)', 'PRIMARY KEY (total)'],
      ['graph.sql', 'NO PROPERTIES);', 'NO PROPERTIES); ALTER PROPERTY GRAPH shop DROP VERTEX TABLES (event) CASCADE;'],
      ['graph.sql', 'GRAPH shop\n', 'GRAPH other\n'],
    ] as const;
    for (const [path, from, to] of edits) {
      const old = answers(service);
      files.set(path, files.get(path)?.replace(from, to) ?? '');
      service.setFile(path, files.get(path) ?? '');
      expect(answers(service)).not.toEqual(old);
      expect(answers(service)).toEqual(
        answers(workspace([...files].map(([name, text]) => `--- ${name}\n${text}\n`).join('')).service),
      );
    }
  });

  it("renames a property's column, and keeps the property's name for its queries", () => {
    const { service, cursor } = workspace(SHOP.replace('kind text', 'ki‸nd text'));
    const edits = service.rename(cursor.path, cursor.position, 'sort');
    expect(edits.map((edit) => `${fileAndLine(edit)} ${edit.newText}`).sort()).toEqual([
      'graph.sql:3 sort AS kind',
      'tables.sql:1 sort',
    ]);
  });
});

it("breaks a query that names a table's only column when that is dropped", () => {
  const { service } = workspace(
    'CREATE TABLE t (a int);\nSELECT a FROM t;\nCREATE TABLE u AS SELECT 1 AS n FROM t x WHERE a > 0',
  );
  expect(effects(service.impactOfDropping('t.a'))).toEqual(['breaks query at main.sql:2', 'breaks u']);
});
