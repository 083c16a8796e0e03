import { describe, expect, test } from 'vitest';
import type { Config } from '../../src/model/config';
import type { EvidenceSet } from '../../src/model/evidence';
import type { LineageService } from '../../src/service';
import { entity, ran, synced, table } from './evidence-fixture';
import { workspace } from './fixture';

const DAY = '2026-03-01';
const BOARD = entity('dashboard', '7');
const names = [[BOARD, 'Sales']] as const;
const SEEN = 'collected from Databricks lineage, 1 run, last seen 2026-03-01';
const SILVER = 'CREATE TABLE silver.s AS SELECT qty, price, note FROM bronze.b;';
const CODE = `
--- bronze.sql
CREATE TABLE bronze.b (qty INT, price INT, note STRING);
--- silver.sql
${SILVER}
--- gold.sql
CREATE TABLE gold.g AS SELECT qty * price AS ‸total FROM silver.s;`;
const OWN = [
  ran('silver.s', 'gold.g', DAY),
  ran('silver.s#qty', 'gold.g#total', DAY),
  ran('silver.s#price', 'gold.g#total', DAY),
];
const MANUAL: Config = {
  edges: [
    { from: { system: 'SAP', name: 'VBAP' }, to: 'bronze.b', columns: [{ from: 'KWMENG', to: 'qty' }], line: 1 },
    { from: 'gold.g', to: { system: 'Power BI', name: 'Revenue' }, line: 4 },
  ],
};

const open = (set?: EvidenceSet, config: Config = {}, code = CODE) => workspace(code, config, undefined, set && [set]);
const tree = (service: LineageService, name: string, direction: 'upstream' | 'downstream') =>
  service
    .tree(name, direction)
    .nodes.slice(1)
    .map(
      (node) =>
        `${node.depth} ${node.name}${node.note ? ` (${node.note})` : ''}: ${node.origins?.map(({ origin }) => origin).join('+')}`,
    );
const effects = ({ consumers }: ReturnType<LineageService['impact']>) =>
  consumers.map(({ effect, name, origins }) => `${effect} ${name}${origins ? ' (linked)' : ''}`);
const edited = (service: LineageService, silver: string) => {
  service.setBaseline('silver.sql', SILVER);
  service.setFile('silver.sql', silver);
  return service.impact();
};

describe('trees', () => {
  test('an edge keeps every origin, and a chain goes on to outside systems', () => {
    const { service } = open(synced(OWN), MANUAL);
    expect(tree(service, 'SAP:VBAP.KWMENG', 'downstream')).toEqual([
      '1 bronze.b.qty: manual',
      '2 silver.s.qty: code',
      '3 gold.g.total: code+collected',
      '4 Power BI:Revenue (may use it): manual',
    ]);
    expect(tree(service, 'silver.s.qty', 'upstream')).toEqual(['1 bronze.b.qty: code', '2 SAP:VBAP.KWMENG: manual']);
  });

  test('a chain goes through a table that only the record knows', () => {
    const { service } = open(synced([ran('gold.g#total', 'ml.f#x', DAY), ran('ml.f#x', BOARD, DAY)], { names }));
    expect(tree(service, 'gold.g.total', 'downstream')).toEqual([
      '1 ml.f.x: collected',
      '2 dashboard Sales: collected',
    ]);
  });

  test('a stale edge is counted in the basis, and shown with its reason only in history', () => {
    const tables = [{ table: table('gold.g'), recreatedAt: '2026-02-01T00:00:00.000Z' }];
    const { service } = open(synced([ran('old.t', 'gold.g', '2026-01-05')], { tables, missed: 'No grant.' }));
    expect(service.tree('gold.g', 'upstream').basis).toBe(
      'No other sources appear in 3 files or in Databricks lineage from 2026-01-01 to 2026-03-31. ' +
        'The last sync of Databricks lineage, on 2026-03-31, was incomplete. 1 stale edge is shown only with history.',
    );
    service.showHistory(true);
    const { nodes, basis } = service.tree('gold.g', 'upstream');
    expect(nodes.at(-1)).toMatchObject({ name: 'old.t', origins: [{ stale: 'gold.g was re-created on 2026-02-01' }] });
    expect(basis).not.toContain('stale');
  });

  test("the run of the workspace's own notebook is no second consumer", () => {
    const notebook = entity('notebook', '1');
    const set = synced([ran('gold.g', notebook, DAY)], { names: [[notebook, '/Repos/team/reports/daily']] });
    const { service } = open(set, {}, `${CODE}\n--- reports/daily.sql\nSELECT total FROM gold.g`);
    expect(tree(service, 'gold.g', 'downstream')).toEqual(['1 query at reports/daily.sql:1: code+collected']);
    expect(effects(service.impactOfDropping('gold.g'))).toEqual(['breaks query at reports/daily.sql:1']);
  });

  test('with no evidence, no report has the fields for it', () => {
    const { service } = open();
    expect(JSON.stringify([service.tree('gold.g', 'upstream'), [...service.graph().tables]])).not.toMatch(
      /origins|edges/,
    );
  });
});

describe('the other answers', () => {
  const set = synced([...OWN, ran('x.fx#rate', 'gold.g#total', DAY), ran('gold.g#total', BOARD, DAY)], { names });

  test('the graph has the sources of every origin', () => {
    const { table: report, lineage } = open(set);
    expect(report('gold.g')).toMatchObject({
      sources: ['silver.s', 'x.fx'],
      recordedConsumers: [{ name: 'dashboard Sales', entity: 'dashboard', origins: [{ runs: 1 }] }],
    });
    expect(lineage('gold.g')).toEqual(['total: silver.s.price silver.s.qty x.fx.rate']);
  });

  test('hover and lenses show a recorded consumer, with when it was last seen', () => {
    const { hover, service } = open(set);
    expect(hover()).toContain(`- dashboard Sales · _${SEEN}_`);
    expect(hover()).toContain(`x.fx.rate _(${SEEN})_`);
    expect(service.lenses('gold.sql').slice(0, 2)).toMatchObject([
      { title: '2 upstream' },
      { title: '1 downstream', action: { places: [{ label: 'dashboard Sales', detail: SEEN }] } },
    ]);
  });

  test("a dashboard's name stays text in a hover", () => {
    const hostile = synced([ran('gold.g', BOARD, DAY)], { names: [[BOARD, '[x](command:y)']] });
    expect(open(hostile).hover()).toContain('dashboard \\[x\\]\\(command:y\\)');
  });

  test('what a dashboard reads is no dead end', () => {
    const ends = (service: LineageService) => service.deadEnds().items.map((item) => `${item.table} ${item.column}`);
    expect(ends(open().service)).toContain('gold.g undefined');
    expect(ends(open(set).service)).toEqual(['silver.s note']);
  });

  test('rename refuses to leave a consumer or a declaration behind, but not for its own runs', () => {
    const rename = ({ service, cursor }: ReturnType<typeof open>) =>
      service.rename(cursor.path, cursor.position, 'sum');
    expect(() => rename(open(set))).toThrow(/dashboard Sales may use it/);
    const edges = [{ from: 'x.t', to: 'gold.g', columns: [{ from: 'a', to: 'total' }] }];
    expect(() => rename(open(undefined, { edges }))).toThrow(/the edge from x.t to gold.g/);
    expect(rename(open(synced(OWN)))).toHaveLength(1);
  });

  test('the system-table query is bounded by date, and a name cannot leave its string', () => {
    const { service, cursor } = workspace("CREATE TABLE Gold.`it's` AS SELECT 1 AS ‸`a\\$b`", {
      defaultCatalog: 'prod',
    });
    const query = service.systemTableQuery(cursor.path, cursor.position);
    expect(query).toContain('FROM system.access.column_lineage\nWHERE event_date >= date_sub(current_date(), 90)');
    expect(query).toContain(
      String.raw`lower(target_table_catalog) = 'prod' AND lower(target_table_schema) = 'gold' AND lower(target_table_name) = 'it\'s' AND lower(target_column_name) = 'a\\\u0024b'`,
    );
  });
});

describe('impact', () => {
  test("the record of the code's own load adds nothing, even when the change mends that load", () => {
    const { service } = open(synced(OWN));
    expect(effects(service.impactOfDropping('silver.s.price'))).toEqual(['breaks gold.g']);
    service.setBaseline('gold.sql', 'CREATE TABLE gold.g AS SELECT qty * price AS total FROM silver.s;');
    service.setFile('gold.sql', 'CREATE TABLE gold.g AS SELECT qty AS total FROM bronze.b;');
    expect(effects(edited(service, SILVER.replace('price, ', '')))).toEqual([]);
  });

  test('a recorded reader is possible, unless the record shows that it reads other columns', () => {
    const readers = [
      ran('silver.s#note', BOARD, DAY),
      ran('silver.s', 'ml.all', DAY),
      ran('silver.s#qty', 'ml.q#qty', DAY),
    ];
    const { service, findings } = open(synced(readers, { names }));
    const report = edited(service, SILVER.replace(', note', ''));
    expect(effects(report)).toEqual(['possible dashboard Sales (linked)', 'possible ml.all (linked)']);
    expect(report.consumers[0]?.reason).toBe(`has read silver.s.note, which is dropped (${SEEN})`);
    expect(findings('schema-break')).toEqual([
      'silver.sql:1 silver.s.note is dropped (2 possible downstream). Outside this code: dashboard Sales and ml.all.',
    ]);
    expect(service.lenses('silver.sql').at(-1)?.title).toBe('2 possible');
  });

  test('staleness runs through recorded tables, back into the code, and round a cycle once', () => {
    const set = synced([ran('gold.g', 'ml.f', DAY), ran('ml.f', 'ml.h', DAY), ran('ml.h', 'ml.f', DAY)]);
    const { service } = open(set, MANUAL, `${CODE}\n--- use.sql\nCREATE TABLE gold.scored AS SELECT x FROM ml.f`);
    expect(effects(service.impactOfDropping('silver.s.price'))).toEqual([
      'breaks gold.g',
      'stale gold.scored',
      'stale ml.f (linked)',
      'stale Power BI:Revenue (linked)',
      'stale ml.h (linked)',
    ]);
  });

  test('a column that goes through * reaches the readers of the copy', () => {
    const code = `${CODE}\n--- copy.sql\nCREATE OR REPLACE TABLE gold.copy AS SELECT * FROM silver.s`;
    const { service } = open(synced([ran('gold.copy#note', BOARD, DAY)], { names }), {}, code);
    const expected = ['changes gold.copy', 'possible dashboard Sales (linked)'];
    expect(effects(service.impactOfDropping('silver.s.note'))).toEqual(expected);
    expect(effects(edited(service, `${SILVER}\nALTER TABLE silver.s DROP COLUMN note;`))).toEqual(expected);
  });

  test('a deleted table keeps its declared consumer, and an acknowledgement covers it', () => {
    const { service } = open(undefined, { edges: [{ from: 'g', to: { system: 'BI', name: 'R' }, line: 4 }] });
    service.setBaseline('gold.sql', 'CREATE TABLE gold.g AS SELECT qty * price AS total FROM silver.s;');
    service.setFile('gold.sql', '-- lineage-lens: allow schema-break gold.g is retired');
    expect(service.impact().consumers).toMatchObject([
      { name: 'BI:R', effect: 'possible', acknowledged: 'gold.g is retired', location: { file: 'lineage-lens.yml' } },
    ]);
  });
});

describe('business rules', () => {
  const rule = (...sources: string[]): Config => ({ expect: [{ column: 'gold.g.total', sources }] });
  const RIGHT = rule('bronze.b.qty', 'bronze.b.price');
  const check = (set: EvidenceSet | undefined, config: Config, code?: string) =>
    open(set, config, code)
      .service.findings()
      .map(({ severity, message }) => `${severity}: ${message.replace('gold.g.total does not follow its rule ', '')}`);

  test('a record that agrees, or says nothing, gives no finding', () => {
    expect(check(synced(OWN), RIGHT)).toEqual([]);
    expect(check(synced([ran('silver.s', 'gold.g', DAY)]), RIGHT)).toEqual([]);
  });

  test('the finding names the origin that diverges', () => {
    expect(check(synced([...OWN, ran('x.fx#rate', 'gold.g#total', DAY)]), RIGHT)).toEqual([
      'warning: in Databricks lineage. Extra: x.fx.rate.',
    ]);
    expect(check(synced(OWN), rule('silver.s.qty'))).toEqual([
      'warning: in the code and Databricks lineage. Extra: silver.s.price.',
    ]);
    expect(check(synced(OWN.slice(0, 2)), rule('silver.s.qty'))).toEqual([
      'warning: in the code. Extra: silver.s.price.',
    ]);
  });

  test('what a record merely lacks is information', () => {
    expect(check(synced(OWN.slice(0, 2)), RIGHT)).toEqual([
      expect.stringMatching(/^information: in Databricks lineage. Missing: bronze.b.price. That may only be/),
    ]);
  });

  test('a rule may reach back to an outside system, and name a view that the record looks through', () => {
    expect(check(undefined, { ...MANUAL, ...rule('SAP:VBAP.KWMENG', 'bronze.b.price') })).toEqual([]);
    const set = synced([ran('bronze.b#qty', 'gold.g#total', DAY), ran('bronze.b#price', 'gold.g#total', DAY)]);
    expect(check(set, rule('silver.s.qty', 'silver.s.price'), CODE.replace('TABLE silver', 'VIEW silver'))).toEqual([]);
  });
});

describe('drift', () => {
  const drift = (set: EvidenceSet, code?: string, config?: Config) =>
    open(set, config, code)
      .service.drift()
      .edges.map(({ kind, from, fromColumn, to, toColumn, caveats }) =>
        [kind, fromColumn ? `${from}.${fromColumn}` : from, toColumn ? `${to}.${toColumn}` : to, ...caveats].join(
          ' | ',
        ),
      );
  const AGREED = [...OWN, ran('bronze.b', 'silver.s', DAY)];

  test('is quiet where they agree, where only tables are recorded, and where nothing is', () => {
    expect(drift(synced(AGREED))).toEqual([]);
    const { edges, basis } = open(synced([ran('bronze.b', 'silver.s', DAY)])).service.drift();
    expect(edges).toEqual([]);
    expect(basis).toContain('1 table has no record to compare with.');
  });

  test('lists both sides, between tables and between columns', () => {
    const set = synced(
      [
        ran('silver.s#qty', 'gold.g#total', DAY),
        ran('silver.s#note', 'gold.g#total', DAY),
        ran('silver.s#note', 'gold.g#gone', DAY),
        ran('x.fx#rate', 'gold.g#total', DAY),
        ran('gold.g', BOARD, DAY),
      ],
      { names },
    );
    expect(drift(set)).toEqual([
      'not-in-code | x.fx | gold.g',
      'not-in-code | silver.s.note | gold.g.total',
      'not-in-code | silver.s.note | gold.g.gone | the code gives gold.g no such column',
      'not-in-code | gold.g | dashboard Sales',
      'not-recorded | silver.s.price | gold.g.total',
      'not-recorded | bronze.b | silver.s | no write to silver.s was recorded, so its load may not have run',
    ]);
  });

  test('a read through a view, and a declared edge, are no drift', () => {
    const behind = [ran('bronze.b#qty', 'gold.g#total', DAY), ran('bronze.b#price', 'gold.g#total', DAY)];
    expect(drift(synced(behind), CODE.replace('TABLE silver', 'VIEW silver'))).toEqual([]);
    const set = synced([...AGREED, ran('x.fx#rate', 'gold.g#total', DAY)]);
    expect(drift(set, CODE, { edges: [{ from: 'x.fx', to: 'gold.g' }] })).toEqual([]);
  });

  test('says that a gap may hide an edge, and that no code fills a table', () => {
    const set = synced([...AGREED, ran('x.fx', 'gold.g', DAY), ran('x.raw', 'bronze.b', DAY)]);
    expect(drift(set, `${CODE}\nINSERT INTO gold.g SELECT FROM WHERE (`)).toEqual([
      'not-in-code | x.raw | bronze.b | no code here fills bronze.b',
      'not-in-code | x.fx | gold.g | 1 gap may hide it',
    ]);
  });

  test('needs a record', () => {
    expect(() => open().service.drift()).toThrow(/sync databricks/);
  });
});
