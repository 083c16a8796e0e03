// The graph as the exports take it: plain data, worked out one node at a time.
import type { DialectName } from './dialect-name';
import type { GapReport } from './impact-report';
import type { Layer } from './layer';
import type { ObjectKind, ReadRole } from './lineage';
import type { Location } from './location';
import type { EdgeOrigin } from './origins';

export const EXPORT_FORMATS = ['atlas', 'openlineage', 'mermaid', 'dot', 'csv', 'sql', 'pgq'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface GraphExport {
  /** Tables and paths by name, then the consumers that write no table. */
  readonly nodes: readonly ExportNode[];
  /** The dialect of most of the code. */
  readonly dialect: DialectName;
  readonly gaps: readonly GapReport[];
  readonly basis: string;
  /** Its sources are listed even where they lie outside `nodes`. */
  lineageOf(node: ExportNode): NodeLineage;
  gapsOf(node: ExportNode): readonly GapReport[];
  statementsOf(node: ExportNode): readonly { readonly text: string; readonly dialect: DialectName }[];
  stepBetween(source: ExportNode, target: ExportNode): StepKind;
  /** Whether it has a consumer that the edges may not show: one outside the export, or a property graph. */
  isCut(node: ExportNode): boolean;
  routesInto(node: ExportNode): Routes;
  /** With a column's name, the columns upstream and downstream of it. */
  columnPaths(): Drawing | undefined;
}

export interface ExportNode {
  /** No other node has it. */
  readonly name: string;
  /** A table's name, part by part. Empty for the other kinds. */
  readonly parts: readonly string[];
  /** A `query` is any consumer that writes no table. */
  readonly kind: ObjectKind | 'external' | 'file' | 'query';
  /** The outside system, such as SAP, whose object it is. */
  readonly system: string | undefined;
  readonly layer: Layer | null;
  readonly location: Location | undefined;
  /** Whether `columns` gives them all. */
  readonly hasKnownSchema: boolean;
  readonly isInScope: boolean;
  columns(): readonly ExportColumn[];
}

export interface ExportColumn {
  readonly name: string;
  readonly type: string | undefined;
  readonly comment: string | undefined;
}

export interface NodeLineage {
  readonly sources: readonly SourceEdge[];
  readonly columnEdges: readonly ColumnEdge[];
  readonly declared: readonly DeclaredLink[];
}

/** What a property graph says of two nodes, whether or not data moves between them. */
export interface DeclaredLink {
  readonly from: ExportNode;
  readonly note: string;
}

export interface SourceEdge {
  readonly from: ExportNode;
  readonly origins: readonly EdgeOrigin[];
}

/** How a value is made. `value` is for an origin that does not say. */
export type ValueUse = 'copy' | 'expression' | 'aggregate' | 'value';

/** `read` is any other use that feeds no column. `possible` stands for an edge known only between the tables. */
export type ColumnUse = ValueUse | ReadRole | 'read' | 'unfollowed' | 'possible';

/** At least one end is a column. */
export interface ColumnEdge extends SourceEdge {
  readonly fromColumn: string | undefined;
  readonly toColumn: string | undefined;
  readonly use: ColumnUse;
  /** The expressions on the way, outermost first. */
  readonly expression?: string | undefined;
}

/** `feeds` is for an edge whose SQL is not seen, and `declared` for one that only a property graph has. */
export type StepKind = 'loads_into' | 'aggregates_into' | 'rollup_into' | 'feeds' | 'read_by' | 'declared';

/** A CTE or a temporary view. */
export interface ExportStage {
  readonly name: string;
  readonly line: number;
}

export interface Route {
  readonly from: ExportNode | ExportStage;
  readonly to: ExportNode | ExportStage;
  readonly fromColumn?: string | undefined;
  readonly toColumn?: string | undefined;
  /** The whole projection, as written. */
  readonly expression?: string | undefined;
}

/** The edges into a node, passing through the stages of its statements. */
export interface Routes {
  readonly stages: readonly ExportStage[];
  readonly routes: readonly Route[];
}

export interface Drawing {
  readonly boxes: readonly Box[];
  readonly arrows: Iterable<Arrow>;
}

export interface Box {
  readonly name: string;
  readonly kind: ExportNode['kind'] | 'literal';
  readonly layer: Layer | null;
}

/** Its ends are places in `boxes`. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly origins: readonly EdgeOrigin[];
  readonly note?: string | undefined;
}
