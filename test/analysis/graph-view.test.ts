import { expect, it } from 'vitest';
import type { GraphView, ViewEdge } from '../../src/model/graph-view';
import { workspace } from './fixture';

const WAREHOUSE = `
--- a.sql
CREATE TABLE a AS SELECT x, 1 AS one FROM raw
--- b.sql
CREATE TEMP VIEW feed AS SELECT x, one FROM a WHERE x > 0;
CREATE TABLE b AS WITH doubled AS (SELECT x * 2 AS y, one FROM feed) SELECT y + one AS z, y FROM doubled JOIN side ON side.k = doubled.y
--- c.sql
CREATE TABLE c AS SELECT z FROM b, other WHERE other.k = 1;
CREATE TABLE d AS SELECT z FROM c
--- n.sql
-- Databricks notebook source
SELECT y FROM b`;

const { service } = workspace(WAREHOUSE);
const names = (view: GraphView | undefined) => view?.nodes.map(({ name }) => name).sort();
const node = (view: GraphView | undefined, id: string) => view?.nodes.find((candidate) => candidate.id === id);
const described = (edges: readonly ViewEdge[] = []) =>
  edges
    .map(
      ({ from, to, columns, reads }) =>
        `${from} > ${to}: ${[...columns.map((pair) => pair.join('>')), ...reads.map((read) => read.join(' '))].join(', ')}`,
    )
    .sort();

it('holds as many steps as asked for, and counts the neighbours that it leaves out', () => {
  const view = service.graphView({ node: 'b' }, { depth: 1 });
  expect(names(view)).toEqual(['a', 'b', 'c', 'n.sql:2', 'side']);
  expect(node(view, 'c')).toMatchObject({ upstream: 2, downstream: 1 });
  expect(view?.nodes.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['external', 'notebook']));
});

it("adds a node's neighbours, and a column's whole path", () => {
  expect(names(service.graphView({ node: 'b' }, { depth: 0, around: ['c'] }))).toEqual(['b', 'c', 'd', 'other']);
  expect(names(service.graphView({ node: 'b', column: 'z' }, { depth: 0 }))).toEqual(['a', 'b', 'c', 'd', 'raw']);
});

it('tells values from reads', () => {
  expect(described(service.graphView({ node: 'b' }, { depth: 1 })?.edges.filter(({ to }) => to === 'b'))).toEqual([
    'a > b: one>z, x>z, x>y, x filter',
    'side > b: k join',
  ]);
});

it('marks every column that a literal feeds, however far upstream it is', () => {
  const view = service.graphView({ node: 'd' }, { depth: 2 });
  expect(node(view, 'd')?.columns).toMatchObject([{ id: 'z', literals: [], fedByLiteral: true }]);
  expect(node(view, 'b')?.columns.map(({ fedByLiteral }) => fedByLiteral)).toEqual([true, false]);
});

it('routes edges through CTEs and temporary views on request', () => {
  const inner = node(service.graphView({ node: 'b' }, { inner: true }), 'b')?.inner;
  expect(inner?.nodes.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['cte doubled', 'temporary view feed']);
  expect(described(inner?.edges)).toEqual([
    'a > feed 1 of b: x>x, one>one, x filter',
    'doubled 1 of b > b: y>z, one>z, y>y, y join',
    'feed 1 of b > doubled 1 of b: x>y, one>one',
    'side > b: k join',
  ]);
  expect(inner?.nodes[0]?.columns[0]?.steps).toMatchObject([{ expression: 'x * 2 AS y', within: 'doubled' }]);
});

it('carries a column through a CTE whose own columns are not known', () => {
  const view = workspace('CREATE TABLE t AS WITH p AS (TABLE raw), q AS (TABLE p) SELECT x FROM q').service.graphView(
    { node: 't' },
    { inner: true },
  );
  expect(described(node(view, 't')?.inner?.edges)).toEqual([
    'p 1 of t > q 1 of t: x>x',
    'q 1 of t > t: x>x',
    'raw > p 1 of t: x>x',
  ]);
});

it('paints the present change', () => {
  const edited = workspace(WAREHOUSE.replace('y + one AS z, ', ''));
  edited.service.setBaseline('b.sql', workspace(WAREHOUSE).files.get('b.sql'));
  const view = edited.service.graphView({ node: 'a' }, { depth: 0, impact: true });
  expect(view?.impact).toBe('1 change: 1 breaks, 1 stale.');
  expect(node(view, 'b')?.changes).toMatchObject([{ kind: 'column-dropped', column: 'z' }]);
  expect([node(view, 'c')?.effect?.effect, node(view, 'd')?.effect?.effect]).toEqual(['breaks', 'stale']);
});

it('gives a page with no host all that it can ask for', () => {
  expect(names(service.completeView('d'))).toEqual(['a', 'b', 'c', 'd', 'other', 'raw', 'side']);
  expect(service.completeView()?.nodes).toHaveLength(8);
  expect(workspace('').service.completeView()).toBeUndefined();
});
