import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LineageService } from '../../src/service';
import { workspace } from '../analysis/fixture';

const sourceNotebook = (comment: string, ...cells: string[]) =>
  `${comment} Databricks notebook source\n${cells.join(`\n\n${comment} COMMAND ----------\n\n`)}\n`;
const magic = (comment: string, text: string) => text.replace(/^/gm, `${comment} MAGIC `);
const sqlNotebook = (...cells: string[]) => sourceNotebook('--', ...cells);
const pythonNotebook = (...cells: string[]) =>
  sourceNotebook('#', ...cells.map((cell) => (cell.startsWith('%') ? magic('#', cell) : cell)));
const jupyter = (...cells: string[]) =>
  JSON.stringify(
    {
      cells: cells.map((cell) => ({
        cell_type: cell.startsWith('# ') ? 'markdown' : 'code',
        source: cell.split(/(?<=\n)/),
      })),
    },
    null,
    1,
  );

const DDL = 'CREATE TABLE s (a INT, b INT)';
const LOAD = 'CREATE TABLE gold.g AS\nSELECT "😀" || a AS x,\n  1 AS one, typo\nFROM s';

describe.each([
  ['n.sql', sqlNotebook(magic('--', '%md\nSELECT * FROM prose'), DDL, `-- DBTITLE 1,Load\n${LOAD}`)],
  ['m.sql', sqlNotebook(`-- DBTITLE 1,Tables\n${magic('--', `%sql\n${DDL}`)}`, `%sql\n${LOAD}`, '%sh\nls')],
  ['n.py', pythonNotebook('%md\nSELECT * FROM prose', `%sql ${DDL}`, 'print(1)', `%sql\n${LOAD}`)],
  ['N.PY', pythonNotebook(`%SQL ${DDL}`, `%sql\n${LOAD}`).replaceAll('\n', '\r\n')],
  ['cr.py', pythonNotebook(`%sql ${DDL}`, `%sql\n${LOAD}`).replaceAll('\n', '\r').replaceAll('# ', '#\u00a0')],
  ['n.ipynb', jupyter('# SELECT * FROM prose', `%sql\n${DDL}`, `%%sql\n${LOAD}`)],
])('%s', (path, text) => {
  const fixture = workspace(`--- ${path}\n${text}`);

  it('gives the lineage of its SQL cells alone', () => {
    expect(fixture.service.tableChoices().map(({ name }) => name)).toEqual(['gold.g', 's']);
    expect(fixture.lineage('gold.g')).toEqual(['x: s.a', 'one:', 'typo:']);
  });

  it('places findings and answers exactly', () => {
    const [literal, missing] = fixture.service.findings();
    expect([literal, missing].map((finding) => finding && fixture.textAt(finding.location))).toEqual(['1', 'typo']);
    const symbol = fixture.service.symbols('s.a')[0];
    const references = symbol ? fixture.service.references(path, symbol.location.range.start, true) : [];
    expect(references.map(fixture.textAt)).toEqual(['a', 'a']);
  });

  it('takes an acknowledgement that holds', () => {
    const { service } = workspace(`--- ${path}\n${text}`);
    const [literal] = service.findings();
    const edit = literal && service.acknowledge(literal, `it's "agreed"`);
    const lines = text.split(/(?<=\r\n|\r(?!\n)|\n)/);
    const { line = 0, character = 0 } = edit?.range.start ?? {};
    const inserted = edit?.cell ? JSON.stringify(edit.newText).slice(1, -1) : edit?.newText;
    lines[line] = `${lines[line]?.slice(0, character)}${inserted}${lines[line]?.slice(character)}`;
    service.setFile(path, lines.join(''));
    expect(service.findings().map(({ rule }) => rule)).toEqual(['missing-column']);
  });
});

describe('a Jupyter notebook', () => {
  it('is asked and answers by cell', () => {
    const { service } = workspace(`--- n.ipynb\n${jupyter('# Title', `%sql\n${DDL}`, `%sql\n${LOAD}`)}`);
    const cursor = { cell: 2, line: 2, character: 15 };
    expect(service.definitions('n.ipynb', cursor)[0]?.cell).toEqual({
      index: 1,
      range: { start: { line: 1, character: 16 }, end: { line: 1, character: 17 } },
    });
    expect(service.hover('n.ipynb', cursor, { place: () => '', graph: () => undefined })?.cell?.range.end).toEqual({
      line: 2,
      character: 16,
    });
    expect(service.lenses('n.ipynb').at(-1)?.cell).toMatchObject({
      index: 2,
      range: { start: { line: 1, character: 0 } },
    });
  });

  it('keeps the cells before a fault in its JSON, and names the fault', () => {
    const text = jupyter(`%sql\n${DDL}`, 'print(1)');
    const { table, gaps } = workspace(`--- n.ipynb\n${text.slice(0, text.indexOf('print'))}`);
    expect(table('s')).toBeDefined();
    expect(gaps()).toEqual([expect.stringMatching(/^unreadable: This notebook is not valid JSON/)]);
  });

  it.each(['pyspark', 'python3', 'IPython', 'synapse_pyspark', ''])('takes a kernel called "%s" for Python', (name) => {
    const notebook = JSON.parse(jupyter("spark.sql('CREATE TABLE t AS SELECT b FROM s')"));
    const text = JSON.stringify({ ...notebook, metadata: { language_info: { name } } });
    expect(workspace(`--- n.ipynb\n${text}`).lineage('t')).toEqual(['b: s.b']);
  });

  it('says that it does not read Scala', () => {
    expect(workspace(`--- n.ipynb\n${jupyter('%scala\nspark.table("s")')}`).gaps()).toEqual([
      'unresolved: Scala cells are not analysed.',
    ]);
  });
});

it('reports once what a loop repeats', () => {
  const { findings } = workspace(
    `${DDL}\n--- a.py\nfor day in [1, 2]:\n    spark.sql(f"SELECT typo FROM s WHERE a = {day}")`,
  );
  expect(findings()).toEqual(['a.py:2 There is no column typo in s.']);
});

describe('%run', () => {
  const SETUP = sqlNotebook(
    'USE CATALOG dev',
    'USE SCHEMA sales',
    'DECLARE rate = (SELECT max(r) FROM fx)',
    'CREATE TEMP VIEW recent AS SELECT net FROM orders',
  );
  const caller = (target: string) =>
    pythonNotebook(
      '%sql SELECT * FROM early',
      `%run ${target} $day="1"`,
      '%sql CREATE TABLE t AS SELECT net * rate AS x FROM recent',
    );

  it.each(['../lib/Set Up', '../lib/set up.sql', '/Workspace/Repos/team/lib/Set Up'])(
    'shares USE, variables and temporary views from %s',
    (target) => {
      const { lineage, table, gaps } = workspace(
        `--- jobs/load.py\n${caller(`"${target}"`)}--- lib/Set Up.sql\n${SETUP}`,
      );
      expect(lineage('dev.sales.t')).toEqual(['x: dev.sales.fx.r dev.sales.orders.net']);
      expect([table('early')?.name, gaps()]).toEqual(['early', []]);
    },
  );

  it('follows an edit to the other notebook, and its coming and going', () => {
    const { service, lineage, gaps } = workspace(`--- load.py\n${caller('./setup')}`);
    expect(gaps()).toEqual([expect.stringContaining('./setup is not in the workspace')]);
    service.setFile('setup.sql', SETUP);
    expect(gaps()).toEqual([]);
    service.setFile('setup.sql', SETUP.replace('net FROM', 'gross AS net FROM'));
    expect(lineage('dev.sales.t')).toEqual(['x: dev.sales.fx.r dev.sales.orders.gross']);
    service.removeFile('setup.sql');
    expect(lineage('t')).toEqual(['x: recent.net recent.rate']);
  });

  it('raises no missing column for a name that a notebook we cannot see may declare', () => {
    expect(
      workspace(`--- a.sql\n${sqlNotebook('%run ./elsewhere', DDL, 'SELECT a FROM s WHERE b > cutoff')}`).findings(
        'missing-column',
      ),
    ).toEqual([]);
  });

  it('stops at a loop', () => {
    expect(workspace(`--- a.sql\n${sqlNotebook('%run ./b')}--- b.sql\n${sqlNotebook('%run ./a')}`).gaps()).toHaveLength(
      2,
    );
  });
});

describe('a dashboard', () => {
  const dashboard = JSON.stringify(
    {
      datasets: [
        { name: 'a', queryLines: ['SELECT sum(a) -- all\n', 'FROM gold.s WHERE b > :least'] },
        { name: 'b', query: 'SELECT "x", b FROM s WHERE a = {{ Sales Region }}', schema: 'gold' },
        { name: 'c', queryLines: ['SELECT 1', 'FROM other'] },
      ],
    },
    null,
    1,
  );
  const { service, textAt, gaps } = workspace(
    `CREATE TABLE gold.s (a INT, b INT)\n--- Sales.lvdash.json\n${dashboard}`,
  );

  it('has a consumer for each dataset, each with its own defaults', () => {
    expect(service.graph().queries.map(({ runner, sources }) => `${runner}: ${sources.join()}`)).toEqual([
      'dashboard Sales: gold.s',
      'dashboard Sales: gold.s',
      'dashboard Sales: other',
    ]);
    expect(gaps()).toEqual([]);
  });

  it('breaks at the exact word', () => {
    expect(
      service.impactOfDropping('s.b').consumers.map(({ effect, location }) => `${effect} ${textAt(location)}`),
    ).toEqual(['breaks b', 'breaks b']);
  });
});

it('never throws on a damaged notebook, and keeps every place inside the file', () => {
  const samples = [
    ['n.py', pythonNotebook(`%sql ${DDL}`, '%run ./n', `%sql\n${LOAD}`)],
    ['n.ipynb', jupyter(`%sql\n${DDL}`, `%sql\n${LOAD}`)],
    ['d.lvdash.json', JSON.stringify({ datasets: [{ query: LOAD, catalog: 'c' }] })],
    [
      'databricks.yml',
      'variables: {a: {default: "${var.a}"}}\nresources: {jobs: {j: {tasks: [{sql_task: {file: {path: a.sql}}}]}}}',
    ],
  ] as const;
  const property = fc.property(
    fc.constantFrom(...samples),
    fc.nat(),
    fc.nat(20),
    fc.string({ unit: fc.constantFrom(...'"\\\n\r{}[]%#-*: a😀') }),
    ([path, text], at, length, junk) => {
      const start = at % text.length;
      const damaged = text.slice(0, start) + junk + (length === 0 ? '' : text.slice(start + length));
      const service = new LineageService({});
      service.setFile(path, damaged);
      const lines = damaged.split(/\r\n?|\n/);
      for (const { start: from, end: to } of [
        ...service.findings().map(({ location }) => location.range),
        ...service.lenses(path).map(({ range }) => range),
      ]) {
        for (const { line, character } of [from, to])
          expect(character).toBeLessThanOrEqual((lines[line]?.length ?? -2) + 1);
        expect(to.line * 1e6 + to.character).toBeGreaterThanOrEqual(from.line * 1e6 + from.character);
      }
    },
  );
  fc.assert(property, { seed: 20261225, numRuns: 600 });
});
