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
