// What CREATE PROPERTY GRAPH declares, with its defaults filled in from the workspace's tables. All of it is plain JSON.
import type { DialectName } from './dialect-name';
import type { Location } from './location';

/** One word of a name, without quotes. */
export interface GraphName {
  /** As written. */
  readonly text: string;
  /** As the database stores it. In quotes it names the same thing, and equal ones are one name. */
  readonly exact: string;
}

export interface PropertyGraph {
  /** As spelled, with its parts joined by dots. */
  readonly name: string;
  /** The exact parts of its name, as qualified by the file. */
  readonly parts: readonly string[];
  readonly dialect: DialectName;
  readonly vertices: readonly GraphElement[];
  readonly edges: readonly EdgeElement[];
  /** Why elements may be missing from it, such as a syntax error in the declaration. Each is a sentence. */
  readonly faults: readonly string[];
  readonly location: Location;
}

/** A vertex table, or what an edge table has in common with one. */
export interface GraphElement {
  /** Unique in its graph. It defaults to the last part of the table's name. */
  readonly alias: GraphName;
  readonly table: ElementTable;
  /** The KEY clause, or else the table's primary key. Empty if the workspace shows neither. */
  readonly key: readonly GraphName[];
  /** Never empty: with no LABEL, the alias is the label. */
  readonly labels: readonly GraphLabel[];
  /** Why its rows cannot be told apart or joined, each a sentence. Empty for a usable element. */
  readonly faults: readonly string[];
  readonly location: Location;
}

export interface ElementTable {
  /** The table's key and name in the lineage graph. */
  readonly key: string;
  readonly name: string;
  /** The exact parts of its name, as qualified by the file. The database's search path supplies the rest. */
  readonly parts: readonly string[];
}

export interface EdgeElement extends GraphElement {
  readonly source: EdgeEnd;
  readonly destination: EdgeEnd;
}

/** An edge's row meets the vertex's row where each of `columns` equals the one at its index in `references`. */
export interface EdgeEnd {
  /** The `exact` alias of one of the graph's vertices. */
  readonly vertex: string;
  /** Of the edge table: the KEY clause, or else its one foreign key to the vertex's table. Empty if neither is known. */
  readonly columns: readonly GraphName[];
  /** Of the vertex's table. */
  readonly references: readonly GraphName[];
}

export interface GraphLabel {
  readonly name: GraphName;
  readonly properties: readonly GraphProperty[];
  /** It has every column of a table whose columns are not all known, so `properties` may lack some. */
  readonly isOpen: boolean;
}

export interface GraphProperty {
  readonly name: GraphName;
  /** Set if it is one column of the element's table, as it stands. */
  readonly column: GraphName | undefined;
  /** SQL over the columns of the element's table, as written. It is the workspace's text, and so is not to be trusted. */
  readonly expression: string;
  /** The columns that `expression` names. */
  readonly reads: readonly GraphName[];
  readonly location: Location;
}

/** An edge table, as one of the reasons for an edge between two vertex tables. */
export interface EdgeDeclaration {
  readonly graph: string;
  readonly table: string;
  readonly labels: readonly string[];
}

/** `declared as loads_into in shop` */
export function describeDeclaration({ graph, labels }: EdgeDeclaration): string {
  return `declared as ${labels.join(' and ')} in ${graph}`;
}
