import { describe, expect, it } from 'vitest';
import { workspace } from '../analysis/fixture';

const NEIGHBOUR = 'CREATE TABLE kept AS SELECT a FROM s';
const beside = (path: string, text: string) => workspace(`${NEIGHBOUR}\n--- ${path}\n${text}`);

describe('past a limit, the file is one gap and the rest is analysed', () => {
  it.each([
    ['statements', 'a.sql', () => 'TABLE t;'.repeat(800_001)],
    ['values', 'a.sql', () => `VALUES ${'1,'.repeat(12_000_001)}1`],
    ['brackets in SQL', 'a.sql', () => `SELECT ${'('.repeat(5000)}`],
    ['brackets in YAML', 'databricks.yml', () => '['.repeat(50_000)],
    ['lists in YAML', 'databricks.yml', () => '- '.repeat(50_000)],
    ['keys in YAML', 'databricks.yml', () => 'a: '.repeat(50_000)],
    ['a notebook', 'a.ipynb', () => '['.repeat(100_000)],
    ['a dashboard', 'a.lvdash.json', () => '{"a":'.repeat(100_000)],
  ])('%s', (_, path, text) => {
    const { gaps, lineage } = beside(path, text());
    expect(gaps()).toEqual([expect.stringMatching(/^limit:/)]);
    expect(lineage('kept')).toEqual(['a: s.a']);
  });
});

describe('long text does not exhaust a regular expression', () => {
  it('a string of millions of escapes, in a file with a placeholder', () => {
    const { gaps, lineage } = beside('a.sql', `CREATE TABLE t AS SELECT a FROM {s} WHERE a = '${"x\\'".repeat(4e6)}'`);
    expect([gaps(), lineage('t')]).toEqual([[], ['a: ${s}.a']]);
  });

  it('millions of blank lines at the top of a cell', () => {
    const cell = `${'\n'.repeat(12e6)}%sql CREATE TABLE t AS SELECT a FROM s`;
    expect(beside('a.py', `# Databricks notebook source${cell}`).lineage('t')).toEqual(['a: s.a']);
  });
});

it('a gap that reaches a CRLF ends with its line', () => {
  const { service } = beside('a.py', 'spark.sql("USE a"\r\nif x: [(y)\nelse: z');
  expect(service.gaps()[0]?.location.range.end).toEqual({ line: 0, character: 17 });
});
