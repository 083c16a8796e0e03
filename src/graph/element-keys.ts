// An element table's key and ends, with what its declaration leaves out taken from primary and foreign keys.
import { uniqueBy } from '../model/collections';
import { NOTHING } from '../model/column';
import {
  type DeclaredElement,
  type DeclaredEnd,
  type DeclaredGraph,
  type TableKey,
  vertexOf,
} from '../model/declared-graph';
import type { NamePart, TableName } from '../model/table-name';
import type { Graph } from './graph';
import type { Membership } from './property-graphs';
import { compareStatements } from './statement-facts';

export function keyOf(graph: Graph, { key, table }: DeclaredElement): readonly NamePart[] {
  return key.length > 0 ? key : primaryKey(graph, table);
}

/** Its lists are empty where the workspace shows no foreign key to the vertex's table, or several. */
export function completeEnd(
  graph: Graph,
  { elements }: DeclaredGraph,
  edge: DeclaredElement,
  end: DeclaredEnd,
): DeclaredEnd {
  const vertex = vertexOf(elements, end);
  if (!vertex) return end;
  if (end.columns.length > 0) return end.references.length > 0 ? end : { ...end, references: keyOf(graph, vertex) };
  const candidates = keysOf(graph, edge.table).flatMap(({ columns, references }) => {
    if (references?.table.key !== vertex.table.key) return [];
    const listed = presentNames(graph, vertex.table, references.columns);
    return {
      vertex: end.vertex,
      columns: presentNames(graph, edge.table, columns),
      references: listed.length > 0 ? listed : primaryKey(graph, vertex.table),
    };
  });
  const [only, other] = uniqueBy(candidates, ({ columns }) => columns.map(({ key }) => key).join());
  return only && !other ? only : end;
}

/** One element's need of a column. */
export interface Need {
  readonly element: DeclaredElement;
  readonly as: string;
  /** The declaration spells it, and does not take it from a key or from ALL COLUMNS. */
  readonly isNamed: boolean;
}

/** All that a graph has one column of an element's table for. */
export function needsOf(graph: Graph, { graph: declared, element }: Membership, key: string): Need[] {
  const needs: Need[] = [];
  const add = (of: DeclaredElement, columns: readonly { key: string }[], as: string, isNamed: boolean): void => {
    if (columns.some((column) => column.key === key))
      needs.push({ element: of, as: `${as} of ${of.alias.text}`, isNamed });
  };
  add(element, keyOf(graph, element), 'the key', element.key.length > 0);
  for (const edge of declared.elements) {
    edge.ends?.forEach((written, index) => {
      const { columns, references } = completeEnd(graph, declared, edge, written);
      const as = index === 0 ? 'the source' : 'the destination';
      if (edge === element) add(edge, columns, as, written.columns.length > 0);
      if (vertexOf(declared.elements, written) === element) add(edge, references, as, written.references.length > 0);
    });
  }
  for (const { properties, rests } of element.labels) {
    for (const { value, reads } of properties) add(element, reads, 'a property', value.kind === 'step');
    add(element, rests.some(({ except }) => !except.has(key)) ? [{ key }] : NOTHING, 'a property', false);
  }
  return needs;
}

function keysOf(graph: Graph, name: TableName): TableKey[] {
  return [...graph.tableOf(name).statements]
    .filter(({ keys }) => keys)
    .sort(compareStatements)
    .flatMap(({ keys = NOTHING }) => keys.filter(({ table }) => table.key === name.key));
}

function primaryKey(graph: Graph, table: TableName): readonly NamePart[] {
  return presentNames(graph, table, keysOf(graph, table).findLast(({ references }) => !references)?.columns ?? NOTHING);
}

/** A key follows its columns through a rename. */
function presentNames(graph: Graph, name: TableName, columns: readonly NamePart[]): NamePart[] {
  const alterations = graph.tableOf(name).alterations();
  return columns.map((column) =>
    alterations.reduce(
      (present, { alteration }) =>
        alteration.kind === 'rename' && alteration.key === present.key ? alteration.to : present,
      column,
    ),
  );
}
