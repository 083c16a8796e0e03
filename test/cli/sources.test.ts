import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Repository } from '../../src/host';
import { git, repositoryWith, write } from '../host/git-repository';
import { jupyter } from '../host/jupyter';
import { EXAMPLE, run, runJson, SHOP } from './run';

const names = (report: { tables: { name: string }[] }) => report.tables.map(({ name }) => name);

describe('variables', () => {
  const files = { 't.sql': 'CREATE TABLE ${s}.t_${n} (id INT)', 'lineage-lens.yml': 'variables: {s: a, n: 007}' };

  test('come from the configuration as written, and --var wins', () => {
    expect(names(runJson(files, 'graph'))).toEqual(['a.t_007']);
    expect(names(runJson(files, 'graph', '--var', 's=x', '--var', 's=b'))).toEqual(['b.t_007']);
  });

  test('need a name and a plain value', () => {
    expect(run(files, 'graph', '--var', 's')).toMatchObject({ status: 2, stderr: expect.stringContaining('=prod') });
    expect(run({ 'lineage-lens.yml': 'variables:\n  s: [a]' }, 'graph').stderr).toContain(':2: "variables.s" must be');
  });

  test("come from the bundle's chosen target, even outside include", () => {
    const bundle = 'variables: {s: {default: a}}\ntargets:\n  prod: {variables: {s: p}}';
    const config = "target: prod\ninclude: ['*.sql']\nvariables: {n: 1}";
    expect(names(runJson({ ...files, 'databricks.yml': bundle, 'lineage-lens.yml': config }, 'graph'))).toEqual([
      'p.t_1',
    ]);
  });

  test('go into the hook', () => {
    const root = repositoryWith(files);
    run(root, 'install-hook', '--var', 's=b');
    expect(readFileSync(join(root, '.git/hooks/pre-commit'), 'utf8')).toContain('--var=s=b');
  });
});

test('a place in a Jupyter notebook has its line in the JSON, and its cell', () => {
  const notebook = jupyter(['# Revenue', `%sql\n${SHOP['gold.sql']}`]);
  const line = notebook.split('\n').findIndex((text) => text.includes('EUR')) + 1;
  expect(runJson({ 'a.ipynb': notebook }, 'check').findings).toMatchObject([{ line, cell: 2 }]);
  expect(run({ 'a.ipynb': notebook }, 'check').stdout).toMatch(new RegExp(`^a.ipynb:${line}:\\d+: \\(cell 2\\) warn`));
});

test('graph says who runs a query and who writes a table', () => {
  expect(run(EXAMPLE, 'graph').lines).toEqual(
    expect.arrayContaining(['  written by job customer_activity', expect.stringMatching(/run by dashboard sales/i)]),
  );
});

test('support files alone are no SQL', () => {
  expect(run({ 'databricks.yml': 'bundle: {}' }, 'graph').stderr).toContain('Found no SQL files');
});

describe('dbt', () => {
  const project = {
    'dbt_project.yml': 'name: shop',
    'models/sources.yml': 'sources:\n  - name: raw\n    tables:\n      - name: item',
    'models/a.sql': "select * from {{ source('raw', 'item') }}",
  };
  const catalog = (...columnNames: string[]) => {
    const columns = Object.fromEntries(columnNames.map((name, index) => [name, { name, index, type: 'INT' }]));
    return JSON.stringify({
      sources: { 'source.shop.raw.item': { metadata: { schema: 'raw', name: 'item' }, columns } },
    });
  };

  test.each([[[]], [['--staged']]])('its artifacts come from the disk for both revisions: impact %j', (flags) => {
    const root = repositoryWith({ ...project, 'target/catalog.json': catalog('id', 'old') });
    write(root, {
      'target/catalog.json': catalog('id', 'price'),
      'models/a.sql': project['models/a.sql'].replace('*', 'id'),
    });
    git(root, 'add', 'models');
    expect(runJson(root, 'impact', ...flags).changes).toMatchObject([{ kind: 'column-dropped', column: 'price' }]);
  });

  test("only a seed's first line comes out of git", async () => {
    const root = repositoryWith({ 'seeds/big.csv': `id,é\n${'1,é\n'.repeat(1e6)}`, 'seeds/small.csv': 'id\n1\n' });
    const repository = await Repository.require(root);
    const contents = await repository.read(git(root, 'rev-parse', 'HEAD'), ['seeds/big.csv', 'seeds/small.csv']);
    expect([...contents.values()]).toEqual(['id,é', 'id']);
  });
});

test('a folder in a table-level dialect is read by the built command, and --dialect leaves it so', () => {
  const files = {
    'lineage-lens.yml': 'dialect: mysql\ndialects:\n  mssql/: T-SQL',
    'mssql/load.sql': 'INSERT INTO [dbo].[t] SELECT TOP 5 a FROM v\nGO',
    'v.ddl': 'CREATE VIEW v AS SELECT "a" AS a FROM s',
  };
  expect(runJson(files, 'graph', '--dialect', 'postgresql')).toMatchObject({
    tables: [
      { name: 'dbo.t', sources: ['v'] },
      { name: 's' },
      { name: 'v', columns: [{ sources: [{ table: 's', column: 'a' }] }] },
    ],
    gaps: [{ kind: 'unresolved', file: 'mssql/load.sql', message: expect.stringContaining('table level') }],
  });
});
