import type { GapKind } from './gap';
import type { Layer } from './layer';
import type { Location } from './location';
import type { EdgeOrigin } from './origins';

/** Most serious first. */
export const EFFECTS = ['breaks', 'changes', 'stale', 'possible'] as const;
export type Effect = (typeof EFFECTS)[number];

export type ChangeKind =
  | 'table-dropped'
  | 'table-renamed'
  | 'load-removed'
  | 'load-broken'
  | 'column-dropped'
  | 'column-renamed'
  | 'column-retyped'
  | 'column-added'
  | 'column-unloaded'
  | 'columns-reordered'
  | 'expression-changed';

/** What a change to the code does to those who read its tables. Plain data. */
export interface ImpactReport {
  readonly changes: readonly ChangeReport[];
  /** The most serious effect first, then by place. */
  readonly consumers: readonly ConsumerReport[];
  /** The constant rows and columns that the change newly writes to gold. */
  readonly literals: readonly LiteralReport[];
  /** The gaps that touch a changed or affected table, and the files that could not be read. */
  readonly gaps: readonly GapReport[];
  /** What was searched and what could not be seen. */
  readonly basis: string;
}

export interface ChangeReport {
  readonly kind: ChangeKind;
  readonly table: string;
  readonly column: string | undefined;
  /** A sentence with no full stop: `silver.orders.price is dropped`. */
  readonly description: string;
  /** For a deleted definition, where it stood. Undefined for a what-if on a table defined elsewhere. */
  readonly location: Location | undefined;
  /** For a changed expression, the gold columns that it feeds. */
  readonly feeds: readonly string[];
}

/** One statement, or one write of a statement that has several. */
export interface ConsumerReport {
  /** What it writes, if anything. */
  readonly table: string | null;
  /** The table, `query at file:line`, or a recorded consumer such as `dashboard Sales`. */
  readonly name: string;
  readonly layer: Layer | null;
  readonly effect: Effect;
  /** Why, with no full stop: `names unit_price, which is dropped`. */
  readonly reason: string;
  /** The first of `places`. */
  readonly location: Location;
  readonly places: readonly Location[];
  /** Indexes into `changes`. */
  readonly causes: readonly number[];
  /** The tables through which the effect reaches it. */
  readonly via: readonly string[];
  /** The reason given, if the effect is acknowledged as deliberate. It then fails no check. */
  readonly acknowledged: string | undefined;
  /** Set for a consumer that is not in the code. Its place is then where its edge is declared or stored. */
  readonly origins?: readonly EdgeOrigin[];
  /** The name of the property graph that the statement declares or alters. */
  readonly propertyGraph?: string;
}

export interface GapReport {
  readonly kind: GapKind;
  readonly message: string;
  readonly location: Location;
}

export interface LiteralReport {
  readonly table: string;
  readonly column: string;
  readonly layer: Layer | null;
  readonly text: string;
  readonly kind: 'row' | 'constant' | 'default' | 'case';
  readonly acknowledged: boolean;
  readonly reason: string | undefined;
  readonly location: Location;
}
