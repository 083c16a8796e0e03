// What a source of lineage is given, and what it must do.
import type { Dataset, Edge, TableEnd } from '../../model/evidence';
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

export interface SyncWorkspace {
  /** Every table that the code names, as it qualifies them. */
  readonly tables: readonly TableEnd[];
  /** Whether it is in the workspace or in the chosen catalogs. */
  wants(dataset: Dataset): boolean;
  /** The lineage of a statement's text, by our parser. It has the columns that this sync has noted so far. */
  analyse(statement: WarehouseSql): SqlLineage;
}

export interface WarehouseSql {
  readonly sql: string;
  readonly dialect: string;
  /** What its unqualified names are in, where that is known. */
  readonly catalog?: string;
  readonly schema?: string;
}

export interface SqlLineage {
  /** Those between tables, and those between columns. A read that writes no table has no `to`. */
  readonly edges: readonly (Pick<Edge, 'from' | 'fromColumn' | 'toColumn'> & { readonly to: Dataset | undefined })[];
  /** The tables and views that it makes anew. */
  readonly created: readonly TableEnd[];
  /** The messages of its gaps. They may quote the text, so they are counted and not stored. */
  readonly gaps: readonly string[];
}
