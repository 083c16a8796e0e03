import { expect, it } from 'vitest';
import { Editor, eventually } from './editor';
import { ORDERS } from './fixtures';

const JOB = 'limit = 5\nspark.sql(f"SELECT price FROM silver.orders LIMIT {limit}")\n';

it('answers inside the SQL of a Python file, and leaves the rest to others', async () => {
  const editor = await Editor.start({ 'orders.sql': ORDERS, 'job.py': JOB });
  await editor.open('job.py');
  expect((await editor.hover('job.py', 'price'))?.value).toContain('orders');
  expect(await editor.request('textDocument/prepareRename', editor.at('job.py', 'price'))).toMatchObject({
    placeholder: 'price',
  });
  for (const word of ['limit =', 'limit}', 'spark']) {
    const params = editor.at('job.py', word);
    expect(await editor.hover('job.py', word)).toBeUndefined();
    expect(await editor.request('textDocument/prepareRename', params)).toBeNull();
    expect(await editor.request('textDocument/rename', { ...params, newName: 'most' })).toBeNull();
  }
});

it('says nothing of Python or YAML outside the folders', async () => {
  const files = { 'in/orders.sql': ORDERS, 'job.py': JOB, 'databricks.yml': 'a: [' };
  const editor = await Editor.start(files, { folders: ['in'] });
  await Promise.all([editor.open('job.py'), editor.open('databricks.yml')]);
  expect(await editor.hover('job.py', 'price')).toBeUndefined();
  expect(await editor.request('lineageLens/roots')).toHaveLength(1);
});

it("answers in a dashboard's query", async () => {
  const dashboard = JSON.stringify({ datasets: [{ queryLines: ['SELECT\n', 'price FROM silver.orders'] }] });
  const editor = await Editor.start({ 'orders.sql': ORDERS, 'sales.lvdash.json': dashboard });
  expect(await editor.request('textDocument/definition', editor.at('sales.lvdash.json', 'price'))).toMatchObject([
    { uri: editor.uri('orders.sql') },
  ]);
});

it('counts an unsaved edit to the bundle, which is not itself counted as a file', async () => {
  const bundle = (schema: string) => `bundle: {name: shop}\nvariables:\n  schema: {default: ${schema}}\n`;
  const editor = await Editor.start({ 'databricks.yml': bundle('a'), 't.sql': 'CREATE TABLE ${schema}.t (id INT)' });
  expect(await editor.symbolUris('a.t')).toHaveLength(1);
  await editor.open('databricks.yml', bundle('b'));
  expect(await editor.symbolUris('b.t')).toHaveLength(1);
  await eventually(() => editor.status()).toMatchObject({ files: 1 });
});

it('lays --var over the variables of the configuration', async () => {
  const files = { 'lineage-lens.yml': 'variables: {s: a, t: b}', 't.sql': 'CREATE TABLE ${s}.${t} (id INT)' };
  const editor = await Editor.start(files, { flags: ['--var', 't=c'] });
  expect(await editor.symbolUris('a.c')).toHaveLength(1);
});

it('answers in a dbt model and in its YAML', async () => {
  const editor = await Editor.start({
    'dbt_project.yml': 'name: shop\n',
    'models/orders.sql': 'select id, price from raw.orders',
    'models/sales.sql': "select price from {{ ref('orders') }}",
    'models/schema.yml': 'models:\n  - name: orders\n    columns:\n      - name: price\n',
  });
  await editor.open('models/schema.yml');
  for (const path of ['models/sales.sql', 'models/schema.yml']) {
    expect((await editor.hover(path, 'price'))?.value).toMatch(/orders\\?\.price/);
  }
  expect(await editor.request('textDocument/prepareRename', editor.at('models/schema.yml', 'columns'))).toBeNull();
});
