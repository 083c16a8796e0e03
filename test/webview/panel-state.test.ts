import { describe, expect, it } from 'vitest';
import { numbered, sceneAfter, select, setDepth, show, stateAfter, viewOf } from './views';

const FLOWS = ['a.x > b.x', 'b.x > c.x', 'c.x > d.x'];
const view = viewOf('d', FLOWS);

describe('a new view', () => {
  it('selects the column that it was opened on', () => {
    expect(sceneAfter(show(viewOf('d.x', FLOWS))).selected?.path?.start.node.id).toBe('d');
  });

  it('keeps selection, depth and unfolded cards when the focus is the same', () => {
    const explored = [show(view), setDepth(2), select('c.x'), { type: 'toggle fold', node: 'c' } as const];
    const edited = viewOf('d', [...FLOWS, 'e.x > d.x']);
    expect(stateAfter(...explored, show(edited)).exploration).toEqual(stateAfter(...explored).exploration);
  });

  it.each([
    ['another table', show(viewOf('c', FLOWS))],
    ['the same name in another folder', show(view, 'other root')],
  ])('starts afresh on %s', (_, next) => {
    expect(stateAfter(show(view), select('c.x'), next).exploration.selection).toBeUndefined();
  });

  it('restores the selection once a half-typed table or column is back', () => {
    const withoutColumn = [show(view), select('c.x'), show(viewOf('d', ['c.y > d.x']))];
    expect(sceneAfter(...withoutColumn).selected).toBeUndefined();
    expect(sceneAfter(...withoutColumn, { type: 'missing' }, show(view)).selected?.node.id).toBe('c');
  });

  it('counts as missing when it lacks its own focus', () => {
    expect(stateAfter(show({ ...view, nodes: [] })).content.type).toBe('missing');
  });
});

describe('depth', () => {
  it('opens deep on a thin chain and shallow on a busy table', () => {
    const busy = viewOf('d', [...FLOWS, ...numbered(5, (n) => `d > reader${n}`)]);
    expect(stateAfter(show(view)).exploration.depth).toBe(3);
    expect(stateAfter(show(busy)).exploration.depth).toBe(1);
  });

  it('stays between one and the last step that adds a card', () => {
    expect(stateAfter(show(view), setDepth(0)).exploration.depth).toBe(1);
    expect(stateAfter(show(view), setDepth(9)).exploration.depth).toBe(3);
  });
});
