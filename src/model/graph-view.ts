import type { Layer } from './layer';
import type { Location } from './location';

/** What the graph panel draws: one node, and everything upstream and downstream of it. Plain JSON. */
export interface GraphView {
  readonly focus: GraphFocus;
  readonly nodes: readonly ViewNode[];
  readonly edges: readonly ViewEdge[];
  /** One sentence on what was searched and what could not be seen. */
  readonly basis: string;
}

export interface GraphFocus {
  /** A node's id. */
  readonly node: string;
  /** A column's id in that node. */
  readonly column?: string;
}

export interface ViewNode {
  readonly id: string;
  readonly name: string;
  /** `external` is named but defined nowhere; `file` is a storage path; `query` is a consumer that writes no table. */
  readonly kind: 'table' | 'view' | 'materialized view' | 'streaming table' | 'external' | 'file' | 'query';
  readonly layer: Layer | null;
  /** Steps from the focus: negative upstream, positive downstream. */
  readonly distance: number;
  readonly columns: readonly ViewColumn[];
  /** False when it may have columns beyond those listed. */
  readonly complete: boolean;
  /** How many gaps touch it. */
  readonly gaps: number;
  readonly location?: Location;
}

export interface ViewColumn {
  /** Unique within its node. */
  readonly id: string;
  readonly name: string;
  readonly type?: string;
  /** The expressions that compute it. Empty for a plain copy. */
  readonly expressions: readonly string[];
  /** The constants that its own writes put in it. */
  readonly literals: readonly string[];
  readonly location?: Location;
}

/** `from` is read by a statement that writes `to`. */
export interface ViewEdge {
  readonly from: string;
  readonly to: string;
  /** The values that flow, as column ids. Empty when `from` is only filtered or joined on. */
  readonly columns: readonly (readonly [from: string, to: string])[];
}
