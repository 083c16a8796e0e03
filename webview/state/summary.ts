import { count, listOf } from '../../src/model/text';
import type { Exploration } from './exploration';
import type { Scene } from './scene';

/** What the user has marked or taken out, in words. An exported picture must own up to the latter. */
export function describeMarks({ graph, cards }: Scene, { marks, removed }: Exploration, limit: number): string[] {
  const drawn = new Set(cards.map(({ id }) => id));
  // A mark on a hidden card still lights its path.
  const named = (pinned: boolean): string[] =>
    marks
      .filter((mark) => mark.pinned === pinned && graph.column(mark))
      .map((mark) => `${graph.nameOf(mark)}${drawn.has(mark.node) ? '' : ' (not drawn)'}`);
  const gone = removed.filter((column) => graph.column(column)).map((column) => graph.nameOf(column));
  const parts = { Pinned: named(true), Selected: named(false), 'Removed from view': gone };
  return Object.entries(parts).flatMap(([label, names]) => {
    if (names.length === 0) return [];
    return `${label}: ${names.length > limit ? count(names.length, 'column') : listOf(names)}.`;
  });
}
