import type { ChangeKind, Effect } from './impact-report';
import type { Layer } from './layer';
import type { Support } from './link';
import type { Location } from './location';
import type { EdgeDeclaration } from './property-graph';

/** What the graph panel draws from: a part of the graph, around one node. Plain JSON. */
export interface GraphView {
  readonly focus: GraphFocus;
  readonly nodes: readonly ViewNode[];
  /** Every edge between two of the nodes. */
  readonly edges: readonly ViewEdge[];
  /** What was searched and what could not be seen. */
  readonly basis: string;
  /** Present when the scope asked for impact: `2 break, 3 stale`, or why nothing is painted. */
  readonly impact?: string;
  /** Present when the scope's `history` would make a difference somewhere in the graph. */
  readonly hasHistory?: true;
  /** For a page that cannot ask for it: the nodes and edges that history adds or alters. */
  readonly history?: Pick<GraphView, 'nodes' | 'edges' | 'basis'>;
}

export interface GraphFocus {
  /** A node's id. */
  readonly node: string;
  /** A column's id in that node. */
  readonly column?: string;
}

/** How much of the graph a view must hold. A warehouse is too large to send whole. */
export interface ViewScope {
  /** Steps upstream and downstream of the focus. */
  readonly depth?: number;
  /** Nodes that are wanted with their direct neighbours on both sides. */
  readonly around?: readonly string[];
  /** Columns that are wanted with every node on their paths, up and down. The focus's column always is. */
  readonly columns?: readonly Required<GraphFocus>[];
  /** Fill in `inner`. */
  readonly inner?: boolean;
  /** Add every node that the present change makes or reaches, and fill in `changes` and `effect`. */
  readonly impact?: boolean;
  /** Add the collected lineage that has gone stale. */
  readonly history?: boolean;
}

/** These read, and write no table. A `client` is any other kind that a warehouse records. */
export const CONSUMER_KINDS = ['query', 'notebook', 'dashboard', 'job', 'pipeline', 'client'] as const;
export type ConsumerKind = (typeof CONSUMER_KINDS)[number];

export function isConsumerKind(kind: string | undefined): kind is ConsumerKind {
  return CONSUMER_KINDS.some((known) => known === kind);
}

export type NodeKind =
  | 'table'
  | 'view'
  | 'materialized view'
  | 'streaming table'
  | 'dynamic table'
  | 'stream'
  /** Named, but defined nowhere in the workspace. */
  | 'external'
  /** A storage path. */
  | 'file'
  /** An object in a system outside the warehouse. */
  | 'outside'
  | ConsumerKind
  /** These two are only ever inside another node. */
  | 'cte'
  | 'temporary view';

export interface ViewNode {
  readonly id: string;
  readonly name: string;
  readonly kind: NodeKind;
  /** Of a consumer that is known from a record and not from code: its type, with which its name begins. */
  readonly recordedAs?: string;
  /** Of an `outside` node: its system, with which its name begins. */
  readonly system?: string;
  readonly layer: Layer | null;
  readonly columns: readonly ViewColumn[];
  /** False when it may have columns beyond those listed. */
  readonly complete: boolean;
  /** The values that pass from one of its columns to another, as in `UPDATE t SET total = price * qty`. */
  readonly ownFlows?: ViewEdge['columns'];
  /** The edges that property graphs declare from it to itself. */
  readonly ownDeclared?: readonly EdgeDeclaration[];
  readonly looseEnds?: readonly LooseEnd[];
  /** How many direct neighbours it has in the whole graph, in this view or not. */
  readonly upstream: number;
  readonly downstream: number;
  /** How many gaps touch it, and the first few. */
  readonly gaps: number;
  readonly gapNotes: readonly { readonly message: string; readonly location: Location }[];
  readonly location?: Location;
  /** Its CTEs and temporary views. When they are shown, these edges replace all those into this node. */
  readonly inner?: { readonly nodes: readonly ViewNode[]; readonly edges: readonly ViewEdge[] };
  /** What the present change does to it. A dropped column is named here, and is no longer among `columns`. */
  readonly changes?: readonly { readonly kind: ChangeKind; readonly column?: string; readonly description: string }[];
  /** What the present change does to the statements that write it, or to this query. */
  readonly effect?: {
    readonly effect: Effect;
    readonly reason: string;
    readonly location?: Location;
    readonly acknowledged: boolean;
  };
}

/** A value that may come from a source through a `*` or unfollowed code, and has a listed column at one end only. */
export type LooseEnd =
  | { readonly source: string; readonly from: string; readonly to?: undefined }
  | { readonly source: string; readonly from?: undefined; readonly to: string };

export interface ViewColumn {
  /** Unique within its node. */
  readonly id: string;
  readonly name: string;
  readonly type?: string;
  /** The transformations that compute it, outermost first. Empty for a plain copy. */
  readonly steps: readonly ViewStep[];
  /** The constants that its own writes put in it. */
  readonly literals: readonly string[];
  /** How many steps and literals there are beyond those listed. Absent if none. */
  readonly moreSteps?: number;
  readonly moreLiterals?: number;
  /** Whether a literal feeds it, from its own writes or from any distance upstream. */
  readonly fedByLiteral: boolean;
  readonly location?: Location;
}

export interface ViewStep {
  /** The whole projection, alias included, on one line. */
  readonly expression: string;
  /** The CTE, subquery or temporary view that it stands in, if any. */
  readonly within?: string;
  readonly location: Location;
}

/** `from` is read by a statement that writes `to`, or that is `to`. */
export interface ViewEdge {
  readonly from: string;
  readonly to: string;
  /** The values that flow, as column ids. */
  readonly columns: readonly (readonly [from: string, to: string])[];
  /** The columns of `from` that are used for something other than a value, with how: `filter, join`. */
  readonly reads: readonly (readonly [from: string, roles: string])[];
  /** Absent where the code alone gives it. */
  readonly origins?: Origins;
  /** The same, for those of `columns` that anything but the code gives. */
  readonly columnOrigins?: readonly (readonly [from: string, to: string, origins: Origins])[];
  /** No origin says which columns it concerns, so any may pass. */
  readonly isTableLevel?: true;
}

export interface Origins {
  readonly inCode: boolean;
  readonly supports: readonly Support[];
  /** The property graphs' edge tables between the two nodes. They move no data. */
  readonly declared?: readonly EdgeDeclaration[];
}
