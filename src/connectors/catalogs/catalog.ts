// What the walk needs of a data catalog.
import type { Dataset, Entity, TableEnd } from '../../model/evidence';
import type { Sync } from '../core/connector';

export type Direction = 'upstream' | 'downstream';

/** `id` is the catalog's own, and is the same wherever the catalog mentions the asset. */
export interface DataAsset<Kind extends Dataset = Dataset> {
  readonly kind: 'data';
  readonly id: string;
  readonly dataset: Kind;
}

/**
 * Lineage passes through both kinds. A `step`, such as a job, is a consumer only if it leads nowhere. A `reader`, such
 * as a report, always is.
 */
export interface Actor {
  readonly kind: 'step' | 'reader';
  readonly id: string;
  readonly entity: Entity;
  readonly name: string;
}

export type Asset = DataAsset | Actor;

export interface ColumnLink {
  /** The ids of the assets that hold the columns. */
  readonly from: string;
  readonly to: string;
  readonly fromColumn: string;
  readonly toColumn: string;
}

export type Finding =
  /** An asset one hop away. `by` holds the steps on that hop, where the catalog has already passed through them. */
  | { readonly neighbour: Asset; readonly by?: readonly Actor[] }
  | { readonly columns: ColumnLink }
  /** Something was left out of a reply. A sentence or two, with the cure. */
  | { readonly missed: string };

/** A call that fails throws a UserError. What was yielded before it is still used. */
export interface Catalog {
  /** Every table and view that the user can see. */
  tables(): AsyncIterable<DataAsset<TableEnd> | { readonly missed: string }>;
  around(asset: Asset, direction: Direction): AsyncIterable<Finding>;
}

export interface Vendor {
  /** Names the command and the stored file. */
  readonly source: string;
  readonly name: string;
  /** What the user must be allowed, as it reads after "Check that". */
  readonly access: string;
  open(sync: Pick<Sync, 'env' | 'signal'>): Catalog | Promise<Catalog>;
}

export function data<Kind extends Dataset>(id: string, dataset: Kind): DataAsset<Kind> {
  return { kind: 'data', id, dataset };
}

export function table(id: string, datastore: string, parts: readonly string[]): DataAsset<TableEnd> {
  return data(id, { kind: 'table', parts, datastore: datastore.toLowerCase() });
}

export function onlyTable(asset: Asset | undefined): DataAsset<TableEnd>[] {
  return asset?.kind === 'data' && asset.dataset.kind === 'table' ? [data(asset.id, asset.dataset)] : [];
}

export function outside(id: string, system: string, name: string): DataAsset {
  return data(id, { kind: 'outside', system, name });
}

const STATEMENTS = [
  /\bselect\s[^]*\sfrom\s/i,
  /\b(insert|merge|copy)\s+(into|overwrite)\s/i,
  /\bdelete\s+from\s/i,
  /\bupdate\s[^]*\sset\s/i,
  /\bcreate\s+(\w+\s+){0,4}(table|view)\s[^]*\sas\s/i,
  /\bcopy\s[^]*\s(from|to)\s+'/i,
];

/** A job that was mined from a query may be named by its text, which is never stored. */
export function actor(type: 'job' | 'dashboard' | 'report', id: string, name: string): Actor {
  const entity: Entity = { kind: 'entity', type, id };
  if (type !== 'job') return { kind: 'reader', id, entity, name };
  return {
    kind: 'step',
    id,
    entity,
    name: STATEMENTS.some((statement) => statement.test(name)) ? 'SQL statement' : name,
  };
}

/** By the name of its type, for the catalogs that have one type for each tool: `TableauDashboard`, `powerbi_report`. */
export function readerOfType(typeName: string, id: string, name: string): Actor | undefined {
  if (/(dashboard|liveboard)$/i.test(typeName)) return actor('dashboard', id, name);
  return /(report|sheet|workbook|chart|tile|look|question|page)$/i.test(typeName)
    ? actor('report', id, name)
    : undefined;
}
