import { expect, it } from 'vitest';
import { type Action, INITIAL_STATE, isLoading, reduce, requestOf } from '../../webview/state/panel-state';
import { restore, save } from '../../webview/state/saved';
import { numbered, press, setDepth, show, stateAfter, turnOn, viewOf } from './views';

const CHAIN = ['a.x > b.x', 'b.x > c.x', 'b.y > c.y'];
const view = viewOf('b', CHAIN);
const marksAfter = (...actions: Action[]) =>
  stateAfter(show(view), ...actions).exploration.marks.map(
    ({ node, column, pinned }) => `${node}.${column}${pinned ? ' pinned' : ''}`,
  );
const cursor = (node: string, column?: string): Action => ({ type: 'cursor', root: 'root', focus: { node, column } });

it('selects, pins and unpins a column by turns', () => {
  expect(marksAfter(press('b.x'), press('b.y'))).toEqual(['b.x', 'b.y']);
  expect(marksAfter(press('b.x'), press('b.x'))).toEqual(['b.x pinned']);
  expect(marksAfter(press('b.x'), press('b.x'), press('b.x'))).toEqual(['b.x']);
});

it('pins a column on a path at once, and forgets it when it is unpinned', () => {
  expect(marksAfter(press('b.x'), press('a.x', true))).toEqual(['b.x', 'a.x pinned']);
  expect(marksAfter(press('b.x'), press('a.x', true), press('a.x', true))).toEqual(['b.x']);
});

it('keeps what the user did through updates, and through a spell of being missing', () => {
  const missing: Action = { type: 'missing', cause: 'update', request: { root: 'root', focus: view.focus, scope: {} } };
  expect(stateAfter(show(view), missing)).toMatchObject({ problem: { type: 'missing' }, loaded: { graph: { view } } });
  expect(marksAfter(press('b.x'), missing, show(viewOf('b', CHAIN), 'update'))).toEqual(['b.x']);
});

it('starts afresh on another table, or on the same name in another root', () => {
  expect(marksAfter(press('b.x'), show(viewOf('c.y', CHAIN)))).toEqual(['c.y']);
  expect(marksAfter(press('b.x'), show(view, 'open', 'other root'))).toEqual([]);
});

it('ignores a late answer about an earlier subject', () => {
  expect(stateAfter(show(view), show(viewOf('a', CHAIN), 'update')).loaded?.graph.view).toBe(view);
});

it('follows the cursor only when asked, and keeps pins on the way', () => {
  expect(marksAfter(cursor('b', 'x'))).toEqual([]);
  expect(marksAfter(turnOn('follow'), cursor('b', 'x'), cursor('b', 'y'))).toEqual(['b.y']);
  expect(marksAfter(turnOn('follow'), press('b.x'), press('b.x'), cursor('c', 'y'))).toEqual(['b.x pinned', 'c.y']);
});

it('opens two steps deep only where there is room', () => {
  const hub = viewOf(
    'b',
    numbered(30, (n) => `b > c${n}`),
  );
  const depths = [[show(view)], [show(hub)], [{ type: 'resize', width: 500 } as const, show(view)]].map(
    (actions) => stateAfter(...actions).exploration.depth,
  );
  expect(depths).toEqual([2, 1, 1]);
});

it('asks for nothing more when it opens, and then for just what the user wants', () => {
  expect(isLoading(stateAfter(show(viewOf('b.x', CHAIN))))).toBe(false);
  const expand: Action = { type: 'set side', node: 'c', direction: 'downstream', open: true };
  const state = stateAfter(show(view), setDepth(4), expand, press('b.y'), turnOn('stages'), turnOn('impact'));
  expect(isLoading(state)).toBe(true);
  expect(requestOf(state)?.scope).toEqual({
    depth: 4,
    around: ['c'],
    columns: [{ node: 'b', column: 'y' }],
    inner: true,
    impact: true,
  });
});

it('restores what it saved, but not what another version saved', () => {
  const before = stateAfter(show(viewOf('b.x', CHAIN)), { type: 'clear' }, press('b.y'), turnOn('reads'));
  const saved = JSON.parse(JSON.stringify(save(before)));
  const { exploration, switches } = reduce(restore(saved).state, show(viewOf('b.x', CHAIN)));
  expect({ exploration, switches }).toEqual({ exploration: before.exploration, switches: before.switches });
  expect(restore({ ...saved, page: { version: 0 } }).state).toBe(INITIAL_STATE);
});
