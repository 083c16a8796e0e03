// What one statement says of property graphs and of keys. Defaults that other statements supply are not filled in.
import type { Column, Rest } from './column';
import type { DialectName } from './dialect-name';
import type { Place } from './location';
import type { NamePart, TableName } from './table-name';

/** Its place is that of its name. */
export interface DeclaredGraph extends Place {
  readonly name: TableName;
  readonly dialect: DialectName;
  readonly elements: readonly DeclaredElement[];
  /** Why it may have more elements, labels or properties than these. */
  readonly faults: readonly string[];
}

/** Its place is that of its table's name. */
export interface DeclaredElement extends Place {
  /** Its definition, with no layout or comments, and then each ALTER of it. */
  readonly text: string;
  readonly alias: NamePart;
  readonly table: TableName;
  readonly key: readonly NamePart[];
  /** Undefined for a vertex table. */
  readonly ends: readonly [source: DeclaredEnd, destination: DeclaredEnd] | undefined;
  readonly labels: readonly DeclaredLabel[];
  readonly faults: readonly string[];
}

export interface DeclaredEnd {
  readonly vertex: NamePart;
  readonly columns: readonly NamePart[];
  readonly references: readonly NamePart[];
}

export interface DeclaredLabel {
  readonly name: NamePart;
  readonly properties: readonly DeclaredProperty[];
  /** The further columns of a table whose columns are not all known. */
  readonly rests: readonly Rest[];
}

export interface DeclaredProperty {
  /** A table's own column, where the label takes them all. */
  readonly value: Column;
  /** The columns that its text names, whether or not the table has them. */
  readonly reads: readonly NamePart[];
}

/** A primary key, or with `references` a foreign one. */
export interface TableKey {
  readonly table: TableName;
  readonly columns: readonly NamePart[];
  /** With no columns, it refers to that table's primary key. */
  readonly references?: { readonly table: TableName; readonly columns: readonly NamePart[] };
}

export function vertexOf(elements: readonly DeclaredElement[], { vertex }: DeclaredEnd): DeclaredElement | undefined {
  return elements.find(({ alias, ends }) => !ends && alias.key === vertex.key);
}
