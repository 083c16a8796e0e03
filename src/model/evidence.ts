// Lineage that does not come from the code: what a warehouse recorded, what a catalog holds, and what users declare.
// All of it is plain JSON. Times are ISO 8601 in UTC, to the millisecond, so that they sort as text.

export const EVIDENCE_FOLDER = '.lineage-lens';
export const EVIDENCE_VERSION = 1;

export const ORIGINS = ['code', 'manual', 'collected', 'catalog'] as const;
export type Origin = (typeof ORIGINS)[number];

export interface TableEnd {
  readonly kind: 'table';
  /** As the source spells them. They are compared without case. */
  readonly parts: readonly string[];
  /** The database that holds it, where a source tells several apart: `snowflake://acme-prod`. */
  readonly datastore?: string;
}

export interface PathEnd {
  readonly kind: 'path';
  readonly path: string;
}

/** An object in a system outside the warehouse, such as a table in SAP or a report in Power BI. */
export interface OutsideEnd {
  readonly kind: 'outside';
  readonly system: string;
  readonly name: string;
}

export type Dataset = TableEnd | PathEnd | OutsideEnd;

/** Something that runs statements. */
export interface Entity {
  readonly kind: 'entity';
  /** In lower case, as a person says it: `job`, `pipeline`, `dashboard`, `notebook`, `query`. `client` where none is recorded. */
  readonly type: string;
  /** Unique within its type. Empty for a `client`. */
  readonly id: string;
}

/** How a source knows of an edge. A `definition` is that of a view or of stored code, and has no runs. */
export const EDGE_BASES = ['recorded', 'history', 'definition', 'declared'] as const;
export type EdgeBasis = (typeof EDGE_BASES)[number];

/** An edge between columns has both. One with only `fromColumn` is a read that feeds no column. */
export interface Edge {
  readonly from: Dataset;
  /** An entity is a consumer that wrote no table. */
  readonly to: Dataset | Entity;
  readonly fromColumn?: string;
  readonly toColumn?: string;
  readonly basis: EdgeBasis;
  /** The relation or call that showed it, where that bears on how far to trust it: `ACCOUNT_USAGE.VIEWS, which lags`. */
  readonly via?: string;
  /** Of a `definition`: a digest of its text. The edge is stale once its target has another. */
  readonly version?: string;
}

export interface Runs {
  readonly count: number;
  readonly firstSeen: string;
  readonly lastSeen: string;
  /** The part of `count` that falls on its last few days, to which late rows may still add. */
  readonly lastDays: Readonly<Record<string, number>>;
}

export interface StoredEdge extends Edge {
  readonly runs?: Runs;
  /** What ran the statements that wrote its target. */
  readonly by?: readonly Entity[];
}

export interface RecordedColumn {
  readonly name: string;
  readonly type?: string;
}

export interface TableFacts {
  readonly table: TableEnd;
  /** All of them, in order. */
  readonly columns?: readonly RecordedColumn[];
  /** The earliest lineage of the last statement that made it anew. */
  readonly recreatedAt?: string;
  /** When it last got an input from a statement whose type is not known. */
  readonly lastUntypedWrite?: string;
  /** The `version` of its present definition. */
  readonly version?: string;
}

/** Days, as `2026-01-31`, both included. */
export interface Window {
  readonly from: string;
  readonly to: string;
}

export interface SyncRecord {
  readonly at: string;
  readonly mode: 'live' | 'export';
  /** Whether everything that was asked for could be read. */
  readonly complete: boolean;
  /** What could not be read, each a sentence or two with the cure. */
  readonly warnings: readonly string[];
}

/** All that one source has given. It is stored as one file, and replaced whole. */
export interface EvidenceSet {
  readonly version: typeof EVIDENCE_VERSION;
  /** Names its file: `databricks`. */
  readonly source: string;
  /** As it reads in a sentence: `Databricks lineage`. */
  readonly label: string;
  readonly origin: 'collected' | 'catalog';
  readonly lastSync: SyncRecord;
  /** The stretches that its history has been read for, in order, none touching another. */
  readonly windows: readonly Window[];
  /** What its connector needs to go on from where it stopped. Never a secret. */
  readonly state: Readonly<Record<string, string>>;
  /** By `entityKey`. */
  readonly names: Readonly<Record<string, string>>;
  /** Those that a catalog named, in lower case, whether or not any of their edges was kept. */
  readonly datastores?: readonly string[];
  /** The one that is taken for the workspace's own, unless the configuration says otherwise. */
  readonly home?: string;
  readonly tables: readonly TableFacts[];
  readonly edges: readonly StoredEdge[];
}

/** What a root holds. A file that could not be read is left as it is, and shows as a gap. */
export interface StoredEvidence {
  readonly sets: readonly EvidenceSet[];
  readonly unreadable: readonly { readonly path: string; readonly message: string }[];
}

export const NO_EVIDENCE: StoredEvidence = { sets: [], unreadable: [] };

export function evidencePath(source: string): string {
  return `${EVIDENCE_FOLDER}/${source}.json`;
}

export function entityKey({ type, id }: Entity): string {
  return `${type}:${id}`;
}

/** Equal for one thing, however a source spells it. */
export function endKey(end: Dataset | Entity): string {
  switch (end.kind) {
    case 'table':
      return JSON.stringify([end.datastore ?? '', ...end.parts]).toLowerCase();
    case 'path':
      return `path ${end.path.replace(/\/+$/, '')}`;
    case 'outside':
      return `outside ${end.system}:${end.name}`.toLowerCase();
    case 'entity':
      return `entity ${entityKey(end)}`;
  }
}

export function edgeKey({ from, to, fromColumn = '', toColumn = '', basis }: Edge): string {
  return [endKey(to), endKey(from), basis, toColumn.toLowerCase(), fromColumn.toLowerCase()].join('\n');
}

export function dayOf(time: string): string {
  return time.slice(0, 10);
}

const DAY = 86_400_000;

/** Takes a day or a time, and gives the same. */
export function addDays(time: string, days: number): string {
  return new Date(Date.parse(time) + days * DAY).toISOString().slice(0, time.length);
}
