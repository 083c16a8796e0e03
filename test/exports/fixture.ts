import { writeExport } from '../../src/exporters/graph';
import type { ExportFormat } from '../../src/model/graph-export';
import type { LineageService } from '../../src/service';
import { entity, ran, synced } from '../analysis/evidence-fixture';
import { workspace } from '../analysis/fixture';

export function exported(service: LineageService, format: ExportFormat, name?: string) {
  const options = { namespace: undefined, eventTime: '2026-01-01T00:00:00.000Z', version: '1.0.0' };
  return `${[...writeExport(service.graphExport(name), format, options).lines].join('\n')}\n`;
}

export const NAMES_IN_CODE = [
  `it's "quoted"`,

  '<img src=x onerror=alert(1)> &amp; <b>',
  '=cmd|x!a0',
  '@sum(1,2)',
  'back\\slash \\n \\',
  '100%27 %%{init: {}}%% #quot; [a](b) |c|',
  '`**ticks**` $$x$$ ${y}',
  'fa:fa-car end',
  'größe 数据 😀',
];

/** No name in code goes over a line's end, so this one is collected. */
export const TWO_LINES = 'two\nlines;\n-- three';
export const AWKWARD_NAMES = [...NAMES_IN_CODE, TWO_LINES];

export const quoted = (name: string) => `\`${name.replaceAll('`', '``')}\``;

/** A chain of tables, each with one column that is called as the table is, and a gap at the end. */
export const AWKWARD = [
  ...NAMES_IN_CODE.map(quoted).map((name, index, all) => {
    const before = all[index - 1] ?? 'seed';
    return `CREATE TABLE ${name} AS SELECT upper(${before}) AS ${name} FROM ${before};`;
  }),
  'SELECT FROM WHERE;',
].join('\n');

const DAY = '2026-03-30';
const INTO_SEED = ran(`${TWO_LINES}#${TWO_LINES}`, 'seed#seed', DAY);

export const awkward = (more = '') => workspace(`${more}\n${AWKWARD}`, {}, undefined, [synced([INTO_SEED])]).service;

const layerOf = (level: number) => ['a', 'b', 'c'].map((side) => `dense.${side}${level}`);

/** Cycles, 3^16 paths through a stack of diamonds, reads, consumers that write no table, and edges of each origin. */
export function tangle() {
  const diamonds = Array.from({ length: 16 }, (_, level) => {
    const union = layerOf(level).map((source) => `SELECT v FROM ${source}`);
    return layerOf(level + 1).map((name) => `CREATE TABLE ${name} AS ${union.join(' UNION ALL ')};`);
  });
  const code = `
    CREATE TABLE bronze.sale (qty INT, price INT, state STRING, spare INT);
    CREATE TABLE silver.sale AS SELECT qty * price AS amount, state FROM bronze.sale WHERE qty > 0;
    CREATE TABLE gold.revenue AS SELECT sum(amount) AS total, 'EUR' AS unit FROM silver.sale WHERE state = 'paid';
    CREATE TABLE bronze.landed AS SELECT k FROM parquet.\`s3://lake/in/landed\`;
    SELECT max(amount) FROM silver.sale;
    CREATE TABLE ring.a (x INT, y INT); CREATE TABLE ring.b (x INT); CREATE TABLE ring.c (x INT);
    INSERT INTO ring.a SELECT x, total FROM ring.c, gold.revenue;
    INSERT INTO ring.b SELECT x FROM ring.a;
    INSERT INTO ring.c SELECT x FROM ring.b;
    UPDATE ring.a SET y = y + x;
    CREATE TABLE dense.a0 AS SELECT x AS v FROM ring.b;
    ${diamonds.flat().join('\n')}

--- graph.sql
    CREATE TABLE kept.a (id INT, v INT); CREATE TABLE kept.c (id INT); CREATE TABLE kept.link (a INT, b INT);
    CREATE TABLE kept.b AS SELECT id FROM kept.a;
    CREATE PROPERTY GRAPH kept.g VERTEX TABLES (kept.a KEY (id), kept.b KEY (id), kept.c KEY (id)) EDGE TABLES (
      kept.link AS ab KEY (a, b) SOURCE KEY (a) REFERENCES a (id) DESTINATION KEY (b) REFERENCES b (id) LABEL copied,
      kept.link AS bc KEY (a, b) SOURCE KEY (a) REFERENCES b (id) DESTINATION KEY (b) REFERENCES c (id) LABEL summed);
--- awkward.sql
${AWKWARD}
--- frames.py
spark.table("silver.sale").groupBy("state").count().write.saveAsTable("gold.framed")
`;
  const edges = [
    { from: { system: 'SAP', name: 'VBAP' }, to: 'bronze.sale', columns: [{ from: 'KWMENG', to: 'qty' }] },
    { from: 'gold.revenue', to: { system: 'Power BI', name: 'Board' } },
    { from: 'legacy.feed', to: 'bronze.sale' },
  ];
  const set = synced([
    INTO_SEED,
    ran('bronze.sale', 'silver.sale', DAY),
    ran('silver.sale#amount', 'gold.adhoc#sum', DAY),
    ran('silver.sale#state', 'gold.adhoc', DAY),
    ran('gold.revenue#total', entity('dashboard', 'd1'), DAY),
    ran('silver.sale', entity('job', 'j1'), DAY),
  ]);
  return workspace(code, { dialect: 'databricks', dialects: { 'graph.sql': 'postgres' }, edges }, undefined, [set])
    .service;
}
