import type { Place } from './location';
import type { Span } from './span';

export type GapKind = 'syntax' | 'unresolved' | 'limit' | 'unreadable';

/** Something that the analysis could not see. */
export interface Gap extends Place {
  readonly kind: GapKind;
  readonly message: string;
  /** The statement that it spoils. Any table or column named there may have lineage that we missed. */
  readonly statement: Span;
  /** The statement was followed, but one of its names leads to no table for certain. */
  readonly hidesName?: boolean;
}
