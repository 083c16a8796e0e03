import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../src/host';
import type { Config } from '../../src/model/config';
import { DIALECT_NAMES } from '../../src/model/dialect-name';
import { LineageService } from '../../src/service';
import { workspace } from './fixture';

const PLAIN = 'CREATE VIEW v AS SELECT "A" AS a FROM t';
const SNOWFLAKE = 'CREATE STAGE s';
const DATABRICKS = 'CREATE TABLE u (a INT) USING DELTA';

function serviceOf(files: Record<string, string>, config: Config = {}) {
  const service = new LineageService(config);
  for (const [path, text] of Object.entries(files)) service.setFile(path, text);
  return service;
}
const dialectOf = (path: string, others: Record<string, string> = {}, config: Config = {}) =>
  serviceOf({ [path]: PLAIN, ...others }, config).dialectOf(path)?.name;

describe('a dialect that is set', () => {
  const config = { dialect: 'MariaDB', dialects: { 'old/new/': 'PostgreSQL', './old/': 'pl/sql', '*.bq.sql': 'bq' } };

  test.each([
    ['a.sql', 'mysql'],
    ['a.pgsql', 'mysql'],
    ['old/x/a.sql', 'oracle'],
    ['old/new/a.sql', 'postgres'],
    ['x/a.bq.sql', 'bigquery'],
  ])('%s is %s', (path, expected) => {
    expect(dialectOf(path, {}, config)).toBe(expected);
  });

  test('leaves the other files to be detected', () => {
    expect(dialectOf('a.sql', { 'a.sql': SNOWFLAKE }, { dialects: { 'old/': 'oracle' } })).toBe('snowflake');
  });

  test('must be known', async () => {
    await expect(parseConfig('dialects:\n  a/: tsql\n  b/: cobol')).rejects.toThrow(
      /:3: "dialects.b\/" must be one of/,
    );
  });
});

describe('a file with no sign', () => {
  test.each<[string, string, Record<string, string>]>([
    ['a/x.sql', 'databricks', {}],
    ['a/x.sql', 'snowflake', { 'a/y.sql': SNOWFLAKE, 'b/y.sql': DATABRICKS, 'b/z.sql': DATABRICKS }],
    ['a/x.sql', 'snowflake', { 'b/y.sql': SNOWFLAKE }],
    ['a/x.sql', 'databricks', { 'b/y.sql': SNOWFLAKE, 'c/y.sql': DATABRICKS }],
    ['a/x.sql', 'databricks', { 'b/y.sql': SNOWFLAKE, 'n.sql': '-- Databricks notebook source\nSELECT 1' }],
    ['a/x.sql', 'databricks', { 'snowflake/y.sql': SNOWFLAKE }],
    ['a/x.sql', 'databricks', { 'a/x.sql': 'SELECT a FROM t LEFT ANTI JOIN u USING (`a`)', 'a/y.sql': SNOWFLAKE }],
    ['a/x.sql', 'snowflake', { 'a/x.sql': 'SELECT a FROM t WHERE', 'a/y.sql': SNOWFLAKE }],
    ['a/x.sql', 'postgres', { '.sqlfluff': '[sqlfluff]\ndialect = postgres\n', 'a/y.sql': SNOWFLAKE }],
    ['a/x.sql', 'oracle', { 'a/y.pkb': 'SELECT 1 FROM t' }],
    ['a/x.sql', 'snowflake', { 'snowflake-setup.sql': SNOWFLAKE }],
    ['a/x.PSQL', 'postgres', {}],
    ['a/x.ddl', 'databricks', {}],
  ])('%s is %s among %j', (path, expected, others) => {
    expect(dialectOf(path, others)).toBe(expected);
  });

  test('does not follow one stray among many', () => {
    const many = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`a/${index}.sql`, PLAIN]));
    expect(dialectOf('a/0.sql', { ...many, 'b/y.sql': SNOWFLAKE })).toBe('databricks');
  });

  test.each([
    ['mysql', 'SELECT `a`, group_concat(b) FROM `t`', 'SELECT `a` FROM `t`'],
    ['bigquery', 'SELECT a FROM `my-project.d.t`', 'SELECT * EXCEPT (a) FROM `d.t`'],
    ['oracle', 'CREATE TABLE t (a VARCHAR2(9))', PLAIN],
    ['postgres', 'SET search_path = shop', PLAIN],
    ['clickhouse', 'CREATE TABLE t (a UInt64) ENGINE = MergeTree ORDER BY a', PLAIN],
  ])('follows %s, even where Databricks SQL finds no error', (name, signed, plain) => {
    expect(dialectOf('x.sql', { 'x.sql': plain, 'y.sql': signed })).toBe(name);
  });

  test('says why', () => {
    const service = serviceOf({ 'a/x.sql': PLAIN, 'a/y.sql': SNOWFLAKE });
    expect(service.dialectOf('a/x.sql')?.reason).toBe('other files in a/ show signs of it');
    expect(service.dialectOf('a/y.sql')?.reason).toContain('"CREATE STAGE s"');
  });
});

describe('a dbt project', () => {
  const project = (adapter: string) =>
    workspace(`--- dbt_project.yml\nname: shop\nprofile: p
--- profiles.yml\np: { target: b, outputs: { a: { type: other }, b: { type: ${adapter} } } }
--- seeds/rate.csv\nid,amount
--- models/a.sql\nSELECT id, amount FROM {{ ref('rate') }}
--- models/b.sql\n{{ config(materialized='incremental') }}
SELECT id FROM {{ ref('a') }} {% if is_incremental() %} UNION ALL SELECT amount FROM {{ ref('a') }} {% endif %}
--- models/c.sql\n-- depends_on: {{ ref('b') }}\nSELECT id FROM {{ ref('a') }}
--- models/d.py\ndef model(dbt, session):\n  return dbt.ref("a")
--- models/schema.yml\nmodels: [{ name: a, description: "it's so", columns: [{ name: id, description: key }] }]`);

  test.each(DIALECT_NAMES)('follows the adapter %s', (adapter) => {
    const { service, lineage, gaps, table } = project(adapter);
    expect(service.dialectOf('models/a.sql')?.name).toBe(adapter);
    expect(gaps().filter((gap) => gap.startsWith('syntax'))).toEqual([]);
    expect(lineage('a')).toEqual(['id: rate.id', 'amount: rate.amount']);
    expect(lineage('b')).toEqual(['id: a.amount a.id']);
    expect([table('c')?.sources, table('d')?.sources]).toEqual([['a', 'b'], ['a']]);
  });

  test('follows its manifest', () => {
    const manifest = '{ "metadata": { "adapter_type": "redshift" } }';
    expect(dialectOf('models/a.sql', { 'dbt_project.yml': 'name: a', 'target/manifest.json': manifest })).toBe(
      'postgres',
    );
  });
});

test('after any edits, each file has the dialect and lineage that a fresh build gives it', () => {
  const sql = fc.record({
    path: fc.constantFrom(
      '1.sql',
      'a/2.sql',
      'a/3.sql',
      'a/b/4.sql',
      'c/5.pgsql',
      'snowflake/6.sql',
      'cockroach/7.sql',
    ),
    text: fc.option(
      fc.constantFrom(PLAIN, `${PLAIN} WHERE`, SNOWFLAKE, DATABRICKS, 'CREATE EXTENSION x', 'SELECT `a` FROM v', ''),
    ),
  });
  const settings = fc.record({
    path: fc.constantFrom('.sqlfluff', 'a/.sqlfluff'),
    text: fc.option(fc.constantFrom('dialect = mysql', 'dialect = cockroachdb', 'dialect = ansi')),
  });
  const answers = (service: LineageService) => [
    service.paths().map((path) => service.dialectOf(path)),
    [...service.graph().tables],
    service.gaps(),
  ];
  const edits = fc.array(fc.tuple(fc.oneof(sql, sql, sql, settings), fc.boolean()), { maxLength: 14, size: 'max' });
  const property = fc.property(edits, (steps) => {
    const edited = new LineageService({});
    const files = new Map<string, string>();
    for (const [{ path, text }, ask] of steps) {
      if (text === null) {
        files.delete(path);
        edited.removeFile(path);
      } else {
        files.set(path, text);
        edited.setFile(path, text);
      }
      if (ask) expect(answers(edited)).toEqual(answers(serviceOf(Object.fromEntries([...files].reverse()))));
    }
  });
  fc.assert(property, { seed: 20261225, numRuns: Number(process.env.PROPERTY_RUNS ?? 150) });
});
