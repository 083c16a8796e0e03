import { DIALECT_NAMES, type DialectName, TABLE_LEVEL_NAMES } from '../../src/model/dialect-name';
import { jupyter } from '../host/jupyter';
import { example, sqlIn, stringsIn } from './samples';

/** One reader, with the file that leads to it and the files around that. */
export interface Target {
  readonly name: string;
  readonly path: string;
  readonly samples: readonly string[];
  readonly dialect?: DialectName;
  readonly around?: Readonly<Record<string, string>>;
  /** How many times slower than plain SQL one of its inputs is, and so how many fewer it gets. */
  readonly cost?: number;
}

const DATABRICKS = sqlIn('syntax/samples', 'syntax/statements.test', 'analysis/queries.test', 'analysis/session.test');
const ownSql = (name: string) => {
  if (name === 'databricks') return [...DATABRICKS, ...sqlIn('analysis/statements.test')];
  return sqlIn(`syntax/${name === 'cockroachdb' ? 'postgres' : name}.test`, `analysis/${name}.test`);
};
const GRAPHS = sqlIn('analysis/property-graphs.test');
const DIALECTS = DIALECT_NAMES.map((dialect) => ({
  name: dialect,
  path: 'gold/a.sql',
  dialect,
  samples: [...ownSql(dialect), ...(/oracle|postgres|bigquery/.test(dialect) ? GRAPHS : [])],
}));
const TABLE_LEVEL = sqlIn('analysis/table-level.test', 'syntax/samples');

const CELLS = ['%sql\nCREATE TABLE gold.g AS\nSELECT "😀" x, ${y} FROM s', '%run ./b', 'spark.sql(f"TABLE {_sqldf}")'];
const notebook = (comment: string) =>
  `${comment} Databricks notebook source\r\n` +
  CELLS.map((cell) => cell.replace(/^/gm, `${comment} MAGIC `)).join(`\n\n${comment} COMMAND ----------\n\n`);
const RUN = { 'b.py': '# Databricks notebook source\nname = "s"' };

const BUNDLES = [
  ...stringsIn('source/placeholders.test').filter((text) => /^\s*\w+:/.test(text)),
  example('databricks.yml'),
];
const DBT_STRINGS = stringsIn('source/dbt.test', 'source/dbt-property.test');
/** The templates that are there to use up the whole budget of steps. */
const RUNS_LONG = /range\(\d{2}|\{\{ f\(\) \}\}/;
const TEMPLATES = DBT_STRINGS.filter((text) => /\{[{%]/.test(text) && !RUNS_LONG.test(text));
const DBT_YAML = DBT_STRINGS.filter((text) => /^\s*\w+:\s/.test(text));
const MANIFEST = JSON.stringify({
  metadata: { adapter_type: 'databricks' },
  nodes: {
    'model.shop.m': { resource_type: 'model', name: 'm', schema: 'g', original_file_path: 'models/m.sql', config: {} },
  },
  sources: { 'source.shop.app.u': { source_name: 'app', name: 'u', columns: { a: { name: 'a', index: 1 } } } },
});
const DBT = {
  'dbt_project.yml': 'name: shop',
  'macros/f.sql': '{% macro f(c) %}{{ c }} + 1{% endmacro %}',
  'models/m.sql': "select {{ f('a') }} as b from {{ source('app', 'u') }}",
};
const inDbt = (name: string, path: string, samples: string[]) => ({ name, path, samples, around: DBT, cost: 4 });

export const TARGETS: readonly Target[] = [
  ...DIALECTS,
  { name: 'dialect detection', path: 'a.sql', samples: DIALECTS.flatMap(({ samples }) => samples), cost: 2 },
  ...TABLE_LEVEL_NAMES.map((dialect) => ({ name: dialect, path: 'a.sql', dialect, samples: TABLE_LEVEL, cost: 15 })),
  { name: 'SQL notebook', path: 'a.sql', samples: [notebook('--')], around: RUN, cost: 4 },
  { name: 'Python notebook', path: 'a.py', samples: [notebook('#')], around: RUN, cost: 4 },
  { name: 'Jupyter notebook', path: 'a.ipynb', samples: [jupyter(['# Title', ...CELLS])], around: RUN, cost: 4 },
  {
    name: 'Python',
    path: 'a.py',
    samples: stringsIn('source/python.test', 'source/python-lineage.test').filter((text) => /spark|dlt/.test(text)),
    cost: 2,
  },
  { name: 'dashboard', path: 'a.lvdash.json', samples: [example('dashboards/sales.lvdash.json')], cost: 4 },
  { name: 'bundle', path: 'databricks.yml', samples: BUNDLES, around: { 'a.sql': 'TABLE ${var.c}.t' }, cost: 6 },
  { ...inDbt('dbt model', 'models/n.sql', TEMPLATES), cost: 2 },
  inDbt(
    'dbt macro',
    'macros/f.sql',
    TEMPLATES.filter((text) => text.includes('macro')),
  ),
  inDbt('dbt project', 'dbt_project.yml', DBT_YAML),
  inDbt('dbt properties', 'models/p.yml', DBT_YAML),
  inDbt('dbt seed', 'seeds/s.csv', ['😀,"a ""b""", c\r\n1,2,3']),
  inDbt('dbt manifest', 'target/manifest.json', [MANIFEST]),
];
