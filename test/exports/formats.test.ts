import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { withoutSecrets } from '../../src/exporters/graph/without-secrets';
import { EXPORT_FORMATS } from '../../src/model/graph-export';
import { workspace } from '../analysis/fixture';
import { run, SHOP } from '../cli/run';
import { folderWith } from '../host/temporary-folder';
import { AWKWARD, AWKWARD_NAMES, awkward, exported, tangle } from './fixture';

const json = (text: string, format: 'atlas' | 'openlineage', name?: string) =>
  JSON.parse(exported(workspace(text).service, format, name));

describe('atlas', () => {
  const edgesOf = (text: string) =>
    json(text, 'atlas').edges.map(({ from, to, fromColumn, toColumn, expr }) =>
      [from.split('/').at(-1), fromColumn, '>', to.split('/').at(-1), toColumn, expr && `[${expr}]`]
        .filter(Boolean)
        .join(' '),
    );

  test('column edges pass through a CTE, and the table keeps an edge to the view', () => {
    const [orders, view, paid] = ['table/orders', 'view/net', 'dataset/net/paid@3'].map((id) => `schema/shop/${id}`);
    const code = `CREATE TABLE shop.orders (total INT);
      CREATE VIEW shop.net AS
      WITH paid AS (SELECT o.total AS net FROM shop.orders o)
      SELECT net * r.rate AS eur FROM paid, rates r, crm.accounts;`;
    expect(json(code, 'atlas')).toEqual({
      nodes: [
        { id: 'external_dataset/crm.accounts', type: 'external_dataset', name: 'accounts', schema: 'crm' },
        { id: 'external_dataset/rates', type: 'external_dataset', name: 'rates', schema: '' },
        { id: view, type: 'view', name: 'net', schema: 'shop' },
        { id: paid, type: 'dataset', name: 'paid@3', schema: 'shop' },
        { id: orders, type: 'table', name: 'orders', schema: 'shop' },
      ],
      edges: [
        { from: 'external_dataset/crm.accounts', to: view },
        { from: orders, to: view },
        { from: paid, to: view, fromColumn: 'net', toColumn: 'eur', expr: 'net * r.rate AS eur' },
        { from: 'external_dataset/rates', to: view, fromColumn: 'rate', toColumn: 'eur', expr: 'net * r.rate AS eur' },
        { from: orders, to: paid, fromColumn: 'total', toColumn: 'net', expr: 'o.total AS net' },
      ],
    });
  });

  test('each branch of a UNION has its own projection', () => {
    expect(edgesOf('CREATE VIEW v AS SELECT x AS k FROM a UNION ALL SELECT y + 1 FROM b')).toEqual([
      'a x > v k [x AS k]',
      'b y > v k [y + 1]',
    ]);
  });

  test('a CTE that only filters or counts is joined to both sides', () => {
    expect(
      edgesOf('CREATE VIEW v AS WITH c AS (SELECT count(*) n FROM a) SELECT 1 AS one FROM c WHERE n > 0').sort(),
    ).toEqual(['a > c@1', 'a > v', 'c@1 > v']);
  });

  test('a star over an unknown table, and a temporary view, carry the columns that are asked of them', () => {
    const code =
      'CREATE TEMP VIEW t AS SELECT * FROM a;\nCREATE TABLE v AS WITH c AS (SELECT * FROM t) SELECT x FROM c';
    expect(edgesOf(code)).toEqual(['a > v', 'c@2 x > v x [x]', 't@1 x > c@2 x [*]', 'a x > t@1 x [*]']);
  });

  test('a recursive CTE feeds itself', () => {
    const code = `CREATE VIEW v AS WITH RECURSIVE r AS (SELECT x FROM a UNION ALL SELECT x + 1 FROM r) SELECT x FROM r`;
    expect(edgesOf(code)).toEqual(['a > v', 'r@1 x > v x [x]', 'a x > r@1 x [x]', 'r@1 x > r@1 x [x + 1]']);
  });

  test('ids are unique, and every edge joins two of them', () => {
    const load = 'INSERT INTO t WITH c AS (SELECT x FROM a) SELECT x FROM c;';
    const twice = workspace(`CREATE TABLE t (x INT);\n--- a.sql\n${load}\n--- b.sql\n${load}`).service;
    for (const text of [
      exported(twice, 'atlas'),
      exported(tangle(), 'atlas'),
      exported(tangle(), 'atlas', 'ring.a.y'),
    ]) {
      const { nodes, edges } = JSON.parse(text);
      const ids = new Set(nodes.map(({ id }) => id));
      expect(ids.size).toBe(nodes.length);
      expect(edges.filter(({ from, to }) => !ids.has(from) || !ids.has(to))).toEqual([]);
    }
  });
});

describe('openlineage', () => {
  const service = tangle();
  const events = JSON.parse(exported(service, 'openlineage'));
  const eventOf = (name: string) => events.find(({ job }) => job.name === name);
  const schemas = fileURLToPath(new URL('../../../shared/openlineage/', import.meta.url));

  test.runIf(existsSync(schemas))('each event and each facet is valid', () => {
    const ajv = addFormats(new Ajv({ strict: false }));
    for (const name of ['OpenLineage', 'ColumnLineageDatasetFacet', 'SchemaDatasetFacet', 'SQLJobFacet'])
      ajv.addSchema(JSON.parse(readFileSync(`${schemas}${name}.json`, 'utf8')));
    const checked = new Set();
    for (const event of events) {
      const owners = [event.run, event.job, ...event.inputs, ...event.outputs];
      for (const part of [event, ...owners.flatMap(({ facets }) => Object.values(facets))]) {
        const url = part.schemaURL ?? part._schemaURL;
        expect(ajv.validate(url, part), ajv.errorsText()).toBe(true);
        checked.add(url);
      }
    }
    expect(checked.size).toBe(5);
  });

  test('the events hold the same edges as the graph', () => {
    const nameOf = ({ namespace, name }) => (namespace.includes('://') ? name : `${namespace}:${name}`);
    const isTable = ({ namespace }) => !namespace.startsWith('s3:');
    const inEvents = events.flatMap(({ inputs, outputs }) =>
      outputs.flatMap((output) => [
        ...inputs.filter(isTable).map((input) => `${nameOf(input)} > ${nameOf(output)}`),
        ...Object.entries(output.facets.columnLineage?.fields ?? {}).flatMap(([column, { inputFields }]) =>
          inputFields.filter(isTable).map((input) => `${nameOf(input)}.${input.field} > ${nameOf(output)}.${column}`),
        ),
      ]),
    );
    const inGraph = [...service.graph().tables].flatMap(({ name, sources, columns }) => [
      ...sources.map((source) => `${source} > ${name}`),
      ...columns.flatMap((column) =>
        column.sources.map((from) => `${from.table}.${from.column} > ${name}.${column.name}`),
      ),
    ]);
    expect(inEvents.sort()).toEqual(inGraph.sort());
    expect(
      events.filter(({ outputs }) => outputs.length === 0).map(({ job, inputs }) => [job.name, inputs[0].name]),
    ).toEqual([
      ['query at main.sql:5', 'silver.sale'],
      ['dashboard d1', 'gold.revenue'],
      ['job j1', 'silver.sale'],
    ]);
    expect(eventOf('bronze.landed').inputs).toMatchObject([{ namespace: 's3://lake', name: 'in/landed' }]);
    expect(new Set(events.map((event) => event.run.runId)).size).toBe(events.length);
  });

  test('direct and indirect transformations are told apart, through CTEs', () => {
    const [{ outputs }] = json(
      `CREATE TABLE t AS WITH c AS (SELECT k, v, w * 2 AS big FROM a)
       SELECT c.k, upper(b.n) AS n, sum(v) AS v FROM c JOIN b ON b.id = c.k WHERE big > 0 GROUP BY c.k, b.n ORDER BY c.k`,
      'openlineage',
    );
    const { fields, dataset } = outputs[0].facets.columnLineage;
    const told = ({ name, field, transformations }) =>
      `${name}.${field} ${transformations.map(({ type, subtype }) => `${type}/${subtype}`).join(' ')}`;
    expect(Object.values(fields).flatMap(({ inputFields }) => inputFields.map(told))).toEqual([
      'a.k DIRECT/IDENTITY',
      'b.n DIRECT/TRANSFORMATION',
      'a.v DIRECT/AGGREGATION',
    ]);
    expect(dataset.map(told).sort()).toEqual([
      'a.k INDIRECT/GROUP_BY INDIRECT/JOIN INDIRECT/SORT',
      'a.w INDIRECT/FILTER',
      'b.id INDIRECT/JOIN',
      'b.n INDIRECT/GROUP_BY',
    ]);
  });

  test('an event says what was not seen, and gives no schema that is only partly known', () => {
    const {
      run: { facets },
      outputs,
    } = eventOf('gold.framed');
    expect(facets.lineageLens_evidence).toMatchObject({ basis: service.basis(), gaps: [{ file: 'frames.py' }] });
    expect(outputs[0].facets.schema).toBeUndefined();
    expect(eventOf('bronze.sale').outputs[0].facets.schema.fields[0]).toEqual({ name: 'qty', type: 'INT' });
  });

  test('with a name, a job keeps all its inputs', () => {
    const named = json('CREATE VIEW v AS SELECT a.x, b.y FROM a, b', 'openlineage', 'a');
    expect(named[0].inputs.map(({ name }) => name)).toEqual(['a', 'b']);
  });

  test('a statement that may hold a secret loses its strings', () => {
    const code = `CREATE TABLE t (x INT) USING jdbc OPTIONS (user 'it''s', password "hunter2"); CREATE VIEW v AS SELECT 'kept' k`;
    expect(json(code, 'openlineage').map(({ job }) => job.facets.sql.query)).toEqual([
      `CREATE TABLE t (x INT) USING jdbc OPTIONS (user '***', password "***")`,
      "CREATE VIEW v AS SELECT 'kept' k",
    ]);
  });

  test.each([
    String.raw`CREATE TABLE t (x INT) WITH (dir = 'C:\', password = 'hunter2')`,
    "SELECT f(x, # don't share\n 'hunter2') AS token",
    'SELECT x // password: hunter2',
  ])("another dialect's strings and comments go too: %s", (sql) => {
    expect(withoutSecrets(sql)).not.toContain('hunter');
  });

  test.each(['openlineage', 'sql'] as const)('%s has no key from an expression or a path', (format) => {
    const text = exported(
      workspace(`CREATE VIEW v AS SELECT aes_decrypt(card, 'hunter1') AS card FROM o;
        CREATE TABLE t AS SELECT * FROM read_files('s3://id:hunter2@lake/in?sig=hunter3')`).service,
      format,
    );
    expect(text).toContain('s3://lake');
    expect(text).not.toContain('hunter');
  });
});

describe('csv', () => {
  test('rows name their kind, expression and origins', () => {
    expect(exported(tangle(), 'csv', 'silver.sale').split('\n')).toEqual(
      expect.arrayContaining([
        'bronze.sale,,silver.sale,,loads_into,,"code, databricks",main.sql,2',
        'bronze.sale,qty,silver.sale,amount,expression,qty * price AS amount,code,main.sql,2',
        'bronze.sale,qty,silver.sale,,filter,,code,main.sql,2',
        'SAP:VBAP,KWMENG,bronze.sale,qty,value,,manual,main.sql,1',
        'gold.revenue,total,dashboard d1,,read,,databricks,,',
      ]),
    );
  });

  test("a property graph's edges keep their labels", () => {
    const rows = parse(exported(tangle(), 'csv', 'kept.b')).filter(([, column]) => column === '');
    expect(rows.map(([source, , target, , kind, note]) => `${source} ${kind} ${target}: ${note}`)).toEqual([
      'kept.a loads_into kept.b: declared as copied in kept.g',
      'kept.b declared kept.c: declared as summed in kept.g',
    ]);
  });

  test('cells stay text', () => {
    const service = awkward('CREATE VIEW `007` AS SELECT -x AS y FROM `1-2`;');
    const cells = parse(exported(service, 'csv')).flat();
    const names = AWKWARD_NAMES.map((name) => (/^[=@]/.test(name) ? `'${name}` : name));
    expect(cells).toEqual(expect.arrayContaining([...names, "'007", "'1-2", "'-x AS y"]));
    expect(cells.filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
  });
});

test.each(EXPORT_FORMATS)('%s does not depend on the order in which files are read', (format) => {
  const files = Object.entries({ ...SHOP, 'awkward.sql': AWKWARD }).map(([path, text]) => `--- ${path}\n${text}\n`);
  const [forwards, backwards] = [files, files.toReversed()].map((all) =>
    exported(workspace(all.join('')).service, format),
  );
  expect(backwards).toBe(forwards);
});

test('the command says what it could not see, in the file or else on standard error', () => {
  const root = folderWith({ ...SHOP, 'broken.sql': 'SELECT FROM WHERE;' });
  const unseen = /broken\.sql:1: syntax gap/;
  const [atlas, dot] = ['atlas', 'dot'].map((format) => run(root, 'graph', '--format', format));
  expect(Object.keys(JSON.parse(atlas.stdout))).toEqual(['nodes', 'edges']);
  expect(atlas).toMatchObject({ status: 0, stderr: expect.stringMatching(unseen) });
  expect(atlas.stderr).toContain('1 gap may hide more.');
  expect(dot).toMatchObject({ status: 0, stdout: expect.stringMatching(unseen), stderr: '' });

  const { stdout, stderr } = run(
    root,
    'graph',
    'gold.revenue',
    '--format',
    'openlineage',
    '--namespace',
    'postgres://db:5432',
  );
  expect(JSON.parse(stdout)[0]).toMatchObject({
    eventTime: '1970-01-01T00:00:00.000Z',
    outputs: [{ namespace: 'postgres://db:5432' }],
  });
  expect(stderr).not.toContain('--namespace');
  expect(run(root, 'graph', '--namespace', 'x')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--format openlineage'),
  });
});

test('a drawing that is too large for Mermaid comes with a warning', () => {
  const views = Array.from({ length: 501 }, (_, index) => `CREATE VIEW v${index} AS SELECT x FROM a;`);
  const { status, stderr } = run({ 'a.sql': views.join('\n') }, 'graph', '--format', 'mermaid');
  expect([status, stderr]).toEqual([0, expect.stringContaining('more than Mermaid draws')]);
});
