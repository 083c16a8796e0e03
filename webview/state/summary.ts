import { count, listOf } from '../../src/model/text';
import { columnRows } from './card';
import type { Exploration } from './exploration';
import type { Scene } from './scene';

/** What the user has marked or taken out, in words. An exported picture must own up to the latter. */
export function describeMarks({ graph, cards }: Scene, { removed }: Exploration, limit: number): string[] {
  const marks = cards.flatMap(columnRows).flatMap(({ mark }) => mark ?? []);
  const named = (pinned: boolean): string[] =>
    marks.filter((mark) => mark.pinned === pinned).map((mark) => graph.nameOf(mark));
  const gone = removed.filter((column) => graph.column(column)).map((column) => graph.nameOf(column));
  const parts = { Pinned: named(true), Selected: named(false), 'Removed from view': gone };
  return Object.entries(parts).flatMap(([label, names]) => {
    if (names.length === 0) return [];
    return `${label}: ${names.length > limit ? count(names.length, 'column') : listOf(names)}.`;
  });
}
