import type { ManualEdge } from './config';
import type { SyncRecord } from './evidence';
import type { ConsumerKind, GraphFocus } from './graph-view';

/** What a root knows besides its code, as the editor lists it. Plain JSON. */
export interface EvidenceOutline {
  readonly sources: readonly (SyncRecord & { readonly label: string })[];
  readonly consumers: readonly ConsumerChoice[];
}

export interface ConsumerChoice {
  readonly name: string;
  readonly kind: ConsumerKind;
  readonly focus: GraphFocus;
  /** The tables that it read. */
  readonly tables: readonly string[];
  readonly lastSeen: string | undefined;
}

/** What can stand at an end of a declared edge, as the configuration would write it. */
export type EdgeEnd = ManualEdge['from'];

/** All that was collected between two ends. */
export interface CollectedEdge {
  readonly label: string;
  readonly origins: string;
  /** As `forget` takes them. */
  readonly ends: readonly [from: string, to: string];
}
