import { isConsumerKind } from '../../src/model/graph-view';
import { EFFECTS } from '../../src/model/impact-report';
import { compareText } from '../../src/model/text';
import { choiceFor, type Exploration, type Side } from './exploration';
import { type Direction, DIRECTIONS, type IndexedView } from './indexed-view';

/** The neighbours on one side that are too many to draw. */
export interface Group extends Side {
  readonly count: number;
  /** Those of them that are loaded. */
  readonly members: readonly string[];
}

interface Wishes {
  readonly exploration: Exploration;
  readonly onPath: ReadonlySet<string>;
  /** Two tables can both be on a path that does not run between them. */
  readonly carriesPath: (from: string, to: string) => boolean;
  readonly impact: boolean;
  /** Neighbours that the view lacks are on their way. */
  readonly isLoading: boolean;
}

type Reach = Record<Direction, number>;

/** A side with more neighbours than this draws `KEPT` of them, and a group. */
const CROWD = 9;
const KEPT = 6;
/** Past this many cards, only what the user asks for by name is added. */
const MAX_CARDS = 60;
/** A column can feed half a warehouse. Past this many cards its path goes on downstream only through a [+]. */
const MAX_PATH_CARDS = 20;
const NO_REACH: Reach = { upstream: 0, downstream: 0 };

/** Which tables are drawn: those within the depth, on a path, reached by the change, or asked for. */
export class Neighbourhood {
  /** Each drawn node, with how many steps further the picture goes from it. */
  private readonly reach = new Map<string, Reach>();
  /** The side through which each node was first reached. */
  private readonly parents = new Map<string, Side>();
  private readonly crowded = new Map<string, Side>();
  private readonly near = new Set<string>();
  readonly groups: readonly Group[];

  constructor(
    private readonly graph: IndexedView,
    private readonly wishes: Wishes,
  ) {
    const depth = wishes.exploration.depth ?? 1;
    this.spread(graph.view.focus.node, { upstream: depth, downstream: depth });
    if (wishes.impact) this.addDistantImpact();
    this.groups = [...this.crowded.values()].flatMap((side) => {
      const members = this.ranked(side).filter((id) => !this.has(id));
      const count = this.hidden(side);
      return count > 0 ? [{ ...side, count, members }] : [];
    });
  }

  get nodes(): string[] {
    return [...this.reach.keys()];
  }

  has(node: string): boolean {
    return this.reach.has(node);
  }

  hidden({ node, direction }: Side): number {
    const shown = this.graph.direct.neighbours(node, direction).filter((id) => this.has(id)).length;
    return Math.max(0, (this.graph.node(node)?.[direction] ?? 0) - shown);
  }

  /** Whether collapsing this side would take anything away. */
  holdsCards({ node, direction }: Side): boolean {
    return this.graph.direct.neighbours(node, direction).some((id) => {
      const parent = this.parents.get(id);
      return parent?.node === node && parent.direction === direction;
    });
  }

  /** How many neighbours, itself included, stand on the side through which a node was reached. */
  siblings(node: string): number {
    const parent = this.parents.get(node);
    return parent ? (this.graph.node(parent.node)?.[parent.direction] ?? 1) : 1;
  }

  /** Whether it is drawn for its own sake, and not only because a path or the change runs through it. */
  isNear(node: string): boolean {
    return node === this.graph.view.focus.node || this.near.has(node);
  }

  hidesPath({ node, direction }: Side): boolean {
    return this.graph.direct
      .edges(node, direction)
      .some(({ from, to }) => this.wishes.carriesPath(from, to) && !(this.has(from) && this.has(to)));
  }

  /** How many of a group's loaded members a path runs to. */
  membersOnPath({ node, direction, members }: Group): number {
    const { carriesPath } = this.wishes;
    return members.filter((id) => (direction === 'upstream' ? carriesPath(id, node) : carriesPath(node, id))).length;
  }

  /** Whether a greater depth could add a card. */
  canDeepen(): boolean {
    return [...this.parents].some(([node, { direction }]) => this.hidden({ node, direction }) > 0);
  }

  private spread(start: string, reach: Reach): void {
    this.reach.set(start, reach);
    const queue = [start];
    for (const node of queue) {
      for (const direction of DIRECTIONS) {
        const steps = Math.max(0, (this.reach.get(node)?.[direction] ?? 0) - 1);
        for (const next of this.drawnOn({ node, direction })) {
          const known = this.reach.get(next);
          if (known && known[direction] >= steps) continue;
          if (!known) this.parents.set(next, { node, direction });
          this.reach.set(next, { ...(known ?? NO_REACH), [direction]: steps });
          queue.push(next);
        }
      }
    }
  }

  private drawnOn(side: Side): string[] {
    const { exploration, onPath, isLoading } = this.wishes;
    const choice = choiceFor(exploration, side);
    if (choice?.open === false) return [];
    const all = this.ranked(side);
    const isWhole = choice?.open ?? (this.reach.get(side.node)?.[side.direction] ?? 0) > 0;
    const followsPath = onPath.has(side.node) && (side.direction === 'upstream' || this.reach.size < MAX_PATH_CARDS);
    const isWanted = (id: string): boolean =>
      isWhole ||
      (followsPath && onPath.has(id)) ||
      (side.direction === 'downstream' && this.isPainted(side.node) && this.isPainted(id));
    const wanted = choice || this.reach.size < MAX_CARDS ? all.filter(isWanted) : [];
    const extra = choice?.extra ?? 0;
    const kept = wanted.length > CROWD + extra ? wanted.slice(0, KEPT + extra) : wanted;
    const lacksSome = isWhole && !isLoading && wanted.length === all.length;
    if (kept.length < wanted.length || lacksSome) this.crowded.set(`${side.direction} ${side.node}`, side);
    const isAskedFor = (id: string): boolean =>
      exploration.picked.includes(id) || exploration.marks.some(({ node }) => node === id);
    const drawn = [...kept, ...wanted.slice(kept.length).filter(isAskedFor)];
    if (isWhole) for (const id of drawn) this.near.add(id);
    return drawn;
  }

  /** The worst hit first, then those on a path, then tables before queries. */
  private ranked({ node, direction }: Side): string[] {
    const rank = (id: string): number => {
      const { effect, kind } = this.graph.node(id) ?? {};
      const severity = this.wishes.impact && effect ? EFFECTS.indexOf(effect.effect) : EFFECTS.length;
      return severity * 4 + (this.wishes.onPath.has(id) ? 0 : 2) + Number(isConsumerKind(kind));
    };
    return this.graph.direct.neighbours(node, direction).sort((a, b) => rank(a) - rank(b) || compareText(a, b));
  }

  private isPainted(id: string): boolean {
    const node = this.graph.node(id);
    return this.wishes.impact && (node?.effect ?? node?.changes) !== undefined;
  }

  /** The change may lie far from the focus. Each part of it is drawn from where it starts. */
  private addDistantImpact(): void {
    for (const { id, changes } of this.graph.view.nodes) {
      if (this.has(id) || !this.isPainted(id) || this.reach.size >= MAX_CARDS) continue;
      const follows = this.graph.direct.neighbours(id, 'upstream').some((source) => this.isPainted(source));
      if (!follows || (changes && !this.graph.node(id)?.effect)) this.spread(id, NO_REACH);
    }
  }
}
