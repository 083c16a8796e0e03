import { expect, test } from 'vitest';
import { Bookmarks, windowEnding } from '../../src/connectors/core/bookmarks';

/** Gives a function that syncs on a day, and returns the first day that it read. */
function syncs() {
  const state = {};
  return (today: string, days = 30, subjects = ['a']) => {
    const bookmarks = new Bookmarks(state, windowEnding(`${today}T09:00:00.000Z`, days), subjects);
    const { from } = bookmarks.unread('tableLineage');
    bookmarks.advance('tableLineage');
    return from;
  };
}

test('a sync goes on from a little before the last, and reads all of a longer window', () => {
  const sync = syncs();
  expect(sync('2026-03-31')).toBe('2026-03-01');
  expect(sync('2026-04-10')).toBe('2026-03-28');
  expect(sync('2026-04-10', 40)).toBe('2026-04-07');
  expect(sync('2026-04-10', 41)).toBe('2026-02-28');
});

test('days that a short sync passed over are read later', () => {
  const sync = syncs();
  sync('2026-03-31');
  expect(sync('2026-04-20', 5)).toBe('2026-04-15');
  expect(sync('2026-04-20')).toBe('2026-03-21');
});

test('a new table needs the whole window, also if an earlier sync had it and a later one did not', () => {
  const sync = syncs();
  sync('2026-03-31', 30, ['a', 'b']);
  expect(sync('2026-03-31', 30, ['a'])).toBe('2026-03-28');
  expect(sync('2026-03-31', 30, ['a', 'b'])).toBe('2026-03-01');
});
