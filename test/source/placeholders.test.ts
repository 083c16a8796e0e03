import { describe, expect, it } from 'vitest';
import type { Config } from '../../src/model/config';
import { workspace } from '../analysis/fixture';

const names = (text: string, config?: Config) =>
  workspace(text, config)
    .service.tableChoices()
    .map(({ name }) => name);

describe('a placeholder', () => {
  const SPELLINGS = [
    '${env}_db.t',
    '{{env}}_db.t',
    '{env}_db.t',
    '{{ job.parameters.env }}_db.t',
    "IDENTIFIER(:env || '_db.t')",
    "IDENTIFIER('${env}_db.t')",
    "IDENTIFIER(concat(getArgument('env'), '_db.t'))",
  ];
  const READS = SPELLINGS.map((name) => `SELECT * FROM ${name};`).join('\n');

  it('is one table in every spelling, with a value or without', () => {
    expect(names(READS)).toEqual(['${env}_db.t']);
    expect(names(READS, { variables: { env: 'prod' } })).toEqual(['prod_db.t']);
    expect(names('SELECT * FROM $db.t; SELECT * FROM ${db}.t')).toEqual(['${db}.t']);
  });

  it("takes a widget's default only when it is given nothing", () => {
    const sql = "CREATE WIDGET TEXT db DEFAULT 'dev'; CREATE WIDGET TEXT t DEFAULT ''; SELECT * FROM ${db}.${t}";
    expect([names(sql), names(sql, { variables: { db: 'main.prod' } })]).toEqual([['dev.${t}'], ['main.prod.${t}']]);
  });

  it('is no literal, even in a string', () => {
    expect(workspace("CREATE TABLE gold.t AS SELECT a, '{{job.id}}' AS job, ${n} AS n FROM s").literals()).toEqual([]);
  });

  it('is no literal without its braces either, if it has a value', () => {
    expect(
      workspace("CREATE TABLE gold.t AS SELECT a, '$env' AS e, '$usd' AS u FROM s", {
        variables: { env: 'x' },
      }).literals(),
    ).toEqual(["constant u = '$usd'"]);
  });

  it('that stands for a clause is an unresolved gap, while a typo beside one is still a syntax gap', () => {
    const { gaps, table } = workspace(
      'CREATE TABLE t AS SELECT a FROM s WHERE a > 0 ${more_filters};\nSELECT a FROM ${db}.s WHERE AND',
    );
    expect(gaps().map((gap) => gap.split(':')[0])).toEqual(['unresolved', 'syntax']);
    expect(table('t')?.sources).toEqual(['s']);
  });
});

describe('a bundle', () => {
  const BUNDLE = `
--- shop/databricks.yml
bundle: { name: shop }
include: [resources/*.yml]
variables:
  catalog: { default: fallback }
  schema: { default: '\${bundle.name}_\${bundle.target}' }
  unset: { description: Given at deploy time }
targets:
  prod:
    variables: { catalog: live_data }
    resources: { jobs: { nightly: { parameters: [{ name: home, default: overridden }] } } }
  dev: { default: true, variables: { catalog: sandbox } }
--- shop/resources/all.yml
resources:
  pipelines:
    sales:
      catalog: \${var.catalog}
      schema: \${var.schema}
      configuration: { source: '\${var.unset}.raw' }
      libraries: [{ glob: { include: ../pipeline/** } }]
  jobs:
    nightly:
      parameters: [{ name: home, default: '\${resources.pipelines.sales.catalog}.\${var.schema}' }]
      tasks:
        - task_key: report
          sql_task: { file: { path: ../report.sql }, parameters: { out: '{{job.parameters.home}}.report', run: '{{job.run_id}}' } }
--- shop/pipeline/a.sql
CREATE OR REFRESH STREAMING TABLE orders AS SELECT id FROM STREAM(\${source}.orders)
--- shop/pipeline/deep/b.sql
CREATE OR REFRESH MATERIALIZED VIEW totals AS SELECT id FROM LIVE.orders UNION SELECT id FROM orders
--- shop/report.sql
CREATE TABLE IDENTIFIER(:out) AS SELECT id FROM IDENTIFIER(:home || '.totals')
--- other.sql
SELECT * FROM \${catalog}.x.y`;

  it("gives a pipeline's tables their home, and a job's files their parameters", () => {
    const { table, findings } = workspace(BUNDLE);
    expect(names(BUNDLE)).toEqual([
      '${catalog}.x.y',
      '${unset}.raw.orders',
      'sandbox.shop_dev.orders',
      'sandbox.shop_dev.report',
      'sandbox.shop_dev.totals',
    ]);
    expect(table('sandbox.shop_dev.totals')).toMatchObject({
      sources: ['sandbox.shop_dev.orders'],
      writers: ['pipeline sales'],
    });
    expect(table('sandbox.shop_dev.report')).toMatchObject({
      sources: ['sandbox.shop_dev.totals'],
      writers: ['job nightly'],
    });
    expect(findings()).toEqual([]);
  });

  it('follows the chosen target, and given values over its own', () => {
    expect(names(BUNDLE, { target: 'prod' })).toEqual(
      expect.arrayContaining(['live_data.shop_prod.orders', 'overridden.report']),
    );
    expect(names(BUNDLE, { variables: { catalog: 'mine' } })).toContain('mine.shop_dev.orders');
  });

  it('names the writer in the hover, and counts only the files that hold code', () => {
    const hover = workspace(BUNDLE.replace('VIEW totals', 'VIEW ‸totals')).hover();
    expect(hover).toContain('**Written** by pipeline sales');
    expect(hover).toContain('in 4 files');
  });

  it('is read again when it changes, so a change to it has an impact', () => {
    const { service, files } = workspace(`${BUNDLE};\nSELECT id FROM sandbox.shop_dev.totals`);
    const before = files.get('shop/databricks.yml') ?? '';
    service.setBaseline('shop/databricks.yml', before);
    service.setFile('shop/databricks.yml', before.replace('sandbox', 'moved'));
    expect(service.impact().consumers.map(({ effect, location }) => `${effect} ${location.file}`)).toEqual([
      'breaks other.sql',
    ]);
  });

  it('gives no value where two jobs give different ones', () => {
    const job = (value: string) =>
      `{ tasks: [{ notebook_task: { notebook_path: a, base_parameters: { db: ${value} } } }] }`;
    expect(
      names(
        `--- databricks.yml\nresources: { jobs: { x: ${job('one')}, y: ${job('two')} } }\n--- a.sql\nSELECT * FROM \${db}.t`,
      ),
    ).toEqual(['${db}.t']);
  });

  it("passes a job's parameters on to the notebooks that its own runs", () => {
    const notebook = (...cells: string[]) =>
      ['-- Databricks notebook source', ...cells].join('\n-- COMMAND ----------\n');
    const { service } = workspace(`--- databricks.yml
resources: { jobs: { j: { tasks: [{ notebook_task: { notebook_path: main, base_parameters: { db: given } } }] } } }
--- lib.sql
${notebook("CREATE WIDGET TEXT db DEFAULT 'dev'", 'SELECT * FROM ${db}.t')}`);
    const tables = () => service.tableChoices().map(({ name }) => name);
    expect(tables()).toEqual(['dev.t']);
    service.setFile('main.sql', notebook('%run ./lib'));
    expect(tables()).toEqual(['given.t']);
    service.removeFile('main.sql');
    expect(tables()).toEqual(['dev.t']);
  });

  it("lets a widget's default win over a variable that nothing passes to it", () => {
    const bundle = '--- databricks.yml\nvariables: { db: { default: bundled } }\n--- a.sql\n';
    expect(names(`${bundle}CREATE WIDGET TEXT db DEFAULT 'own'; SELECT * FROM \${db}.t`)).toEqual(['own.t']);
    expect(names(`${bundle}CREATE WIDGET TEXT db DEFAULT ''; SELECT * FROM \${db}.t`)).toEqual(['bundled.t']);
  });

  it('invents no schema for a file that two pipelines publish apart', () => {
    const pipeline = (schema: string) => `{ catalog: c, schema: ${schema}, libraries: [{ file: { path: a.sql } }] }`;
    expect(
      names(
        `--- databricks.yml\nresources: { pipelines: { x: ${pipeline('g')}, y: ${pipeline('h')} } }\n--- a.sql\nCREATE MATERIALIZED VIEW t AS SELECT 1`,
      ),
    ).toEqual(['c.${schema}.t']);
  });

  it('has a gap for a file of its own that cannot be read, which YAML elsewhere has not', () => {
    const { service, gaps } = workspace('--- b/databricks.yml\nbundle: { name: b }');
    for (const path of ['b/resources/job.yml', 'other.yml'])
      service.setFile(path, { kind: 'unreadable', message: path });
    expect(gaps()).toEqual(['unreadable: b/resources/job.yml']);
  });

  it('that is not valid YAML is a gap', () => {
    expect(workspace('--- databricks.yml\nbundle: [').gaps()).toEqual([
      expect.stringMatching(/^unreadable: This is not valid YAML/),
    ]);
  });
});

describe('from Python', () => {
  it('keeps the identity of a widget whose default is empty', () => {
    const code =
      'dbutils.widgets.text("db", "")\ndb = dbutils.widgets.get("db")\nspark.sql(f"SELECT * FROM {db}_stage.t")';
    expect(names(`--- a.py\n${code}`)).toEqual(['${db}_stage.t']);
  });

  it("leaves a pipeline's table open when its schema comes from a setting", () => {
    const code =
      'import dlt\ndlt.create_streaming_table("t", schema=spark.conf.get("s"))\ndlt.apply_changes("t", "feed", ["id"], "id")';
    const { findings, lineage } = workspace(
      `CREATE TABLE feed (id INT); SELECT id, generated FROM t\n--- a.py\n${code}`,
    );
    expect([findings('missing-column'), lineage('t')]).toEqual([[], ['id: feed.id', 'generated:']]);
  });
});
