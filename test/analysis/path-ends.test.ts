import { describe, expect, it } from 'vitest';
import { workspace } from './fixture';

const LOADED = 'CREATE TABLE s (a INT, b INT); CREATE TABLE t AS SELECT a, b FROM s;';

const downstream = (code: string, name: string) =>
  workspace(code)
    .service.tree(name, 'downstream')
    .nodes.slice(1)
    .map((node) => [node.name, node.note].filter(Boolean).join(': '));

const exhibited = (code: string, name: string) =>
  workspace(code)
    .service.exhibit(name, { date: '2026-01-01' })
    .edges.map(({ to, use }) => `${[to.name, to.column].filter(Boolean).join('.')}: ${use}`);

describe('a column that is renamed after its load', () => {
  const code = `${LOADED} ALTER TABLE t RENAME COLUMN a TO z; CREATE TABLE u AS SELECT z FROM t`;

  it('is followed downstream under its present name', () => {
    expect(downstream(code, 's.a')).toEqual(['t.z', 'u.z']);
    expect(exhibited(code, 's.a')).toEqual(['t.z: value', 'u.z: value']);
  });

  it('keeps its hard-coded value in an exhibit', () => {
    const { service } = workspace('CREATE TABLE t AS SELECT 1 k, 2 j FROM s; ALTER TABLE t RENAME COLUMN k TO z');
    expect(service.exhibit('t.z', { date: '2026-01-01' }).literals.map(({ text }) => text)).toEqual(['1']);
  });

  it("is what a CTE's column feeds", () => {
    const load = 'CREATE TABLE t AS WITH c AS (SELECT a + 1 AS ‸q FROM s) SELECT q FROM c';
    expect(workspace(`${load}; ALTER TABLE t RENAME COLUMN q TO z`).hover()).toContain('**Feeds** [t.z]');
  });
});

describe.each([
  ['has dropped', `${LOADED} ALTER TABLE t DROP COLUMN a`],
  ['never had', 'CREATE TABLE s (a INT); CREATE TABLE t (x INT); INSERT INTO t (nope) SELECT a FROM s'],
])('a load into a column that its table %s', (_, code) => {
  it('still reads its source', () => {
    expect(downstream(code, 's.a')).toEqual(['t: read']);
    expect(exhibited(code, 's.a')).toEqual(['t: read']);
  });

  it('is a read in an export', () => {
    const graph = workspace(code).service.graphExport();
    const edges = graph.nodes.flatMap((node) => graph.lineageOf(node).columnEdges);
    expect(edges.filter(({ fromColumn }) => fromColumn === 'a').map(({ use }) => use)).toEqual(['read']);
  });
});

it('a column that comes through * over two unknown tables may come from either', () => {
  const { service } = workspace('CREATE TABLE t AS SELECT * FROM a JOIN b USING (k); SELECT v FROM t');
  const [, ...sources] = service.tree('t.v', 'upstream').nodes;
  expect(sources.map(({ name, note }) => `${name} ${note}`)).toEqual(['a may feed it', 'b may feed it']);
  const { edges } = service.exhibit('t.v', { date: '2026-01-01' });
  expect(edges.filter(({ use }) => use === 'table').map(({ from }) => from.name)).toEqual(['a', 'b']);
});

it('an exported query that does not parse has its gap', () => {
  const graph = workspace('SELECT a FROM s WHERE (').service.graphExport();
  const queries = graph.nodes.filter(({ kind }) => kind === 'query');
  expect(queries.flatMap((query) => graph.gapsOf(query)).map(({ kind }) => kind)).toEqual(['syntax']);
});
