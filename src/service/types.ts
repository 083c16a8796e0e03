import type { Direction } from '../graph/joined';
import type { GraphFocus } from '../model/graph-view';
import type { GapReport } from '../model/impact-report';
import type { Layer } from '../model/layer';
import type { Location } from '../model/location';
import type { EdgeOrigin } from '../model/origins';
import type { EdgeDeclaration } from '../model/property-graph';

export type { Direction };
export type { GapReport, ImpactReport, LiteralReport } from '../model/impact-report';

/** A place in the file that was asked about. */
export type InFile = Pick<Location, 'range' | 'cell'>;

export interface Coverage {
  readonly files: number;
  readonly statements: number;
  readonly tables: number;
  readonly gaps: number;
}

/** One row of a list to pick from. */
export interface PlaceItem {
  readonly label: string;
  readonly detail: string;
  readonly location: Location;
}

export interface Lens extends InFile {
  readonly title: string;
  readonly action:
    | { readonly kind: 'places'; readonly heading: string; readonly places: readonly PlaceItem[] }
    | { readonly kind: 'graph'; readonly focus: GraphFocus }
    | { readonly kind: 'impact' };
}

/** How a front spells the targets of a hover's links. Each result must be safe inside `[text](…)`. */
export interface HoverLinks {
  place(location: Location): string;
  /** Undefined where there is no panel to open. */
  graph(focus: GraphFocus): string | undefined;
}

export interface Hover extends InFile {
  /** Every name and expression in it is escaped. */
  readonly markdown: string;
}

export interface WorkspaceSymbol {
  readonly kind: 'table' | 'column';
  readonly name: string;
  /** A column's table, or a table's layer. */
  readonly container: string | undefined;
  readonly location: Location;
}

export interface LineageTree {
  readonly direction: Direction;
  /** In display order. The first is the root; a node's children follow it, one deeper. */
  readonly nodes: readonly TreeNode[];
  /** The gaps that touch any table in the tree. */
  readonly gaps: readonly GapReport[];
  /** What was searched and what could not be seen. It ends every answer. */
  readonly basis: string;
}

export interface TreeNode {
  readonly depth: number;
  /** `query` writes no table; `file` is a storage path; `literal` is a hard-coded value, whose text is its name. */
  readonly kind: 'table' | 'column' | 'query' | 'file' | 'literal';
  readonly name: string;
  readonly layer: Layer | null;
  /** Named, but defined nowhere in the workspace. */
  readonly external: boolean;
  /** How it relates to its parent when no value flows, as in `filter, join`; or a literal's kind. */
  readonly note: string | undefined;
  /** The expressions that compute a column, outermost first. Empty for a plain copy. */
  readonly steps: readonly TreeStep[];
  readonly location: Location | undefined;
  /** Its children are left out: `repeated` because they are listed earlier, `depth` because of the depth asked for. */
  readonly cut: 'repeated' | 'depth' | undefined;
  /** Of the edge to its parent. Here and in every report, left out where the code is the only origin there is. */
  readonly origins?: readonly EdgeOrigin[];
  /** The outside system that it lies in. */
  readonly system?: string;
  /** The property graphs' edge tables that join it to its parent, and whether nothing else does. */
  readonly declared?: readonly EdgeDeclaration[];
  readonly declaredOnly?: boolean;
  /** The name of the property graph that a `query` declares. */
  readonly propertyGraph?: string;
  /** The type of a recorded consumer that writes no table, such as `dashboard`. */
  readonly entity?: string;
}

export interface TreeStep {
  /** The CTE, subquery or temporary view that it stands in, if any. */
  readonly within: string | undefined;
  /** The whole projection, on one line. */
  readonly expression: string;
  readonly location: Location;
}

/** One entry of `graph --format json`, ready to print. */
export interface TableReport {
  readonly name: string;
  readonly kind: 'table' | 'view' | 'materialized view' | 'streaming table' | 'dynamic table' | 'stream' | 'external';
  readonly layer: Layer | null;
  readonly schema: 'known' | 'partial' | 'unknown';
  /** Where it is defined or first written. `line` counts from 1. */
  readonly file: string | null;
  readonly line: number | null;
  /** In a Jupyter notebook, counted from 1. */
  readonly cell?: number;
  readonly sources: readonly string[];
  /** The storage paths that its writers read. */
  readonly files: readonly string[];
  /** The bundle's jobs and pipelines that write it. */
  readonly writers: readonly string[];
  readonly columns: readonly ColumnReport[];
  /** The outside system that it lies in. */
  readonly system?: string;
  /** Each of `sources` and `files`, with its origins. */
  readonly edges?: readonly { readonly source: string; readonly origins: readonly EdgeOrigin[] }[];
  /** The edges that property graphs declare into it. They move no data, so they add nothing to `sources`. */
  readonly declared?: readonly (EdgeDeclaration & { readonly source: string })[];
  /** What was recorded reading it without writing a table. */
  readonly recordedConsumers?: readonly RecordedConsumer[];
}

export interface RecordedConsumer {
  readonly name: string;
  readonly entity: string;
  readonly origins: readonly EdgeOrigin[];
}

export interface ColumnReport {
  readonly name: string;
  readonly type?: string;
  readonly sources: readonly {
    readonly table: string;
    readonly column: string;
    readonly origins?: readonly EdgeOrigin[];
  }[];
  readonly literal: boolean;
}

/** A consumer that writes no table. */
export interface QueryReport {
  readonly file: string;
  readonly line: number;
  readonly cell?: number;
  /** The job or dashboard that runs it. */
  readonly runner?: string;
  readonly sources: readonly string[];
}

export interface GraphReport {
  /** Sorted by name, and computed as it is iterated, so that a large graph can be streamed. */
  readonly tables: Iterable<TableReport>;
  readonly queries: readonly QueryReport[];
  readonly gaps: readonly GapReport[];
}

export interface QuickFix {
  readonly title: string;
  readonly location: Location;
  readonly newText: string;
}

export interface TableChoice {
  readonly name: string;
  readonly layer: Layer | null;
  readonly focus: GraphFocus;
  /** An object in an outside system. */
  readonly isOutside?: boolean;
}

export interface RenameSubject extends InFile {
  readonly placeholder: string;
}

/** A column's nearest sources, named as a business rule would name them. */
export interface PresentSources {
  readonly column: string;
  readonly sources: readonly string[];
  /** Whether the column already has a rule. */
  readonly existing: boolean;
}

export interface DeadEnds {
  readonly items: readonly DeadEnd[];
  readonly gaps: readonly GapReport[];
  readonly basis: string;
}

export interface DeadEnd {
  readonly kind: 'no-consumer' | 'no-source';
  readonly table: string;
  /** Set only for a table that does have consumers. */
  readonly column: string | undefined;
  readonly layer: Layer | null;
  readonly message: string;
  readonly location: Location;
}

export interface DriftReport {
  /** Those that are not in the code come first. */
  readonly edges: readonly DriftEdge[];
  readonly gaps: readonly GapReport[];
  readonly basis: string;
}

export interface DriftEdge {
  readonly kind: 'not-in-code' | 'not-recorded';
  readonly from: string;
  readonly fromColumn: string | null;
  /** A table, or with `entity` a consumer that writes none. */
  readonly to: string;
  readonly toColumn: string | null;
  readonly entity: string | null;
  readonly origins: readonly EdgeOrigin[];
  /** Clauses on what else could explain it. */
  readonly caveats: readonly string[];
  /** Where the code makes the edge, or else the nearest definition. */
  readonly location: Location | undefined;
}
