// What a source of lineage is given, and what it must do.
import type { SyncWorkspace } from '../../model/sync';
import type { Collection, SetHeading } from './collection';

/** It throws a UserError if nothing at all could be read. Nothing is stored then, nor when it is cancelled. */
export type Connector = (sync: Sync) => Promise<void>;

export interface Sync {
  readonly options: SyncOptions;
  /** The user's own environment. Hosts and secrets come from here, and never from the workspace. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly signal: AbortSignal;
  /** The time at which the sync began. */
  readonly now: string;
  readonly workspace: SyncWorkspace;
  progress(message: string): void;
  /** Opens a set for this sync to add to. A source may fill several, each under its own name. */
  collect(heading: SetHeading): Promise<Collection>;
}

export interface SyncOptions {
  /** Exported files to read, in place of the service. */
  readonly from?: string;
  readonly profile?: string;
  /** How far back to read history. */
  readonly days: number;
  /** The catalogs or databases whose edges are all wanted, besides those that touch the workspace's tables. */
  readonly catalogs: readonly string[];
}
