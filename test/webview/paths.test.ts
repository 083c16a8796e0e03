import { describe, expect, it } from 'vitest';
import type { GraphFocus } from '../../src/model/graph-view';
import { columnRows } from '../../webview/state/card';
import type { Direction } from '../../webview/state/indexed-view';
import type { Action } from '../../webview/state/panel-state';
import type { Scene } from '../../webview/state/scene';
import { describeMarks } from '../../webview/state/summary';
import { describeLiteral } from '../../webview/state/wording';
import { workspace } from '../analysis/fixture';
import { arrangementOf, numbered, press, sceneAfter, setDepth, show, stateAfter, turnOn, viewOf } from './views';

const lit = ({ cards }: Scene) =>
  cards.flatMap((card) => columnRows(card).flatMap((row) => (row.emphasis ? `${card.title}.${row.column.id}` : [])));
const remarks = ({ cards }: Scene) =>
  cards.flatMap(({ title, rows }) => rows.flatMap((row) => (row.type === 'remark' ? `${title}: ${row.text}` : [])));
const collapse = (node: string, direction: Direction): Action => ({ type: 'set side', node, direction, open: false });

function open(statements: readonly string[], focus: GraphFocus): Action {
  const view = workspace(statements.join(';\n')).service.graphView(focus, { inner: true });
  if (!view) throw new Error(`There is no ${focus.node}.`);
  return show(view);
}

describe('a table that feeds itself', () => {
  const sql = [
    'CREATE TABLE t AS SELECT price, 0 AS total FROM raw',
    'UPDATE t SET total = total + price',
    'CREATE TABLE u AS SELECT total FROM t',
  ];
  const whole = ['raw.price', 't.price', 't.total', 'u.total'];

  it('carries a path from one of its columns to another, either way', () => {
    expect(lit(sceneAfter(open(sql, { node: 'u', column: 'total' })))).toEqual(whole);
    expect(lit(sceneAfter(open(sql, { node: 'raw', column: 'price' }), turnOn('stages')))).toEqual(whole);
  });

  it('has a loop beside its card, only while the path is traced', () => {
    const loops = (focus: GraphFocus) =>
      arrangementOf(sceneAfter(open(sql, focus))).links.filter(({ link }) => link.from.card === link.to.card);
    expect(loops({ node: 't' })).toEqual([]);
    expect(loops({ node: 't', column: 'total' })).toMatchObject([{ link: { from: { row: 0 }, to: { row: 1 } } }]);
  });
});

describe('a path that goes out of sight', () => {
  const litGroups = ({ cards, links }: Scene) =>
    cards
      .filter(({ type }) => type === 'group')
      .map(({ id }) => links.some(({ from, to, emphasis }) => emphasis && (from.card === id || to.card === id)));

  it('runs into a group whose members read it through CTEs', () => {
    const sql = numbered(12, (n) => `CREATE TABLE c${n} AS WITH p AS (SELECT x FROM hub) SELECT x FROM p`);
    expect(litGroups(sceneAfter(open(sql, { node: 'hub', column: 'x' }), turnOn('stages')))).toEqual([true]);
  });

  it('runs out of a group into a CTE', () => {
    const union = numbered(12, (n) => `SELECT x FROM s${n}`).join(' UNION ALL ');
    const opened = open([`CREATE TABLE t AS WITH p AS (${union}) SELECT x FROM p`], { node: 't', column: 'x' });
    expect(litGroups(sceneAfter(opened, turnOn('stages')))).toEqual([true]);
  });

  it('says how many members of a group it runs to', () => {
    const flows = numbered(20, (n) => `hub.${n < 8 ? 'x' : 'y'} > c${n}.x`);
    expect(remarks(sceneAfter(show(viewOf('hub.x', flows))))).toEqual(['14 more consumers: 2 on the path']);
  });

  it('fills only the handles that it runs through', () => {
    const view = show(viewOf('b.x', ['a.x > b.x', 'b.x > c.x', 'a.y > c.y']));
    const { cards } = sceneAfter(view, setDepth(1), collapse('b', 'downstream'), collapse('a', 'downstream'));
    const filled = cards.filter(({ handles }) => handles.some(({ hidesPath }) => hidesPath));
    expect(filled.map(({ id }) => id)).toEqual(['b']);
  });

  it('is still put down to its pin when the pinned card is collapsed away', () => {
    const actions = [show(viewOf('b', ['a.x > b.x'])), press('a.x'), press('a.x'), collapse('b', 'upstream')];
    const scene = sceneAfter(...actions);
    expect(lit(scene)).toEqual(['b.x']);
    expect(describeMarks(scene, stateAfter(...actions).exploration, 3)).toEqual(['Pinned: a.x (not drawn).']);
  });
});

it('says when a path ends only because the source of a column is unknown', () => {
  const remarksOver = (from: string) =>
    remarks(
      sceneAfter(
        open([`CREATE TABLE t AS SELECT * FROM ${from}`, 'CREATE TABLE u AS SELECT z FROM t'], {
          node: 'u',
          column: 'z',
        }),
      ),
    ).filter((remark) => remark.includes('Source'));
  expect(remarksOver('a JOIN b ON a.k = b.k')).toEqual(['t: Source unknown: z']);
  expect(remarksOver('a')).toEqual([]);
});

describe('a path that leaves the known columns', () => {
  const loose = ({ links }: Scene) =>
    links
      .filter(({ kind }) => kind === 'loose')
      .map(({ from, to }) => `${from.card} ${from.row} > ${to.card} ${to.row}`);

  it('goes on to a table that a `*` carries it into', () => {
    const sql = [
      'CREATE TABLE all_of AS SELECT * FROM raw',
      'CREATE TABLE all_but AS SELECT * EXCEPT (x) FROM raw',
      'CREATE TABLE one AS SELECT x FROM raw',
    ];
    expect(loose(sceneAfter(open(sql, { node: 'raw', column: 'x' })))).toEqual(['raw 0 > all_of header']);
    expect(loose(sceneAfter(open(sql, { node: 'raw' })))).toEqual([]);
  });

  it('goes into and out of code that is not followed', () => {
    const { service } = workspace(
      [
        '--- a.sql',
        'CREATE TABLE a (x INT); CREATE TABLE c AS SELECT y FROM b',
        '--- b.py',
        '# Databricks notebook source',
        'reshape(spark.table("a")).write.saveAsTable("b")',
      ].join('\n'),
    );
    const from = (focus: GraphFocus) => {
      const view = service.graphView(focus, {});
      return loose(sceneAfter(...(view ? [show(view)] : []), setDepth(1)));
    };
    expect(from({ node: 'c', column: 'y' })).toEqual(['a header > b 0']);
    expect(from({ node: 'a', column: 'x' })).toEqual(['a 0 > b header']);
  });
});

it('counts the steps and literals that a column does not list', () => {
  const union = numbered(10, (n) => `SELECT x+${n} AS y, ${n} AS k FROM raw`).join(' UNION ALL ');
  const opened = open([`CREATE TABLE t AS ${union}`], { node: 't' });
  const { cards } = sceneAfter(opened, { type: 'toggle expression', node: 't', column: 'y' });
  const [, expression, k] = cards.find(({ id }) => id === 't')?.rows ?? [];
  expect(expression?.type === 'expression' && expression.lines.at(-1)).toBe('and 2 more steps');
  expect(k?.type === 'column' && describeLiteral(k.column)).toMatch(/ and 2 more$/);
});
