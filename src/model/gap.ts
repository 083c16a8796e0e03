import type { Place } from './location';

export type GapKind = 'syntax' | 'unresolved' | 'limit' | 'unreadable';

/** Something that the analysis could not see. */
export interface Gap extends Place {
  readonly kind: GapKind;
  readonly message: string;
}
