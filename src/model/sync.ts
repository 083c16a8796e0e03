// What a sync is told of the workspace.
import type { Dataset, Edge, EvidenceSet, TableEnd } from './evidence';

export interface SyncWorkspace {
  /** Every table that the code names, as it qualifies them. */
  readonly tables: readonly TableEnd[];
  readonly defaultCatalog?: string;
  /** Whether it is in the workspace or in the chosen catalogs. */
  wants(dataset: Dataset): boolean;
  /** From now on it is wanted too, as a view is that leads to the code's tables. */
  keep(dataset: Dataset): void;
  /** Whether something that a catalog lists may be the workspace's or in a chosen catalog, so that a walk starts at it. */
  isSeed(dataset: Dataset): boolean;
  /** How a catalog's names meet the workspace's, once all its datastores are known. `home` is that of its last sync. */
  place(catalog: Pick<EvidenceSet, 'source' | 'datastores' | 'home'>): Placing;
  /** The lineage of a statement's text, by our parser. It has the columns that this sync has noted so far. */
  analyse(statement: WarehouseSql): SqlLineage;
}

export interface Placing {
  readonly home: string | undefined;
  /** Which datastore was taken for the workspace's, or that none was. Nothing where the configuration says. */
  readonly note: string | undefined;
  /** As the workspace names it: a table has a datastore only if it is in another. */
  mapped(dataset: Dataset): Dataset;
  /** Whether what is connected to it is kept. */
  isAnchor(dataset: Dataset): boolean;
}

export interface WarehouseSql {
  readonly sql: string;
  readonly dialect: string;
  /** What its unqualified names are in, where that is known. */
  readonly catalog?: string;
  readonly schema?: string;
  /** Statements that make the tables and synonyms that it may name. Their own lineage and gaps are left out. */
  readonly declarations?: string;
}

export interface SqlLineage {
  /** Those between tables, and those between columns. A read that writes no table has no `to`. */
  readonly edges: readonly (Pick<Edge, 'from' | 'fromColumn' | 'toColumn'> & { readonly to: Dataset | undefined })[];
  /** The tables and views that it makes anew. */
  readonly created: readonly TableEnd[];
  /** The messages of its gaps. They may quote the text, so they are counted and not stored. */
  readonly gaps: readonly string[];
}

/** How far back a live sync reads, unless it is told. */
export const DEFAULT_DAYS = 90;
