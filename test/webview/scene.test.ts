import { describe, expect, it } from 'vitest';
import { columnRows } from '../../webview/state/card';
import type { Action } from '../../webview/state/panel-state';
import type { Scene } from '../../webview/state/scene';
import { wrap } from '../../webview/state/wording';
import { workspace } from '../analysis/fixture';
import { numbered, press, sceneAfter, setDepth, show, turnOn, viewOf } from './views';

const titles = ({ cards }: Scene) => cards.map(({ title }) => title);
const cardOf = ({ cards }: Scene, id: string) => cards.find((card) => card.id === id);
const rowsOf = (scene: Scene, id: string) =>
  cardOf(scene, id)?.rows.map((row) => (row.type === 'column' ? row.column.name : 'text' in row ? row.text : row.type));
const lit = ({ cards }: Scene) =>
  cards.flatMap((card) => columnRows(card).flatMap((row) => (row.emphasis ? `${card.title}.${row.column.id}` : [])));
const side = (node: string, open: boolean): Action => ({ type: 'set side', node, direction: 'downstream', open });

describe('the neighbourhood', () => {
  const chain = show(viewOf('b', ['a.x > b.x', 'b.x > c.x', 'c.x > d.x', 'd.x > e.x', 'o.x > c.x']));

  it('counts what each side hides, and expands and collapses it', () => {
    expect(cardOf(sceneAfter(chain, setDepth(1)), 'c')?.handles).toMatchObject([
      { direction: 'upstream', opens: true, hidden: 1 },
      { direction: 'downstream', opens: true, hidden: 1 },
    ]);
    expect(titles(sceneAfter(chain, setDepth(1), side('c', true)))).toEqual(['a', 'b', 'c', 'd']);
    expect(titles(sceneAfter(chain, setDepth(1), side('c', true), side('b', false)))).toEqual(['a', 'b']);
  });

  it("follows a path past the depth, but not into a consumer's other sources", () => {
    expect(lit(sceneAfter(chain, setDepth(1), press('b.x')))).toEqual(['a.x', 'b.x', 'c.x', 'd.x', 'e.x']);
  });

  it('says where a path goes on out of sight', () => {
    const scene = sceneAfter(chain, press('b.x'), side('c', false));
    expect(cardOf(scene, 'c')?.handles.map(({ hidesPath }) => hidesPath)).toEqual([false, true]);
  });

  it('ends a path at a removed column', () => {
    const scene = sceneAfter(chain, press('b.x'), { type: 'remove column', node: 'c', column: 'x' });
    expect([lit(scene), rowsOf(scene, 'c')]).toEqual([['a.x', 'b.x'], ['1 column']]);
  });

  it('comes to an end in a cycle', () => {
    expect(lit(sceneAfter(show(viewOf('a.x', ['a.x > b.x', 'b.x > a.x'])), setDepth(9)))).toEqual(['a.x', 'b.x']);
  });
});

describe('a hub', () => {
  const flows = numbered(300, (n) => `hub.x > c${n}.x`);
  const hub = show(viewOf('hub', [...flows, 'hub.y > c299.y']));

  it('has its consumers grouped, and gives them up on request', () => {
    expect(titles(sceneAfter(hub))).toHaveLength(8);
    expect(titles(sceneAfter(hub)).at(-1)).toBe('294 more consumers');
    const more: Action = { type: 'show more', node: 'hub', direction: 'downstream' };
    const opened = titles(sceneAfter(hub, more, { type: 'pick', node: 'c77' }));
    expect([opened.includes('c77'), opened.at(-1)]).toEqual([true, '283 more consumers']);
  });

  it('draws first those on a path', () => {
    expect(lit(sceneAfter(hub, press('hub.y')))).toEqual(['c299.y', 'hub.y']);
  });

  it('leaves room in the view for the rest of the neighbourhood when it is expanded', () => {
    const consumers = numbered(650, (n) => `CREATE TABLE c${n} AS SELECT x FROM hub`);
    const others = ['CREATE TABLE t AS SELECT x FROM hub', 'CREATE TABLE user AS SELECT x FROM t'];
    const view = workspace([...consumers, ...others].join(';')).service.graphView({ node: 't' }, { around: ['hub'] });
    const scene = sceneAfter(...(view ? [show(view)] : []), side('hub', true));
    expect(titles(scene)).toEqual(expect.arrayContaining(['user', '644 more consumers']));
  });

  it('opens on few of its consumers, and draws the same ones once all are loaded', () => {
    const { service } = workspace(numbered(300, (n) => `CREATE TABLE c${299 - n} AS SELECT x FROM hub`).join(';'));
    const views = [{}, { around: ['hub'] }].flatMap((scope) => service.graphView({ node: 'hub' }, scope) ?? []);
    expect(views.map(({ nodes }) => nodes.length)).toEqual([100, 301]);
    const [first, second] = views.map((view) => [view.basis, ...titles(sceneAfter(show(view)))]);
    expect(first).toEqual(second);
  });

  it('tallies its group by layer, or else by kind', () => {
    const tables = numbered(8, (n) => `CREATE TABLE gold.c${n} AS SELECT x FROM hub`);
    const sql = [...tables, 'CREATE VIEW v AS SELECT x FROM hub', 'SELECT x FROM hub', 'SELECT x + 1 FROM hub'];
    const view = workspace(sql.join(';')).service.graphView({ node: 'hub' });
    expect(sceneAfter(...(view ? [show(view)] : [])).cards.at(-1)?.subtitle).toBe('2 gold · 1 view · 2 queries');
  });

  it('counts the consumers that were not loaded', () => {
    const view = viewOf('hub', flows);
    const nodes = view.nodes.map((node) => (node.id === 'hub' ? { ...node, downstream: 1000 } : node));
    expect(sceneAfter(show({ ...view, nodes })).cards.at(-1)).toMatchObject({
      title: '994 more consumers',
      subtitle: 'of hub',
    });
  });

  it('gives only a lower bound for those on a path, when some were not loaded', () => {
    const view = viewOf('hub', flows);
    const nodes = view.nodes.map((node) => (node.id === 'hub' ? { ...node, downstream: 1000 } : node));
    const remark = (...actions: Action[]) => sceneAfter(...actions, press('hub.x')).cards.at(-1)?.rows[0];
    expect(remark(hub)).toMatchObject({ text: '294 on the path' });
    expect(remark(show({ ...view, nodes }))).toMatchObject({ text: 'At least 294 on the path' });
  });
});

describe('a wide table', () => {
  const wide = show(viewOf('b', ['a.c40 > b.x'], { a: numbered(50, (n) => `c${n}`) }));
  const fold: Action = { type: 'toggle fold', node: 'a' };

  it('folds to the columns that matter, and unfolds', () => {
    expect(rowsOf(sceneAfter(wide), 'a')).toEqual(['c0', 'c1', 'c2', 'c3', 'c40', '45 more columns']);
    expect(rowsOf(sceneAfter(wide, fold), 'a')).toHaveLength(51);
  });

  it('keeps an open expression when it folds again', () => {
    const scene = sceneAfter(wide, fold, { type: 'toggle expression', node: 'a', column: 'c49' }, fold);
    expect(rowsOf(scene, 'a')?.slice(-3)).toEqual(['c49', 'expression', '44 more columns']);
  });
});

it('shows each transformation once when CTEs have cards', () => {
  const { service } = workspace('CREATE TABLE t AS WITH p AS (SELECT x * 2 AS y FROM raw) SELECT y + 1 AS z FROM p');
  const view = service.graphView({ node: 't' }, { inner: true });
  const stepsIn = ({ cards }: Scene) =>
    cards.flatMap((card) =>
      columnRows(card).flatMap(({ steps }) => steps.map((s) => `${card.title}: ${s.expression}`)),
    );
  const opened = view ? [show(view)] : [];
  expect(stepsIn(sceneAfter(...opened))).toEqual(['t: y + 1 AS z', 't: x * 2 AS y']);
  expect(stepsIn(sceneAfter(...opened, turnOn('stages')))).toEqual(['t: y + 1 AS z', 'p: x * 2 AS y']);
});

it('draws a change that lies far from the focus', () => {
  const { service } = workspace(
    'CREATE TABLE far (y INT); CREATE TABLE user AS SELECT x FROM far; CREATE TABLE t (a INT)',
  );
  service.setBaseline(
    'main.sql',
    'CREATE TABLE far (x INT, y INT); CREATE TABLE user AS SELECT x FROM far; CREATE TABLE t (a INT)',
  );
  const view = service.graphView({ node: 't' }, { impact: true });
  const { cards } = sceneAfter(...(view ? [show(view)] : []), turnOn('impact'));
  expect(cards).toMatchObject([{ id: 'far', paint: 'edited' }, { id: 't' }, { id: 'user', paint: 'breaks' }]);
});

it('wraps at spaces, cuts a word only if no line could hold it, and marks what is left out', () => {
  expect(wrap('a bcdefg hijklmnopq', 6, 9)).toEqual(['a', 'bcdefg', 'hijklm', 'nopq']);
  expect(wrap('one two three four', 5, 2)).toEqual(['one', 'two…']);
});
