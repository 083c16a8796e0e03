import { type ColumnRef, type Direction, sameColumn } from './indexed-view';

/** A column whose lineage is traced. One that is only pinned was pinned along another's path. */
export interface Mark extends ColumnRef {
  readonly selected: boolean;
  readonly pinned: boolean;
  /** The editor's cursor selected it, and takes it away again. */
  readonly byCursor?: boolean;
}

export interface Side {
  readonly node: string;
  readonly direction: Direction;
}

interface SideChoice extends Side {
  readonly open: boolean;
  /** How many more than usual to draw out of its group. */
  readonly extra: number;
}

/** What the user has done around one table. It holds ids only, so it outlives the view that it was made on. */
export interface Exploration {
  /** Undefined until the first view shows how crowded the neighbourhood is. */
  readonly depth: number | undefined;
  readonly marks: readonly Mark[];
  readonly removed: readonly ColumnRef[];
  /** The columns whose expression cards are open. */
  readonly expressions: readonly ColumnRef[];
  readonly unfolded: readonly string[];
  readonly sides: readonly SideChoice[];
  /** Nodes taken out of a group. */
  readonly picked: readonly string[];
}

export type Move =
  | ({ readonly type: 'press column'; readonly onPath: boolean } & ColumnRef)
  | ({ readonly type: 'select column' | 'remove column' | 'toggle expression' } & ColumnRef)
  | ({ readonly type: 'set side'; readonly open: boolean } & Side)
  | ({ readonly type: 'show more' } & Side)
  | { readonly type: 'toggle fold' | 'pick'; readonly node: string }
  | { readonly type: 'set depth'; readonly depth: number }
  | { readonly type: 'clear' };

export const MAX_DEPTH = 9;
export const GROUP_STEP = 10;

export const UNEXPLORED: Exploration = {
  depth: undefined,
  marks: [],
  removed: [],
  expressions: [],
  unfolded: [],
  sides: [],
  picked: [],
};

export function explore(before: Exploration, move: Move): Exploration {
  switch (move.type) {
    case 'press column':
      return press(before, move, move.onPath);
    case 'select column':
      return select(before, move);
    case 'remove column':
      return {
        ...before,
        marks: without(before.marks, move),
        expressions: without(before.expressions, move),
        removed: [...without(before.removed, move), refOf(move)],
      };
    case 'toggle expression': {
      const others = without(before.expressions, move);
      return { ...before, expressions: others.length < before.expressions.length ? others : [...others, refOf(move)] };
    }
    case 'set side':
      return withSide(before, move, move.open, 0);
    case 'show more':
      return withSide(before, move, true, (choiceFor(before, move)?.extra ?? 0) + GROUP_STEP);
    case 'toggle fold': {
      const removed = before.removed.filter(({ node }) => node !== move.node);
      const others = before.unfolded.filter((node) => node !== move.node);
      // While a column is removed, the row offers more columns, so it must not fold.
      const folds = others.length < before.unfolded.length && removed.length === before.removed.length;
      return { ...before, removed, unfolded: folds ? others : [...others, move.node] };
    }
    case 'pick':
      return { ...before, picked: [...new Set([...before.picked, move.node])] };
    case 'set depth':
      return { ...before, depth: Math.max(1, Math.min(move.depth, MAX_DEPTH)), sides: [] };
    case 'clear':
      return { ...before, marks: [], removed: [], expressions: [] };
  }
}

export function choiceFor({ sides }: Exploration, { node, direction }: Side): SideChoice | undefined {
  return sides.find((side) => side.node === node && side.direction === direction);
}

export function select(before: Exploration, column: ColumnRef, byCursor = false): Exploration {
  if (before.marks.some((mark) => sameColumn(mark, column))) return before;
  return {
    ...before,
    marks: [...before.marks, { ...refOf(column), selected: true, pinned: false, byCursor }],
    removed: without(before.removed, column),
    // A collapsed side would hide the lineage that was just asked for.
    sides: before.sides.filter(({ open }) => open),
  };
}

function press(before: Exploration, column: ColumnRef, onPath: boolean): Exploration {
  const mark = before.marks.find((candidate) => sameColumn(candidate, column));
  if (!mark && !onPath) return select(before, column);
  const next = { ...refOf(column), selected: mark?.selected ?? false, pinned: !mark?.pinned };
  return { ...before, marks: [...without(before.marks, column), ...(next.selected || next.pinned ? [next] : [])] };
}

function withSide(before: Exploration, side: Side, open: boolean, extra: number): Exploration {
  const others = before.sides.filter((other) => other !== choiceFor(before, side));
  return { ...before, sides: [...others, { node: side.node, direction: side.direction, open, extra }] };
}

function without<Ref extends ColumnRef>(refs: readonly Ref[], column: ColumnRef): Ref[] {
  return refs.filter((ref) => !sameColumn(ref, column));
}

function refOf({ node, column }: ColumnRef): ColumnRef {
  return { node, column };
}
