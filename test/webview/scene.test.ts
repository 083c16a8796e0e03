import { describe, expect, it } from 'vitest';
import { FOLDED_ROWS } from '../../webview/state/folding';
import type { Link, LinkEnd } from '../../webview/state/links';
import { MAX_CARDS, MAX_CARDS_PER_STEP, MAX_PATH_CARDS } from '../../webview/state/neighbourhood';
import type { Scene } from '../../webview/state/scene';
import { numbered, sceneAfter, select, setDepth, show, viewOf } from './views';

function cardIds({ cards }: Scene): string[] {
  return cards.map(({ id }) => id).sort();
}

function rowsOf({ cards }: Scene, id: string): string[] {
  const rows = cards.find((card) => card.id === id)?.rows ?? [];
  return rows.map((row) => (row.type === 'column' ? row.column.name : Object.values(row).join(' ')));
}

function flows(scene: Scene, wanted: (link: Link) => boolean): string[] {
  const name = ({ card, row }: LinkEnd): string => (row === 'header' ? card : `${card}.${rowsOf(scene, card)[row]}`);
  return scene.links
    .filter(wanted)
    .map(({ from, to }) => `${name(from)} > ${name(to)}`)
    .sort();
}

describe('the neighbourhood', () => {
  it('stops at the depth, and says what lies beyond', () => {
    const scene = sceneAfter(show(viewOf('c', ['a > b', 'b > c', 'c > d', 'd > e', 'd > f'])), setDepth(1));
    expect(cardIds(scene)).toEqual(['b', 'c', 'd']);
    expect(scene.hidden).toBe(3);
    expect(rowsOf(scene, 'b')).toEqual(['hidden neighbours 1 0']);
    expect(rowsOf(scene, 'd')).toEqual(['hidden neighbours 0 2']);
  });

  it("bounds a hub's consumers, prefers those that take values, and keeps its source", () => {
    const readers = numbered(3000, (n) => `hub > reader${n}`);
    const scene = sceneAfter(show(viewOf('hub', [...readers, 'hub.x > report.x', 'source > hub'])));
    expect(scene.cards).toHaveLength(MAX_CARDS_PER_STEP + 2);
    expect(cardIds(scene)).toEqual(expect.arrayContaining(['source', 'report']));
    expect(rowsOf(scene, 'hub')).toContain(`hidden neighbours 0 ${3001 - MAX_CARDS_PER_STEP}`);
  });

  it('is bounded at any depth, with or without a path', () => {
    const tree = show(
      viewOf(
        't0',
        numbered(3000, (n) => `t${Math.floor(n / 3)}.x > t${n + 1}.x`),
      ),
    );
    expect(sceneAfter(tree, setDepth(99)).cards).toHaveLength(MAX_CARDS);
    expect(sceneAfter(tree, setDepth(99), select('t0.x')).cards).toHaveLength(MAX_CARDS + MAX_PATH_CARDS);
  });

  it('draws a hidden table once it is selected', () => {
    expect(cardIds(sceneAfter(show(viewOf('a', ['a > b', 'b > c'])), setDepth(1), select('c')))).toContain('c');
  });
});

describe("a column's path", () => {
  it('runs both ways beyond the depth, without siblings or flows that bypass it', () => {
    const path = ['a.x > b.x', 'b.x > c.x', 'c.x > d.x', 'd.x > e.x'];
    const view = viewOf('c', [...path, 'b.x > c.sibling', 'b.x > d.x', 'other.y > b.y']);
    const scene = sceneAfter(show(view), setDepth(1), select('c.x'));
    expect(flows(scene, (link) => link.onPath)).toEqual(path);
    expect(cardIds(scene)).not.toContain('other');
  });

  it('goes once round a cycle', () => {
    const cycle = ['a.x > b.x', 'b.x > c.x', 'c.x > a.x'];
    const scene = sceneAfter(show(viewOf('a.x', cycle)));
    expect(flows(scene, (link) => link.onPath)).toEqual(cycle);
    expect(scene.selected?.path?.steps.upstream.map(({ node }) => node.id)).toEqual(['c', 'b']);
  });
});

describe('a wide table', () => {
  const wide = numbered(40, (n) => `c${n}`);

  it('folds to the columns that feed the focus, in table order', () => {
    const rows = rowsOf(sceneAfter(show(viewOf('t', ['wide.c30 > t.x', 'wide.c20 > t.x'], { wide }))), 'wide');
    expect(rows).toEqual(['c20', 'c30', 'fold 38']);
  });

  const view = viewOf(
    't',
    wide.map((column) => `wide.${column} > t.${column}`),
  );

  it('joins the flows of folded columns at the fold', () => {
    expect(flows(sceneAfter(show(view)), () => true)).toContain('wide.fold 34 > t.fold 26');
  });

  it('adds the rows on a path, and takes none away', () => {
    const before = rowsOf(sceneAfter(show(view)), 'wide').slice(0, -1);
    expect(rowsOf(sceneAfter(show(view), select('t.c39')), 'wide')).toEqual([...before, 'c39', 'fold 33']);
  });

  it('unfolds and folds again', () => {
    const toggle = { type: 'toggle fold', node: 'wide' } as const;
    expect(rowsOf(sceneAfter(show(view), toggle), 'wide')).toEqual([...wide, 'fold 0']);
    expect(rowsOf(sceneAfter(show(view), toggle, toggle), 'wide')).toHaveLength(FOLDED_ROWS + 1);
  });
});

describe('links', () => {
  it('join the headers of tables that are only filtered or joined on', () => {
    const scene = sceneAfter(show(viewOf('t', ['lookup > t', 's.x > t.x'])));
    expect(flows(scene, (link) => link.kind === 'read')).toEqual(['lookup > t']);
  });

  it('join two columns of one table, but no column to itself', () => {
    expect(flows(sceneAfter(show(viewOf('t', ['t.x > t.x', 't.x > t.y']))), () => true)).toEqual(['t.x > t.y']);
  });
});
