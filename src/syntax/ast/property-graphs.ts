// SQL/PGQ: the statements that declare a property graph, and the relation that queries one.
import type { Span } from '../../model/span';
import type { Expression } from './expressions';
import type { Identifier, ObjectName } from './names';
import type { Alias, SelectItem } from './queries';

export type GraphStatement = CreateGraph | AlterGraph | DropGraph;

export interface CreateGraph {
  readonly kind: 'create-property-graph';
  readonly name: ObjectName;
  readonly elements: readonly ElementDefinition[];
}

export interface AlterGraph {
  readonly kind: 'alter-property-graph';
  readonly name: ObjectName;
  /** Absent where it changes nothing that bears on lineage, and in a broken statement. */
  readonly action: GraphAction | undefined;
}

export type GraphAction =
  | { readonly kind: 'add'; readonly elements: readonly ElementDefinition[] }
  | { readonly kind: 'drop'; readonly aliases: readonly Identifier[] }
  | { readonly kind: 'rename'; readonly to: Identifier }
  | LabelAction;

/** Adding a label that the element has already adds properties to it. */
export type LabelAction = { readonly element: Identifier } & (
  | { readonly kind: 'add-labels'; readonly labels: readonly LabelDefinition[] }
  | { readonly kind: 'drop-label'; readonly label: Identifier }
  | { readonly kind: 'drop-properties'; readonly label: Identifier; readonly properties: readonly Identifier[] }
);

export interface DropGraph {
  readonly kind: 'drop-property-graph';
  readonly names: readonly ObjectName[];
}

export interface ElementDefinition extends Span {
  readonly table: ObjectName;
  readonly alias: Identifier;
  readonly key: readonly Identifier[];
  /** Absent for a vertex table. */
  readonly ends: readonly [source: EndDefinition, destination: EndDefinition] | undefined;
  readonly labels: readonly LabelDefinition[];
}

export interface EndDefinition {
  readonly vertex: Identifier;
  readonly columns: readonly Identifier[];
  readonly references: readonly Identifier[];
}

export interface LabelDefinition {
  readonly name: Identifier;
  readonly properties: readonly SelectItem[];
  /** Set if it has all the table's columns, to the ones that it leaves out. */
  readonly allExcept: readonly Identifier[] | undefined;
}

export interface GraphTableRelation extends Span {
  readonly kind: 'graph';
  readonly graph: ObjectName;
  /** Every vertex and edge of every path, in the order of the text. */
  readonly elements: readonly ElementPattern[];
  /** The WHERE of each element, of each path in parentheses, and of the whole. */
  readonly conditions: readonly Expression[];
  readonly items: readonly SelectItem[];
  readonly alias: Alias | undefined;
}

export interface ElementPattern extends Span {
  readonly is: 'vertex' | 'edge';
  readonly variable: Identifier | undefined;
  readonly label: LabelExpression | undefined;
  /** Of an edge that is taken once: the indexes of the vertices on its left and right, and where it points. */
  readonly between?: { readonly left: number; readonly right: number; readonly points: 'left' | 'right' | 'either' };
}

export type LabelExpression =
  | { readonly kind: 'label'; readonly name: Identifier }
  | { readonly kind: 'any' }
  | { readonly kind: 'or' | 'and' | 'not'; readonly operands: readonly LabelExpression[] };
