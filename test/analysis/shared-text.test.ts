import { expect, it } from 'vitest';
import { workspace } from './fixture';

it("a hover shows a property graph's label as text", () => {
  const hover = workspace(
    `CREATE TABLE ‸a (id int PRIMARY KEY); CREATE TABLE b (id int PRIMARY KEY); CREATE TABLE e (x int PRIMARY KEY, y int);
     CREATE PROPERTY GRAPH g VERTEX TABLES (a, b) EDGE TABLES (
       e SOURCE KEY (x) REFERENCES a (id) DESTINATION KEY (y) REFERENCES b (id) LABEL "[go](there)")`,
    { dialect: 'postgres' },
  ).hover();
  expect(hover).toContain('declared as \\[go\\]\\(there\\)');
});

it("a column's drawing and an exhibit leave the key out of a path", () => {
  const { service } = workspace('CREATE TABLE t AS SELECT a FROM csv.`s3://key:hunter2@bucket/x`');
  const boxes = service.graphExport('t.a').columnPaths()?.boxes;
  expect(boxes?.map(({ name }) => name)).toEqual(['t.a', 'a in s3://bucket/x']);
  expect(service.exhibit('t', { date: '2026-01-01' }).edges.map(({ from }) => from.name)).toEqual(['s3://bucket/x']);
});
