import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LineageService } from '../../src/service';
import { Workspace } from '../../src/workspace/workspace';

// Few names, so that random statements collide: rival definitions, cycles, stars over stars.
const table = fc.constantFrom('a', 'b', 'c', 'gold.d', 'v');
const column = fc.constantFrom('x', 'y', 'z');
const columns = fc.uniqueArray(column, { minLength: 1 });
const fill = (...parts: (string | fc.Arbitrary<string | string[]>)[]) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((values) => values.map(String).join(' '));

const query = fc.oneof(
  fill('SELECT * FROM', table),
  fill('SELECT', columns, 'FROM', table),
  fill('SELECT *, 1 AS', column, 'FROM', table),
  fill('SELECT * EXCEPT (', column, ') FROM', table),
  fill('SELECT f(', column, ') AS', column, 'FROM', table, 'p JOIN', table, 'q USING (', column, ')'),
  fill('SELECT', column, 'FROM', table, 'p', fc.constantFrom(',', 'NATURAL JOIN', 'LEFT SEMI JOIN'), table, 'q'),
  fill('SELECT p.', column, 'FROM', table, fc.constantFrom('p', 'p (x, y)', 'p WHERE EXISTS (SELECT y FROM b)')),
  fill('SELECT', column, 'FROM', table, "PIVOT (sum(x) FOR y IN ('u'))"),
  fill('SELECT * FROM', table, 'UNION SELECT', columns, 'FROM', table),
);
const statement = fc.oneof(
  fill(
    'CREATE TABLE',
    table,
    '(',
    columns.map((names) => names.map((name) => `${name} INT`)),
    ')',
  ),
  fill(
    fc.constantFrom(
      'CREATE OR REPLACE TABLE',
      'CREATE TABLE IF NOT EXISTS',
      'CREATE VIEW',
      'CREATE OR REFRESH LIVE TABLE',
    ),
    table,
    'AS',
    query,
  ),
  fill(fc.constantFrom('CREATE TEMP VIEW v AS', 'CREATE LIVE VIEW v AS'), query),
  fill('CREATE OR REFRESH STREAMING TABLE', table),
  fill('INSERT INTO', table, fc.constantFrom('', 'BY NAME', '(x)'), query),
  fill(
    fc.constantFrom('MERGE', 'MERGE WITH SCHEMA EVOLUTION'),
    'INTO',
    table,
    't USING',
    table,
    's ON t.x = s.x WHEN NOT MATCHED THEN INSERT *',
  ),
  fill(
    'ALTER TABLE',
    table,
    fc.constantFrom(
      'ADD COLUMN z INT',
      'DROP COLUMN x',
      'RENAME COLUMN y TO z',
      'RENAME TO c',
      "SET TBLPROPERTIES ('quality' = 'gold')",
    ),
  ),
  fill('CREATE FUNCTION f(n INT) RETURN n + (SELECT max(', column, ') FROM', table, ')'),
  fill('DECLARE z = (SELECT max(', column, ') FROM', table, ')'),
  fill('CREATE TABLE', table, 'AS SELECT x, FROM', table, 'WHERE'),
  query,
);
const edit = fc.record({
  path: fc.constantFrom('1.sql', '2.sql', 'gold/3.sql', 'migrations/4.sql', 'migrations/5.sql'),
  text: fc.option(fc.array(statement, { maxLength: 3 }).map((statements) => statements.join(';\n'))),
  ask: fc.boolean(),
  steps: fc.nat(20),
});

function everything(service: LineageService) {
  const { tables, queries, gaps } = service.graph();
  const trees = service.tableChoices().map(({ name }) => service.tree(name, 'downstream').nodes);
  return {
    tables: [...tables],
    queries,
    gaps,
    trees,
    findings: service.findings(),
    literals: service.literals({ all: true }),
  };
}

it('gives the same answers after any edits as a fresh build does, and says which files to look at again', () => {
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 12 }), (edits) => {
    const edited = new LineageService({});
    const files = new Map<string, string>();
    const published = new Map<string, unknown>();
    for (const [index, { path, text, ask, steps }] of edits.entries()) {
      if (text === null) {
        files.delete(path);
        edited.removeFile(path);
      } else {
        files.set(path, text);
        edited.setFile(path, text);
      }
      // The next edit may arrive in the middle of the analysis.
      for (let step = 0; step < steps; step++) edited.advance();
      if (!ask && index < edits.length - 1) continue;

      const fresh = new LineageService({});
      for (const [name, content] of [...files].reverse()) fresh.setFile(name, content);
      expect(everything(edited)).toEqual(everything(fresh));
      for (const stale of edited.takeStalePaths()) published.set(stale, edited.findings(stale));
      for (const name of files.keys()) expect(published.get(name)).toEqual(fresh.findings(name));
    }
  });
  fc.assert(property, { seed: 20261225, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) });
});

/** Which files are resolved again after each edit of the first. */
function editing(files: Record<string, string>) {
  const workspace = new Workspace({});
  for (const [path, text] of Object.entries(files)) workspace.setFile(`${path}.sql`, text);
  const lineages = () => workspace.paths().map((path) => workspace.statementsOf(path)[0]);
  const redoneBy = (text: string) => {
    const before = lineages();
    workspace.setFile('a.sql', text);
    return workspace.paths().filter((path, index) => workspace.statementsOf(path)[0] !== before[index]);
  };
  return { redoneBy, lineages };
}

it('resolves again only as far as the columns change', () => {
  const { redoneBy } = editing({
    a: 'CREATE TABLE a AS SELECT x FROM raw',
    b: 'CREATE TABLE b AS SELECT x FROM a',
    c: 'CREATE TABLE c AS SELECT * FROM b',
  });
  expect(redoneBy('CREATE TABLE a AS SELECT x + 1 AS x FROM raw')).toEqual(['a.sql']);
  expect(redoneBy('CREATE TABLE a AS SELECT x, y FROM raw')).toEqual(['a.sql']);
  expect(redoneBy('CREATE TABLE a AS SELECT y FROM raw')).toEqual(['a.sql', 'b.sql']);
  expect(redoneBy('CREATE TABLE a AS SELECT CAST(x AS INT) FROM raw')).toEqual(['a.sql', 'b.sql', 'c.sql']);
});

it('leaves a reader alone while a column that it never asks for is typed', () => {
  const { redoneBy } = editing({
    a: 'CREATE TABLE a (x INT)',
    named: 'SELECT x FROM a',
    natural: 'SELECT x FROM a NATURAL JOIN other',
    other: 'CREATE TABLE other (x INT, note STRING)',
    rival: 'SELECT note FROM a, other',
    star: 'SELECT * FROM a',
  });
  redoneBy('CREATE TABLE a (x INT, n STRING)');
  expect(redoneBy('CREATE TABLE a (x INT, no STRING)')).toEqual(['a.sql', 'natural.sql', 'star.sql']);
  expect(redoneBy('CREATE TABLE a (x INT, note STRING)')).toEqual(['a.sql', 'natural.sql', 'rival.sql', 'star.sql']);
  expect(redoneBy('CREATE TABLE a (x BIGINT, note STRING)')).toContain('named.sql');
});

it("takes a reader's earlier result back when an edit is undone", () => {
  const { redoneBy, lineages } = editing({ a: 'CREATE TABLE a (x INT)', b: 'SELECT x FROM a' });
  const [, original] = lineages();
  expect(redoneBy('CREATE TABLE a (y INT)')).toEqual(['a.sql', 'b.sql']);
  redoneBy('CREATE TABLE a (x INT)');
  expect(lineages()[1]).toBe(original);
});

const declaration = (name: string) =>
  fc
    .uniqueArray(fc.tuple(column, fc.constantFrom('INT', 'STRING')), { minLength: 1, selector: ([key]) => key })
    .map((list) => `CREATE TABLE ${name} (${list.map((pair) => pair.join(' ')).join()})`);

it('keeps readers and their impact right through any run of changes to the columns that they read', () => {
  const readers = fc.array(statement, { minLength: 3, maxLength: 6 });
  const changes = fc.array(fc.oneof(declaration('a'), declaration('b')), { minLength: 4, maxLength: 9 });
  const property = fc.property(readers, changes, (statements, edits) => {
    const base = new Map(statements.map((text, index) => [`${index}.sql`, text]));
    for (const name of ['a', 'b']) base.set(`${name}.sql`, `CREATE TABLE ${name} (x INT, y INT)`);
    const serviceOf = (files: Map<string, string>) => {
      const service = new LineageService({});
      for (const [path, text] of files) service.setFile(path, text);
      for (const [path, text] of base) service.setBaseline(path, text);
      return service;
    };
    const [edited, files] = [serviceOf(base), new Map(base)];
    for (const text of edits) {
      const path = `${text.split(' ')[2]}.sql`;
      files.set(path, text);
      edited.setFile(path, text);
      const fresh = serviceOf(files);
      expect([everything(edited), edited.impact()]).toEqual([everything(fresh), fresh.impact()]);
    }
  });
  fc.assert(property, { seed: 20261229, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) });
});

it('gives the same reasons for an impact, in whatever order the files were read', () => {
  const files = Object.entries({
    'a.sql': 'CREATE TABLE a (x INT, y INT)',
    'b.sql': 'CREATE TABLE b AS SELECT x FROM a',
    'c.sql': 'CREATE TABLE c AS SELECT x FROM a',
    'd.sql': 'CREATE TABLE d AS SELECT b.x FROM b, c',
  });
  for (const edit of ['CREATE TABLE a (y INT)', '']) {
    const [forwards, backwards] = [files, files.toReversed()].map((order) => {
      const service = new LineageService({});
      for (const [path, text] of order) service.setFile(path, path === 'a.sql' ? edit : text);
      service.setBaseline('a.sql', files[0]?.[1]);
      return service.impact();
    });
    expect(forwards?.consumers.at(-1)).toMatchObject({ reason: 'reads b, whose load breaks', via: ['b', 'c'] });
    expect(backwards).toEqual(forwards);
  }
});

it.each([
  ['oracle', 'CREATE SYNONYM s FOR d.t1', 'SELECT y FROM s'],
  ['oracle', 'CREATE SYNONYM s FOR d.t1', 'INSERT INTO s SELECT 7 FROM dual'],
  ['clickhouse', 'CREATE TABLE s (x INT) ENGINE = Distributed(k, d, t1)', 'INSERT INTO s SELECT 7'],
])('looks again at a file that reaches a moved table under another name: %s, %s, %s', (dialect, alias, reader) => {
  const service = new LineageService({ dialect, layers: { gold: { paths: ['moved.sql'] } } });
  service.setFile('alias.sql', alias);
  service.setFile('reader.sql', reader);
  service.setFile('table.sql', 'CREATE TABLE d.t1 (x INT)');
  const before = service.findings('reader.sql');
  service.takeStalePaths();
  service.removeFile('table.sql');
  service.setFile('moved.sql', 'CREATE TABLE d.t1 (x INT)');
  expect(service.findings('reader.sql')).not.toEqual(before);
  expect(service.takeStalePaths()).toContain('reader.sql');
});

it("does not take a file for edited because its project's settings were", () => {
  const bundle = (value: string) => `variables:\n  env:\n    default: ${value}\n`;
  const service = new LineageService({});
  service.setFile('databricks.yml', bundle('dev'));
  service.setFile('reader.sql', 'SELECT x FROM orders');
  service.setFile('garbled.sql', 'SELEKT orders');
  service.setFile('unrelated.sql', 'SELEKT other');
  service.setBaseline('databricks.yml', bundle('dev'));
  service.setBaseline('orders.sql', 'CREATE TABLE orders (x INT)');
  const original = service.impact();
  expect(original.consumers[0]).toMatchObject({ effect: 'breaks', location: { file: 'reader.sql' } });

  service.setFile('databricks.yml', bundle('prod'));
  expect(service.impact().consumers).toEqual(original.consumers);
  service.setFile('databricks.yml', bundle('dev'));
  expect(service.impact()).toEqual(original);
});

it("lists a function's readers in the order of their files, whichever was edited last", () => {
  const service = new LineageService({});
  service.setFile('f.sql', 'CREATE FUNCTION f(n INT) RETURN n + (SELECT max(x) FROM a)');
  service.setFile('1.sql', 'SELECT f(x) FROM b');
  service.setFile('2.sql', 'SELECT f(x) FROM b');
  const original = service.lenses('f.sql');
  expect(original.map(({ title }) => title)).toContain('2 downstream');
  service.setFile('1.sql', 'SELECT f(y) FROM b');
  expect(service.lenses('f.sql')).toEqual(original);
});

it('resolves a write to a Distributed table after every definition of the table behind it', () => {
  const files = Object.entries({
    'front.sql': `CREATE TABLE d.kept (x INT) ENGINE = Log;
      CREATE TABLE front (x INT, y INT) ENGINE = Distributed(k, d, kept)`,
    'load.sql': 'INSERT INTO front SELECT x, y FROM raw',
    'rival.sql': 'CREATE TABLE d.kept (x INT, y INT) ENGINE = Log',
  });
  for (const order of [files, files.toReversed()]) {
    const workspace = new Workspace({ dialect: 'clickhouse' });
    for (const [path, text] of order) workspace.setFile(path, text);
    expect(workspace.statementsOf('load.sql')[0]?.writes[1]?.columns.map(({ key }) => key)).toEqual(['x', 'y']);
  }
});

it("resolves an ALTER of a property graph after every definition of the graph's tables", () => {
  const files = Object.entries({
    'alter.sql': 'ALTER PROPERTY GRAPH g ALTER VERTEX TABLE n ADD LABEL l PROPERTIES (y)',
    'graph.sql': 'CREATE TABLE a (x INT); CREATE PROPERTY GRAPH g VERTEX TABLES (a AS n KEY (x))',
    'rival.sql': 'CREATE TABLE a (x INT, y INT)',
  });
  for (const order of [files, files.toReversed()]) {
    const service = new LineageService({ dialect: 'postgres' });
    for (const [path, text] of order) service.setFile(path, text);
    expect(service.findings()).toEqual([]);
  }
});

it('keeps the order of the statements that one CREATE counts as', () => {
  const service = new LineageService({ dialect: 'clickhouse' });
  service.setFile('a.sql', 'CREATE TABLE a (x INT, y INT) ENGINE = Log');
  service.setFile('v.sql', 'CREATE MATERIALIZED VIEW v TO a AS SELECT x FROM raw');
  const original = service.impactOfDropping('a').consumers;
  expect(original.map(({ table }) => table)).toEqual(['a', 'v']);
  service.setFile('raw.sql', 'CREATE TABLE raw (x INT) ENGINE = Log');
  expect(service.impactOfDropping('a').consumers).toEqual(original);
});
