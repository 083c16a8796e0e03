import type { Dataset, EdgeBasis, Origin, Runs } from './evidence';
import type { NamePart, TableName } from './table-name';

/** An edge that is not the code's, between names as the workspace has them. */
export interface Link {
  readonly from: TableName;
  /** Undefined for a consumer that writes no table. */
  readonly to: TableName | undefined;
  readonly consumer: Runner | undefined;
  readonly fromColumn: NamePart | undefined;
  readonly toColumn: NamePart | undefined;
  /** As its source has them. */
  readonly ends: readonly [from: Dataset, to: Dataset | undefined];
  readonly support: Support;
}

/** A job, dashboard or the like that a warehouse recorded. */
export interface Runner {
  /** Unique in the workspace. */
  readonly key: string;
  readonly type: string;
  /** `dashboard Sales`, or `dashboard 01ef…` where its name is not known. */
  readonly name: string;
}

/** One origin's word for an edge. Plain JSON. */
export interface Support {
  readonly origin: Exclude<Origin, 'code'>;
  /** The name that `sync` takes, or `manual`. */
  readonly source: string;
  /** As it reads in a sentence. */
  readonly label: string;
  readonly basis: EdgeBasis;
  readonly via?: string;
  readonly runs?: Runs['count'];
  readonly firstSeen?: string;
  readonly lastSeen?: string;
  /** What ran it. */
  readonly by?: readonly string[];
  /** Why it is no longer current, as a clause: `gold.f was re-created on 2026-03-01`. */
  readonly stale?: string;
  /** Of a manual edge: what the user wrote about it, and its line in the configuration, from 0. */
  readonly note?: string;
  readonly line?: number;
}
